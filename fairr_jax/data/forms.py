"""The logical form of a record, from its `representation` fields or else its templates."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fairr_jax.data.english.templates import read_template
from fairr_jax.data.files.records import Record, sentence_key
from fairr_jax.data.triples import VARIABLE, Triple, TripleRule, World
from fairr_jax.language.function_words import AUXILIARIES
from fairr_jax.language.inflection import add_s, base_form

_LITERAL = re.compile(r'\("(.*?)" "(.*?)" "(.*?)" "(.)"\)')


@dataclass(frozen=True)
class Forms:
    """The keys are those that proofs cite, in the order of the world's facts and rules."""

    world: World
    fact_keys: tuple[str, ...]
    rule_keys: tuple[str, ...]
    statements: Mapping[str, Triple]


def forms_of(record: Record) -> Forms | None:
    """None when the exact reasoner cannot read some sentence of the record."""
    raw = record.raw
    groups = [raw.get(name, {}) for name in ("triples", "rules", "questions")]
    texts = (_wording(item) for group in groups for item in group.values())
    definite = f" {' '.join(texts)} ".lower().replace(".", " ")
    facts, rules, statements = (
        {key: _literals(item, definite) for key, item in group.items()} for group in groups
    )
    single = all(len(found) == 1 for found in (*facts.values(), *statements.values()))
    if not (facts or rules) or not single or any(len(found) < 2 for found in rules.values()):
        return None
    return Forms(
        World(
            tuple(found[0] for found in facts.values()),
            tuple(TripleRule(found[:-1], found[-1]) for found in rules.values()),
        ),
        tuple(sentence_key(raw, key) for key in facts),
        tuple(sentence_key(raw, key) for key in rules),
        {key: found[0] for key, found in statements.items()},
    )


def _wording(item: Mapping[str, Any]) -> str:
    return str(item.get("text", item.get("question", "")))


def _literals(item: Mapping[str, Any], all_text: str) -> tuple[Triple, ...]:
    if "representation" not in item:
        return read_template(_wording(item)) or ()

    def named(phrase: str) -> str:
        """Representations leave articles out; the templates' reader keeps them."""
        if phrase in ("someone", "something"):
            return VARIABLE
        return f"the {phrase}" if phrase and f" the {phrase} " in all_text else phrase

    return tuple(
        Triple(named(subject), _base(verb), rest if verb == "is" else named(rest), sign == "+")
        for subject, verb, rest, sign in _LITERAL.findall(str(item["representation"]).lower())
    )


def _base(verb: str) -> str:
    return verb if verb in AUXILIARIES else base_form(verb)


def representation(meaning: Triple | TripleRule, variable: str = "something") -> str:
    if isinstance(meaning, TripleRule):
        conditions = " ".join(representation(part, variable) for part in meaning.conditions)
        return f"(({conditions}) -> {representation(meaning.conclusion, variable)})"
    subject, verb, rest, positive = meaning
    parts = (
        variable if subject == VARIABLE else subject.removeprefix("the "),
        verb if verb in AUXILIARIES else add_s(verb),
        rest.removeprefix("the "),
        "+" if positive else "-",
    )
    return "(" + " ".join(f'"{part}"' for part in parts) + ")"

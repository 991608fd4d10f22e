"""Whether a sentence was read as its logical form says."""

import re
from collections.abc import Iterable

from fairr_jax.answers.reading import Reading
from fairr_jax.data.english.templates import plain, verb_phrase
from fairr_jax.evaluation.scoring.gold import Gold
from fairr_jax.language.claims import Claim, claim_of
from fairr_jax.language.english import plain_sentences
from fairr_jax.language.rewriting import with_adjectives_apart
from fairr_jax.logic.meaning import Atom, Compound, Formula, joined, negated
from fairr_jax.logic.world import VARIABLE, Literal, Rule

_VARIABLE_WORDS = re.compile(r"\b(?:something|someone|they)\b")


def meant_by(key: str, gold: Gold) -> list[Literal | Rule]:
    return [*gold.facts_of(key), *gold.rules_of(key)]


def is_misread(reading: Reading, gold: Gold) -> bool:
    """Plain text is keyed as the model sorted it, so the wording finds the true key."""
    key = gold.key_of(reading.text)
    return key is not None and not says(reading.meaning, meant_by(key, gold))


def says(restated: Iterable[str], meant: Iterable[Literal | Rule]) -> bool:
    """The order of facts, and of a rule's conditions, does not matter; nor does it whether "is a
    big dog" is one claim or two.
    """
    said, meant = set(map(_clauses, restated)), list(meant)
    if said == {_clauses(plain(meaning)) for meaning in meant}:
        return True
    apart = with_adjectives_apart(tuple(map(_formula, meant)))
    return said == set(map(_clauses, plain_sentences(apart)))


def _formula(meaning: Literal | Rule) -> Formula:
    if isinstance(meaning, Rule):
        conditions = joined("&", *map(_formula, meaning.conditions))
        return Compound("=>", (conditions, _formula(meaning.conclusion)))
    subject = "X" if meaning.subject == VARIABLE else meaning.subject
    atom = Atom(subject, verb_phrase(meaning._replace(positive=True)))
    return atom if meaning.positive else negated(atom)


def _clauses(sentence: str) -> tuple[frozenset[Claim], Claim]:
    text = _VARIABLE_WORDS.sub("it", sentence.lower()).removeprefix("if ")
    conditions, _, conclusion = text.rpartition(" then ")
    return frozenset(map(claim_of, conditions.split(" and "))), claim_of(conclusion)

"""Whether a sentence was read as its logical form says."""

import re
from collections.abc import Iterable

from fairr_jax.answers.reading import Reading
from fairr_jax.data.english.templates import plain
from fairr_jax.data.triples import Triple, TripleRule
from fairr_jax.evaluation.scoring.gold import Gold
from fairr_jax.language.claims import Claim, claim_of

_VARIABLE_WORDS = re.compile(r"\b(?:something|someone|they)\b")


def meant_by(key: str, gold: Gold) -> list[Triple | TripleRule]:
    return [*gold.facts_of(key), *gold.rules_of(key)]


def is_misread(reading: Reading, gold: Gold) -> bool:
    """Plain text is keyed as the model sorted it, so the wording finds the true key."""
    key = gold.key_of(reading.text)
    return key is not None and not says(reading.meaning, meant_by(key, gold))


def says(restated: Iterable[str], meant: Iterable[Triple | TripleRule]) -> bool:
    """The order of facts, and of a rule's conditions, does not matter."""
    return set(map(_clauses, restated)) == {_clauses(plain(meaning)) for meaning in meant}


def _clauses(sentence: str) -> tuple[frozenset[Claim], Claim]:
    text = _VARIABLE_WORDS.sub("it", sentence.lower()).removeprefix("if ")
    conditions, _, conclusion = text.rpartition(" then ")
    return frozenset(map(claim_of, conditions.split(" and "))), claim_of(conclusion)

"""What a meaning lacks of its sentence, by counting words and values. It judges no sense."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from fairr_jax import memo
from fairr_jax.language.function_words import DENIALS
from fairr_jax.language.stems import stems
from fairr_jax.language.tokens import tokens
from fairr_jax.language.values import find_values
from fairr_jax.logic.values import Relation
from fairr_jax.reading.formulas import (
    Atom,
    Claim,
    Formula,
    Meaning,
    atoms_of,
    formulas_of,
    marks_of,
    rewritten,
)
from fairr_jax.reading.names import could_have_age
from fairr_jax.reading.notation import write_meaning
from fairr_jax.reading.phrases import bounds_in
from fairr_jax.reading.sums import BRACES

_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")
_PAIRS = ((Relation.LESS, Relation.AT_LEAST), (Relation.MORE, Relation.AT_MOST))
_OPPOSITES = dict([*_PAIRS, *((b, a) for a, b in _PAIRS), (Relation.EQUAL, Relation.UNEQUAL)])
_DENYING_MARKS = frozenset({"not", "xor", "only if", "==", "unless", "only"})


class Losses(NamedTuple):
    numbers: tuple[str, ...]
    words: tuple[str, ...]  # content words, as they were written
    denial: str | None
    threshold: str | None  # one whose number it has, with another relation or none

    @property
    def gravest(self) -> str | None:
        """What no reading may lack."""
        return next(iter(self.numbers), self.denial or self.threshold)


@memo.by_sentence
def losses(sentence: str, meaning: Meaning) -> Losses:
    written, words = write_meaning(meaning), tokens(sentence)
    numbers = {_plain(each) for each in _NUMBER.findall(written)}
    kept = stems(written)
    denials = [word for word in map(str.lower, words) if word in DENIALS]
    is_denied = (
        not _DENYING_MARKS.isdisjoint(marks_of(*formulas_of(meaning)))
        or any(claim.ranks for claim in meaning)
        or not {*DENIALS, "most", "least", "before", "after"}.isdisjoint(tokens(written.lower()))
    )
    return Losses(
        tuple(each for each in _NUMBER.findall(sentence) if _plain(each) not in numbers),
        tuple(dict.fromkeys(word for word in words if not stems(word) <= kept)),
        denials[0] if denials and not is_denied else None,
        _changed_threshold(sentence, meaning),
    )


def _changed_threshold(sentence: str, meaning: Meaning) -> str | None:
    """A meaning may deny its opposite instead."""
    relations = defaultdict[str, set[Relation]](set)
    for atom in atoms_of(*formulas_of(meaning)):
        for *_, (relation, value) in bounds_in(BRACES.sub("", atom.predicate)):
            relations[_digits(value.text)] |= {relation, _OPPOSITES.get(relation, relation)}
    for start, end, (relation, value) in bounds_in(sentence):
        kept = relations[digits] if (digits := _digits(value.text)) else ()
        if kept and relation is not Relation("=") and relation not in kept:
            return sentence[start:end]
    return None


def _plain(number: str) -> str:
    return number.replace(",", "").replace(":", ".")


def with_values_as_written(sentence: str, meaning: Meaning) -> Meaning:
    """A reader without context writes "50 dollars" for "$50", cannot write a sign, and takes
    any bare number for an age.
    """
    written = {_digits(found.value.text): found.value.text for found in find_values(sentence)}
    counts = Counter(_digits(found.value.text) for found in find_values(sentence))

    def restored(formula: Formula) -> Formula:
        if not isinstance(formula, Atom):
            return formula
        is_age = could_have_age(formula.subject) or " old" in sentence
        text = formula.predicate if is_age else formula.predicate.removesuffix(" years old")
        for start, end, value in reversed(find_values(text)):
            if (digits := _digits(value.text)) and counts[digits] == 1:
                is_fuller = value.text.startswith(f"{written[digits]} ")  # "19" as "19 years"
                text = text if is_fuller else text[:start] + written[digits] + text[end:]
        return Atom(formula.subject, text)

    if not written:
        return meaning
    return tuple(Claim(rewritten(claim.formula, restored), claim.ranks) for claim in meaning)


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)

"""What is made of one answer from a reader: its meaning, and any doubt about it."""

from dataclasses import dataclass
from typing import NamedTuple

from fairr_jax import memo
from fairr_jax.documents.sentence import Kept
from fairr_jax.errors import InputError
from fairr_jax.language.stems import stems
from fairr_jax.logic.theory import quote
from fairr_jax.reading.fidelity import losses, with_values_as_written
from fairr_jax.reading.formulas import Meaning, is_rule
from fairr_jax.reading.notation import SKIP_VAGUE, parse_meaning
from fairr_jax.reading.reader.protocol import Read
from fairr_jax.reading.saying_back import is_said_back


class Appraisal(NamedTuple):
    """With a `doubt` and no meaning it is set aside; with neither, it is mere talk."""

    meaning: Meaning = ()
    doubt: str | None = None
    confidence: float = 1.0
    is_plain: bool = False

    @property
    def is_set_aside(self) -> bool:
        return bool(self.doubt) and not self.meaning


@dataclass(frozen=True)
class Trust:
    """How far a reader is believed. `sure` is the least confidence that draws no doubt.

    A `plain` reader knows only plain sentences. With `loosely`, a sentence means what it is read
    as, however much that leaves out, which is how ParaRules is labelled.
    """

    sure: float
    plain: bool = False
    loosely: bool = False


def corrected(text: str, formula: str) -> Appraisal:
    try:
        return Appraisal(parse_meaning(formula), is_plain=True)
    except InputError as error:
        raise InputError(f"the correction of {quote(text, 60)}: {error}") from None


def from_kept(text: str, kept: Kept) -> Appraisal:
    try:
        meaning = parse_meaning(kept.formula)
    except InputError as error:
        raise InputError(f"the kept meaning of {quote(text, 60)}: {error}") from None
    return Appraisal(meaning, kept.doubt, is_plain=bool(meaning) and is_said_back(text, meaning))


@memo.by_sentence
def appraised(text: str, read: Read, trust: Trust) -> Appraisal:
    if read.failure:
        return Appraisal((), read.failure, 0)
    try:
        meaning = parse_meaning(read.formula)
    except InputError as error:
        return Appraisal((), f"the reader's {error}", 0)
    if not meaning:
        return Appraisal((), _why_skipped(read, trust), read.confidence)
    meaning = with_values_as_written(text, meaning) if trust.plain else meaning
    is_plain = is_said_back(text, meaning)
    doubt = None if is_plain and trust.plain else _doubt(text, meaning, read.confidence, trust)
    lost = losses(text, meaning) if doubt and trust.plain and not trust.loosely else None
    if lost and (lost.gravest or len(lost.words) > (1 if is_rule(meaning) else 2)):
        return Appraisal((), f"the small reader lost {quote(lost.gravest or lost.words[0])}", 0)
    return Appraisal(meaning, doubt, read.confidence, is_plain)


def _why_skipped(read: Read, trust: Trust) -> str | None:
    if read.formula.strip() == SKIP_VAGUE:
        return "it does not speak of all or none"
    is_talk = read.confidence >= trust.sure and not trust.plain
    return None if is_talk else "it could not be read as a fact or rule"


def _doubt(text: str, meaning: Meaning, confidence: float, trust: Trust) -> str | None:
    lost = losses(text, meaning)
    is_far = 2 * len(lost.words) > len(stems(text)) and len(lost.words) > 2
    if lost.gravest or (lost.words and (trust.plain or is_far)):
        return f"that leaves out {quote(lost.gravest or lost.words[0])}"
    if trust.plain:
        return "that is not the sentence word for word"
    return "the reader was unsure of that" if confidence < trust.sure else None

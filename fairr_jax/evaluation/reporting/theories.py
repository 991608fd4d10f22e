"""What a report keeps of a theory that has errors: its text, and how each sentence fared."""

from collections.abc import Iterator, Sequence
from typing import Any

from fairr_jax.answers.explanation import FROM_THE_CASE
from fairr_jax.answers.reading import Reading
from fairr_jax.data.files.records import Record
from fairr_jax.evaluation.scoring.gold import Gold
from fairr_jax.logic.theory import Theory


def shown_theory(record: Record, gold: Gold | None, readings: Sequence[Reading]) -> dict[str, Any]:
    """`written` is the whole text in pieces, each with its fate; a list of sentences has none."""
    if record.case is not None:
        readings = [each for each in readings if not FROM_THE_CASE.fullmatch(each.key)]
    return {
        "is_policy": record.case is not None,
        "sentences": [
            {
                "key": each.key,
                "text": each.text,
                "meaning": "" if each.meaning == (each.text,) else " ".join(each.meaning),
                "warning": each.warning,
                "fate": _fate(each),
            }
            for each in readings or _unread(record, gold)
        ],
        "written": [piece for piece in _pieces(record.written, readings) if piece[0]],
    }


def _fate(reading: Reading) -> str:
    return "aside" if not reading.meaning else "doubted" if reading.warning else "read"


def _unread(record: Record, gold: Gold | None) -> list[Reading]:
    """For a system that does not say how it read."""
    theory = gold.theory if gold else record.theory
    keyed = (
        theory.sentences.items()
        if isinstance(theory, Theory)
        else [("", sentence.whole()) for sentence in theory]
    )
    return [Reading(key, text, "fact", (text,)) for key, text in keyed]


def _pieces(text: str, readings: Sequence[Reading]) -> Iterator[tuple[str, str]]:
    placed, position = sorted((r for r in readings if r.span[1]), key=lambda r: r.span), 0
    for reading in placed:
        start, end = (max(place, position) for place in reading.span)
        yield text[position:start], "outside"
        yield text[start:end], _fate(reading)
        position = end
    yield text[position:], "outside" if placed else "read"

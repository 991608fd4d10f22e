"""A document in the small pieces that a reader is given, each with its context."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fairr_jax.documents.corrections import without_correction
from fairr_jax.documents.sentence import Sentence
from fairr_jax.reading.reader.protocol import Context

_BEFORE = 2  # sentences


@dataclass(frozen=True, eq=False)
class Piece:
    """A sentence, a lead-in, an item or a row; `given` is the meaning written after it."""

    sentence: Sentence
    text: str
    given: str | None
    context: Context
    items: tuple["Piece", ...]

    def __iter__(self) -> Iterator["Piece"]:
        """It and all below it, in the document's order."""
        yield self
        for item in self.items:
            yield from item


def pieces_of(sentences: Sequence[Sentence]) -> list[Piece]:
    pieces, before, heading = list[Piece](), tuple[str, ...](), ""
    for sentence in sentences:
        if sentence.heading != heading:
            before, heading = before[-1:], sentence.heading
        if pieces and _answers(sentence, pieces[-1]):
            before = (*before, pieces[-1].text)[-_BEFORE:]
        pieces.append(piece := _piece(sentence, before, ()))
        if not sentence.is_row and not piece.text.endswith("?"):
            before = (*before, piece.text)[-_BEFORE:]
    return pieces


def context_after(pieces: Sequence[Piece]) -> Context:
    """For a question about them."""
    return Context(before=tuple(piece.text for piece in pieces[-_BEFORE:]))


def _answers(sentence: Sentence, last: Piece) -> bool:
    """A question is context only within its paragraph, as in "Lost it? Call us"."""
    is_question = without_correction(sentence.text)[0].endswith("?")
    return last.text.endswith("?") and sentence.block == last.sentence.block and not is_question


def _piece(sentence: Sentence, before: tuple[str, ...], leads: tuple[str, ...]) -> Piece:
    text, given = without_correction(sentence.text)
    items = list[Piece]()
    for item in sentence.items:
        items.append(_piece(item, (items[-1].text,) if items else before[-1:], (*leads, text)))
    heading = "" if text.endswith("?") else sentence.heading
    context = Context(heading, before, leads, tuple(item.text for item in items))
    return Piece(sentence, text, given, context, tuple(items))

"""Before any reasoning, a reader writes the meaning of each sentence."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from fairr_jax.answers.reading import Reading
from fairr_jax.answers.theory_input import RULE_WORDS, Numbering, keyed
from fairr_jax.documents.boundaries import finishes_lead_in
from fairr_jax.documents.sentence import Sentence
from fairr_jax.errors import InputError
from fairr_jax.language.warnings import doubt_about_characters
from fairr_jax.language.words import split_words
from fairr_jax.logic.rules import Origin
from fairr_jax.logic.theory import SentenceKind, Theory, quote
from fairr_jax.reading import lists
from fairr_jax.reading.appraisal import Appraisal, Trust, appraised, corrected, from_kept
from fairr_jax.reading.english import plain_sentences
from fairr_jax.reading.formulas import (
    RULE_MARKS,
    Meaning,
    formulas_of,
    has_hole,
    is_rule,
    marks_of,
)
from fairr_jax.reading.notation import write_meaning
from fairr_jax.reading.pieces import Piece, context_after, pieces_of
from fairr_jax.reading.priorities import Clause
from fairr_jax.reading.reader.protocol import TOO_LONG, Context, Line, Outline, Read, ReadQuery
from fairr_jax.runtime.abilities import abilities, fits_of
from fairr_jax.runtime.tasks import Task

STATEMENT = "statement"
_SURE = 0.75  # for a reader that does not say


@dataclass(frozen=True)
class Passage:
    """A sentence, with any list that finishes it, as it was understood."""

    reading: Reading
    sentence: Sentence
    meaning: Meaning = ()
    is_plain: bool = True

    def set_aside(self, reason: str) -> "Passage":
        reading, is_asked = self.reading, self.reading.key == STATEMENT
        fate = (
            f"{quote(reading.text)} was {'not understood' if is_asked else 'left out'}: {reason}."
        )
        warning = f"The statement {fate}" if is_asked else fate
        return Passage(replace(reading, meaning=(), warning=warning, confidence=0), self.sentence)


def clauses_of(passages: Sequence[Passage]) -> list[Clause]:
    return [
        Clause(Origin("written", each.reading.key, each.reading.text), each.sentence, *claim)
        for each in passages
        for claim in each.meaning
    ]


class Document:
    """A theory in pieces, and what a reader has made of each."""

    def __init__(
        self, theory: Theory | Sequence[Sentence], reader: object, *, loosely: bool = False
    ) -> None:
        self._fits, self._abilities = fits_of(reader), abilities(reader)
        self.sees_all = "documents" in self._abilities
        is_plain = getattr(reader, "is_plain", False)
        self._trust = Trust(getattr(reader, "sure", _SURE), is_plain, loosely)
        written = keyed(theory)
        self._keys = [key for key, _ in written]
        self.pieces = pieces_of([sentence for _, sentence in written])
        self.appraisals: dict[Piece, Appraisal] = {}
        self.reads: dict[Piece, Read] = {}
        self.passages: list[Passage] = []

    def read(self, asked: Sequence[str] = ()) -> Task[list[Passage]]:
        """Fills `passages`, and gives those of the statements."""
        statements = [self.statement(text, context_after(self.pieces)) for text in asked]
        own = [each for piece in self.pieces for each in self._to_read(piece)]
        if self.sees_all:  # it puts a question in the document's own terms
            yield from self._read(own)
            yield from self._read(statements)
        else:
            yield from self._read([*own, *statements])
        numbering = Numbering()
        for key, piece in zip(self._keys, self.pieces, strict=True):
            for sentence, text, appraisal in self._joined(piece):
                passage = _passage(key, sentence, text, appraisal, numbering)
                self.passages.append(_without_question(passage))
        return [self.passage_of(piece) for piece in statements]

    def statement(self, text: str, context: Context) -> Piece:
        return replace(pieces_of([Sentence(text, "fact")])[0], context=context)

    def read_private(self, piece: Piece) -> Task[Passage]:
        """A question about a case."""
        yield from self._read([piece], is_private=True)
        passage = self.passage_of(piece)
        del self.appraisals[piece]
        self.reads.pop(piece, None)
        return passage

    def passage_of(self, statement: Piece) -> Passage:
        appraisal = self.appraisals[statement]
        if not appraisal.meaning or has_hole(appraisal.meaning):
            appraisal = Appraisal((), appraisal.doubt or "it could not be read as a statement", 0)
        return _passage(STATEMENT, statement.sentence, statement.text, appraisal, Numbering())

    def _to_read(self, piece: Piece) -> Iterator[Piece]:
        yield piece
        if not self.is_read_whole(piece):
            for item in piece.items:
                yield from self._to_read(item)

    def is_read_whole(self, piece: Piece) -> bool:
        """A list is, if one correction gives all its meaning, or the reader takes no pieces."""
        if not piece.items or _whole_correction(piece):
            return bool(piece.items)
        if piece.sentence.kept and not piece.given:
            return piece.sentence.kept.is_whole
        return not (piece.given or "context" in self._abilities or _are_sentences(piece))

    def _read(self, pieces: Sequence[Piece], *, is_private: bool = False) -> Task[None]:
        waiting = []
        for piece in pieces:
            if given := _whole_correction(piece) or piece.given:
                self.appraisals[piece] = corrected(piece.text, given)
            elif kept := piece.sentence.kept:
                self.appraisals[piece] = from_kept(piece.text, kept)
            elif reason := doubt_about_characters(piece.text):
                self.appraisals[piece] = Appraisal((), reason, 0)
            else:
                waiting.append(piece)
        outline, lines = self._outline() if waiting else (None, {})
        queries = {
            piece: ReadQuery(
                piece.sentence.whole() if self.is_read_whole(piece) else piece.text,
                piece.sentence.kind,
                piece.context if "context" in self._abilities else Context(),
                outline,
                lines.get(piece),
                is_private,
            )
            for piece in waiting
        }
        wanted = [query for query in queries.values() if self._fits(query)]
        reads = dict(zip(wanted, (yield wanted), strict=True))
        for piece, query in queries.items():
            read = self.reads[piece] = reads.get(query, TOO_LONG)
            trust = replace(self._trust, plain=True) if read.is_plain else self._trust
            self.appraisals[piece] = appraised(query.sentence, read, trust)

    def _outline(self) -> tuple[Outline | None, Mapping[Piece, int]]:
        if not self.sees_all:
            return None, {}
        pieces, lines = [each for piece in self.pieces for each in piece], []
        for piece in pieces:
            known, sentence = self.appraisals.get(piece), piece.sentence
            meaning = write_meaning(known.meaning) if known else None
            depth = len(piece.context.leads)
            lines.append(Line(piece.text, sentence.heading, sentence.clause, depth, meaning))
        return Outline(tuple(lines)), {piece: number for number, piece in enumerate(pieces)}

    def _joined(self, piece: Piece) -> list[tuple[Sentence, str, Appraisal]]:
        """One passage; or where a lead-in stands apart, its own and then those of its items."""
        own, sentence = self.appraisals[piece], piece.sentence
        if not piece.items or self.is_read_whole(piece):
            lacks_list = Appraisal((), "no list follows it", 0)
            return [
                (sentence, piece.sentence.whole(), lacks_list if has_hole(own.meaning) else own)
            ]
        items = [each for item in piece.items for each in self._joined(item)]
        if own.is_set_aside and not _are_sentences(piece):
            return [(sentence, piece.sentence.whole(), own)]
        if has_hole(own.meaning) and not (
            lists.only_announces(own.meaning) and not piece.context.leads
        ):
            return [(sentence, piece.sentence.whole(), _with_items(own, items))]
        lead = [] if lists.only_announces(own.meaning) else [(sentence, piece.text, own)]
        return lead + [(s, text, _standing_alone(each, own)) for s, text, each in items]


def _whole_correction(piece: Piece) -> str | None:
    """One with no hole after the lead-in, or a whole rule after the last item alone."""
    given = [each.given for each in piece if each.given]
    if not piece.items or len(given) != 1:
        return None
    meaning = corrected(piece.text, given[0]).meaning
    is_whole_rule = not RULE_MARKS.isdisjoint(marks_of(*formulas_of(meaning)))
    is_last = [*piece][-1].given and not _are_sentences(piece)
    return (
        given[0] if is_whole_rule and not has_hole(meaning) and (piece.given or is_last) else None
    )


def _are_sentences(piece: Piece) -> bool:
    return not finishes_lead_in(piece.text, [item.text for item in piece.items])


def _with_items(lead: Appraisal, items: Sequence[tuple[Sentence, str, Appraisal]]) -> Appraisal:
    for _, text, item in items:
        if item.is_set_aside:
            return Appraisal((), f"of its item {quote(text, 60)}, {item.doubt}", 0)
    try:
        meanings = [item.meaning for _, _, item in items]
        meaning = lists.filled(lead.meaning, meanings, is_unsure=bool(lead.doubt))
    except InputError as error:
        return Appraisal((), str(error), 0)
    parts = sorted([lead, *(item for _, _, item in items)], key=lambda each: each.confidence)
    doubt = next((each.doubt for each in parts if each.doubt), None)
    return Appraisal(meaning, doubt, parts[0].confidence, all(each.is_plain for each in parts))


def _standing_alone(item: Appraisal, lead: Appraisal) -> Appraisal:
    """An item that was read as a condition would otherwise be said of everything."""
    is_bare = RULE_MARKS.isdisjoint(marks_of(*formulas_of(item.meaning)))
    if is_rule(item.meaning) and is_bare and not lists.only_announces(lead.meaning):
        return Appraisal((), "it was not read as a part of its lead-in, nor as a sentence", 0)
    return item


def _passage(
    key: str | None, sentence: Sentence, text: str, appraisal: Appraisal, numbering: Numbering
) -> Passage:
    meaning, doubt, confidence, is_plain = appraisal
    kind = _kind(sentence, text, meaning) if key != STATEMENT else "fact"
    said, key = plain_sentences(meaning), key or numbering.next_key(kind)
    warning = doubt and f"{quote(text)} was read as {quote(' '.join(said))}, but {doubt}."
    if warning and key == STATEMENT:
        warning = f"The statement {warning}"
    span = sentence.span[0], _last(sentence).span[1] if " * " in text else sentence.span[1]
    formula = write_meaning(meaning)
    reading = Reading(key, text, kind, said, warning, formula, confidence, sentence.clause, span)
    passage = Passage(reading, sentence, meaning, is_plain)
    return passage.set_aside(doubt) if doubt and not meaning else passage


def _last(sentence: Sentence) -> Sentence:
    return _last(sentence.items[-1]) if sentence.items else sentence


def _kind(sentence: Sentence, text: str, meaning: Meaning) -> SentenceKind:
    if meaning:
        return "rule" if is_rule(meaning) else "fact"
    return sentence.kind or ("rule" if RULE_WORDS.intersection(split_words(text)) else "fact")


def _without_question(passage: Passage) -> Passage:
    is_asked = passage.reading.text.rstrip("\"'”’) ").endswith("?")
    is_talk = not (passage.meaning or passage.reading.warning)
    if (is_asked and not is_talk) or "which" in marks_of(*formulas_of(passage.meaning)):
        return passage.set_aside("it is a question, and states nothing")
    return passage

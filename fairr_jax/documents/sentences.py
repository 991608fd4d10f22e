"""Plain text as a list of sentences. docs/input-files.md states the rules."""

import logging
import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from fairr_jax.documents.boundaries import (
    LIST_MARK,
    could_be_sentence,
    finishes_lead_in,
    has_end_mark,
    runs_past_line,
    runs_past_stop,
)
from fairr_jax.documents.corrections import CORRECTION
from fairr_jax.documents.sentence import Sentence
from fairr_jax.errors import InputError
from fairr_jax.logic.theory import (
    MAX_SENTENCE_CHARACTERS,
    MAX_SENTENCES,
    SentenceKind,
    check_sentence,
    quote,
)

_log = logging.getLogger(__name__)

_LINE_ENDS = "\n\r\f\v\x85\u2028\u2029"
_LINE_END = re.compile(f"\r\n|[{_LINE_ENDS}]")
_LINE = re.compile(f"[^\\s\ufeff\u200b][^{_LINE_ENDS}]*")
_LETTER = re.compile(r"[^\W_]")
_BLOCK_COMMENT = re.compile(r"<!--.*?(-->|\Z)|(?<!\S)/\*.*?(\*/|\Z)", re.DOTALL)
_COMMENT_LINE = re.compile(r"#(?!\d)|//|```|~~~|(?i:title|author|date)\s*:")
_END_COMMENT = re.compile(r"(?<=\s)(?:#|//)\s(?!\d)|(?<=[.!?]\s)\s*(?:#(?!\d)|//)")
_UNDERLINE = re.compile(r"[^\S\n\r]*(?:\r\n|\n|\r)={3,}\s")
_BULLET = re.compile(r"(?:[-*+>–—]\s+|[•◦▪■●○‣·]\s*|\[[ xX]\]\s+|-(?=[^\W\d]))+")
_LIST = re.compile(r"\s*(?:[-*+•◦▪]|\(?\w{1,3}[.)])\s")
_NUMBER = re.compile(
    r"(\d{1,6})(?:\.\d+)*(?:[.):]\s+|\)|\t|\.(?=[A-Z]))|[(\[]\w{1,3}[)\]]:?\s+(?=[A-Z])"
)
_LABEL = re.compile(
    r"(?:\(?[a-zA-Z]\)|\([ivx]{2,4}\)|\d{1,3}(?:\.\d{1,3})+(?=\s+[A-Z][a-z]*\s[a-z])|[ivx]{2,4}[.)]|\(\d+\)|(?:triple|sent|[FR])\d+[:.)])\s+"
)
_INITIAL = re.compile(r"[a-zA-Z]\.\s+")  # a label only in a text that has both "a." and "b."
_HEADING = re.compile(
    r"[#*_\[ ]{0,9}(?:the |known |given )?(fact|rule)(s?)(?: ?\d+)?[*_\] ]{0,4}(?::[*_]*\s*|$)",
    re.IGNORECASE,
)
_STOP = re.compile(r"""[.!?]["'”’)\]*_]{0,4}(?:\s+|(?<=[a-z]\.)(?=[A-Z][a-z]))""")
_NEVER_ENDS = re.compile(r"\b(?:(?i:dr|mrs?|prof|vs|e\.g|i\.e)|Ms)\.$")
_SHORTENED = "ms|st|mt|jr|sr|inc|ltd|co|corp|dept|etc|no|lbs?|oz|ft|sq|hrs?|mins?|yrs?|approx|sec"
_MAY_END = re.compile(rf"(?<![\w'’])(?:[^\W\d]|(?i:{_SHORTENED}))\.$")


class _After(Enum):
    """What lies between a piece and the one before it."""

    BREAK = auto()  # a blank line, a bullet or a heading
    LINE_END = auto()
    STOP = auto()
    UNSPACED_STOP = auto()


@dataclass(frozen=True)
class _Piece:
    sentence: Sentence
    after: _After
    bulleted: bool = False


def tidy(text: str) -> str:
    """One line with single spaces, and one Unicode form of each accent."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def split_sentences(text: str, warn: Callable[[str], None] = _log.warning) -> list[Sentence]:
    """`warn` hears of each line that is dropped on a guess. Errors begin with their line."""
    sentences = _Splitter(text, warn).sentences()
    if not sentences:
        raise InputError("the theory is empty")
    return sentences


class _Splitter:
    def __init__(self, text: str, warn: Callable[[str], None]) -> None:
        self.text, self.warn = text, warn
        # Comments turn into spaces, so that every position stays what it was.
        self.text = _BLOCK_COMMENT.sub(self._blanked, text)
        self.corrections = {found.start(): found[0] for found in CORRECTION.finditer(self.text)}
        self.text = CORRECTION.sub(lambda found: _spaces(found[0]), self.text)
        if "[means:" in self.text.lower():
            raise self._error(self.text.lower().index("[means:"), "this correction is never closed")
        self.lettered = all(re.search(rf"(?im)^[ \t]*{letter}\.\s", text) for letter in "AB")
        self.kind: SentenceKind | None = None
        self.kind_is_from_comment = False
        self.number = 0

    def _blanked(self, comment: re.Match[str]) -> str:
        if not (comment[1] or comment[2]):
            raise self._error(comment.start(), "this comment is never closed")
        return _spaces(comment[0])

    def _line_ends(self, start: int, end: int) -> int:
        return len(_LINE_END.findall(self.text, start, end))

    def _error(self, position: int, message: str) -> InputError:
        return InputError(f"line {self._line_ends(0, position) + 1}: {message}")

    def sentences(self) -> list[Sentence]:
        whole: list[_Piece] = []
        for piece in self._pieces():
            if whole and _continues(whole[-1], piece):
                piece = _joined(whole.pop(), piece)
            elif whole and _is_numbering(whole[-1]) and piece.after is _After.STOP:
                whole.pop()
            whole.append(piece)
            start = piece.sentence.span[0]
            if len(whole) > MAX_SENTENCES + 1:  # the first may be a title
                break
            try:
                check_sentence(piece.sentence.text)
            except InputError as error:
                raise self._error(start, str(error)) from None
        if len(whole) > 1 and _is_title(whole[0]):
            self._note_title(whole.pop(0).sentence.text)
        if len(whole) > MAX_SENTENCES:
            message = f"the theory has too many sentences; the limit is {MAX_SENTENCES:,}"
            raise self._error(whole[MAX_SENTENCES].sentence.span[0], message)
        return self._corrected([piece.sentence for piece in self._with_lists(whole)])

    def _with_lists(self, pieces: list[_Piece]) -> Iterator[_Piece]:
        """A lead-in and the items that finish it become one sentence."""
        at = 0
        while at < len(pieces):
            lead, items = pieces[at], self._items_after(pieces, at)
            if finishes_lead_in(lead.sentence.text, [item.text for item in items]):
                text = f" {LIST_MARK} ".join([lead.sentence.text, *(item.text for item in items)])
                span = lead.sentence.span[0], items[-1].span[1]
                yield replace(lead, sentence=replace(lead.sentence, text=text, span=span))
                at += 1 + len(items)
                continue
            if items and not could_be_sentence(lead.sentence.text):
                self._note_title(lead.sentence.text)
            else:
                yield lead
            at += 1

    def _items_after(self, pieces: list[_Piece], at: int) -> list[Sentence]:
        """A blank line ends a list, unless one stands between its first items too."""
        lead, items, gaps = pieces[at], list[Sentence](), list[bool]()
        if lead.bulleted or not lead.sentence.text.endswith(":"):
            return items
        for number in range(at + 1, len(pieces)):
            piece = pieces[number]
            if items and piece.after is _After.BREAK:
                gaps.append(self._line_ends(items[-1].span[1], piece.sentence.span[0]) > 1)
            if (
                not piece.bulleted
                or piece.sentence.kind != lead.sentence.kind
                or gaps[-1:] > gaps[:1]
            ):
                break
            items.append(piece.sentence)
        return items

    def _corrected(self, sentences: list[Sentence]) -> list[Sentence]:
        """Each correction goes to the sentence before it."""
        starts = [sentence.span[0] for sentence in sentences]
        for position, correction in self.corrections.items():
            at = bisect(starts, position) - 1
            if at < 0 or CORRECTION.search(sentences[at].text):
                raise self._error(
                    position, "a correction must follow its sentence, and be its only one"
                )
            sentences[at] = replace(sentences[at], text=f"{sentences[at].text} {tidy(correction)}")
        return sentences

    def _note_title(self, title: str) -> None:
        self.warn(f"{quote(title)} was taken as a title. Put # before it to say so.")

    def _pieces(self) -> Iterator[_Piece]:
        previous_end, is_open = None, False
        for found in _LINE.finditer(self.text):
            line, start = found[0].rstrip(), found.start()
            if comment := _END_COMMENT.search(line):
                line = line[: comment.start()].rstrip()
            adjacent = previous_end is not None and self._line_ends(previous_end, start) == 1
            if _COMMENT_LINE.match(line):
                self._read_comment(line)
                previous_end = found.end() if adjacent else None
                continue
            previous_end = None
            skipped = self._marker_length(line, may_continue=adjacent and is_open)
            body = line[skipped:]
            if not _LETTER.search(body):
                continue
            if not _HEADING.match(body) and self._is_subtitle(body, found.end()):
                self._note_title(body)
                continue
            after = _After.LINE_END if adjacent and not skipped else _After.BREAK
            for piece in self._split_line(body, start + skipped, after):
                previous_end = found.end()
                yield replace(piece, bulleted=True) if skipped else piece
            is_open = not has_end_mark(body) and not skipped

    def _read_comment(self, line: str) -> None:
        """`# Facts` is a heading too, but only as far as the next line of its sort."""
        if heading := _HEADING.fullmatch(line):
            self.kind, self.kind_is_from_comment = _kind(heading), True
        elif self.kind_is_from_comment:
            self.kind = None

    def _is_subtitle(self, line: str, end: int) -> bool:
        if len(line) > MAX_SENTENCE_CHARACTERS or _STOP.search(line + " "):
            return False
        underlined = _UNDERLINE.match(self.text, end)
        is_label = line.endswith(":") and not (
            could_be_sentence(line) or _LIST.match(self.text, end)
        )
        return bool(underlined or is_label)

    def _marker_length(self, line: str, *, may_continue: bool) -> int:
        """Of the bullet or number. In "room / 12. Bob is..." the number ends a wrapped sentence."""
        bullet = _BULLET.match(line)
        start = bullet.end() if bullet else 0
        if number := _NUMBER.match(line, start):
            value = int(number[1] or 1)
            if may_continue and not bullet and value not in (1, self.number + 1):
                return 0
            self.number = value
            return number.end()
        label = _LABEL.match(line, start) or (self.lettered and _INITIAL.match(line, start))
        return label.end() if label else start

    def _split_line(self, line: str, offset: int, after: _After) -> Iterator[_Piece]:
        start, kind = 0, self.kind
        stops = (stop.end() for stop in _STOP.finditer(line))
        while start < len(line):
            end = next(stops, len(line))
            text = line[start:end].rstrip()
            if heading := _HEADING.match(text):
                kind, after = _kind(heading), _After.BREAK
                text, start = text[heading.end() :], start + heading.end()
                if heading[2] or not text:  # "Rule 2: ..." speaks for its own line only
                    self.kind, self.kind_is_from_comment = kind, False
            if _LETTER.search(text):
                span = offset + start, offset + start + len(text)
                yield _Piece(Sentence(tidy(text), kind, span), after)
                after = _After.STOP if line[end - 1].isspace() else _After.UNSPACED_STOP
            start = end


def _spaces(text: str) -> str:
    return re.sub(f"[^{_LINE_ENDS}]", " ", text)


def _kind(heading: re.Match[str]) -> SentenceKind:
    return "fact" if heading[1].lower() == "fact" else "rule"


def _continues(first: _Piece, second: _Piece) -> bool:
    before, after = first.sentence.text, second.sentence.text
    if second.after is _After.BREAK or len(after) > MAX_SENTENCE_CHARACTERS:
        return False
    if _NEVER_ENDS.search(before[-8:]):
        return True
    if second.after is _After.UNSPACED_STOP or _MAY_END.search(before[-8:]):
        return runs_past_stop(before, after)
    if has_end_mark(before[-8:]):
        return False
    return runs_past_line(before, after, began_mid_line=first.after is _After.STOP)


def _joined(first: _Piece, second: _Piece) -> _Piece:
    space = "" if second.after is _After.UNSPACED_STOP else " "
    text = first.sentence.text + space + second.sentence.text
    span = first.sentence.span[0], second.sentence.span[1]
    return replace(first, sentence=replace(first.sentence, text=text, span=span))


def _is_numbering(piece: _Piece) -> bool:
    """The "2." of "1. Ann is red. 2. Bob is big."."""
    return piece.after is _After.STOP and piece.sentence.text.removesuffix(".").isdecimal()


def _is_title(piece: _Piece) -> bool:
    text = piece.sentence.text
    marked = text.endswith(":") or piece.bulleted or piece.sentence.kind or has_end_mark(text)
    return not marked and not could_be_sentence(text)

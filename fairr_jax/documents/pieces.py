"""A block's text, cut at the ends of its sentences."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from fairr_jax.documents.blocks import Block
from fairr_jax.documents.boundaries import (
    has_end_mark,
    is_label,
    runs_past_line,
    runs_past_stop,
    starts_small,
)
from fairr_jax.documents.enumerations import cut_enumeration
from fairr_jax.documents.inline import Range, Shown
from fairr_jax.documents.markers import Number, Style
from fairr_jax.documents.source import Source, tidy
from fairr_jax.documents.tables import cells_of, row_of
from fairr_jax.logic.theory import MAX_SENTENCE_CHARACTERS, SentenceKind

_LONGEST_UNCUT = 5 * MAX_SENTENCE_CHARACTERS  # a sentence that may yet be cut into a list
_FULL_LINE = 55  # characters, from which a line may have been wrapped for its length
_LETTER = re.compile(r"[^\W_]")
_KIND = re.compile(
    r"\[?(?:the |known |given )?(fact|rule)(s?)(?: ?(\d+))?[\] ]{0,2}(?:(:)\s*|$)", re.IGNORECASE
)
_BREAK = re.compile(r"""[.!?]["'”’)\]]{0,4}(?:\s+|(?<=[a-z]\.)(?=[A-Z][a-z]))|\n\s*""")
_NEVER_ENDS = re.compile(r"\b(?:(?i:dr|mrs?|prof|vs|e\.g|i\.e|cf|incl|excl)|Ms)\.$")
_BEFORE_NUMBER = re.compile(
    r"(?i)\b(?:nos?|art|para|cl|ss?|pp?|fig|max|min|approx|rs|jan|feb|mar|apr|aug|sept?|oct|nov|dec)\.$"
)
_SHORTENED = "ms|st|mt|jr|sr|inc|ltd|co|corp|dept|etc|no|lbs?|oz|ft|sq|hrs?|mins?|yrs?|approx|sec"
_MAY_END = re.compile(rf"(?<![\w'’])(?:[^\W\d]|(?i:{_SHORTENED}))\.$")
_COUNTRY = re.compile(r"\bU\.[SKN]\.$")
_LONG_NAME = re.compile(
    r"(?!(?:The|An?|If|All|No|Every|Each|Only)\b)[A-Z]\w+ (?:[A-Z]|of |and [A-Z]\w+ [A-Z])"
)
_OPENING = re.compile(r"""[(\[“"‘«']""")
_ENCLOSING = re.compile(r"""[()\[\]“”"‘«»]|(?<![^\s(])'(?=\w)|(?<=\S)['’](?!\w)""")
_CLOSERS = {"(": ")", "[": "]", "“": "”", "‘": "’", "«": "»", '"': '"', "'": "'"}


class _After(Enum):
    """What lies between a piece and the one before it."""

    BREAK = auto()  # the start of a block, or a label
    LINE_END = auto()
    STOP = auto()
    UNSPACED_STOP = auto()


@dataclass(slots=True)
class Piece:
    """A sentence, or what looks like one. `Facts:` alone is a piece with no text."""

    text: str
    span: Range
    kind: SentenceKind | None = None
    line: int | None = None  # which of its block's lines it begins, if it begins one
    is_bold: bool = False
    is_label: bool = False
    number: Number = ()  # of its own, within a line
    correction: str = ""
    items: list["Piece"] = field(default_factory=list)  # of an enumeration within it


@dataclass(slots=True)
class _Part:
    text: str
    start: int  # in the shown text
    end: int
    after: _After
    line: int | None
    follows_full_line: bool  # in a paragraph that ends its sentences with marks
    kind: SentenceKind | None = None
    number: Number = ()
    is_label: bool = False


class Cutter:
    """Cuts each block in turn, and remembers whether it stands under `Facts` or `Rules`."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._kind: SentenceKind | None = None
        self._kind_is_from_heading = False
        self._corrected = [position for position, _ in source.corrections]

    def pieces(self, block: Block) -> Iterator[Piece]:
        if (block.follows_hash or block.level) and self._kind_is_from_heading:
            self._kind = None
        if block.header is not None:
            if row := row_of(block.header, cells_of(self._source.text, *block.lines[0])):
                yield Piece(row.text, row.span, self._kind)
            return
        shown = block.shown(self._source.text)
        first = shown.index(block.start)
        if block.level and not shown.text[first:].endswith("."):
            words = tidy(shown.text[first:])
            if label := _KIND.fullmatch(words):
                self._kind, self._kind_is_from_heading = _kind(label), True
            yield Piece(words.removesuffix(":"), block.lines[0], is_label=True)
            return
        bold = sorted(shown.bold)
        for part in self._sentences(block, shown, first):
            span = shown.span(part.start, part.end)
            piece = Piece(part.text, span, part.kind, part.line, False, part.is_label, part.number)
            if bold and (at := bisect(bold, (part.start, len(shown.text)))):
                piece.is_bold = bold[at - 1][1] >= part.end - part.text.endswith((".", ":"))
            if part.end - part.start > 120:
                self._cut(piece, shown, part)
            yield piece

    def _cut(self, piece: Piece, shown: Shown, part: _Part) -> None:
        cuts = cut_enumeration(shown.text, part.start, part.end)
        if not cuts:
            return
        lead, *items = (
            Piece(tidy(shown.text[start:end]), shown.span(start, end), part.kind, number=number)
            for start, end, number in cuts
        )
        # One correction at its very end speaks for the whole sentence.
        before, within = (bisect(self._corrected, each.span[0]) for each in (lead, items[-1]))
        following = self._corrected[within : within + 1]
        if before == within and following and following[0] <= piece.span[1] + 3:
            return
        piece.text, piece.span, piece.items = lead.text, lead.span, items

    def _sentences(self, block: Block, shown: Shown, first: int) -> Iterator[_Part]:
        held: _Part | None = None
        line_kind = self._kind
        count = block.marker.number[-1] if block.marker and block.marker.number else "0"
        for part in _parts(shown, first):
            if part.line is not None:
                line_kind = self._kind
            if (label := _KIND.match(part.text)) and _names_kind(label, block, held):
                line_kind = _kind(label)
                if label[2] or label.end() == len(part.text):  # "Rule 2: ..." is for its line only
                    self._kind, self._kind_is_from_heading = line_kind, False
                _strip_label(part, label, shown)
            part.kind = line_kind
            if held and _is_numbering(held, count) and part.after is _After.STOP:
                count = held.text[:-1]
                part.number, part.after, held = (count,), _After.BREAK, None
            if part.line is not None and part.text.endswith(":"):
                part.is_label = is_label(part.text) and not _wraps_into(held, part)
            if held and _continues(held, part) and not self._is_corrected(held, part, shown):
                space = "" if part.after is _After.UNSPACED_STOP else " "
                held.text, held.end = held.text + space + part.text, part.end
                continue
            if held:
                yield held
            held = part if _LETTER.search(part.text) or label else None
        if held:
            yield held

    def _is_corrected(self, first: _Part, second: _Part, shown: Shown) -> bool:
        """A correction after the stop of "No." or "Team A." shows that the sentence ends there."""
        if not self._corrected or not has_end_mark(first.text[-8:]):
            return False
        before, after = (shown.span(each.start, each.end) for each in (first, second))
        return bisect(self._corrected, before[1] - 1) < bisect(self._corrected, after[0])


def _parts(shown: Shown, start: int) -> Iterator[_Part]:
    """The text between stops and line ends, other than those inside quotes, brackets and code."""
    text, after, line, starts_line = shown.text, _After.BREAK, 0, True
    enclosed = _enclosed(shown) if shown.code or _OPENING.search(text) else b""
    is_punctuated = text.endswith((":", ";", ",")) or has_end_mark(text[-8:])
    line_start, was_full = 0, False
    for found in [*_BREAK.finditer(text, start), None]:
        end = found.end() if found else len(text)
        written = text[start:end]
        words = written.strip()
        first = end - len(written.lstrip())
        if found and enclosed and enclosed[first + len(words) - 1 if words else end - 1]:
            continue
        if words:
            own_line = line if starts_line else None
            yield _Part(tidy(words), first, first + len(words), after, own_line, was_full)
        line += written.count("\n")
        if found and "\n" in found[0]:
            after, starts_line = _After.LINE_END, True
            was_full, line_start = is_punctuated and end - line_start > _FULL_LINE, end
        elif found:
            after = _After.STOP if found[0][-1].isspace() else _After.UNSPACED_STOP
            starts_line = False
        start = end


def _enclosed(shown: Shown) -> bytearray:
    """Which characters have the end of their quotation, bracket or code still after them."""
    text, pairs = shown.text, [(start, end - 1) for start, end in shown.code]
    waiting: dict[str, list[int]] = {closer: [] for closer in _CLOSERS.values()}
    for found in _ENCLOSING.finditer(text):
        mark, at = found[0], found.start()
        is_straight = mark in "\"'"
        if mark in _CLOSERS and not (is_straight and text[at - 1 : at].strip(" \n([:—")):
            opened = waiting[_CLOSERS[mark]]
            opened[:] = [*opened[-8:], at] if mark in "([" else [at]
        elif waiting[mark]:
            start = waiting[mark].pop()
            is_possessive = mark in "'’" and text[at - 1] == "s"
            if at - start <= MAX_SENTENCE_CHARACTERS and not is_possessive:
                pairs.append((start, at))
    inside = bytearray(len(text) if pairs else 0)
    for start, end in pairs:
        inside[start:end] = b"\1" * (end - start)
    return inside


def _kind(label: re.Match[str]) -> SentenceKind:
    return "fact" if label[1].lower() == "fact" else "rule"


def _names_kind(label: re.Match[str], block: Block, held: _Part | None) -> bool:
    """Not the "rules" that a wrapped line or an item may begin with."""
    if block.marker and block.marker.style == Style.BULLET and not label[4] and not held:
        return False
    is_open = held and held.text and not has_end_mark(held.text[-8:])
    return not (held and is_open and label[0][0].islower() and not starts_small(held.text))


def _strip_label(part: _Part, label: re.Match[str], shown: Shown) -> None:
    part.text, part.after = part.text[label.end() :], _After.BREAK
    if part.text:
        rest = shown.text[shown.text.index(":", part.start) + 1 : part.end]
        part.start = part.end - len(rest.lstrip())
        part.number = (label[3],) if label[3] and _kind(label) == "rule" else ()


def _is_numbering(part: _Part, count: str) -> bool:
    """The "2." of "1. Ann is red. 2. Bob is big."."""
    if not part.text[0:1].isdecimal():
        return False
    return part.text == "1." or (count.isdecimal() and part.text == f"{int(count) + 1}.")


def _wraps_into(held: _Part | None, part: _Part) -> bool:
    return bool(held and starts_small(part.text) and _continues(held, part))


def _continues(first: _Part, second: _Part) -> bool:
    before, after, end = first.text, second.text, first.text[-8:]
    if second.after is _After.BREAK or first.is_label or second.is_label or not before:
        return False
    if len(before) + len(after) > _LONGEST_UNCUT:
        return False
    if _NEVER_ENDS.search(end) or (after[0].isdecimal() and _BEFORE_NUMBER.search(end)):
        return True
    if _COUNTRY.search(end) and _LONG_NAME.match(after):
        return True
    if second.after is _After.UNSPACED_STOP or _MAY_END.search(end):
        return runs_past_stop(before, after)
    if has_end_mark(end):  # "Is it late?" asks Bob.
        return end[-1] not in ".!?" and after[0].islower() and runs_past_stop(before, after)
    if not _LETTER.search(after):
        return True
    began_mid_line = first.after is _After.STOP
    is_midway = began_mid_line or (not after[0].isupper() and not before[0].islower())
    if second.follows_full_line and is_midway:
        return True
    return runs_past_line(before, after, began_mid_line=began_mid_line)

"""Plain text or Markdown as a list of sentences. docs/input-files.md states the rules."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count, takewhile

from fairr_jax.documents.boundaries import (
    could_be_sentence,
    could_be_title,
    finishes_lead_in,
    has_end_mark,
    is_title,
)
from fairr_jax.documents.markers import Marker, Number, Style
from fairr_jax.documents.outline import Node, outline_of, too_many
from fairr_jax.documents.pieces import Piece
from fairr_jax.documents.sentence import Sentence
from fairr_jax.documents.source import Source
from fairr_jax.errors import InputError
from fairr_jax.logic.theory import MAX_SENTENCES, quote

_log = logging.getLogger(__name__)

_NAMED_LEVEL, _NUMBERED_LEVEL, _LABEL_LEVEL = 7, 8, 9  # of titles, below Markdown's six


@dataclass(frozen=True)
class _Place:
    heading: str = ""
    clause: Number = ()
    in_part: bool = False  # sections are numbered on through parts and chapters

    def under(self, marker: Marker | None, heading: str = "") -> "_Place":
        if not marker or not marker.number:
            return replace(self, heading=heading) if heading else self
        is_whole = len(marker.number) > 1 or (self.in_part and marker.style == Style.NAMED)
        clause = marker.number if is_whole else self.clause + marker.number
        return _Place(heading or self.heading, clause, marker.sign in ("part", "chapter"))


def split_sentences(text: str, warn: Callable[[str], None] = _log.warning) -> list[Sentence]:
    """`warn` hears of each line that is dropped on a guess. Errors begin with their line."""
    sentences = _Writer(Source(text), warn).sentences()
    if not sentences:
        raise InputError("the theory is empty")
    return sentences


class _Writer:
    """Walks the outline in order, and keeps track of the headings that are open."""

    def __init__(self, source: Source, warn: Callable[[str], None]) -> None:
        self._source, self._warn = source, warn
        self._sections = [(0, _Place())]
        self._blocks, self._written = count(1), 0
        self._has_run_in_titles = False

    def sentences(self) -> list[Sentence]:
        roots = outline_of(self._source)
        self._mark_first_title(roots)
        return list(self._siblings(roots, None))

    def _mark_first_title(self, roots: list[Node]) -> None:
        first = next((node for node in roots if not node.block.level), None)
        if not first or first.marker or first.block.header is not None or not first.pieces:
            return
        if first is roots[-1] and len(first.pieces) == 1:
            return
        piece = first.pieces[0]
        is_marked = piece.kind or piece.correction or piece.is_bold or piece.text.endswith(":")
        if not (is_marked or has_end_mark(piece.text) or piece.items):
            is_lead_in = first.children and len(first.pieces) == 1
            piece.is_label = not is_lead_in and not could_be_sentence(piece.text)

    def _open_section(self, level: int, marker: Marker | None, heading: str) -> _Place:
        while self._sections[-1][0] >= level:
            self._sections.pop()
        place = self._sections[-1][1].under(marker, heading)
        self._sections.append((level, place))
        return place

    def _siblings(self, nodes: list[Node], place: _Place | None) -> Iterator[Sentence]:
        """Of nodes that finish no lead-in. `place` is None at the top, where headings rule."""
        block = 0
        for number, node in enumerate(nodes):
            follows = number > 0 and _share_block(nodes[number - 1], node)
            block = block if follows else next(self._blocks)
            is_followed = number + 1 < len(nodes)
            is_alone = is_followed and not follows and not _share_block(node, nodes[number + 1])
            own = self._enter(node, place, is_alone)
            is_section = own is self._sections[-1][1] and node.marker and node.marker.number
            is_listed = _is_listed(node) and not is_section
            first, rest = self._node(node, own, block, is_listed, is_item=False)
            yield from first + rest

    def _enter(self, node: Node, place: _Place | None, is_alone: bool) -> _Place:
        """The place of its sentences. Takes its title, if it has one, out of its pieces."""
        marker = node.block.marker
        if node.block.level:
            title = node.pieces.pop().text if node.pieces and node.pieces[0].is_label else ""
            return self._open_section(node.block.level, marker, title)
        is_label = bool(node.pieces) and node.pieces[0].is_label
        title = self._take_title(node, is_alone)
        is_titled_line = title and not (node.pieces and node.pieces[0].line is None)
        if place is None and marker and marker.number:
            if marker.style == Style.NAMED:
                return self._open_section(_NAMED_LEVEL, marker, title)
            if marker.is_bold or is_titled_line or (is_alone and self._is_next_section(marker)):
                return self._open_section(_NUMBERED_LEVEL, marker, title)
        elif place is None and title and not marker and not (is_label and node.children):
            return self._open_section(_LABEL_LEVEL, None, title)
        above = place or self._sections[-1][1]
        if title and is_label and above.heading:  # "Just a few things:" says little alone
            title = f"{above.heading}{'' if has_end_mark(above.heading) else ':'} {title}"
        return above.under(marker, title)

    def _is_next_section(self, marker: Marker) -> bool:
        numbers = (place.clause for level, place in self._sections if level == _NUMBERED_LEVEL)
        last = "".join(next(numbers, ())[-1:])
        return last.isdecimal() and marker.number == (str(int(last) + 1),)

    def _take_title(self, node: Node, is_alone: bool) -> str:
        piece = node.pieces[0] if node.pieces else None
        if not piece or not piece.text or piece.correction or node.block.is_unticked:
            return ""
        has_list = len(node.pieces) == 1 and node.children and node.children[0].marker
        if piece.is_label and not node.marker:
            items = [item.pieces[0].text for item in node.children if item.pieces]
            if has_list and finishes_lead_in(piece.text, [text for text in items if text]):
                return ""
            if not piece.is_bold:
                self._warn(f"{quote(piece.text)} was taken as a title. Put # before it to say so.")
        else:
            is_lead_in = has_list and node.leads_into(node.children[0])
            if is_lead_in or not self._is_run_in_title(node, piece, is_alone):
                return ""
        return node.pieces.pop(0).text.rstrip(".:")

    def _is_run_in_title(self, node: Node, piece: Piece, is_alone: bool) -> bool:
        is_numbered = bool(node.marker and node.marker.number)
        if (
            not (piece.is_bold or is_numbered)
            or piece.items
            or piece.text.endswith((":", ";", ","))
        ):
            return False
        if not (node.pieces[1:] or node.children or is_alone):
            return False
        if not piece.is_bold:
            is_clause = node.marker and node.marker.style <= Style.DECIMAL
            return bool(is_clause) and is_title(piece.text, is_marked=False)
        is_like_others = is_numbered and self._has_run_in_titles and could_be_title(piece.text)
        found = is_like_others or is_title(piece.text, is_marked=True)
        self._has_run_in_titles |= found and is_numbered
        return found

    def _node(
        self, node: Node, place: _Place, block: int, is_listed: bool, *, is_item: bool
    ) -> tuple[list[Sentence], list[Sentence]]:
        """Its first sentence if it has one, and all that comes after that at the top level."""
        listed = list(takewhile(lambda child: child.marker, node.children))
        has_sublist = is_item and node.last_words and not has_end_mark(node.last_words)
        items = listed if listed and (has_sublist or node.leads_into(listed[0])) else []
        sentences, later = list[Sentence](), list[Sentence]()
        if node.block.is_unticked:
            words = " ".join(piece.text for piece in node.pieces)
            self._warn(f"{quote(words)} was left out: its box is not ticked.")
        else:
            is_row = node.block.header is not None
            for piece in (piece for piece in node.pieces if piece.text):
                if is_item and len(sentences) == 1:
                    block, is_listed = next(self._blocks), False
                own = _numbered(place, piece, node)
                sentences.append(self._sentence(piece, own, block, is_listed, is_row))
            if items:
                found, later = self._items(items, place)
                sentences[-1] = replace(sentences[-1], items=tuple(found))
        later += self._siblings(node.children[len(items) :], place)
        return sentences[:1], sentences[1:] + later

    def _items(self, nodes: list[Node], place: _Place) -> tuple[list[Sentence], list[Sentence]]:
        items, later, block = list[Sentence](), list[Sentence](), next(self._blocks)
        for node in nodes:
            is_titled = node.marker and node.marker.number and node.pieces[1:]
            title = self._take_title(node, False) if is_titled and node.pieces[0].is_bold else ""
            first, rest = self._node(
                node, place.under(node.marker, title), block, True, is_item=True
            )
            items += first
            later += rest
        return items, later

    def _sentence(
        self, piece: Piece, place: _Place, block: int, is_listed: bool, is_row: bool = False
    ) -> Sentence:
        self._written += 1
        if self._written > MAX_SENTENCES:
            raise too_many(self._source, piece.span[0], MAX_SENTENCES)
        items: tuple[Sentence, ...] = ()
        if piece.items:
            inner = next(self._blocks)
            items = tuple(
                self._sentence(item, replace(place, clause=place.clause + item.number), inner, True)
                for item in piece.items
            )
        text = f"{piece.text} {piece.correction}" if piece.correction else piece.text
        return Sentence(
            text,
            piece.kind,
            piece.span,
            place.heading,
            place.clause,
            block,
            is_listed,
            is_row,
            items,
        )


def _numbered(place: _Place, piece: Piece, node: Node) -> _Place:
    """A number within a line takes the place of the line's own."""
    if not piece.number:
        return place
    above = place.clause[:-1] if node.marker and node.marker.number else place.clause
    return replace(place, clause=above + piece.number)


def _is_listed(node: Node) -> bool:
    """A row or a list's item, and not a numbered paragraph such as 2.1 or (3)."""
    marker = node.marker
    if not marker:
        return node.block.header is not None
    is_counted = marker.style == Style.DECIMAL and len(marker.number) == 1 and not marker.is_bold
    return is_counted or marker.style > Style.BRACKETED


def _share_block(first: Node, second: Node) -> bool:
    if first.block.header is not None:
        return first.block.header is second.block.header
    if not (first.marker and second.marker and _is_listed(first) and _is_listed(second)):
        return False
    return first.marker.series == second.marker.series

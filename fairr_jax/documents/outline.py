"""Which list stands under which sentence, by indentation, numbering and words."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from fairr_jax.documents.blocks import Block, blocks_of
from fairr_jax.documents.boundaries import has_end_mark, runs_into_list, starts_small
from fairr_jax.documents.markers import Marker, Style
from fairr_jax.documents.pieces import Cutter, Piece
from fairr_jax.documents.source import Source
from fairr_jax.errors import InputError
from fairr_jax.logic.theory import MAX_SENTENCES, check_sentence

MAX_DEPTH = 100
_INDENT = 2  # the least that sets one item under another
_AWAITS_ITEM = re.compile(r"(?:[;,]|\b(?:and|or))$")


@dataclass(slots=True)
class Node:
    block: Block
    pieces: list[Piece]
    children: list["Node"] = field(default_factory=list)

    @property
    def marker(self) -> Marker | None:
        return None if self.block.level else self.block.marker

    @property
    def last_words(self) -> str:
        return self.pieces[-1].text if self.pieces and not self.pieces[-1].items else ""

    def leads_into(self, item: "Node") -> bool:
        if self.block.level or self.block.header is not None or not self.last_words:
            return False
        first = item.pieces[0] if item.pieces else None
        if first and first.text and first.kind != self.pieces[-1].kind:
            return False
        return runs_into_list(self.last_words, first.text if first else "")


def too_many(source: Source, position: int, limit: int) -> InputError:
    return source.error(position, f"the theory has too many sentences; the limit is {limit:,}")


def outline_of(source: Source) -> list[Node]:
    nodes = list(_nodes(source))
    _place_corrections(source, nodes)
    roots: list[Node] = []
    path: list[Node] = []
    for node in nodes:
        while path and not _holds(path, node):
            path.pop()
        siblings = path[-1].children if path else roots
        if siblings:
            _renumber(siblings[-1], node)
        siblings.append(node)
        path.append(node)
        if len(path) > MAX_DEPTH:
            raise source.error(node.block.start, f"nested too deeply; the limit is {MAX_DEPTH}")
    return roots


def _nodes(source: Source) -> Iterator[Node]:
    cutter, count = Cutter(source), 0
    for block in blocks_of(source):
        node = Node(block, [])
        for piece in cutter.pieces(block):
            if piece.text and not (block.level and piece.is_label):
                _check(source, piece)
                count += 1
            if count > 2 * MAX_SENTENCES:  # some will turn out to be titles
                raise too_many(source, piece.span[0], MAX_SENTENCES)
            if node.pieces and _leaves(node, piece):
                yield node
                indent = block.line_indents[piece.line] if piece.line else block.indent
                node = Node(Block([piece.span], piece.span[0], indent, follows_gap=False), [])
            node.pieces.append(piece)
        yield node


def _check(source: Source, piece: Piece) -> None:
    for each in (piece, *piece.items):
        try:
            check_sentence(each.text)
        except InputError as error:
            raise source.error(each.span[0], str(error)) from None


def _leaves(node: Node, piece: Piece) -> bool:
    """Whether it begins a paragraph, though no blank line stands above it."""
    if not piece.text or piece.is_label:
        return True
    if not node.marker or not piece.line:
        return False
    indent = node.block.line_indents[piece.line]
    if node.marker.style <= Style.BRACKETED:  # a numbered paragraph's lines often begin at its edge
        is_restart = node.marker.sign == "." and piece.text.endswith(":") and len(node.pieces) == 1
        return is_restart and indent <= node.block.indent and has_end_mark(node.last_words)
    return indent <= node.block.indent


def _place_corrections(source: Source, nodes: list[Node]) -> None:
    """Each goes to the sentence before it."""
    starts = [node.block.start for node in nodes] if source.corrections else []
    for position, correction in source.corrections:
        at = bisect(starts, position)
        found = nodes[at - 1].pieces if at else []
        before = bisect(found, position, key=lambda piece: piece.span[0])
        candidates = [found[before - 1], *found[before - 1].items] if before else []
        piece = next((each for each in candidates[::-1] if each.span[0] <= position), None)
        is_heading = piece and piece.is_label and nodes[at - 1].block.level
        if not piece or not piece.text or piece.correction or is_heading:
            message = "a correction must follow its sentence, and be its only one"
            raise source.error(position, message)
        piece.correction = correction


def _holds(path: list[Node], node: Node) -> bool:
    parent, marker = path[-1], node.marker
    if node.block.level or parent.block.level or parent.block.header is not None:
        return False
    is_indented = node.block.indent >= parent.block.indent + _INDENT
    if not marker:
        if not parent.marker or not node.pieces or not node.pieces[0].text:
            return False
        is_table = node.block.header is not None and parent.marker.style <= Style.BRACKETED
        is_own_table = is_table and all(row.block.header for row in parent.children[-1:])
        return is_indented or is_own_table
    if parent.marker and is_indented:
        return marker.series != parent.marker.series or len(marker.number) < 2
    if any(_is_beside(above, node) for above in path):
        return False
    if len(path) > 1 and node.block.indent <= parent.block.indent - _INDENT:
        return False
    if parent.marker and parent.marker.series < marker.series < (Style.BULLET, 0):
        return True
    if parent.children:
        return _goes_on(parent.children, node)
    return parent.leads_into(node)


def _is_beside(item: Node, node: Node) -> bool:
    """Whether both are members of one list."""
    if not (item.marker and node.marker) or node.block.indent >= item.block.indent + _INDENT:
        return False
    if item.marker.style == node.marker.style == Style.BULLET:
        return item.marker.sign == node.marker.sign or not item.last_words.endswith(":")
    if item.marker.style == node.marker.style == Style.DECIMAL:
        depth, own = len(item.marker.number), node.marker.number
        return len(own) <= depth and not (depth > 1 and own == _awaited_number(item))
    return item.marker.series == node.marker.series


def _awaited_number(clause: Node) -> tuple[str, ...]:
    """Of the next item of an unfinished list "1.", "2." below a clause such as "2.1 ... if:"."""
    if not clause.children:
        return ("1",) if clause.last_words.endswith(":") else ()
    last = clause.children[-1]
    if not last.marker or last.marker.series != (Style.DECIMAL, 1) or has_end_mark(last.last_words):
        return ()
    return (str(int(last.marker.number[0]) + 1),)


def _goes_on(items: list[Node], node: Node) -> bool:
    """A blank line ends a list of bullets that had none, if a new sentence follows it."""
    last = items[-1]
    if not (last.marker and node.marker) or last.marker.series != node.marker.series:
        return False
    if node.marker.number or not node.block.follows_gap:
        return True
    if len(items) == 1 or items[1].block.follows_gap or last.children or not node.pieces:
        return True
    words = node.pieces[0].text
    is_awaited = _AWAITS_ITEM.search(last.last_words[-8:])
    return bool(is_awaited) or starts_small(words) or not has_end_mark(words)


def _renumber(previous: Node, node: Node) -> None:
    """GitHub counts on from a list's first number, whatever the others are."""
    before, own = previous.marker, node.marker
    if not (before and own and own.sign in (".", ")") and own.sign == before.sign):
        return
    if all(child.block.indent > previous.block.indent for child in previous.children):
        node.block.marker = replace(own, number=(str(int(before.number[0]) + 1),))

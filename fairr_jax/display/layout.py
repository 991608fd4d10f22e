"""Where a proof's boxes and lines go: each conclusion stands below its facts and its rule."""

import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from fairr_jax.display.caveats import Caveat
from fairr_jax.display.graph import Graph, Node

TEXT_SIZE, LABEL_SIZE, CAPTION_SIZE = 14, 11, 16
ARROW_LENGTH = 7
_LINE, _CAPTION_LINE, _PADDING, _MARGIN = 18, 22, 12, 18
_COLUMN_GAP, _ROW_GAP = 16, 30
_WRAP, _CAPTION_WRAP = 32, 64
_CAVEAT_WIDTH, _CAVEAT_GAP = 600, 6

Point = tuple[float, float]


@dataclass(frozen=True)
class Box:
    node: Node
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Label:
    """One line of text, from the left end of its baseline."""

    text: str
    x: float
    y: float
    size: int
    colour_of: Node | None = None


@dataclass(frozen=True)
class Drawing:
    """In pixels from the top left. Each of `arrows` is a triangle."""

    title: str
    width: float
    height: float
    boxes: list[Box]
    labels: list[Label]
    lines: list[list[Point]]
    arrows: list[list[Point]]


@dataclass
class _Cell:
    node: Node
    column: int
    depth: int  # rows above the bottom one
    feeds: "_Cell | None"


def text_width(text: str, size: int) -> float:
    """Generous, since the reader's font is not known."""

    def ems(character: str) -> float:
        if character in "MWmw@%" or unicodedata.east_asian_width(character) in "WF":
            return 1.0
        return 0.34 if character in " .,'fijlt" else 0.74 if character.isupper() else 0.61

    return size * sum(map(ems, text))


def wrapped_to(text: str, size: int, width: float) -> Iterator[str]:
    line = ""
    for word in text.split():
        if line and text_width(f"{line} {word}", size) > width:
            yield line
            line = ""
        for character in f" {word}" if line else word:
            if text_width(line + character, size) > width:  # a word that is longer than a line
                yield line
                line = ""
            line += character
    yield line


def _cells(graph: Graph) -> list[_Cell]:
    """The graph as a tree on a grid, each longest branch straight up from its conclusion.

    A conclusion is unfolded once, and referred to by its number after that.
    """
    cells: list[_Cell] = []
    next_free: dict[int, int] = {}
    unfolded: set[Node] = set()

    def place(node: Node, depth: int, leftmost: int, feeds: _Cell | None) -> None:
        if node in unfolded:
            node = Node("earlier", f"from {node.label}", node.text)
        rows = range(depth, depth + node.height + 1)
        column = max(leftmost, *(next_free.get(row, 0) for row in rows))
        next_free[depth] = column + 1
        cells.append(cell := _Cell(node, column, depth, feeds))
        if node.sources:
            unfolded.add(node)
        for source in sorted(
            node.sources, key=lambda each: 0 if each in unfolded else -each.height
        ):
            place(source, depth + 1, column, cell)

    for root in graph.roots:
        place(root, 0, max(next_free.values(), default=0), None)
    return cells


def lay_out(graph: Graph, caveats: Sequence[Caveat] = ()) -> Drawing:
    """`caveats` stand between the caption and the proof, where a crop will not lose them."""
    cells = _cells(graph)
    wrapped = {cell.node: textwrap.wrap(cell.node.text, _WRAP) for cell in cells}
    widths = [0.0] * (1 + max(cell.column for cell in cells))
    heights = [0.0] * (1 + max(cell.depth for cell in cells))
    for cell in cells:
        lines = wrapped[cell.node]
        needed = [text_width(line, TEXT_SIZE) for line in lines]
        needed.append(text_width(cell.node.label, LABEL_SIZE))
        widths[cell.column] = max(widths[cell.column], round(max(needed)) + 2 * _PADDING)
        heights[-1 - cell.depth] = max(heights[-1 - cell.depth], 28 + _LINE * len(lines))

    caption = textwrap.wrap(graph.caption, _CAPTION_WRAP)
    labels = [
        Label(line, _MARGIN, _MARGIN + CAPTION_SIZE + _CAPTION_LINE * number, CAPTION_SIZE)
        for number, line in enumerate(caption)
    ]
    top = _MARGIN + (_CAPTION_LINE * len(caption) + _PADDING if caption else 0)
    notes: list[Box] = []
    for title, text in caveats:
        node = Node("contradicted" if title == "Contradiction" else "caveat", title, text)
        wrapped[node] = list(wrapped_to(text, TEXT_SIZE, _CAVEAT_WIDTH - 2 * _PADDING))
        notes.append(Box(node, _MARGIN, top, _CAVEAT_WIDTH, 26 + _LINE * len(wrapped[node])))
        top += int(notes[-1].height) + _CAVEAT_GAP
    top += _MARGIN if notes else 0
    xs = list(accumulate((width + _COLUMN_GAP for width in widths), initial=float(_MARGIN)))
    ys = list(accumulate((height + _ROW_GAP for height in heights), initial=float(top)))

    def box_of(cell: _Cell) -> Box:
        row = len(heights) - 1 - cell.depth
        return Box(cell.node, xs[cell.column], ys[row], widths[cell.column], heights[row])

    boxes = [*notes, *map(box_of, cells)]
    for box in boxes:
        labels.append(Label(box.node.label, box.x + _PADDING, box.y + 16, LABEL_SIZE, box.node))
        labels += [
            Label(line, box.x + _PADDING, box.y + 16 + _LINE * number, TEXT_SIZE)
            for number, line in enumerate(wrapped[box.node], 1)
        ]
    rights = [_MARGIN + text_width(line, CAPTION_SIZE) for line in caption]
    rights += (box.x + box.width for box in boxes)
    return Drawing(
        graph.caption,
        round(max(rights)) + _MARGIN,
        ys[-1] - _ROW_GAP + _MARGIN,
        boxes,
        labels,
        [_line(box_of(cell), box_of(cell.feeds)) for cell in cells if cell.feeds],
        [_arrow(box) for box in boxes if box.node.sources],
    )


def _line(source: Box, target: Box) -> list[Point]:
    start, end = source.x + source.width / 2, target.x + target.width / 2
    bottom = source.y + source.height
    turn = bottom + (_ROW_GAP - ARROW_LENGTH) / 2
    return [(start, bottom), (start, turn), (end, turn), (end, target.y - ARROW_LENGTH)]


def _arrow(target: Box) -> list[Point]:
    x, base = target.x + target.width / 2, target.y - ARROW_LENGTH - 1
    return [(x - 4.5, base), (x + 4.5, base), (x, target.y - 1)]

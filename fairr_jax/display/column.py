"""A proof drawn down one column, for a place that is too narrow for its tree.

The longest branch runs straight down. What else a step rests on stands indented, and joins it.
"""

from fairr_jax.display.graph import Graph, Node
from fairr_jax.display.layout import (
    ARROW_LENGTH,
    CAPTION_SIZE,
    LABEL_SIZE,
    TEXT_SIZE,
    Box,
    Drawing,
    Label,
    Point,
    text_width,
    wrapped_to,
)

_LINE, _CAPTION_LINE, _PADDING, _MARGIN = 18, 22, 12, 8
_INDENT, _GAP, _NARROWEST = 28, 8, 200


class _Column:
    def __init__(self, width: int, top: float) -> None:
        self.width, self.y = width, top
        self.boxes: list[Box] = []
        self.labels: list[Label] = []
        self.lines: list[list[Point]] = []
        self.arrows: list[list[Point]] = []
        self._unfolded: set[Node] = set()

    def place(self, node: Node, x: float) -> Box:
        if node in self._unfolded:
            node = Node("earlier", f"from {node.label}", node.text)
        if not node.sources:
            return self._box(node, x)
        self._unfolded.add(node)
        first, *others = sorted(
            node.sources, key=lambda each: 0 if each in self._unfolded else -each.height
        )
        above, spine = self.place(first, x), x + _INDENT / 2
        for other in others:
            side = self.place(other, x + _INDENT)
            middle = side.y + side.height / 2
            self.lines.append([(side.x, middle), (spine, middle)])
        self.y += _GAP
        base = self.y - ARROW_LENGTH - 1
        self.lines.append([(spine, above.y + above.height), (spine, base)])
        self.arrows.append([(spine - 4.5, base), (spine + 4.5, base), (spine, self.y - 1)])
        return self._box(node, x)

    def _box(self, node: Node, x: float) -> Box:
        labelled = text_width(node.label, LABEL_SIZE) + 2 * _PADDING
        width = max(self.width - _MARGIN - x, _NARROWEST, labelled)
        lines = list(wrapped_to(node.text, TEXT_SIZE, width - 2 * _PADDING))
        box = Box(node, x, self.y, width, 26 + _LINE * len(lines))
        self.boxes.append(box)
        self.labels.append(Label(node.label, x + _PADDING, box.y + 16, LABEL_SIZE, node))
        self.labels += [
            Label(line, x + _PADDING, box.y + 16 + _LINE * number, TEXT_SIZE)
            for number, line in enumerate(lines, 1)
        ]
        self.y += box.height + _GAP
        return box


def lay_out_column(graph: Graph, width: int) -> Drawing:
    """Wider than `width` only where branches nest so deeply that their text would have no room."""
    caption = [
        Label(line, _MARGIN, _MARGIN + CAPTION_SIZE + _CAPTION_LINE * number, CAPTION_SIZE)
        for number, line in enumerate(wrapped_to(graph.caption, CAPTION_SIZE, width - 2 * _MARGIN))
    ]
    column = _Column(width, caption[-1].y)
    for root in graph.roots:
        column.y += 2 * _GAP
        column.place(root, _MARGIN)
    right = max(box.x + box.width for box in column.boxes) + _MARGIN
    labels = caption + column.labels
    return Drawing(
        graph.caption, right, column.y, column.boxes, labels, column.lines, column.arrows
    )

"""A Markdown table's row as "Header: cell; Header: cell"."""

import re
from itertools import zip_longest
from typing import NamedTuple

from fairr_jax.documents.inline import Range, show
from fairr_jax.documents.source import CODE, tidy

_CELL = re.compile(rf"(?:\\.|{CODE}|[^|])*+")
_DASHES = re.compile(r"\s*:?-+:?\s*")


class Cell(NamedTuple):
    text: str
    span: Range


def is_header_rule(line: str, above: str) -> bool:
    is_ruled = all(map(_DASHES.fullmatch, line.strip("|").split("|")))
    return is_ruled and ("|" in line or above.startswith("|"))


def cells_of(text: str, start: int, end: int) -> list[Cell]:
    cells = []
    position = start + text.startswith("|", start)
    while position < end and (found := _CELL.match(text, position, end)):
        shown = show(found[0], position)
        first, last = len(shown.text) - len(shown.text.lstrip()), len(shown.text.rstrip())
        span = shown.span(first, last) if last else (position, position)
        cells.append(Cell(tidy(shown.text).replace("\\|", "|"), span))
        position = found.end() + 1
    return cells


def row_of(header: list[str], cells: list[Cell]) -> Cell | None:
    """None for an empty row. A cell with no header above it stands alone."""
    filled = [(name, cell) for name, cell in zip_longest(header, cells) if cell and cell.text]
    if not filled:
        return None
    parts = (
        f"{name.removesuffix(':')}: {cell.text}" if name else cell.text for name, cell in filled
    )
    return Cell("; ".join(parts), (filled[0][1].span[0], filled[-1][1].span[1]))

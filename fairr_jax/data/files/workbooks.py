"""Excel's workbooks: cells as the text that they show, and new cells that stay text."""

import logging
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import datetime, time
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from fairr_jax.errors import InputError
from fairr_jax.io.fields import listed
from fairr_jax.logic.theory import quote

MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 5_000_000
_LONGEST_CELL = 32_767  # Excel's own limit
_CURRENCY = re.compile(r"\[\$([^\]-]+)|(?<!\[)([£$€¥₹])")
_log = logging.getLogger(__name__)


@contextmanager
def _opening(path: Path) -> Iterator[None]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"{path}: unpacks to over the limit of {MAX_UNPACKED_BYTES:,} bytes"
                )
        with warnings.catch_warnings(action="ignore"):  # of styles that it does not know
            yield
    except InputError:
        raise
    except Exception as error:  # a damaged file makes openpyxl raise almost anything
        raise InputError(f"{path}: not a workbook, or a damaged or locked one: {error}") from None


def read_workbook(path: Path, name: str | None) -> tuple[str, list[list[str]], dict[int, str]]:
    """The sheet's name, its rows, and the faults of some of them."""
    with (
        _opening(path),
        closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as shown,
        closing(openpyxl.load_workbook(path, read_only=True)) as typed,
    ):
        names = [each.title for each in shown.worksheets]
        if name is None:
            name = max(shown.worksheets, key=lambda s: (_is_table(s), s is shown.active)).title
            if len(names) > 1:
                _log.info("Reading the sheet %s; --sheet chooses another.", quote(name))
        if name not in names:
            raise InputError(f"{path}: no sheet {quote(name)}; it has {listed(names)}")
        rows, faults, cells = list[list[str]](), dict[int, str](), 0
        for values, formulas in zip(_rows(shown[name]), _rows(typed[name]), strict=True):
            if (cells := cells + len(values) + 1) > MAX_CELLS:
                raise InputError(f"{path}: over the limit of {MAX_CELLS:,} cells")
            for value, formula in zip(values, formulas, strict=True):
                if formula.data_type == "f" and value.value is None and value.data_type == "n":
                    faults[len(rows)] = (
                        f"the formula in {formula.coordinate} has no saved value; "
                        "open the file in a spreadsheet, and save it"
                    )
            rows.append([_text(cell) for cell in values])
    width = max((at for row in rows for at, cell in enumerate(row, 1) if cell), default=0)
    if width * len(rows) > MAX_CELLS:
        raise InputError(f"{path}: over the limit of {MAX_CELLS:,} cells")
    return name, [row[:width] + [""] * (width - len(row)) for row in rows], faults


def _is_table(sheet: Any) -> bool:
    """A cover or a page of notes is none."""
    filled = (sum(cell.value is not None for cell in row) for row in islice(_rows(sheet), 50))
    return sum(count > 1 for count in filled) > 1


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs store a wrong size
    return iter(sheet.iter_rows())


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime):
        return (
            value.date().isoformat() if value.time() == time() else value.isoformat(" ", "seconds")
        )
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    number = Decimal(f"{value:.15g}" if isinstance(value, float) else value)
    if "%" in cell.number_format:
        return f"{number.scaleb(2):f}%"
    currency = _CURRENCY.search(cell.number_format)
    return f"{(currency[1] or currency[2]) if currency else ''}{number:f}"


def _put(sheet: Any, row: int, column: int, text: str) -> None:
    if len(text) > _LONGEST_CELL:
        raise InputError(f"row {row + 1} has a cell too long for Excel; write a .csv file")
    cell = sheet.cell(row + 1, column + 1)
    cell.value = ILLEGAL_CHARACTERS_RE.sub(lambda found: ascii(found[0])[1:-1], text) or None
    if text:
        cell.data_type = "s"


def write_new(rows: Iterable[Sequence[str]], out: Path) -> None:
    book = openpyxl.Workbook()
    for number, row in enumerate(rows):
        for column, text in enumerate(row):
            _put(book.active, number, column, text)
    book.save(out)


def write_into(
    path: Path, name: str, places: Sequence[int], added: Mapping[int, Sequence[str]], out: Path
) -> None:
    """Other sheets, formulas and formats stay."""
    with _opening(path):
        book = openpyxl.load_workbook(path, rich_text=True)
    sheet = book[name]
    for merged in [each for each in sheet.merged_cells.ranges if each.max_col > min(places)]:
        if any(row - 1 in added for row in range(merged.min_row, merged.max_row + 1)):
            sheet.unmerge_cells(merged.coord)
    for number, cells in added.items():
        for column, text in zip(places, cells, strict=True):
            _put(sheet, number, column, text)
    book.save(out)

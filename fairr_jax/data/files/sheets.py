"""A table of cases, from CSV or Excel as people save them, and written back with more columns."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from fairr_jax.errors import InputError
from fairr_jax.io.reading import MAX_LINE_CHARACTERS
from fairr_jax.io.writing import replacing

MAX_BYTES = 50_000_000
MAX_COLUMNS = 1_000
Row = list[str]
_TEXT, _EXCEL = (".csv", ".tsv", ".txt"), (".xlsx",)
_SEPARATORS = ",;\t|"
_ROWS_TO_HEADER = 30
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_FIGURES = re.compile(r"[-+]?[£$€]?[\d.,:/\s]*%?")
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?:?", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}.*")


@dataclass(frozen=True)
class Sheet:
    """`rows` are all that the file has, as text. `faults` say what is wrong with some of them."""

    path: Path
    rows: Sequence[Row]
    header_at: int
    faults: Mapping[int, str] = field(default_factory=dict)
    separator: str = ","
    name: str | None = None  # in its workbook

    @property
    def header(self) -> Row:
        return self.rows[self.header_at]

    def cases(self) -> list[int]:
        """The rows under the header, other than empty ones, totals and repeats of it."""
        below = range(self.header_at + 1, len(self.rows))
        filled = (n for n in below if "".join(self.rows[n]).strip() or n in self.faults)
        labels = ((n, next(filter(None, self.rows[n]), "").strip()) for n in filled)
        return [
            n for n, first in labels if self.rows[n] != self.header and not _TOTAL.fullmatch(first)
        ]


def check_ending(path: Path) -> None:
    if path.suffix.lower() not in (*_TEXT, *_EXCEL):
        raise InputError(f"{path}: a table of cases is a .csv, .tsv or .xlsx file")


def read_sheet(path: Path, name: str | None = None) -> Sheet:
    """`name` chooses among a workbook's sheets."""
    check_ending(path)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(content) > MAX_BYTES:
        raise InputError(f"{path}: over the limit of {MAX_BYTES:,} bytes")
    if not content:
        raise InputError(f"{path}: is empty")
    if path.suffix.lower() in _EXCEL:
        from fairr_jax.data.files.workbooks import read_workbook

        name, rows, faults = read_workbook(path, name)
        sheet = Sheet(path, rows, _header_at(rows, path), faults, name=name)
    elif name is not None:
        raise InputError(f"{path}: only an .xlsx file has sheets to choose from")
    else:
        sheet = _from_text(path, content)
    if len(sheet.header) > MAX_COLUMNS:
        raise InputError(f"{path}: over the limit of {MAX_COLUMNS:,} columns")
    if not sheet.cases():
        raise InputError(f"{path}: the table has only a header, and no rows under it")
    return sheet


def _from_text(path: Path, content: bytes) -> Sheet:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise InputError(f'{path}: this is not text; save it as "CSV UTF-8" or as .xlsx')
    lines = list(io.StringIO(text, newline=""))
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    if declared := _SEPARATOR_LINE.fullmatch(lines[0] if lines else ""):
        separator, lines = declared[1], lines[1:]
    else:
        separator = max(_SEPARATORS, key=lambda each: _regularity(lines, each))
    records = list(_records(lines, separator))
    rows = [cells for cells, _ in records]
    faults = {number: fault for number, (_, fault) in enumerate(records) if fault}
    at = _header_at(rows, path)
    width, named = len(rows[at]), max(n for n, name in enumerate(rows[at], 1) if name.strip())
    for number, cells in islice(enumerate(rows), at + 1, None):
        if "".join(cells).strip() and (len(cells) < named or "".join(cells[width:]).strip()):
            faults.setdefault(number, f"it has {len(cells)} cells under {width} columns")
    return Sheet(path, rows, at, faults, separator)


def _records(lines: Sequence[str], separator: str) -> Iterator[tuple[Row, str | None]]:
    """A quotation mark that is never closed spoils its own line, and no other."""
    start = 0
    while start < len(lines):
        rest = (lines[number] for number in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        done = 0
        try:
            for cells in reader:
                done = reader.line_num
                yield cells, None
            return
        except csv.Error:
            cells = lines[start + done].rstrip("\r\n").split(separator)
            yield cells, "a quotation mark in it is out of place"
            start += done + 1


def _regularity(lines: Sequence[str], separator: str) -> tuple[int, bool, int]:
    """How many of the first rows have the commonest number of cells, if that is over one."""
    rows = [cells for cells, _ in _records(lines[: 2 * _ROWS_TO_HEADER], separator)]
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    return max(((n, separator != ",", width) for width, n in widths.items()), default=(0, False, 0))


def _header_at(rows: Sequence[Row], path: Path) -> int:
    """The first row that is mostly filled, and mostly with words. A title may stand above it."""
    filled = [[cell.strip() for cell in row if cell.strip()] for row in rows[:_ROWS_TO_HEADER]]
    widths = sorted(len(cells) for cells in filled if cells)
    for number, cells in enumerate(filled):
        figures = sum(bool(_FIGURES.fullmatch(cell) or _DATE.fullmatch(cell)) for cell in cells)
        if cells and 2 * len(cells) > widths[3 * len(widths) // 4] and 2 * figures < len(cells):
            return number
    raise InputError(
        f"{path}: found no row that names the columns" if widths else f"{path}: is empty"
    )


def places_for(sheet: Sheet, names: Sequence[str]) -> tuple[list[int], set[int]]:
    """The column of each name, and those of them that an earlier run wrote.

    A table that has just one or two of the names, such as "value", has them as its own.
    """
    present = {name: at for at, name in enumerate(sheet.header) if name in names}
    earlier = present if 2 * len(present) > len(names) else {}
    free = iter(range(len(sheet.header), len(sheet.header) + len(names)))
    return [earlier[n] if n in earlier else next(free) for n in names], set(earlier.values())


def write_sheet(
    sheet: Sheet, places: Sequence[int], added: Mapping[int, Sequence[str]], out: Path
) -> None:
    """`added` has the new cells by row. Cells past the header's end move past the new columns."""
    rows, width = [list(row) for row in sheet.rows], len(sheet.header)
    for number, cells in added.items():
        own, extra = rows[number][:width], rows[number][width:]
        rows[number] = own + [""] * (max(width, max(places) + 1) - len(own))
        rows[number] += extra if "".join(extra) else []
        for place, cell in zip(places, cells, strict=True):
            rows[number][place] = cell
    with replacing(out) as scratch:
        if out.suffix.lower() in _EXCEL:
            from fairr_jax.data.files import workbooks

            if sheet.name is None:
                workbooks.write_new(rows, scratch)
            else:
                workbooks.write_into(sheet.path, sheet.name, places, added, scratch)
            return
        own_separator = "," if sheet.separator == "\t" else sheet.separator
        separator = "\t" if out.suffix.lower() == ".tsv" else own_separator
        # With every cell quoted, no choice of separator can start a formula inside one.
        writer = csv.writer(text := io.StringIO(), delimiter=separator, quoting=csv.QUOTE_ALL)
        writer.writerows(map(_inert, row) for row in rows)
        # Without the byte order mark, Excel misreads accents and currency signs.
        scratch.write_bytes(
            text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")
        )


def _inert(cell: str) -> str:
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) and not _FIGURES.fullmatch(cell)
    return f"'{cell}" if is_formula else cell

"""Tables as rows by column name, each after its place: CSV, TSV and Parquet."""

import csv
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from fairr_jax.errors import InputError, blaming
from fairr_jax.io.fields import USUAL_FIELDS, Fields, check_distinct, listed
from fairr_jax.io.reading import MAX_LINE_CHARACTERS, read_lines

MAX_EMPTY_ROWS = 1_100_000  # a spreadsheet may export every row that it has
LINES_TO_HEADER = 11
SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab"}
_LONGEST_HEADER = 100_000
_PARQUET_BATCH = 256  # rows


def _names(line: str, separator: str) -> list[str]:
    return [name.strip().strip('"').strip() for name in line[:_LONGEST_HEADER].split(separator)]


def find_header(lines: Sequence[str], fields: Fields = USUAL_FIELDS) -> tuple[int, str] | None:
    """Its index, and the separator under which it has the columns that we need."""
    for at, line in enumerate(lines[:LINES_TO_HEADER]):
        for separator in SEPARATORS:
            names = _names(line, separator)
            if fields.offers("theory", names) and fields.offers("question", names):
                return at, separator
    return None


def csv_rows(path: Path, fields: Fields) -> Iterator[tuple[str, dict[str, str]]]:
    """A title may stand above the header."""
    lines = read_lines(path)
    top = list(islice(lines, LINES_TO_HEADER))
    if not "".join(top).strip():
        return
    if not (found := find_header(top, fields)):
        raise _no_header(path, top, fields)
    above, separator = found
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    reader = csv.reader(
        chain(top[above:], lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    line, empty, has_rows = above + 1, 0, False
    try:
        header = [name.strip() for name in next(reader)]
        with blaming(f"{path}, line {line}"):
            check_distinct(header)
        line = above + reader.line_num + 1
        for cells in reader:
            place = f"{path}, line {line}"
            if "".join(cells).strip():
                has_rows = True
                yield place, _named(header, cells, place)
            elif (empty := empty + 1) > MAX_EMPTY_ROWS:
                raise InputError(f"{place}: over the limit of {MAX_EMPTY_ROWS:,} empty rows")
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: broken CSV: {error}") from None
    if not has_rows:
        raise InputError(f"{path}: the table has only a header, and no rows under it")


def _no_header(path: Path, top: list[str], fields: Fields) -> InputError:
    """Lists the first line with several cells, which is the likeliest header."""
    rows = [max((_names(line, each) for each in SEPARATORS), key=len) for line in top]
    at = next((at for at, names in enumerate(rows) if len([*filter(None, names)]) > 1), 0)
    role = "question" if fields.offers("theory", rows[at]) else "theory"
    wanted = listed(fields.chosen.get(each, each) for each in ("theory", "question"))
    return InputError(
        f"{path}, line {at + 1}: expected a header with the columns {wanted}; it has "
        f"{listed(rows[at])}. Name yours with --field {role}=NAME"
    )


def _named(header: list[str], cells: list[str], place: str) -> dict[str, str]:
    unmatched = header[len(cells) :] + cells[len(header) :]
    if "".join(unmatched).strip():
        raise InputError(
            f"{place}: {len(cells)} cells under {len(header)} columns; "
            "a cell that holds the separator needs quotes"
        )
    return {name: cell.strip() for name, cell in zip(header, cells, strict=False)}


def parquet_rows(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    import pyarrow
    import pyarrow.parquet

    try:
        with path.open("rb") as file:
            batches = pyarrow.parquet.ParquetFile(file).iter_batches(_PARQUET_BATCH)
            rows = (row for batch in batches for row in batch.to_pylist(maps_as_pydicts="strict"))
            for number, row in enumerate(rows, 1):
                yield f"{path}, row {number}", _without_nulls(row)
    except (OSError, pyarrow.ArrowException, UnicodeDecodeError, KeyError) as error:
        cause = getattr(error, "strerror", None) or f"broken Parquet: {error}".splitlines()[0]
        raise InputError(f"{path}: {cause}") from None


def _without_nulls(value: Any) -> Any:
    """A column of objects gives each of them every key that any has."""
    if isinstance(value, dict):
        return {str(key): _without_nulls(item) for key, item in value.items() if item is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value

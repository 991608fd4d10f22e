"""Files with one question a row: CSV, flat JSON Lines and Logic-LM's JSON."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from fairr_jax.errors import InputError, blaming
from fairr_jax.io.reading import MAX_LINE_CHARACTERS, read_lines
from fairr_jax.logic.theory import quote

MAX_EMPTY_ROWS = 1_100_000  # a spreadsheet may export every row that it has
_LINES_ABOVE_HEADER = 10
_PROMPT = re.compile(
    r"[^.?]{0,80}\bis the following statement true\b[^?]{0,40}\?\s*", re.IGNORECASE
)
_OPTION = re.compile(r"\s*\(?([A-Z])[).:]\s*(.*)")


class Row(NamedTuple):
    """`answer` and `depth` are as the file has them, except that an option's letter is resolved."""

    id: str | int | None
    theory: str
    question: str
    answer: Any
    depth: Any


def _column(name: str) -> str:
    return name.strip().lower()


def _check_distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in filter(None, names):
        if name in seen:
            raise InputError(f"the column {quote(name)} appears twice")
        seen.add(name)


def parse_row(raw: Mapping[str, Any]) -> Row:
    _check_distinct(map(_column, raw))
    cells = {_column(name): value for name, value in raw.items()}
    theory, question = cells.get("theory", cells.get("context")), cells.get("question")
    if not isinstance(theory, str):
        raise InputError('expected a "theory" or a "context" that is text')
    if not isinstance(question, str):
        raise InputError('expected a "question" that is text')
    if prompt := _PROMPT.match(question):
        question = question[prompt.end() :]
    identifier, answer = cells.get("id"), cells.get("answer")
    if not isinstance(identifier, str | int | None):
        raise InputError('the "id" must be text or a whole number')
    if isinstance(cells.get("options"), list) and answer not in (None, ""):
        answer = _chosen(cells["options"], answer)
    depth = cells.get("qdep", cells.get("depth"))
    return Row(None if identifier == "" else identifier, theory, question, answer, depth)


def _chosen(options: list[Any], answer: Any) -> Any:
    """The text of the option with this letter, or else the answer itself."""
    for letter, option in zip("ABCDEFGH", map(str, options), strict=False):
        labelled = _OPTION.fullmatch(option)
        if str(answer).strip().upper() == (labelled[1] if labelled else letter):
            return labelled[2] if labelled else option
    return answer


def _find_header(lines: list[str]) -> tuple[int, str] | None:
    """Its index, and the separator under which it has the columns that we need."""
    for at, line in enumerate(lines):
        for separator in ",;\t":
            names = {_column(name).strip('"').strip() for name in line.split(separator)}
            if "question" in names and names & {"theory", "context"}:
                return at, separator
    return None


def csv_rows(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row by column name, after its place. A title may stand above the header."""
    lines = read_lines(path)
    top = list(islice(lines, _LINES_ABOVE_HEADER + 1))
    if not "".join(top).strip():
        return
    if not (found := _find_header(top)):
        raise InputError(f'{path}, line 1: expected a header with "theory" and "question" columns')
    above, separator = found
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    reader = csv.reader(
        chain(top[above:], lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    line, empty = above + 1, 0
    try:
        header = [_column(name) for name in next(reader)]
        line = above + reader.line_num + 1
        for cells in reader:
            place = f"{path}, line {line}"
            if "".join(cells).strip():
                yield place, _named(header, cells, place)
            elif (empty := empty + 1) > MAX_EMPTY_ROWS:
                raise InputError(f"{place}: over the limit of {MAX_EMPTY_ROWS:,} empty rows")
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: broken CSV: {error}") from None


def _named(header: list[str], cells: list[str], place: str) -> dict[str, str]:
    unmatched = header[len(cells) :] + cells[len(header) :]
    if "".join(unmatched).strip():
        raise InputError(
            f"{place}: {len(cells)} cells under {len(header)} columns; "
            "a cell that holds the separator needs quotes"
        )
    with blaming(place):
        _check_distinct(header)
    return {name: cell.strip() for name, cell in zip(header, cells, strict=False)}

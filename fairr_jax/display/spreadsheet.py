"""CSV that a spreadsheet opens as text."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

from fairr_jax.display.escapes import printable
from fairr_jax.io.writing import replacing


def _cell(text: str) -> str:
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def write_csv(path: Path, rows: Iterable[Sequence[str]]) -> None:
    """With a byte order mark, without which Excel misreads accents. Every cell is quoted, so that
    no choice of separator can start a new cell, and a formula, inside a sentence.
    """
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(_cell, row) for row in rows)

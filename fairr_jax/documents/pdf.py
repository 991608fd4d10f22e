"""A PDF's text as it is laid out, which keeps the indentation of its lists."""

import io
import logging
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from pypdf import PageObject, PdfReader
from pypdf.errors import FileNotDecryptedError

from fairr_jax.errors import InputError

MAX_PAGES = 1_000

_log = logging.getLogger(__name__)

_LARGER = 1.1  # than the usual type, for a heading
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_MARKER = re.compile(r"\s*(?:[^\w\s]|\(?\w{1,4}[.)]|\d+(?:\.\d+)+\.?)\s+")
_COLUMN_GAP = re.compile(r" {5,}")
_BROKEN_WORD = re.compile(r"(?<=\w)(?:(-)|\xad)\n *(?!(?:and|or|to)\b)(?=[a-z])")


class _Page(NamedTuple):
    text: str
    sizes: dict[str, float]  # of the type in each stretch of text, which is given without spaces


def pdf_text(content: bytes) -> str:
    pages = _pages(content)
    if not any(page.text.strip() for page in pages):
        raise InputError("this PDF has no text. If it is a scan, run it through OCR first")
    amounts = Counter[float]()
    for page in pages:
        for text, size in page.sizes.items():
            amounts[size] += len(text)
    usual = max(amounts, key=amounts.__getitem__, default=0)
    large = sorted((size for size in amounts if size > usual * _LARGER), reverse=True)
    lines: list[str] = []
    for number, page in enumerate(pages, 1):
        if not page.text.strip():
            _log.warning(f"Page {number} has no text. If it is a scan, it was not read.")
        marked = _with_headings(_without_number(page.text, number), page.sizes, large)
        lines += _with_tables(marked, number)
    return _BROKEN_WORD.sub(r"\1", "\n".join(lines)).translate(_LIGATURES)


def _pages(content: bytes) -> list[_Page]:
    try:
        pages = PdfReader(io.BytesIO(content)).pages
        if len(pages) > MAX_PAGES:
            raise InputError(f"over the limit of {MAX_PAGES:,} pages")
        return [_read(page) if "/Contents" in page else _Page("", {}) for page in pages]
    except InputError:
        raise
    except FileNotDecryptedError:
        raise InputError("this PDF is encrypted; save a copy with no password") from None
    except Exception as error:  # a damaged file can fail anywhere in the parser
        raise InputError(f"this PDF is damaged: {error}") from None


def _read(page: PageObject) -> _Page:
    sizes: dict[str, float] = {}

    def note(text: str, outer: Any, inner: Any, font: Any, size: float) -> None:
        sizes["".join(text.split())] = round(abs(size * outer[3] * inner[3]), 1)

    page.extract_text(visitor_text=note)
    text = page.extract_text(extraction_mode="layout", layout_mode_strip_rotated=False)
    return _Page(text, {words: size for words, size in sizes.items() if words})


def _with_headings(lines: list[str], sizes: dict[str, float], large: list[float]) -> Iterator[str]:
    """A line or two in large type are a heading, unless they hold a sentence."""
    for size, group in groupby(lines, lambda line: sizes.get("".join(line.split()))):
        run = list(group)
        words = " ".join(" ".join(run).split())
        if size in large and len(run) <= 2 and not words.endswith((".", "!", ":", ";", ",")):
            yield from ("", f"{'#' * min(large.index(size) + 1, 6)} {words}", "")
        else:
            yield from run


def _without_number(page: str, number: int) -> list[str]:
    """The page's own number would land inside a sentence that runs on to the next."""
    own = re.compile(rf"(?i)\s*(?:page\s+|-\s*)?{number}(?:\s*(?:of|/)\s*\d+|\s*-)?\s*")
    lines = page.strip("\n").split("\n")
    for edge in (-1, 0):
        if lines and own.fullmatch(lines[edge]):
            del lines[edge]
            break
    return "\n".join(lines).strip("\n").split("\n")


def _cells(line: str) -> list[str]:
    marker = _MARKER.match(line)
    start = marker.end() if marker else 0
    first, *others = _COLUMN_GAP.split(line[start:].strip())
    return [line[:start] + first, *others]


def _with_tables(lines: Iterator[str], page: int) -> Iterator[str]:
    """A PDF marks no tables. Lines with the same columns are one; any others stay apart."""
    for has_columns, group in groupby(lines, lambda line: len(_cells(line)) > 1):
        run = list(group)
        if not has_columns or len(run) == 1:
            yield from run
            continue
        _log.warning(f"Page {page} has a table or columns. Check how they were read: fairr read.")
        rows = [[cell.strip().replace("|", "\\|") for cell in _cells(line)] for line in run]
        if len(set(map(len, rows))) == 1:
            rows.insert(1, ["---"] * len(rows[0]))
        else:
            rows[:0] = [[""], ["---"]]  # no header is better than a wrong one
        yield from ["", *(f"| {' | '.join(row)} |" for row in rows), ""]

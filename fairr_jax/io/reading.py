"""Reading users' files, with errors that name the file and the line."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from fairr_jax.errors import InputError

MAX_LINE_CHARACTERS = 8_000_000  # also of one JSON record, and of a file that is read whole
MAX_NESTING = 100
MAX_UNPACKING = 200  # times the packed size; the datasets stay under 50
_FREELY_UNPACKED = 4_000_000
STANDARD_INPUT = Path("-")
_SPREADSHEETS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")


def file_name(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def file_type(path: Path) -> str:
    """The suffix in lower case, looking past `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


class _Metered(io.RawIOBase):
    """A file's bytes, counted: to say where an error is, and to stop endless unpacking."""

    def __init__(self, stored: BinaryIO, packed: bool) -> None:
        self._stored, self._packed = stored, packed
        self._source = gzip.GzipFile(fileobj=stored) if packed else stored
        self._size = self.lines = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._source.read(len(buffer))
        self._size += len(data)
        self.lines += data.count(b"\n")
        if self._packed and self._size > _FREELY_UNPACKED + MAX_UNPACKING * self._stored.tell():
            raise OSError(f"unpacks to over the limit of {MAX_UNPACKING} times its size")
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """UTF-8 text, with or without a byte order mark, gzipped if its name ends in `.gz`."""
    name = file_name(path)
    if file_type(path) in _SPREADSHEETS:
        raise InputError(f'{name}: this is a spreadsheet, not text; save it as "CSV UTF-8"')
    try:
        with ExitStack() as stack:
            piped = path == STANDARD_INPUT
            stored = sys.stdin.buffer if piped else stack.enter_context(path.open("rb"))
            metered: Any = _Metered(stored, is_gzip(path))
            yield stack.enter_context(io.TextIOWrapper(metered, encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        line = metered.lines - error.object.count(b"\n", error.start) + 1
        raise InputError(f"{name}, line {line}: not UTF-8 text; save it as UTF-8") from None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name}: {getattr(error, 'strerror', None) or error}") from None


def too_long(place: str, limit: int = MAX_LINE_CHARACTERS) -> InputError:
    return InputError(f"{place}: over the limit of {limit:,} characters")


def read_text(path: Path, limit: int = MAX_LINE_CHARACTERS) -> str:
    with open_text(path) as file:
        text = file.read(limit + 1)
    if len(text) > limit:
        raise too_long(file_name(path), limit)
    return text


def read_lines(path: Path) -> Iterator[str]:
    with open_text(path) as file:
        lines = iter(lambda: file.readline(MAX_LINE_CHARACTERS + 1), "")
        for number, line in enumerate(lines, 1):
            if len(line) > MAX_LINE_CHARACTERS:
                raise too_long(f"{path}, line {number}")
            yield line

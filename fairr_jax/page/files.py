"""The files that the page was started on, as they are now."""

import codecs
import os
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from fairr_jax.data.files.question_file import read_questions
from fairr_jax.documents.conversion import CONVERTED
from fairr_jax.documents.sentence import Sentence
from fairr_jax.documents.theory_file import read_text_of
from fairr_jax.errors import InputError
from fairr_jax.io.reading import file_type, is_gzip
from fairr_jax.io.writing import replacing
from fairr_jax.page.drafts import Conflict, fingerprint
from fairr_jax.page.opening import editable_text, read_source
from fairr_jax.page.workbench import Workbench


def stamp_of(path: Path) -> str | None:
    """It changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


class WatchedFile:
    """`load` gives what the page holds of it, and runs again only after a change."""

    def __init__(self, path: Path, load: Callable[[Path], Any]) -> None:
        self.path, self._load = path, load
        self._lock = threading.RLock()
        self._last: tuple[str | None, dict[str, Any]] | None = None

    def now(self) -> dict[str, Any]:
        """Its `value`, or its `problem`, with a `fingerprint` of either."""
        with self._lock:
            stamp = stamp_of(self.path)
            if self._last is None or self._last[0] != stamp:
                self._last = stamp, self._read()
            return self._last[1]

    def _read(self) -> dict[str, Any]:
        try:
            value = self._load(self.path)
        except InputError as error:
            return {"problem": str(error), "fingerprint": fingerprint([stamp_of(self.path)])}
        return {"value": value, "fingerprint": fingerprint(value)}


class TextFile(WatchedFile):
    """Plain text or Markdown, which the page holds as it is, and so can write back."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, read_text_of)

    def save(self, text: str, over: str) -> dict[str, Any]:
        """`over` is the fingerprint of the text that the edits began from."""
        with self._lock:
            if (present := self._read())["fingerprint"] != over:
                raise Conflict(f"{self.path.name} has changed", file=present)
            if self.path.exists() and not os.access(self.path, os.W_OK):
                raise InputError(f"{self.path}: is read-only")
            old = self.path.read_bytes() if "value" in present else b""
            try:
                content = _in_form_of(old, text.encode())
            except UnicodeEncodeError as error:
                line = text.count("\n", 0, error.start) + 1
                raise InputError(f"line {line}: holds half of a character") from None
            with replacing(self.path) as scratch, scratch.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            self._last = None
            return {"value": text, "fingerprint": fingerprint(text)}


def theory_file(
    path: Path, source: str | Sequence[Sentence], bench: Workbench, reader: str
) -> WatchedFile:
    """`source` is what `read_source` gave."""
    if isinstance(source, str) and file_type(path) not in CONVERTED and not is_gzip(path):
        return TextFile(path)

    def as_text(path: Path) -> str:
        if isinstance(present := read_source(path), str):
            return present
        with bench.turn(reader, lambda: False) as reasoner:
            return editable_text(present, reasoner)

    return WatchedFile(path, as_text)


def listed_questions(path: Path) -> Any:
    return read_questions(path).model_dump(exclude_none=True)["questions"]


def _in_form_of(old: bytes, new: bytes) -> bytes:
    """A text area knows no byte order mark and one kind of line end. The file keeps its own."""
    mark = codecs.BOM_UTF8 if old.startswith(codecs.BOM_UTF8) else b""
    before = old.removeprefix(mark).splitlines(keepends=True)
    bare = [line.rstrip(b"\r\n") for line in before]
    old_ends = [line[len(text) :] for line, text in zip(before, bare, strict=True)]
    counts, lines = Counter(filter(None, old_ends)), new.split(b"\n")
    usual = max(counts, key=counts.__getitem__, default=b"\n")
    ends = [usual] * len(lines)
    if len(counts) > 1:
        for at, to, size in SequenceMatcher(None, bare, lines).get_matching_blocks():
            ends[to : to + size] = (end or usual for end in old_ends[at : at + size])
    ends[-1] = b""
    return mark + b"".join(line + end for line, end in zip(lines, ends, strict=True))

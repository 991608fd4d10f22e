"""Work in progress, kept on disk so that it outlasts the server, its port and the browser."""

import contextlib
import hashlib
import json
import logging
import os
import threading
import time
from pathlib import Path
from typing import Any, Literal

from fairr_jax.errors import InputError
from fairr_jax.io.json_files import parse_json
from fairr_jax.io.keeping import (
    DAY_SECONDS,
    DRAFT_FILES,
    close_drafts,
    drafts_folder,
    keeps_nothing,
)
from fairr_jax.io.private import check_file, is_own, make_trusted, writing_private
from fairr_jax.io.reading import read_text
from fairr_jax.io.writing import json_text
from fairr_jax.settings import Settings

_log = logging.getLogger(__name__)
_MOST_DAYS = 365
VERSION = 2  # the first had no "opened" and no "shelf"
_Part = Literal["theory", "questions", "statement", "reader", "logic", "opened", "shelf"]


class Conflict(Exception):
    """Someone else has written since the page last looked. `present` is what is there now."""

    def __init__(self, message: str, **present: object) -> None:
        super().__init__(message)
        self.present = present


class _Change(Settings):
    value: str | list[dict[str, Any]]
    over: str  # the fingerprint of the value that the page started from


class _Draft(Settings):
    version: Literal[1, 2]
    saved: float
    changes: dict[_Part, _Change]


def _upgraded(fields: Any, source: str) -> dict[str, Any]:
    return _Draft.parse(fields, source).model_dump() | {"version": VERSION}


def fingerprint(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


class DraftFile:
    is_also_in_browser = True

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()

    def read(self) -> dict[str, Any] | None:
        with self._lock:
            if not self.path.is_file():
                return None
            try:
                name = str(self.path)
                draft = _upgraded(parse_json(read_text(self.path), name), name)
            except InputError as error:
                aside = self.path.replace(self.path.with_suffix(".unread"))
                _log.warning("%s. That draft is set aside as %s.", error, aside)
                return None
            with contextlib.suppress(OSError):
                os.utime(self.path)  # its year starts again
            return draft

    def replace(self, fields: dict[str, Any], over: object) -> None:
        """`over` is when the draft that the page last saw was saved."""
        with self._lock:
            if (present := self.read()) and present["saved"] != over:
                raise Conflict("another window has a newer draft", draft=present)
            self.write(fields)

    def write(self, fields: dict[str, Any]) -> None:
        text = json_text(_upgraded(fields, "the draft"))
        try:
            with self._lock:
                make_trusted(self.path.parent)
                with writing_private(self.path) as file:
                    file.write(text.encode())
        except OSError as error:
            raise InputError(f"{self.path}: cannot write here: {error}") from None


class DraftInMemory(DraftFile):
    """It lasts as long as the server. The path only names it."""

    def __init__(self, path: Path, draft: dict[str, Any] | None = None) -> None:
        super().__init__(path)
        self._draft, self.is_also_in_browser = draft, not keeps_nothing()

    def read(self) -> dict[str, Any] | None:
        return self._draft

    def write(self, fields: dict[str, Any]) -> None:
        self._draft = _upgraded(fields, "the draft")


def open_draft(theory: Path | None) -> DraftFile:
    """One for each theory file, and one for none."""
    path = drafts_folder() / f"{fingerprint(theory and str(theory.resolve()))}.json"
    if keeps_nothing():
        return DraftInMemory(path)
    close_drafts()
    try:
        make_trusted(path.parent)
        if os.path.lexists(path):
            check_file(path)
    except OSError as error:
        _log.warning("your edits are kept only in the browser once the server stops: %s", error)
        return DraftInMemory(path, DraftFile(path).read() if is_own(path) else None)
    _delete_abandoned(but=path)
    return DraftFile(path)


def _delete_abandoned(but: Path) -> None:
    for path in but.parent.glob(DRAFT_FILES):
        with contextlib.suppress(OSError):
            if path != but and time.time() - path.lstat().st_mtime > _MOST_DAYS * DAY_SECONDS:
                path.unlink()
                _log.warning("deleted the draft %s, unopened for over %d days", path, _MOST_DAYS)

"""Work in progress, kept on disk so that it outlasts the server, its port and the browser."""

import hashlib
import json
import logging
import threading
from pathlib import Path
from typing import Any, Literal

import platformdirs

from fairr_jax.errors import InputError
from fairr_jax.io.json_files import parse_json
from fairr_jax.io.reading import read_text
from fairr_jax.io.writing import write_json
from fairr_jax.settings import Settings

_log = logging.getLogger(__name__)


class _Change(Settings):
    value: str | list[dict[str, Any]]
    over: str  # the fingerprint of the value that the page started from


class _Draft(Settings):
    version: Literal[1]
    saved: float
    changes: dict[Literal["theory", "questions", "statement", "reader", "logic"], _Change]


def fingerprint(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def draft_path(theory: Path | None) -> Path:
    """One for each theory file, and one for none."""
    name = fingerprint(theory and str(theory.resolve()))
    return platformdirs.user_state_path("fairr-jax") / "drafts" / f"{name}.json"


class DraftFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()

    def read(self) -> dict[str, Any] | None:
        with self._lock:
            if not self.path.is_file():
                return None
            try:
                name = str(self.path)
                return _Draft.parse(parse_json(read_text(self.path), name), name).model_dump()
            except InputError as error:
                aside = self.path.replace(self.path.with_suffix(".unread"))
                _log.warning("%s. That draft is set aside as %s.", error, aside)
                return None

    def write(self, fields: dict[str, Any]) -> None:
        draft = _Draft.parse(fields, "the draft")
        with self._lock:
            write_json(self.path, draft.model_dump())

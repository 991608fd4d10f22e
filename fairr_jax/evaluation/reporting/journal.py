"""Finished theories, kept on disk so that an interrupted evaluation can continue."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from fairr_jax.errors import InputError
from fairr_jax.io.writing import check_local


class Journal:
    """JSON values by theory number. Each is committed whole, so a kill loses none of them."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute("CREATE TABLE IF NOT EXISTS done (number INTEGER PRIMARY KEY, value TEXT)")

    def add(self, number: int, value: Any) -> None:
        self._database.execute("REPLACE INTO done VALUES (?, ?)", (number, json.dumps(value)))

    def entries(self) -> dict[int, Any]:
        rows = self._database.execute("SELECT number, value FROM done ORDER BY number")
        return {number: json.loads(value) for number, value in rows}


@contextmanager
def open_journal(path: Path, *, afresh: bool = False) -> Iterator[Journal]:
    """The file is deleted once the block succeeds."""
    check_local(path.parent)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if afresh:
            path.unlink(missing_ok=True)
        path.touch(0o600)  # proofs quote the cases
    except OSError as error:
        raise InputError(f"{path.parent}: cannot write here: {error.strerror}") from None
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            yield Journal(database)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise InputError(f"{path.parent}: cannot write here: {error}") from None
        raise InputError(f"{path}: {error}; delete it to start afresh") from None
    path.unlink()

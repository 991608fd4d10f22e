"""Readings between runs: JSON in SQLite, each row with a checksum and the time of its writing."""

import contextlib
import json
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import xxhash

from fairr_jax.io import keeping
from fairr_jax.io.private import is_own, touch_private

_FILE = "readings-v1.sqlite"
_MOST_BYTES = 100_000_000
_MOST_SECONDS = 30 * keeping.DAY_SECONDS
_FILES_OF_0_1 = ("cache.db", "cache.db-*", "[0-9a-f][0-9a-f]/[0-9a-f][0-9a-f]/*.val")
_SETUP = """
PRAGMA auto_vacuum = FULL;
PRAGMA secure_delete = ON;  -- or a deleted row's words would stay in the file
PRAGMA temp_store = MEMORY;
PRAGMA trusted_schema = OFF;
PRAGMA synchronous = OFF;  -- what a power cut damages is noticed, and read again
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS readings (key TEXT PRIMARY KEY, value BLOB, checksum BLOB, written REAL);
CREATE INDEX IF NOT EXISTS by_age ON readings (written);
"""


def recall(keys: Iterable[str]) -> dict[str, Any]:
    """Those that are kept and whole."""
    found = {}
    if path := _path():
        with keeping.optional(keeping.cache_folder()), _opened(path) as database:
            for key in keys:
                rows = database.execute("SELECT value, checksum FROM readings WHERE key = ?", [key])
                for value, checksum in rows:
                    if isinstance(value, bytes) and checksum == _checksum(key, value):
                        found[key] = json.loads(value)
    return found


def keep(values: Mapping[str, Any]) -> None:
    if not (values and (path := _path())):
        return
    encoded = {key: json.dumps(value).encode() for key, value in values.items()}
    rows = [(key, value, _checksum(key, value), time.time()) for key, value in encoded.items()]
    with keeping.optional(keeping.cache_folder()), _opened(path) as database:
        database.executemany("REPLACE INTO readings VALUES (?, ?, ?, ?)", rows)
        _drop_oldest(database)


def drop_expired() -> None:
    """For a run that may recall nothing. It makes no cache where there is none."""
    if is_own(keeping.cache_folder() / "readings"):
        recall(())


def _path() -> Path | None:
    if keeping.keeps_nothing():
        return None
    _delete_pickled(keeping.cache_folder() / "readings")
    folder = keeping.cache_part("readings")
    return folder / _FILE if folder else None


def _delete_pickled(folder: Path) -> None:
    """Version 0.1's readings, which others could read, and which could run code if opened."""
    if is_own(folder):
        for file in [file for pattern in _FILES_OF_0_1 for file in folder.glob(pattern)]:
            with contextlib.suppress(OSError):
                if file.resolve().is_relative_to(folder.resolve()):
                    file.unlink()


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    """One transaction, which begins by deleting what has expired. It fails with `OSError`."""
    touch_private(path)  # SQLite gives its journal the mode of this file
    try:
        with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.text_factory = bytes  # a damaged row need not be UTF-8
            database.executescript(_SETUP)
            now = time.time()
            # A row from the future was written by a wrong clock, and would outstay its time.
            span = now - _MOST_SECONDS, now + keeping.DAY_SECONDS
            database.execute("DELETE FROM readings WHERE written < ? OR written > ?", span)
            yield database
            database.commit()
    except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's message may quote the damage
        if not getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            path.unlink(missing_ok=True)
        raise OSError(f"{path.name}: {error}") from None


def _drop_oldest(database: sqlite3.Connection) -> None:
    used = """SELECT (page_count - freelist_count) * page_size
        FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
    oldest_tenth = """DELETE FROM readings WHERE rowid IN (SELECT rowid FROM readings
        ORDER BY written LIMIT (SELECT count(*) / 10 + 1 FROM readings))"""
    while database.execute(used).fetchone()[0] > _MOST_BYTES:
        if not database.execute(oldest_tenth).rowcount:
            return


def _checksum(key: str, value: bytes) -> bytes:
    return xxhash.xxh3_64_digest(json.dumps(key).encode() + value)

"""What is slow to make and is kept between runs. All of it can be deleted."""

import contextlib
import json
import logging
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import platformdirs
from ml_dtypes import bfloat16

from fairr_jax.errors import InputError
from fairr_jax.io.pruning import prune
from fairr_jax.io.writing import replacing
from fairr_jax.models.arrays import Weights

if TYPE_CHECKING:
    import diskcache

log = logging.getLogger(__name__)
_READINGS_BYTES = 100_000_000
_MERGED_BYTES = 2_000_000_000  # beside the newest network


def folder() -> Path:
    return Path(os.environ.get("FAIRR_CACHE_DIR") or platformdirs.user_cache_dir("fairr-jax"))


@contextlib.contextmanager
def _readings() -> Iterator["diskcache.Cache"]:
    import diskcache

    try:
        with diskcache.Cache(folder() / "readings", size_limit=_READINGS_BYTES) as store:
            yield store
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            shutil.rmtree(folder() / "readings")
        raise


@contextlib.contextmanager
def _optional() -> Iterator[None]:
    """A cache that is full, damaged or read-only costs time, and nothing else."""
    try:
        yield
    except (OSError, sqlite3.Error, ValueError, InputError) as error:
        _warn_once(f"the cache in {folder()} cannot be used: {error}")


@lru_cache(8)
def _warn_once(message: str) -> None:
    log.warning(message)


def recall(keys: Iterable[str]) -> dict[str, Any]:
    with _optional(), _readings() as store:
        return {key: json.loads(text) for key in keys if (text := store.get(key))}
    return {}


def keep(values: Mapping[str, Any]) -> None:
    with _optional(), _readings() as store, store.transact(retry=True):
        for key, value in values.items():
            store[key] = json.dumps(value)


def merged_weights(identity: str, make: Callable[[], Weights]) -> Weights:
    """Kept as one NumPy record, whose arrays a CPU uses straight from the mapped file."""
    path = folder() / "merged" / f"{identity}.npy"
    with contextlib.suppress(OSError, ValueError, EOFError):
        return _fields(np.load(path, mmap_mode="r"))
    weights = make()
    record = np.empty((), [(name, array.dtype, array.shape) for name, array in weights.items()])
    for name in list(weights):  # one at a time, so that a large network is never held twice
        record[name] = weights.pop(name)
    with _optional():
        prune(path.parent.glob("[!.]*"), _MERGED_BYTES)
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.save(file, record)
        record = np.load(path, mmap_mode="r")
    return _fields(record)


def _fields(record: np.ndarray) -> Weights:
    arrays = {name: np.asarray(record[name]) for name in record.dtype.names or ()}
    # The format has no name for bfloat16, and keeps it as pairs of bytes.
    return {name: a.view(bfloat16) if a.dtype.kind == "V" else a for name, a in arrays.items()}

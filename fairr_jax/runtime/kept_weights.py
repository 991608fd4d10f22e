"""Merged weights between runs: one NumPy record and then its checksum, in a file for each network.

A CPU uses the record's arrays straight from the mapped file.
"""

import contextlib
import io
import os
from collections.abc import Callable
from pathlib import Path

import numpy as np
import xxhash
from ml_dtypes import bfloat16
from numpy.lib import format as npy

from fairr_jax.io import keeping
from fairr_jax.io.private import check_file, writing_private
from fairr_jax.io.pruning import prune
from fairr_jax.models.arrays import Weights
from fairr_jax.runtime.kept_programs import trusted_jax_cache

_MOST_BYTES = 5_000_000_000  # the large reader, the entailment selector and `base`, together
_CHECKSUM_BYTES = 16
_MOST_HEADER_BYTES = 1_000_000  # it names every array, and NumPy's own limit is 10,000
_SUFFIX = ".merged-v1"
_FILES_OF_0_1 = "[0-9a-f]" * 32 + "*.npy"  # they have no checksum


def merged_weights(identity: str, make: Callable[[], Weights]) -> Weights:
    trusted_jax_cache()  # `make` may compile
    if not (folder := keeping.cache_part("merged")):
        return make()
    path = folder / f"{identity}{_SUFFIX}"
    with contextlib.suppress(OSError, ValueError):  # an empty file cannot be mapped
        if _is_whole(path):
            with contextlib.suppress(OSError):
                os.utime(path)  # for `prune`, as many disks do not note a reading
            return _fields(_mapped(path))
    record = _record(make())
    with keeping.optional(folder.parent):
        path.unlink(missing_ok=True)
        prune(folder.glob(_FILES_OF_0_1), 0)
        prune(folder.glob(f"*{_SUFFIX}"), _MOST_BYTES - record.nbytes)
        _write(path, record)
        record = _mapped(path)
    return _fields(record)


def _is_whole(path: Path) -> bool:
    check_file(path)
    content = np.memmap(path, mode="r")
    checksum = _checksum(path)
    checksum.update(content[:-_CHECKSUM_BYTES].data)
    return checksum.digest() == content[-_CHECKSUM_BYTES:].tobytes()


def _mapped(path: Path) -> np.ndarray:
    return np.load(path, mmap_mode="r", allow_pickle=False, max_header_size=_MOST_HEADER_BYTES)


def _write(path: Path, record: np.ndarray) -> None:
    header, checksum = io.BytesIO(), _checksum(path)
    npy.write_array_header_2_0(header, npy.header_data_from_array_1_0(record))
    with writing_private(path) as file:
        for part in header.getbuffer(), record.reshape(1).view(np.uint8).data:
            checksum.update(part)
            file.write(part)
        file.write(checksum.digest())


def _checksum(path: Path) -> xxhash.xxh3_128:
    """It begins with the file's name, so that one network cannot pass for another."""
    return xxhash.xxh3_128(path.name.encode())


def _record(weights: Weights) -> np.ndarray:
    record = np.empty((), [(name, array.dtype, array.shape) for name, array in weights.items()])
    for name in list(weights):  # one at a time, so that a large network is never held twice
        record[name] = weights.pop(name)
    return record


def _fields(record: np.ndarray) -> Weights:
    arrays = {name: np.asarray(record[name]) for name in record.dtype.names or ()}
    # The format has no name for bfloat16, and keeps it as pairs of bytes.
    return {name: a.view(bfloat16) if a.dtype.kind == "V" else a for name, a in arrays.items()}

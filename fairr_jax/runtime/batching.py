"""Inputs of many lengths as batches of few shapes, since each shape is compiled."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from fairr_jax.runtime.layout import Arrays, Encoded, collate

Index = int | tuple[int, slice]  # a row of a batch, or a part of one
_ROW = 256  # tokens; in a longer row, attention costs more than packing saves
_TOKENS_A_SCORE = 5  # or more, in all but the shortest sentences
_MOST_PADDING = 1 / 8  # of a batch; a last row that needs more goes alone


class Batch(NamedTuple):
    arrays: Arrays
    places: dict[bytes, Index]


def padded(
    inputs: Mapping[bytes, Encoded], lengths: Sequence[int], tokens: int, pad_id: int
) -> Iterator[Batch]:
    """One input a row. Its shape depends on that input alone, and so its result does too."""
    by_length = defaultdict(list)
    for key, encoded in inputs.items():
        by_length[next(size for size in lengths if size >= len(encoded.ids))].append(key)
    for length, keys in by_length.items():
        size = max(1, tokens // length)
        for start in range(0, len(keys), size):
            chunk = keys[start : start + size]
            arrays = collate([inputs[key].arrays() for key in chunk], {"ids": length}, pad_id, size)
            yield Batch(arrays, {key: row for row, key in enumerate(chunk)})


def packed(
    inputs: Mapping[bytes, Encoded], tokens: int, pad_id: int, step: int = 16
) -> Iterator[Batch]:
    """Several inputs a row, so that next to no token is padding. Lengths go up by `step`."""
    rows = _fill_rows({key: len(encoded.ids) for key, encoded in inputs.items()})
    rows.sort(key=_used, reverse=True)
    size = -(-tokens // _ROW)
    chunks = [rows[first : first + size] for first in range(0, len(rows), size)]
    if chunks and _used(chunks[-1][0]) - _used(rows[-1]) > tokens * _MOST_PADDING:
        chunks.append([chunks[-1].pop()])
    for chunk in chunks:
        length = -(-_used(chunk[0]) // step) * step
        joined = [side_by_side([inputs[key] for key in row]) for row in chunk]
        arrays = collate(joined, {"ids": length}, pad_id, size if chunk[1:] else 1)
        places = {key: (n, part) for n, row in enumerate(chunk) for key, part in row.items()}
        yield Batch(arrays | {"scored": _scored(inputs, chunk, arrays["ids"].shape)}, {**places})


def side_by_side(inputs: Sequence[Encoded]) -> Arrays:
    """One row, whose mask numbers them."""
    each = [one.arrays() | {"mask": np.full_like(one.ids, n)} for n, one in enumerate(inputs, 1)]
    return {name: np.concatenate([arrays[name] for arrays in each]) for name in each[0]}


def _scored(
    inputs: Mapping[bytes, Encoded], rows: Sequence[Mapping[bytes, slice]], shape: tuple[int, ...]
) -> np.ndarray:
    """Each row's scored positions, padded with zeros to one of two widths for its length."""
    each = [[at.start + n for key, at in row.items() for n in inputs[key].scored] for row in rows]
    (size, length), most = shape, max(map(len, each))
    usual = length // _TOKENS_A_SCORE
    table = np.zeros((size, usual if most <= usual else length), np.int32)
    for padded_row, positions in zip(table, each, strict=False):
        padded_row[: len(positions)] = positions
    return table


def _used(row: Mapping[bytes, slice]) -> int:
    return max(int(part.stop) for part in row.values())


def _fill_rows(lengths: Mapping[bytes, int]) -> list[dict[bytes, slice]]:
    """Each row takes the longest input that still fits, again and again."""
    waiting = defaultdict[int, list[bytes]](list)
    for key, length in lengths.items():
        waiting[length].append(key)
    rows = []
    while waiting:
        row, used = {}, 0
        while length := max((n for n in waiting if not used or used + n <= _ROW), default=0):
            row[waiting[length].pop()] = slice(used, used := used + length)
            if not waiting[length]:
                del waiting[length]
        rows.append(row)
    return rows

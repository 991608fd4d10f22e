"""What every input layout provides. Training and inference call the same `encode`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, Protocol

import numpy as np

Arrays = dict[str, np.ndarray]
IGNORED = -1  # a target that the loss leaves out


@dataclass(frozen=True)
class Encoded:
    """One input: `ids` [N], for word-level networks `words` [N, 5], and the scored positions."""

    ids: np.ndarray
    words: np.ndarray | None = None
    scored: tuple[int, ...] = ()

    def arrays(self) -> Arrays:
        inputs = {"ids": self.ids, "mask": np.ones_like(self.ids)}
        return inputs if self.words is None else inputs | {"words": self.words}


class Layout(Protocol):
    """One module's tokenizer and input layout.

    A rule selector's scored positions are stop, then each rule; a fact selector's are its facts.
    """

    @property
    def pad_id(self) -> int: ...

    def encode(self, query: Any) -> Encoded: ...

    def length(self, query: Any) -> int:
        """Of the encoded query."""

    def training_arrays(self, example: Any, rng: Random) -> Arrays:
        """The encoded query and its targets.

        Selectors: `chosen` [N] is 1 or 0 at scored positions; optionally `worthwhile` [N] and
        `side` [N, side outputs]. Composer: `target` [T].
        """

    def save(self, folder: Path) -> None: ...


def selection_targets(encoded: Encoded, values: Sequence[bool]) -> np.ndarray:
    """One target for each of the last scored positions."""
    targets = np.full(len(encoded.ids), IGNORED, np.int8)
    targets[list(encoded.scored[len(encoded.scored) - len(values) :])] = values
    return targets


def candidate_room(length: int) -> int:
    """How many tokens a pretrained reader may choose among, for an input this long."""
    return 160 + 4 * length


def collate(
    rows: Sequence[Arrays], lengths: Mapping[str, int], pad_id: int, size: int = 0
) -> Arrays:
    """Pad rows into one batch of at least `size`; `lengths` has `ids` and any `target`."""
    batch, lengths = {}, {**lengths, "candidates": candidate_room(lengths["ids"])}
    for name, first in rows[0].items():
        fill = {"ids": pad_id, "mask": 0, "words": 0}.get(name, IGNORED)
        shape = (max(size, len(rows)), lengths.get(name, lengths["ids"]), *first.shape[1:])
        batch[name] = np.full(shape, fill, first.dtype)
        for padded, row in zip(batch[name], rows, strict=False):
            padded[: len(row[name])] = row[name]
    return batch

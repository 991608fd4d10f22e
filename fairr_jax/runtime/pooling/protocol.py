"""What a pool is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from fairr_jax.runtime.layout import Encoded


class Sizes(NamedTuple):
    """The programs are compiled for these alone. `step`, `inputs` and `outputs` are a lane's."""

    pools: int  # with two, the host chooses one's tokens while the device runs the other
    lanes: int
    step: int  # a CPU multiplies quickest by a multiple of 16 tokens
    inputs: int
    outputs: int
    batches: tuple[tuple[int, int], ...]  # the encoder's rows and their length, shortest first
    candidates: int = 0  # none means the whole vocabulary


@dataclass(frozen=True, eq=False)
class Source:
    """An input, which its writers share. `candidates` are the sorted ids that they choose among."""

    encoded: Encoded
    candidates: np.ndarray | None = None


class Writer(Protocol):
    source: Source
    written: list[int]
    is_done: bool

    def guess(self, most: int) -> Sequence[int]:
        """At the next ids. One that it then writes saves a step; none changes what it writes."""

    def write(self, ids: np.ndarray, logits: np.ndarray) -> None:
        """Adds one of these ids to `written`."""


W = TypeVar("W", bound=Writer)

"""How a large network's weights lie on a device, which differs from how they are stored."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import jax
import numpy as np

from fairr_jax.models.arrays import Weights, as_parameters


def is_quicker_turned(dtype: str) -> bool:
    """In bfloat16, a CPU takes up to twice as long to multiply kernel first."""
    return jax.default_backend() == "cpu" and dtype == "float32"


def all_turned(weights: Weights) -> Weights:
    """Views that transpose every kernel. Done twice, it changes nothing."""
    return {name: _turned(name, array) for name, array in weights.items()}


def _turned(name: str, array: np.ndarray) -> np.ndarray:
    return array.mT if name.endswith(".kernel") else array


@dataclass(frozen=True)
class Arrangement:
    """The layers of `stacks` are held apart, since a loop would copy each out of its stack.

    With `is_turned` all kernels are transposed, for a `Dense` that multiplies kernel first.
    """

    stacks: tuple[str, ...] = ()
    is_turned: bool = False

    def place(self, name: str, array: np.ndarray) -> Any:
        (array,) = as_parameters({name: self._lying(name, array)}).values()
        return jax.device_put(list(array) if name.startswith(self.stacks) else array)

    def as_stored(self, placed: Mapping[str, Any]) -> dict[str, Any]:
        """But for stacks, which stay lists. Within a program the compiler undoes this."""
        return {n: jax.tree.map(partial(self._lying, n), each) for n, each in placed.items()}

    def _lying(self, name: str, array: np.ndarray) -> np.ndarray:
        return _turned(name, array) if self.is_turned else array

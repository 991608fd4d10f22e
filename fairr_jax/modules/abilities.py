"""The three modules as the driver knows them: batched, and in text. Implement one to plug it in.

A module may also have `trained_for`, a collection of abilities. Without it,
the module is taken to do only what the paper asks of it. With `fits(query) -> bool` it gets a
large theory in windows that it can hold.
"""

from collections.abc import Callable
from typing import Any

Fits = Callable[[Any], bool]


def abilities(module: object) -> frozenset[str]:
    return frozenset(getattr(module, "trained_for", ()))

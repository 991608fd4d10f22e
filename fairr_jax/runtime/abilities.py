"""What the driver may ask of any module, a user's too.

`trained_for` is a collection of abilities; without it, a module is taken to do only what the paper
asks of it. With `fits(query) -> bool` it gets a large theory in windows that it can hold.
"""

from collections.abc import Callable
from typing import Any

Fits = Callable[[Any], bool]


def abilities(module: object) -> frozenset[str]:
    return frozenset(getattr(module, "trained_for", ()))


def fits_of(module: object) -> Fits:
    return getattr(module, "fits", _anything)


def _anything(query: object) -> bool:
    return True

"""Cutting a theory that is too large for one input into windows."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")

MOST_SENTENCES = 256  # no input holds more, so a longer list need not be encoded to find out

RULES_PER_WINDOW = 8


def runs_that_fit(items: Sequence[T], fits: Callable[[Sequence[T]], bool]) -> list[Sequence[T]]:
    """The items in order, in runs that each fit or are a single item."""
    runs, start, size = [], 0, 16
    while start < len(items):
        while size > 1 and not fits(items[start : start + size]):
            size = size * 3 // 4
        runs.append(items[start : start + size])
        start, size = start + size, size + 1
    return runs

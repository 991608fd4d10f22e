"""What an output may go on with. The network checks each guess, so a bad one costs only room."""

from collections.abc import Sequence
from itertools import pairwise

Followers = dict[tuple[int, ...], int]  # the id that last came after one id, or after two
_MOST = 8


def followers_in(ids: Sequence[int]) -> Followers:
    after_two = zip(pairwise(ids), ids[2:], strict=False)
    return dict([*(((one,), following) for one, following in pairwise(ids)), *after_two])


def guessed(written: Sequence[int], count: int, *tables: Followers) -> list[int]:
    """Much of an output is copied from its input, or is a run that other outputs have too."""
    last, guesses = tuple(written[-2:]), list[int]()
    while len(guesses) < min(count, _MOST):
        found = (each[key] for key in (last, last[-1:]) for each in tables if key in each)
        if (following := next(found, None)) is None:
            break
        guesses.append(following)
        last = (*last[-1:], following)
    return guesses

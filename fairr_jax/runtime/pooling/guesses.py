"""What an output may go on with. The network checks each guess, so a bad one costs only room."""

from collections.abc import Sequence
from itertools import pairwise

Followers = dict[tuple[int, ...], int]  # the first id, and the last to come after one id or two
_MOST = 8


def followers_in(ids: Sequence[int]) -> Followers:
    after_two = zip(pairwise(ids), ids[2:], strict=False)
    after_one = (((one,), following) for one, following in pairwise(ids))
    return dict([*(((), first) for first in ids[:1]), *after_one, *after_two])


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

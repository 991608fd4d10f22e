"""What a meaning may go on with. The network checks each guess, so a bad one costs only room."""

from collections.abc import Sequence
from itertools import pairwise

Followers = dict[tuple[int, ...], int]  # the id that last came after one id, or after two
_MOST = 8


def followers_in(ids: Sequence[int]) -> Followers:
    after_two = zip(pairwise(ids), ids[2:], strict=False)
    return dict([*(((one,), following) for one, following in pairwise(ids)), *after_two])


def guessed(written: Sequence[int], copied: Followers, usual: Followers, count: int) -> list[int]:
    """Most of a meaning is copied from its sentence, and the rest is the notation's usual runs."""
    last, guesses = tuple(written[-2:]), list[int]()
    while len(guesses) < min(count, _MOST):
        found = (each[key] for key in (last, last[-1:]) for each in (copied, usual) if key in each)
        if (following := next(found, None)) is None:
            break
        guesses.append(following)
        last = (*last[-1:], following)
    return guesses

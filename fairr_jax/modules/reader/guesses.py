"""What a meaning may go on with. The network checks each guess, so a bad one costs only room."""

from collections import ChainMap
from collections.abc import Sequence

Followers = dict[tuple[int, ...], int]  # the id that last came after one id, or after two
_MOST = 8


def note(followers: Followers, ids: Sequence[int]) -> None:
    """Of the last id."""
    followers[tuple(ids[-3:-1])] = followers[tuple(ids[-2:-1])] = ids[-1]


def guessed(
    written: Sequence[int], sentence: Sequence[int], usual: Followers, count: int
) -> list[int]:
    """Most of a meaning is copied from its sentence, and the rest is the notation's usual runs."""
    copied: Followers = {}
    for end in range(2, len(sentence) + 1):
        note(copied, sentence[max(0, end - 3) : end])
    followers, ids = ChainMap(copied, usual), list(written[-2:])
    for _ in range(min(count, _MOST)):
        following = followers.get(tuple(ids[-2:]), followers.get(tuple(ids[-1:])))
        if following is None:
            break
        ids.append(following)
    return ids[len(written[-2:]) :]

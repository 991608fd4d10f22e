"""Ways to say something, as small matchers over a sentence's words."""

import re
from collections.abc import Callable, Iterator

from fairr_jax import memo
from fairr_jax.language.inflection import lemma
from fairr_jax.language.tokens import tokens
from fairr_jax.language.written_words import digits

_Words = tuple[str, ...]
Way = Callable[[_Words, int], Iterator[int]]  # from a place in the sentence to those after it
_SILENT = frozenset({"a", "an", "?", "do", "does"})
_THRESHOLD = re.compile(
    r"\b(?:(more than|greater than|above)|less than|fewer than|below)(?= \W*\d)"
)


def says(way: Way, sentence: str) -> bool:
    words = _normal(sentence)
    return len(words) in way(words, 0)


def in_turn(*ways: Way | str) -> Way:
    """A text stands for any of the wordings between its bars."""
    steps = [_any_wording(way) if isinstance(way, str) else way for way in ways]

    def way(words: _Words, at: int) -> Iterator[int]:
        places = {at}
        for step in steps:
            places = {after for place in places for after in step(words, place)}
        return iter(places)

    return way


def either(*ways: Way) -> Way:
    return lambda words, at: (after for way in ways for after in way(words, at))


NO_WAY = either()


def _any_wording(text: str) -> Way:
    wordings = [_normal(each) for each in text.split("|")]

    def way(words: _Words, at: int) -> Iterator[int]:
        return (at + len(each) for each in wordings if words[at : at + len(each)] == each)

    return way


@memo.by_sentence
def _normal(text: str) -> _Words:
    text = _THRESHOLD.sub(lambda found: "over" if found[1] else "under", text)
    return tuple(_word(word) for word in map(str.lower, tokens(text)) if word not in _SILENT)


@memo.by_word
def _word(word: str) -> str:
    return "is" if word in ("is", "are") else digits(word) or lemma(word)

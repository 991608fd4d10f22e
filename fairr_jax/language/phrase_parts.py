"""The shorter phrases that a long one may hold. Only those that a theory also has become links."""

from collections.abc import Iterator

from fairr_jax.language.function_words import DENIALS, HEDGES, MODALS
from fairr_jax.language.phrasebook import Words

_CIRCUMSTANCES = frozenset("for in on at from within through during after before while".split())
_MANNERS = frozenset("directly regularly personally fully promptly automatically abroad".split())
# Whoever needs a permit for a party may not need a permit, and so with each of these.
_UNSETTLING = frozenset(
    """is be needs requires wants seeks lacks avoids refuses denies fails stops says claims thinks
    pretends promises plans hopes mistakes only that if unless or under most less fewer""".split()
) | (DENIALS | HEDGES | MODALS)


def halves(words: Words) -> Iterator[tuple[Words, Words]]:
    """Pairs that together may say just what the phrase says."""
    for at, word in enumerate(words[2:-1], 2):
        first, rest = words[:at], words[at + 1 :]
        if word == "and" and DENIALS.isdisjoint(words):
            for shared in range(1, at):
                yield first, (second := (*words[:shared], *rest))
                if rest[1:]:  # "sells red and white wine"
                    yield (*first, rest[-1]), second
        elif word == "while" and rest[0] in _CIRCUMSTANCES:
            yield first, ("is", *rest)
        elif word in ("in", "on", "at", "from") and words[:2] in (("is", "a"), ("is", "an")):
            yield first, ("is", *words[at:])


def without_circumstances(words: Words) -> Iterator[Words]:
    """Whoever pays a carer directly, or receives a grant for a course, pays or receives one."""
    if _UNSETTLING.isdisjoint(words):
        for at, word in enumerate(words[2:], 2):
            if word in _CIRCUMSTANCES or (word in _MANNERS and at == len(words) - 1):
                yield words[:at]

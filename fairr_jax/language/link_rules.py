"""Shorthand for writing links."""

from collections.abc import Iterator
from itertools import permutations

from fairr_jax.language.phrasebook import SLOT
from fairr_jax.logic.plain import Clause, PlainRule, Sign

X, Y = "?X", "?Y"


def said(key: str, *arguments: str) -> Clause:
    return Clause(Sign.HOLDS, key, arguments)


def of_anything(key: str) -> Clause:
    return said(key, *(X, Y, "?Z")[: key.count(SLOT)])


def gives(*clauses: Clause) -> PlainRule:
    return PlainRule(clauses[:-1], clauses[-1:])


def alike(one: Clause, other: Clause, *given: Clause) -> Iterator[PlainRule]:
    for first, second in permutations((one, other)):
        yield from passing(first, second, *given)


def passing(one: Clause, other: Clause, *given: Clause) -> Iterator[PlainRule]:
    """The one gives the other, and its denial the other's denial."""
    yield gives(*given, one, other)
    yield gives(*given, one.opposite(), other.opposite())

"""Bounds, each the set of values that stand in a relation to one value, and how two sets lie."""

from enum import StrEnum
from functools import lru_cache
from math import inf
from typing import NamedTuple

from fairr_jax.logic.values.kinds import (
    Ambiguous,
    Amount,
    Undecided,
    Value,
    readings_of,
    require_clear,
)
from fairr_jax.logic.values.order import POINTS, Extent, Placing, are_alike, placings


class Relation(StrEnum):
    LESS = "<"
    AT_MOST = "<="
    EQUAL = "="
    AT_LEAST = ">="
    MORE = ">"
    UNEQUAL = "!="


class Bound(NamedTuple):
    relation: Relation
    value: Value


WITHIN, APART = 0, 1  # places in a verdict


def is_within(inner: Bound, outer: Bound) -> bool:
    """Whether every value that meets `inner` meets `outer`."""
    return judge(inner, outer, WITHIN)


def are_apart(a: Bound, b: Bound) -> bool:
    """Whether no value meets both."""
    return judge(a, b, APART)


def stretches(relation: Relation, extent: Extent) -> list[tuple[float, float]]:
    start, end = extent
    by_relation: dict[str, list[tuple[float, float]]] = {
        "<": [(-inf, start)],
        "<=": [(-inf, end)],
        "=": [(start, end)],
        ">=": [(start, inf)],
        ">": [(end, inf)],
        "!=": [(-inf, start), (end, inf)],
    }
    return by_relation[relation]


@lru_cache(1 << 12)
def verdict(first: Relation, second: Relation, placing: Placing) -> tuple[bool, bool]:
    inner, outer = stretches(first, placing[0]), stretches(second, placing[1])
    return (
        all(any(low <= start and end <= high for low, high in outer) for start, end in inner),
        all(end <= low or high <= start for low, high in outer for start, end in inner),
    )


def judge(first: Bound, second: Bound, question: int) -> bool:
    (relation, a), (other, b) = first, second
    if type(a) is Amount and type(b) is Amount and a.unit == b.unit and a.per == b.per:
        (top, bottom), (by, over) = a.number.as_integer_ratio(), b.number.as_integer_ratio()
        gap = top * over - by * bottom
        return verdict(relation, other, POINTS[(gap > 0) - (gap < 0)])[question]
    answers: set[bool] = set()
    for x in readings_of(a):
        for y in readings_of(b):
            if are_alike(x, y):
                require_clear(a, b)
                ways, cause = placings(x, y)
                found = {verdict(relation, other, way)[question] for way in ways}
                if len(found) > 1:
                    raise Undecided(cause)
                answers |= found
    if len(answers) > 1:
        raise Undecided(next(value.cause for value in (a, b) if isinstance(value, Ambiguous)))
    return answers == {True}

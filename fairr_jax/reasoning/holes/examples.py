"""A policy's rules as they apply to one made-up person, and what follows for such a person."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement
from typing import NamedTuple

from fairr_jax.errors import InputError
from fairr_jax.logic.relevance import instance
from fairr_jax.logic.rules import Rule
from fairr_jax.logic.solving import Solution, solve
from fairr_jax.logic.terms import THING, Literal, Variable, nested
from fairr_jax.logic.values import Bound, Relation, Undecided, Value, between, is_within
from fairr_jax.reading.rulebook import Rulebook

MAX_RULES = 1_000
_NAMES = {"X": "someone", "Y": "something", "Z": "a third thing", "W": "a fourth thing"}
_REVERSED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}


class Range(NamedTuple):
    """The values that meet all of some bounds."""

    bounds: tuple[Bound, ...]

    def holds(self, value: Value) -> bool:
        try:
            return all(is_within(exactly(value), bound) for bound in self.bounds)
        except Undecided:
            return False

    def example(self) -> Value | None:
        tried = (between(*pair) for pair in combinations_with_replacement(self.bounds, 2))
        return next((value for value in tried if value is not None and self.holds(value)), None)


def exactly(value: Value) -> Bound:
    return Bound(Relation("="), value)


def reversed_bound(bound: Bound) -> Bound:
    return Bound(Relation(_REVERSED[bound.relation.value]), bound.value)


def ranges_of(conditions: Iterable[Literal]) -> dict[Literal, Range]:
    """For each topic with one value."""
    found = defaultdict[Literal, list[Bound]](list)
    for each in conditions:
        if len(each.bounds) == 1 and isinstance(bound := each.bounds[0], Bound):
            found[each.topic].append(bound if each.positive else reversed_bound(bound))
    return {topic: Range(tuple(bounds)) for topic, bounds in found.items()}


def with_value(topic: Literal, value: Value) -> Literal:
    return Literal(topic.predicate, (*topic.things, exactly(value)))


class Examples:
    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        if len(rulebook.written) > MAX_RULES:
            count = f"{len(rulebook.written):,}"
            raise InputError(
                f"the policy has {count} rules; the limit for checking is {MAX_RULES:,}"
            )
        self.written = [self._cast(rule) for rule in rulebook.written]
        own = (
            r
            for r in rulebook.rules
            if r.origin.kind != "written" and r.conclusions[0].predicate is not THING
        )
        self._rules = [*self.written, *(r if r.guards else self._cast(r) for r in own)]

    def case(self, conditions: Sequence[Literal]) -> list[Literal] | None:
        """Facts that meet these conditions, with a value for each threshold; None if none can."""
        ranges = ranges_of(conditions)
        values = {topic: each.example() for topic, each in ranges.items()}
        facts = dict.fromkeys(each for each in conditions if each.topic not in ranges)
        is_denied = any(each.opposite() in facts for each in facts)
        if None in values.values() or is_denied or self._stand_apart(facts):
            return None
        return [*facts, *(with_value(t, value) for t, value in values.items() if value is not None)]

    def solved(self, facts: Iterable[Literal], more: Sequence[Rule] = ()) -> Solution:
        given = [Rule((), (each,)) for each in facts]
        return solve([*given, *self._rules, *more], self.rulebook.priorities.outranks)

    def said(self, facts: Iterable[Literal]) -> tuple[str, ...]:
        return tuple(self.rulebook.sentence(each) for each in facts if self.rulebook.is_said(each))

    def _stand_apart(self, facts: Iterable[Literal]) -> bool:
        """As "under the pass mark" and "at least the pass mark" do, whatever that is."""
        allowed = defaultdict[object, set[str]](lambda: set("<=>"))
        for fact in facts:
            if meaning := self.rulebook.book.sums.get(fact.predicate):
                sign = (
                    meaning.relation.value if fact.positive else _REVERSED[meaning.relation.value]
                )
                key = meaning.plain, meaning.slot, meaning.expression, fact.terms
                allowed[key] &= set("<>" if sign == "!=" else sign)
        return not all(allowed.values())

    def _cast(self, rule: Rule) -> Rule:
        terms = (t for each in rule.literals for thing in each.things for t in nested(thing))
        cast = instance(rule, {t: _NAMES[t.name[0]] for t in terms if isinstance(t, Variable)})
        return replace(
            cast, conditions=tuple(c for c in cast.conditions if c.predicate is not THING)
        )

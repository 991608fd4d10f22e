"""The engine's rules, and where each came from."""

import typing
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from fairr_jax.logic.guards import Guard
from fairr_jax.logic.terms import THING, Literal, Variable

OriginKind = typing.Literal["written", "link", "arithmetic", "entailment", "completion", "helper"]


@dataclass(frozen=True, eq=False, slots=True)
class Origin:
    """What a proof cites. A helper is never shown, and only what is `written` has a `key`.

    An entailment has its `score`, and `quotes` the sentences that it rests on, if any.
    """

    kind: OriginKind
    key: str = ""
    text: str = ""
    assumption: str = ""  # that a completion makes
    score: float = 1.0
    quotes: tuple["Origin", ...] = ()


HELPER, LINK, ARITHMETIC = Origin("helper"), Origin("link"), Origin("arithmetic")


@dataclass(frozen=True, slots=True)
class Rule:
    """With no conditions it is a fact, and with several conclusions one of them holds.

    It applies only if nothing shows any of `unless`, and once its conditions have been met in
    `least` ways. A rule that is not written carries over what its first condition says.
    """

    conditions: tuple[Literal, ...]
    conclusions: tuple[Literal, ...]
    origin: Origin = HELPER
    unless: tuple[Literal, ...] = ()
    guards: tuple[Guard, ...] = ()
    least: int = 1
    may_lose: bool = False  # to another rule, or may beat one; so it is no ground for a refutation
    is_requirement: bool = False  # it denies something where a requirement for it fails

    @property
    def literals(self) -> tuple[Literal, ...]:
        return (*self.conditions, *self.unless, *self.conclusions)

    @property
    def only_compares(self) -> bool:
        """Whether it holds one of a phrase's values against another."""
        return bool(self.guards) and self.conditions[0].predicate is self.conclusions[0].predicate

    @property
    def relates_things(self) -> bool:
        if not (self.conditions or self.conclusions[1:]) or self.only_compares:
            return False
        return len({thing for each in self.literals for thing in each.things}) > 1


def ordered_rule(
    conditions: Iterable[Literal],
    conclusions: Sequence[Literal],
    origin: Origin = HELPER,
    unless: Sequence[Literal] = (),
) -> Rule:
    """Each condition shares a variable with an earlier one where it can.

    A variable that no condition has takes the value of every thing in turn.
    """
    waiting, ordered, bound = list(dict.fromkeys(conditions)), [], set[Variable]()
    while waiting:
        near = (c for c in waiting if not c.variables or not bound.isdisjoint(c.variables))
        waiting.remove(chosen := next(near, waiting[0]) if bound else waiting[0])
        ordered.append(chosen)
        bound.update(chosen.variables)
    others = dict.fromkeys(each for part in (*conclusions, *unless) for each in part.variables)
    ordered += [Literal(THING, (each,)) for each in others if each not in bound]
    return Rule(tuple(ordered), tuple(conclusions), origin, tuple(unless))


def in_every_direction(disjunction: Sequence[Literal], origin: Origin) -> Iterator[Rule]:
    """Each part follows when the others fail; and where several are positive, they are cases.

    A denial that would be drawn for every pair of things is left to proofs by contradiction.
    """
    for part in reversed(disjunction):
        rule = ordered_rule((o.opposite() for o in disjunction if o != part), [part], origin)
        if part.positive or part == disjunction[-1] or not _pairs_everything(rule):
            yield rule
    cases = [part for part in disjunction if part.positive]
    if len(cases) > 1:
        yield ordered_rule((o.opposite() for o in disjunction if not o.positive), cases, origin)


def _pairs_everything(rule: Rule) -> bool:
    bound = set[Variable]()
    for variables in filter(None, (each.variables for each in rule.conditions)):
        if bound and bound.isdisjoint(variables):
            return True
        bound.update(variables)
    return False


def disjunction_of(rule: Rule) -> list[Literal]:
    return [*(c.opposite() for c in rule.conditions if c.predicate is not THING), *rule.conclusions]

"""The exact reasoner. It labels data and checks results; inference never imports it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

VARIABLE = "?"


class Literal(NamedTuple):
    """`verb` is "is", a modal or a verb's base form; `object` is the rest, and may be empty."""

    subject: str
    verb: str
    object: str
    positive: bool = True

    def about(self, subject: str) -> "Literal":
        return Literal(subject, self.verb, self.object, self.positive)

    def bind(self, entity: str) -> "Literal":
        return self.about(entity) if self.subject == VARIABLE else self

    def opposite(self) -> "Literal":
        return Literal(self.subject, self.verb, self.object, not self.positive)


class Rule(NamedTuple):
    conditions: tuple[Literal, ...]
    conclusion: Literal

    @property
    def literals(self) -> tuple[Literal, ...]:
        return (*self.conditions, self.conclusion)

    @property
    def has_variable(self) -> bool:
        return any(literal.subject == VARIABLE for literal in self.literals)


class Application(NamedTuple):
    """A rule with its variable bound; `entity` is empty for a rule that has none."""

    rule: int
    entity: str
    premises: tuple[Literal, ...]
    conclusion: Literal


@dataclass(frozen=True)
class World:
    """The logical form of a theory, under the open-world assumption."""

    facts: tuple[Literal, ...]
    rules: tuple[Rule, ...]

    @property
    def literals(self) -> tuple[Literal, ...]:
        return (*self.facts, *(literal for rule in self.rules for literal in rule.literals))

    @cached_property
    def entities(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(f.subject for f in self.literals if f.subject != VARIABLE))

    @cached_property
    def applications(self) -> tuple[Application, ...]:
        return tuple(
            Application(
                number,
                entity,
                tuple(dict.fromkeys(condition.bind(entity) for condition in rule.conditions)),
                rule.conclusion.bind(entity),
            )
            for number, rule in enumerate(self.rules)
            for entity in (self.entities if rule.has_variable else ("",))
        )

    @cached_property
    def _closure(self) -> tuple[dict[Literal, int], dict[Literal, Application]]:
        depths, derivations = dict.fromkeys(self.facts, 0), dict[Literal, Application]()
        depth = 0
        while firing := new_steps(self.applications, depths):
            depth += 1
            for step in firing:
                depths[step.conclusion] = depth
                derivations.setdefault(step.conclusion, step)
        return depths, derivations

    @property
    def depths(self) -> Mapping[Literal, int]:
        """Everything that holds, with the depth of its shallowest proof."""
        return self._closure[0]

    @property
    def depth(self) -> int:
        return max(self.depths.values(), default=0)

    @property
    def derivations(self) -> Mapping[Literal, Application]:
        """The last step of one shallowest proof of each derived literal, in order of depth."""
        return self._closure[1]

    @cached_property
    def satisfiable(self) -> tuple[Application, ...]:
        """The applications whose premises all hold in the end."""
        holds = self.depths.__contains__
        return tuple(step for step in self.applications if all(map(holds, step.premises)))

    @property
    def is_consistent(self) -> bool:
        return not any(literal.opposite() in self.depths for literal in self.depths)

    def answer(self, statement: Literal) -> str:
        holds, fails = statement in self.depths, statement.opposite() in self.depths
        return ("Unknown", "False", "True", "Contradiction")[2 * holds + fails]


def new_steps(
    applications: Iterable[Application], known: Mapping[Literal, object]
) -> list[Application]:
    """The applications that are satisfied now and conclude something new."""
    holds = known.__contains__
    return [s for s in applications if s.conclusion not in known and all(map(holds, s.premises))]


def shortest_ways(
    applications: Sequence[Application], known: Mapping[Literal, object], goals: Iterable[Literal]
) -> list[Application]:
    """The steps still to take on any of the smallest proofs of the goals."""
    costs = dict.fromkeys(known, 0)
    ways: dict[Literal, list[Application]] = {}
    pending, changed = [step for step in applications if step.conclusion not in known], True
    while changed:
        changed = False
        for step in pending:
            if all(premise in costs for premise in step.premises):
                cost = 1 + sum(costs[premise] for premise in step.premises)
                if cost < costs.get(step.conclusion, cost + 1):
                    costs[step.conclusion], ways[step.conclusion], changed = cost, [step], True
                elif cost == costs[step.conclusion] and step not in ways[step.conclusion]:
                    ways[step.conclusion].append(step)
    needed, wanted = [], list(goals)
    while wanted:
        for step in ways.pop(wanted.pop(), ()):
            needed.append(step)
            wanted += step.premises
    return needed

"""A ProofWriter theory as the triples that its sentences say. The engine finds what follows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fairr_jax.logic.derivation import Derivation
from fairr_jax.logic.rules import Rule
from fairr_jax.logic.solving import MAX_INFERENCES
from fairr_jax.logic.terms import THING, Literal, Predicate, Variable

VARIABLE = "?"  # the subject of "If someone is red then they are big"
_X = Variable("X")


class Triple(NamedTuple):
    """`verb` is "is", a modal or a verb's base form; `object` is the rest, and may be empty."""

    subject: str
    verb: str
    object: str
    positive: bool = True

    def about(self, subject: str) -> "Triple":
        return Triple(subject, self.verb, self.object, self.positive)

    def bind(self, entity: str) -> "Triple":
        return self.about(entity) if self.subject == VARIABLE else self

    def opposite(self) -> "Triple":
        return Triple(self.subject, self.verb, self.object, not self.positive)


class TripleRule(NamedTuple):
    conditions: tuple[Triple, ...]
    conclusion: Triple

    @property
    def literals(self) -> tuple[Triple, ...]:
        return (*self.conditions, self.conclusion)

    @property
    def has_variable(self) -> bool:
        return any(literal.subject == VARIABLE for literal in self.literals)


class Application(NamedTuple):
    """A rule with its variable bound; `entity` is empty for a rule that has none."""

    rule: int
    entity: str
    premises: tuple[Triple, ...]
    conclusion: Triple


@dataclass(frozen=True)
class World:
    """The logical form of a theory, under the open-world assumption."""

    facts: tuple[Triple, ...]
    rules: tuple[TripleRule, ...]

    @property
    def literals(self) -> tuple[Triple, ...]:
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

    def literal(self, triple: Triple) -> Literal:
        """As the engine has it. The object is a part of the predicate."""
        subject, verb, rest, positive = triple
        terms = (_X if subject == VARIABLE else subject,)
        return Literal(self._predicates[verb, rest], terms, positive)

    @cached_property
    def _predicates(self) -> dict[tuple[str, str], Predicate]:
        return defaultdict(lambda: Predicate("triple"))

    @cached_property
    def _levels(self) -> dict[Triple, int]:
        """The depth of each triple that holds, in the order in which the engine found them."""
        derivation = Derivation(MAX_INFERENCES)
        derivation.give(Rule((), (self.literal(fact),)) for fact in self.facts)
        rules = list(map(self._rule, self.rules))
        if any(each.predicate is THING for rule in rules for each in rule.conditions):
            derivation.give(Rule((), (Literal(THING, (name,)),)) for name in self.entities)
        depths = dict.fromkeys(derivation.known.values(), 0)
        derivation.give(rules)
        derivation.run()
        phrases = {predicate: phrase for phrase, predicate in self._predicates.items()}
        levels = {}
        for (predicate, (name,), positive), fact in derivation.known.items():
            if fact not in depths:
                depths[fact] = 1 + max((depths[each] for each in fact.premises), default=0)
            if predicate is not THING:
                levels[Triple(str(name), *phrases[predicate], positive)] = depths[fact]
        return levels

    def _rule(self, rule: TripleRule) -> Rule:
        conditions = tuple(map(self.literal, rule.conditions))
        if rule.has_variable and all(each.subject != VARIABLE for each in rule.conditions):
            conditions += (Literal(THING, (_X,)),)
        return Rule(conditions, (self.literal(rule.conclusion),))

    @cached_property
    def depths(self) -> Mapping[Triple, int]:
        """Everything that holds, with the depth of its shallowest proof."""
        return {triple: self._levels[triple] for triple in (*self.facts, *self.derivations)}

    @property
    def depth(self) -> int:
        return max(self._levels.values(), default=0)

    @cached_property
    def derivations(self) -> Mapping[Triple, Application]:
        """The last step of one shallowest proof of each derived literal, in order of depth."""
        levels, first = self._levels, dict[Triple, Application]()
        for step in self.satisfiable:
            if max((levels[each] for each in step.premises), default=0) < levels[step.conclusion]:
                first.setdefault(step.conclusion, step)
        return {triple: first[triple] for triple in sorted(first, key=levels.__getitem__)}

    @cached_property
    def satisfiable(self) -> tuple[Application, ...]:
        """The applications whose premises all hold in the end."""
        holds = self._levels.__contains__
        return tuple(step for step in self.applications if all(map(holds, step.premises)))

    @property
    def is_consistent(self) -> bool:
        return not any(literal.opposite() in self._levels for literal in self._levels)

    def answer(self, statement: Triple) -> str:
        holds, fails = statement in self._levels, statement.opposite() in self._levels
        return ("Unknown", "False", "True", "Contradiction")[2 * holds + fails]


def new_steps(
    applications: Iterable[Application], known: Mapping[Triple, object]
) -> list[Application]:
    """The applications that are satisfied now and conclude something new."""
    holds = known.__contains__
    return [s for s in applications if s.conclusion not in known and all(map(holds, s.premises))]


def shortest_ways(
    applications: Sequence[Application], known: Mapping[Triple, object], goals: Iterable[Triple]
) -> list[Application]:
    """The steps still to take on any of the smallest proofs of the goals."""
    costs = dict.fromkeys(known, 0)
    ways: dict[Triple, list[Application]] = {}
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

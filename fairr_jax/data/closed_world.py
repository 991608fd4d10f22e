"""A theory's logical form in the closed world: what cannot be derived is false."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from fairr_jax.logic import rules, terms
from fairr_jax.logic.solving import Solution, solve
from fairr_jax.logic.terms import Predicate
from fairr_jax.logic.world import Literal, Rule, World


@dataclass(frozen=True)
class ClosedWorld:
    """By the well-founded meaning, so a circle through "not" leaves a statement undefined."""

    written: World

    @cached_property
    def entities(self) -> tuple[str, ...]:
        """A "not" holds of a thing by default, so "the dog" of "chases the dog" counts too."""
        objects = (each.object for each in self.written.literals if each.verb != "is")
        things = (name for name in objects if name.startswith("the "))
        return tuple(dict.fromkeys([*self.written.entities, *things]))

    def fails(self, literal: Literal) -> bool:
        """Whether it is a "not" that holds because nothing shows otherwise."""
        return (
            not literal.positive
            and self._literal(literal.opposite()) not in self._solution.possible
        )

    def answer(self, statement: Literal) -> str:
        holds, fails = (
            self._literal(side) in self._solution.known or self.fails(side)
            for side in (statement, statement.opposite())
        )
        return ("Unknown", "False", "True", "Contradiction")[2 * holds + fails]

    @property
    def is_settled(self) -> bool:
        """Whether nothing is undefined, and nothing is both derived and denied."""
        solution = self._solution
        return len(solution.known) == len(solution.possible) and not solution.derivation.clashes

    @cached_property
    def reduct(self) -> tuple[World, tuple[int, ...]]:
        """An open world that derives the same, and the written rule that each of its own is from.

        Its rules are about one thing each, and lack the conditions that hold by failure.
        """
        kept = {
            (number, Rule(tuple(c for c in rule.conditions if c.positive), rule.conclusion)): None
            for number, rule in self._instances
            if all(c.positive or self.fails(c) for c in rule.conditions)
        }
        rules = tuple(rule for _, rule in kept)
        return World(self.written.facts, rules), tuple(number for number, _ in kept)

    @cached_property
    def _instances(self) -> list[tuple[int, Rule]]:
        return [
            (number, Rule(tuple(c.bind(name) for c in rule.conditions), rule.conclusion.bind(name)))
            for number, rule in enumerate(self.written.rules)
            for name in (self.entities if rule.has_variable else ("",))
        ]

    @cached_property
    def _predicates(self) -> dict[tuple[str, str], Predicate]:
        return defaultdict(lambda: Predicate("triple"))

    def _literal(self, triple: Literal) -> terms.Literal:
        return terms.Literal(self._predicates[triple[1:3]], (triple.subject,), triple.positive)

    @cached_property
    def _solution(self) -> Solution:
        facts = [rules.Rule((), (self._literal(fact),)) for fact in self.written.facts]
        instances = [
            rules.Rule(
                tuple(self._literal(c) for c in rule.conditions if c.positive),
                (self._literal(rule.conclusion),),
                unless=tuple(
                    self._literal(c.opposite()) for c in rule.conditions if not c.positive
                ),
            )
            for _, rule in self._instances
        ]
        return solve([*facts, *instances])

"""A theory's logical form in the closed world: what cannot be derived is false."""

from dataclasses import dataclass
from functools import cached_property

from fairr_jax.data.triples import Triple, TripleRule, World
from fairr_jax.logic.rules import Rule
from fairr_jax.logic.solving import Solution, solve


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

    def fails(self, literal: Triple) -> bool:
        """Whether it is a "not" that holds because nothing shows otherwise."""
        return (
            not literal.positive
            and self.written.literal(literal.opposite()) not in self._solution.possible
        )

    def answer(self, statement: Triple) -> str:
        holds, fails = (
            self.written.literal(side) in self._solution.known or self.fails(side)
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
            (
                number,
                TripleRule(tuple(c for c in rule.conditions if c.positive), rule.conclusion),
            ): None
            for number, rule in self._instances
            if all(c.positive or self.fails(c) for c in rule.conditions)
        }
        rules = tuple(rule for _, rule in kept)
        return World(self.written.facts, rules), tuple(number for number, _ in kept)

    @cached_property
    def _instances(self) -> list[tuple[int, TripleRule]]:
        return [
            (
                number,
                TripleRule(
                    tuple(c.bind(name) for c in rule.conditions), rule.conclusion.bind(name)
                ),
            )
            for number, rule in enumerate(self.written.rules)
            for name in (self.entities if rule.has_variable else ("",))
        ]

    @cached_property
    def _solution(self) -> Solution:
        literal = self.written.literal
        facts = [Rule((), (literal(fact),)) for fact in self.written.facts]
        instances = [
            Rule(
                tuple(literal(c) for c in rule.conditions if c.positive),
                (literal(rule.conclusion),),
                unless=tuple(literal(c.opposite()) for c in rule.conditions if not c.positive),
            )
            for _, rule in self._instances
        ]
        return solve([*facts, *instances])

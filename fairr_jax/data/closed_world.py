"""A theory's logical form in the closed world: what cannot be derived is false."""

from dataclasses import dataclass
from functools import cached_property

from fairr_jax.logic import exact
from fairr_jax.logic.plain import Clause, PlainRule, Sign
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
        return not literal.positive and _clause(literal.opposite()) not in self._closure.possible

    def answer(self, statement: Literal) -> str:
        holds, fails = (
            _clause(side) in self._closure.true or self.fails(side)
            for side in (statement, statement.opposite())
        )
        return ("Unknown", "False", "True", "Contradiction")[2 * holds + fails]

    @property
    def is_settled(self) -> bool:
        """Whether nothing is undefined, and nothing is both derived and denied."""
        true, possible = self._closure
        return true == possible and not any(fact.opposite() in true for fact in true)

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
    def _closure(self) -> exact.Closure:
        facts = [PlainRule((), (_clause(fact),)) for fact in self.written.facts]
        rules = [
            PlainRule(tuple(map(_condition, rule.conditions)), (_clause(rule.conclusion),))
            for _, rule in self._instances
        ]
        return exact.closure([*facts, *rules])


def _clause(literal: Literal) -> Clause:
    sign = Sign.HOLDS if literal.positive else Sign.FAILS
    return Clause(sign, f"{literal.verb} {literal.object}", (literal.subject,))


def _condition(literal: Literal) -> Clause:
    return _clause(literal) if literal.positive else _clause(literal.opposite()).unshown()

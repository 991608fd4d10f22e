"""The rules by which one value meets or fails a threshold, and by which a sum is worked out."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fairr_jax.logic.guards import Compare, Compute, Expression, Guard, operands
from fairr_jax.logic.rules import ARITHMETIC, Rule
from fairr_jax.logic.terms import Literal, Predicate, Term, Variable
from fairr_jax.logic.values import Relation


class Sum(NamedTuple):
    """What a predicate with a computed value stands for: `plain` with that value in one slot.

    Its literals have, after the things of `plain`, one for each operand, which `value_of` gives a
    value. The bounds of its other slots follow.
    """

    plain: Predicate
    slot: int
    relation: Relation
    expression: Expression
    value_of: Predicate

    def parts(self, literal: Literal, computed: Term) -> tuple[Literal, list[Literal]]:
        """The plain literal, and one for each operand."""
        names = list(dict.fromkeys(operands(self.expression)))
        things, bounds = literal.things, list(literal.bounds)
        bounds.insert(self.slot, computed)
        own = len(things) - len(names)
        given = [Literal(self.value_of, pair) for pair in zip(things[own:], names, strict=True)]
        return Literal(self.plain, (*things[:own], *bounds)), given


def _variables(name: str, count: int) -> tuple[Variable, ...]:
    return tuple(Variable(f"{name} {number}") for number in range(count))


def _rule(conditions: Iterable[Literal], conclusion: Literal, *guards: Guard) -> Rule:
    return Rule(tuple(conditions), (conclusion,), ARITHMETIC, guards=guards)


def comparing(
    predicate: Predicate, wanted: Iterable[Literal], *, permits: bool, is_total: bool
) -> Iterator[Rule]:
    """`wanted` are the predicate's literals that rules and questions have.

    A thing has one value for a phrase, unless the phrase `permits`: who can claim £90 can also
    claim £50. If it `is_total`, the thing surely has one: who is not under 18 is at least 18.
    """
    is_wanted, arity = Predicate("is wanted", is_helper=True), 0
    for literal in wanted:
        arity = len(literal.things)
        if not any(isinstance(bound, Variable) for bound in literal.bounds):
            yield Rule((), (Literal(is_wanted, literal.bounds),))
    things = _variables("thing", arity)
    has, asked = _variables("has", predicate.values), _variables("asked", predicate.values)
    stated, other = Literal(predicate, (*things, *has)), Literal(predicate, (*things, *asked))
    threshold = Literal(is_wanted, asked)
    forth, back = tuple(zip(has, asked, strict=True)), tuple(zip(asked, has, strict=True))
    yield _rule((stated, threshold), other, Compare("within", forth))
    yield _rule((stated.opposite(), threshold), other.opposite(), Compare("within", back))
    if is_total:
        yield _rule((stated.opposite(), threshold), other, Compare("rest", forth))
    if permits:
        yield _rule((stated, threshold), other, Compare("allowed", back))
    else:
        yield _rule((stated, threshold), other.opposite(), Compare("apart", forth))
        yield _rule((stated, other), other.opposite(), Compare("apart", forth))


def computing(literal: Literal, meaning: Sum, *, is_concluded: bool) -> Iterator[Rule]:
    """A conclusion gets its value, and a condition is held against the value that is stated."""
    computed, has = Variable("computed"), Variable("has")
    compute = Compute(computed, meaning.relation, meaning.expression)
    plain, given = meaning.parts(literal, computed if is_concluded else has)
    if is_concluded:
        yield _rule((literal, *given), plain if literal.positive else plain.opposite(), compute)
        return
    pair = ((has, computed),)
    yield _rule((plain, *given), literal.affirmed(), compute, Compare("within", pair))
    yield _rule((plain, *given), literal.affirmed().opposite(), compute, Compare("apart", pair))

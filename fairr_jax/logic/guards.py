"""The arithmetic in a rule: computing a value, and comparing two."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from fairr_jax.logic.terms import Binding, Variable
from fairr_jax.logic.values import Amount, Bound, Relation, Value, are_apart, calculate, is_within
from fairr_jax.logic.values.units import is_duration

_OPPOSITES = {"<": ">=", "<=": ">", "=": "!=", ">=": "<", ">": "<=", "!=": "="}


@dataclass(frozen=True)
class Operation:
    operator: str
    left: "Expression"
    right: "Expression"
    per: str | None = None  # the period that a product's left side is for, if it names none


Expression = Value | Variable | Operation


def operands(expression: Expression) -> Iterator[Variable]:
    if isinstance(expression, Operation):
        yield from operands(expression.left)
        yield from operands(expression.right)
    elif isinstance(expression, Variable):
        yield expression


def bound_of(variable: Variable, binding: Binding) -> Bound:
    bound = binding[variable]
    assert isinstance(bound, Bound)
    return bound


def _is_a_duration(value: Value) -> bool:
    return isinstance(value, Amount) and is_duration(value)


def evaluated(expression: Expression, binding: Binding) -> Value:
    if isinstance(expression, Operation):
        left, right = evaluated(expression.left, binding), evaluated(expression.right, binding)
        if isinstance(left, Amount) and left.unit and not left.per and _is_a_duration(right):
            left = replace(left, per=expression.per)
        return calculate(expression.operator, left, right)
    return bound_of(expression, binding).value if isinstance(expression, Variable) else expression


@dataclass(frozen=True)
class Compute:
    """Binds `target`, if every operand is known exactly."""

    target: Variable
    relation: Relation
    expression: Expression

    def passed(self, binding: Binding) -> Binding | None:
        bounds = (bound_of(operand, binding) for operand in operands(self.expression))
        if any(bound.relation is not Relation("=") for bound in bounds):
            return None
        return {**binding, self.target: Bound(self.relation, evaluated(self.expression, binding))}


@dataclass(frozen=True)
class Compare:
    """Each left bound lies within its right one; or one lies apart, and the others are equal.

    `allowed` is `within` for the limit of a permission, which allows every amount below it, and
    `rest` is `within` for all that a denied bound leaves.
    """

    test: Literal["within", "apart", "allowed", "rest"]
    pairs: tuple[tuple[Variable, Variable], ...]

    def passed(self, binding: Binding) -> Binding | None:
        pairs = [(bound_of(a, binding), bound_of(b, binding)) for a, b in self.pairs]
        if self.test == "rest":
            pairs = [(rest_of(denied), other) for denied, other in pairs]
        differing = [(left, right) for left, right in pairs if left != right]
        if self.test == "apart":
            holds = len(differing) == 1 and are_apart(*differing[0])
        else:
            holds = all(is_within(*pair) for pair in differing)
        if self.test == "allowed":
            holds = holds and all(right.relation is Relation("<=") for _, right in differing)
        return binding if holds and pairs else None


def rest_of(bound: Bound) -> Bound:
    return Bound(Relation(_OPPOSITES[bound.relation]), bound.value)


Guard = Compute | Compare


def with_values(expression: Expression, binding: Binding) -> Expression:
    if isinstance(expression, Operation):
        sides = with_values(expression.left, binding), with_values(expression.right, binding)
        return Operation(expression.operator, *sides, expression.per)
    return evaluated(expression, binding)

"""Typed values, and exact comparison and arithmetic on them."""

from fairr_jax.logic.values.arithmetic import calculate
from fairr_jax.logic.values.bounds import Bound, Relation, are_apart, is_within
from fairr_jax.logic.values.conversion import as_json, in_unit_of
from fairr_jax.logic.values.gaps import between
from fairr_jax.logic.values.kinds import (
    Ambiguous,
    Amount,
    Clock,
    Date,
    Period,
    Span,
    Unclear,
    Undecided,
    Value,
)
from fairr_jax.logic.values.order import are_comparable

__all__ = [
    "Ambiguous",
    "Amount",
    "Bound",
    "Clock",
    "Date",
    "Period",
    "Relation",
    "Span",
    "Unclear",
    "Undecided",
    "Value",
    "are_apart",
    "are_comparable",
    "as_json",
    "between",
    "calculate",
    "in_unit_of",
    "is_within",
]

"""`--engine exact`: the exact reasoner in the place of the networks, as a named baseline."""

from collections.abc import Sequence

from fairr_jax.logic.exact import shortened
from fairr_jax.logic.matching import binding
from fairr_jax.logic.plain import PlainRule
from fairr_jax.reasoning.steps.derivation import ConditionQuery, ShortenQuery


def score_conditions(queries: Sequence[ConditionQuery]) -> list[list[float]]:
    return [
        [-1.0 if binding(condition, fact) is None else 1.0 for fact in facts]
        for condition, facts in queries
    ]


def shorten(queries: Sequence[ShortenQuery]) -> list[PlainRule | None]:
    return [shortened(rule, fact) for rule, fact in queries]

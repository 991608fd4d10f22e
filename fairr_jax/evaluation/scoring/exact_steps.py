"""The exact reasoner in a step module's place, and a module that is watched against it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from fairr_jax.logic.plain import Clause, PlainRule
from fairr_jax.paper.composer.protocol import ShortenQuery
from fairr_jax.paper.fact_selector.protocol import ConditionQuery
from fairr_jax.reasoning import exact_engine


class Misjudged(NamedTuple):
    condition: Clause
    fact: Clause
    fits: bool  # in truth


class Miswritten(NamedTuple):
    rule: PlainRule
    fact: Clause
    written: PlainRule | None
    due: PlainRule | None


class ExactSteps:
    """Keeps what it was asked, which is what a module gets while no other errs."""

    trained_for = ("exhaust", "refuse", "steps")

    def __init__(self) -> None:
        self.pairs: dict[tuple[Clause, Clause], None] = {}  # a condition, and a fact on offer
        self.shortenings: dict[ShortenQuery, None] = {}

    def score_conditions(self, queries: Sequence[ConditionQuery]) -> list[list[float]]:
        self.pairs.update(((each.condition, fact), None) for each in queries for fact in each.facts)
        return exact_engine.score_conditions(queries)

    def shorten(self, queries: Sequence[ShortenQuery]) -> list[PlainRule | None]:
        self.shortenings.update(dict.fromkeys(queries))
        return exact_engine.shorten(queries)


class Watched:
    """Answers as its module does, and keeps each answer that the exact reasoner would not give."""

    trained_for = ExactSteps.trained_for

    def __init__(self, module: Any) -> None:
        self._module = module
        self.misjudged: list[Misjudged] = []
        self.miswritten: list[Miswritten] = []

    def score_conditions(self, queries: Sequence[ConditionQuery]) -> Sequence[Sequence[float]]:
        given = list(self._module.score_conditions(queries))
        due = exact_engine.score_conditions(queries)
        for query, logits, truths in zip(queries, given, due, strict=True):
            self.misjudged += (
                Misjudged(query.condition, fact, truth > 0)
                for fact, logit, truth in zip(query.facts, logits, truths, strict=True)
                if (logit > 0) != (truth > 0)
            )
        return given

    def shorten(self, queries: Sequence[ShortenQuery]) -> Sequence[PlainRule | None]:
        given = list(self._module.shorten(queries))
        compared = zip(queries, given, exact_engine.shorten(queries), strict=True)
        self.miswritten += (
            Miswritten(*query, written, due) for query, written, due in compared if written != due
        )
        return given

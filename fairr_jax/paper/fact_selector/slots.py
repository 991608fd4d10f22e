"""The fact selector in the step language: it scores one fact against one condition."""

from collections.abc import Sequence
from random import Random
from typing import cast

from fairr_jax.paper.fact_selector.protocol import ConditionQuery, FactQuery, MatchExample
from fairr_jax.paper.slots import SlotLayout, SlotNetwork, to_ids
from fairr_jax.runtime.layout import Arrays, selection_targets


class FactSlots(SlotLayout):
    def training_arrays(self, example: MatchExample, rng: Random) -> Arrays:
        encoded = self.encode((example.condition, example.fact))
        return encoded.arrays() | {"chosen": selection_targets(encoded, [example.fits])}


class StepFactSelector(SlotNetwork[float]):
    clauses = 2

    def score_facts(self, queries: Sequence[FactQuery]) -> Sequence[list[float]]:
        return cast("Sequence[list[float]]", self.twin().score_facts(queries))

    def score_conditions(self, queries: Sequence[ConditionQuery]) -> list[list[float]]:
        inputs = [[to_ids(each.condition, fact)[0] for fact in each.facts] for each in queries]
        logits = self._compute((ids for row in inputs for ids in row), lambda out: float(out[0]))
        return [[logits[ids] for ids in row] for row in inputs]

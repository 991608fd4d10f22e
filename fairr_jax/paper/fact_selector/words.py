"""The fact selector's word-level input."""

from random import Random

import numpy as np

from fairr_jax.paper.fact_selector.protocol import FactExample, FactQuery
from fairr_jax.paper.selector_words import FACT_FLAGS, WordLayout
from fairr_jax.runtime.layout import IGNORED, Arrays, Encoded, selection_targets


class FactWords(WordLayout):
    side_outputs = FACT_FLAGS

    def length(self, query: FactQuery) -> int:
        return self._length(query.statement, query.rule, *query.facts)

    def encode(self, query: FactQuery) -> Encoded:
        ids, words, ends = self._encode(query.statement, [query.rule], query.facts, {})
        return Encoded(ids, words, tuple(ends[1:]))

    def training_arrays(self, example: FactExample, rng: Random) -> Arrays:
        encoded = self.encode(example.query)
        side = np.full((len(encoded.ids), self.side_outputs), IGNORED, np.int8)
        if example.hints:
            side[list(encoded.scored)] = example.hints
        chosen = [n in example.chosen for n in range(len(encoded.scored))]
        return encoded.arrays() | {"chosen": selection_targets(encoded, chosen), "side": side}

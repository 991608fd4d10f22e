"""The published input, on a pretrained subword tokenizer."""

from random import Random

from fairr_jax.modules.fact_selector.protocol import FactExample, FactQuery
from fairr_jax.modules.subwords import Subwords
from fairr_jax.runtime.layout import Arrays, Encoded, selection_targets


class FactSubwords(Subwords):
    """`<s>statement</s>rule</s>f1</s>f2</s>`. A `</s>` stands for the fact after it."""

    def encode(self, query: FactQuery) -> Encoded:
        ids, before = self._segments([query.statement or "", query.rule, *query.facts])
        return Encoded(ids, scored=tuple(before[2:]))

    def training_arrays(self, example: FactExample, rng: Random) -> Arrays:
        encoded = self.encode(example.query)
        chosen = [number in example.chosen for number in range(len(encoded.scored))]
        return encoded.arrays() | {"chosen": selection_targets(encoded, chosen)}

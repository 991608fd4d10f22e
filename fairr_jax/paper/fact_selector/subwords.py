"""The published input, on a pretrained subword tokenizer."""

from random import Random

import numpy as np

from fairr_jax.paper.fact_selector.protocol import FactExample, FactQuery
from fairr_jax.paper.selector_words import FACT_FLAGS
from fairr_jax.runtime.layout import IGNORED, Arrays, Encoded, selection_targets
from fairr_jax.runtime.subwords import SelectorSubwords


class FactSubwords(SelectorSubwords):
    """`<s>statement</s>rule</s>f1</s>f2</s>`. A `</s>` stands for the fact after it."""

    _SIDE_OUTPUTS = FACT_FLAGS

    def encode(self, query: FactQuery) -> Encoded:
        ids, before = self._segments([query.statement or "", query.rule, *query.facts])
        return Encoded(ids, scored=tuple(before[2:]))

    def training_arrays(self, example: FactExample, rng: Random) -> Arrays:
        encoded = self.encode(example.query)
        chosen = [number in example.chosen for number in range(len(encoded.scored))]
        arrays = encoded.arrays() | {"chosen": selection_targets(encoded, chosen)}
        if self.side_outputs:
            arrays["side"] = side = np.full((len(encoded.ids), FACT_FLAGS), IGNORED, np.int8)
            if example.hints:
                # Words are matched at a fact's last word, which stands before "." and "</s>".
                last_words = [end - 2 for end in (*encoded.scored[1:], len(encoded.ids) - 1)]
                side[list(encoded.scored)] = side[last_words] = example.hints
        return arrays

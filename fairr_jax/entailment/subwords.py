"""The input that RoBERTa had when it learned entailment."""

from random import Random

import numpy as np

from fairr_jax.entailment.protocol import FINDINGS, EntailmentExample, EntailmentQuery
from fairr_jax.runtime.layout import IGNORED, Arrays, Encoded
from fairr_jax.runtime.subwords import Subwords

_CONSEQUENCE = "So:"  # as the corpus writes it


class EntailmentSubwords(Subwords):
    """`<s>premise</s></s>condition</s>`, with its case kept, and no sentence run into the next."""

    def encode(self, query: EntailmentQuery) -> Encoded:
        *earlier, last = query.sentences or ("",)
        ended = (f"{each}." if each[-1:].isalnum() else each for each in earlier)
        lead = [_CONSEQUENCE] if query.is_consequence else []
        premise, condition = self._ids(" ".join([*lead, *ended, last])), self._ids(query.condition)
        ids = [self._special("<s>"), *premise, self._end, self._end, *condition, self._end]
        return Encoded(np.array(ids, np.int32), scored=(0,))

    def training_arrays(self, example: EntailmentExample, rng: Random) -> Arrays:
        """`chosen` has the finding's number at the first token."""
        encoded = self.encode(example.query)
        chosen = np.full(len(encoded.ids), IGNORED, np.int8)
        chosen[0] = FINDINGS.index(example.finding)
        return encoded.arrays() | {"chosen": chosen}

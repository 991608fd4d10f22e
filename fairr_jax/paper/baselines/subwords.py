"""The published input, on a pretrained subword tokenizer."""

from collections.abc import Sequence
from random import Random

from fairr_jax.paper.baselines.notation import BaselineExample, BaselineQuery, Output, parse_output
from fairr_jax.runtime.layout import Arrays, Encoded
from fairr_jax.runtime.subwords import TextToText


class BaselineSubwords(TextToText):
    """ProofWriter's notation as it is, in its own case."""

    def encode(self, query: BaselineQuery) -> Encoded:
        return self._source(str(query))

    def training_arrays(self, example: BaselineExample, rng: Random) -> Arrays:
        return self.encode(example.query).arrays() | self._target(str(example.output))

    def decode(self, query: BaselineQuery, ids: Sequence[int]) -> Output | None:
        return parse_output(query, self._written(ids))

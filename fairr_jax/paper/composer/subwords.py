"""The published input, on a pretrained subword tokenizer."""

from collections.abc import Sequence
from random import Random

from fairr_jax.errors import InputError
from fairr_jax.paper.composer.protocol import ComposeQuery, ComposerExample, RestateQuery
from fairr_jax.runtime.layout import Arrays, Encoded
from fairr_jax.runtime.subwords import TextToText


class ComposerSubwords(TextToText):
    """`f1 f2rule</s>`, with no space before the rule, as the authors' models were trained."""

    def encode(self, query: ComposeQuery | RestateQuery) -> Encoded:
        if isinstance(query, RestateQuery):
            raise InputError("a composer with the paper's layout does not restate sentences")
        return self._source((" ".join(query.facts) + query.rule).lower())

    def training_arrays(self, example: ComposerExample, rng: Random) -> Arrays:
        """A refusal is the end token alone."""
        conclusion = " ".join(example.sentences).lower()
        return self.encode(example.query).arrays() | self._target(conclusion)

    def decode(self, query: ComposeQuery | RestateQuery, ids: Sequence[int]) -> tuple[str, ...]:
        return (text,) if (text := self._written(ids)) else ()

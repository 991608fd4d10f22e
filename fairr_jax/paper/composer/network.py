"""The protocol on a trained network."""

from collections.abc import Sequence

import numpy as np

from fairr_jax.paper.composer.protocol import ComposeQuery, Restatement, RestateQuery
from fairr_jax.runtime.layout import Encoded
from fairr_jax.runtime.network import Network


class NetworkComposer(Network):
    _word_buckets = (8, 14, 32)

    def compose(self, queries: Sequence[ComposeQuery]) -> Sequence[str | None]:
        def read(query: ComposeQuery, _: Encoded, ids: np.ndarray, __: float) -> str | None:
            sentences = self.layout.decode(query, ids.tolist())
            return sentences[0] if len(sentences) == 1 else None

        return self._answers(queries, read)

    def restate(self, queries: Sequence[RestateQuery]) -> Sequence[Restatement]:
        def read(query: RestateQuery, _: Encoded, ids: np.ndarray, chance: float) -> Restatement:
            return Restatement(self.layout.decode(query, ids.tolist()), float(chance))

        return self._answers(queries, read)

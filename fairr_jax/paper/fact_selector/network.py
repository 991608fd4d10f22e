"""The protocol on a trained network."""

from collections.abc import Sequence

from fairr_jax.paper.fact_selector.protocol import FactQuery
from fairr_jax.runtime.network import Network


class NetworkFactSelector(Network):
    _word_buckets = (8, 16, 32, 64, 128)

    def score_facts(self, queries: Sequence[FactQuery]) -> Sequence[list[float]]:
        return self._answers(queries, lambda _, each, scores: scores[list(each.scored)].tolist())

"""The protocol on a trained network."""

from collections.abc import Mapping, Sequence
from typing import Any

from fairr_jax.paper.fact_selector.protocol import FactQuery
from fairr_jax.runtime.network import Network


class NetworkFactSelector(Network):
    _word_buckets = (8, 16, 32, 64, 128)

    @property
    def keeps_to_topics(self) -> bool:
        """Whether it knows only the exact reasoner's steps, whose facts are about one subject."""
        return self.is_large and _origins(self.config.trained_on) == {"the exact reasoner"}

    def score_facts(self, queries: Sequence[FactQuery]) -> Sequence[list[float]]:
        return self._answers(queries, lambda _, each, scores: scores[list(each.scored)].tolist())


def _origins(run: Mapping[str, Any]) -> set[str]:
    sources = run.get("steps_from", {"": ["not recorded"]}).values()
    own = {origin for each in sources for origin in each}
    return own | _origins(run["after"]) if "after" in run else own

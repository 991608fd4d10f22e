"""The protocol on a trained network."""

from collections.abc import Sequence

from fairr_jax.paper.baselines.notation import BaselineQuery, Output
from fairr_jax.runtime.network import Network


class NetworkBaseline(Network):
    def write(self, queries: Sequence[BaselineQuery]) -> Sequence[Output | None]:
        return self._answers(queries, lambda q, _, ids, __: self.layout.decode(q, ids.tolist()))

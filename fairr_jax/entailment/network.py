"""The protocol on a trained network. Its queries hold a case's text, so none goes to disk."""

from collections.abc import Sequence

import numpy as np

from fairr_jax.entailment.protocol import FINDINGS, EntailmentQuery, Verdict
from fairr_jax.runtime.network import Network


class NetworkEntailmentSelector(Network):
    _row_step = 128  # a deep network takes longer to compile a shape than to run on some padding
    least_match = 0.7  # a weaker one spoils more answers than it gains

    @property
    def sure(self) -> float:
        """The least score that draws no doubt."""
        return self.config.sure

    def judge(self, queries: Sequence[EntailmentQuery]) -> Sequence[Verdict]:
        return self._answers(queries, lambda _query, _encoded, logits: _likeliest(logits[0]))


def _likeliest(logits: np.ndarray) -> Verdict:
    return Verdict(FINDINGS[logits.argmax()], float(1 / np.exp(logits - logits.max()).sum()))

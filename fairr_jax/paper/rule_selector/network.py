"""The protocol on a trained network."""

from collections.abc import Sequence

import numpy as np

from fairr_jax.paper.rule_selector.protocol import RuleQuery, RuleScores
from fairr_jax.runtime.layout import Encoded
from fairr_jax.runtime.network import Network


class NetworkRuleSelector(Network):
    def score_rules(self, queries: Sequence[RuleQuery]) -> Sequence[RuleScores]:
        def read(_: RuleQuery, encoded: Encoded, scores: np.ndarray) -> RuleScores:
            stop, *rules = scores[list(encoded.scored)].tolist()
            return RuleScores(stop, rules)

        return self._answers(queries, read)

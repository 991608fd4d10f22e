"""Inference. The exports are what a selector or composer of your own needs."""

from fairr_jax.entailment.protocol import EntailmentQuery, EntailmentSelector, ValueQuery, Verdict
from fairr_jax.paper.composer.protocol import ComposeQuery, Composer
from fairr_jax.paper.fact_selector.protocol import FactQuery, FactSelector
from fairr_jax.paper.rule_selector.protocol import RuleQuery, RuleScores, RuleSelector
from fairr_jax.reading.reader.protocol import Read, Reader, ReadQuery

__all__ = [
    "ComposeQuery",
    "Composer",
    "EntailmentQuery",
    "EntailmentSelector",
    "FactQuery",
    "FactSelector",
    "Read",
    "ReadQuery",
    "Reader",
    "RuleQuery",
    "RuleScores",
    "RuleSelector",
    "ValueQuery",
    "Verdict",
]

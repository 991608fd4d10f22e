"""Inference. The exports are what a selector or composer of your own needs."""

from fairr_jax.modules.composer.protocol import ComposeQuery, Composer
from fairr_jax.modules.fact_selector.protocol import FactQuery, FactSelector
from fairr_jax.modules.reader.protocol import Read, Reader, ReadQuery
from fairr_jax.modules.rule_selector.protocol import RuleQuery, RuleScores, RuleSelector

__all__ = [
    "ComposeQuery",
    "Composer",
    "FactQuery",
    "FactSelector",
    "Read",
    "ReadQuery",
    "Reader",
    "RuleQuery",
    "RuleScores",
    "RuleSelector",
]

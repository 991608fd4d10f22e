"""Public names, at the path that the manual gives them."""

from fairr_jax.evaluation.experiments.findings import Findings, markdown

__all__ = ["Findings", "markdown"]

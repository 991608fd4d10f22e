"""Public names, at the path that the manual gives them."""

from fairr_jax.evaluation.systems import System as Entrant

__all__ = ["Entrant"]

"""What is slow to make and is kept between runs. All of it can be deleted."""

from fairr_jax.runtime.kept_readings import keep, recall
from fairr_jax.runtime.kept_weights import merged_weights

__all__ = ["keep", "merged_weights", "recall"]

"""Intervals that allow for the questions of one theory going right or wrong together."""

import numpy as np

from fairr_jax.evaluation.scoring.marks import Score

_RESAMPLES = 2000


def bootstrap(right_ST: np.ndarray, asked_T: np.ndarray) -> Score:
    """The mean accuracy of S seeds on T theories. Both seeds and theories are drawn again."""
    (seeds, theories), rng = right_ST.shape, np.random.default_rng(0)

    def accuracy(seed_ids: np.ndarray, theory_ids: np.ndarray) -> float:
        right = right_ST[seed_ids].mean(0)[theory_ids].sum()
        return float(100 * right / asked_T[theory_ids].sum())

    draws = [
        accuracy(rng.integers(0, seeds, (seeds,)), rng.integers(0, theories, (theories,)))
        for _ in range(_RESAMPLES)
    ]
    low, high = np.percentile(draws, [2.5, 97.5]).tolist()
    return Score(accuracy(np.arange(seeds), np.arange(theories)), int(asked_T.sum()), (low, high))

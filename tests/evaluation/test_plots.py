"""Plots keep their room."""

import io

from matplotlib.image import imread

from fairr_jax.evaluation.plots import Panel, Series, draw
from fairr_jax.evaluation.scoring.marks import Score


def axis_height(label):
    series = [Series(f"{label} {n}", {"1": Score(n)}) for n in range(8)]
    dark = imread(io.BytesIO(draw([Panel("Title", "Depth", series)])))[..., :3].max(-1) < 0.2
    return dark[:, :80].sum(0).max()


def test_a_legend_that_wraps_does_not_squeeze_the_axes():
    assert axis_height("a long name " * 20) > 0.9 * axis_height("short") > 200

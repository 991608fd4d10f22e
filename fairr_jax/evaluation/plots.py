"""The one kind of plot that reports and experiments need: figures along labelled columns."""

import io
import math
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fairr_jax.evaluation.scoring.marks import Score, in_order

_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a dollar sign in a file's name stays a dollar sign
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": "medium",
}
_MOST_TICKS = 12


@dataclass(frozen=True)
class Series:
    """The paper's figures are drawn grey, hollow and dashed."""

    label: str
    scores: Mapping[str, Score]
    from_paper: bool = False


@dataclass(frozen=True)
class Panel:
    """`ceiling` is the highest value possible, if there is one."""

    title: str
    axis: str
    series: Sequence[Series]
    ceiling: float | None = None


def draw(panels: Sequence[Panel]) -> bytes:
    """A PNG. A label has the same colour and marker in every panel."""
    columns = 2 if len(panels) == 4 else min(len(panels), 3)
    rows = math.ceil(len(panels) / columns)
    looks = _looks([series for panel in panels for series in panel.series])
    width = max(4.4 * columns, 8)
    wrapped = {label: textwrap.wrap(label, int(11 * width)) for label in looks}
    legend_height = sum(0.08 + 0.17 * len(lines) for lines in wrapped.values())
    with matplotlib.rc_context(_STYLE):
        size = (width, 3.3 * rows + legend_height + 0.2)
        figure, handles = Figure(size, layout="constrained"), dict[str, Any]()
        for number, panel in enumerate(panels, 1):
            handles |= _draw_panel(figure.add_subplot(rows, columns, number), panel, looks)
        labels = ["\n".join(wrapped[label]) for label in handles]
        figure.legend([*handles.values()], labels, loc="outside lower center", frameon=False)
        figure.savefig(image := io.BytesIO(), format="png", dpi=110)
    return image.getvalue()


def _looks(series: Sequence[Series]) -> dict[str, dict[str, Any]]:
    ours = dict.fromkeys(each.label for each in series if not each.from_paper)
    theirs = dict.fromkeys(each.label for each in series if each.from_paper)
    hollow = {"color": "0.4", "markerfacecolor": "white", "linestyle": "--"}
    return {
        label: {"color": f"C{number}", "marker": marker}
        for number, (label, marker) in enumerate(zip(ours, cycle("osD^vP*")))
    } | {label: hollow | {"marker": marker} for label, marker in zip(theirs, cycle("os^Dv"))}


def _draw_panel(axes: Axes, panel: Panel, looks: Mapping[str, dict[str, Any]]) -> dict[str, Any]:
    names = in_order(name for series in panel.series for name in series.scores)
    numbers = [int(name) for name in names if name.isdecimal()]
    stride = math.ceil(len(numbers) / _MOST_TICKS) or 1
    gap = max(1, (numbers[-1] - numbers[0]) / 4) if numbers else 1
    places = dict[str, float](zip(names, numbers, strict=False))
    for name in names[len(numbers) :]:
        places[name] = max(places.values(), default=0) + gap
    counts = not numbers and panel.ceiling is None
    spacing = 0.8 / len(panel.series) if counts else min(0.07, 0.5 / len(panel.series)) * gap
    handles: dict[str, Any] = {}
    for number, series in enumerate(panel.series):
        shift = spacing * (number - (len(panel.series) - 1) / 2)  # so that equal figures all show
        look: dict[str, Any] = looks[series.label] | {"markersize": 5, "linewidth": 1.2}
        if counts:
            at = [places[name] + shift for name in series.scores]
            values = [score.value for score in series.scores.values()]
            handles[series.label] = axes.bar(at, values, spacing, color=look["color"])
            axes.bar_label(handles[series.label], fontsize="small")
            continue
        joined = [name for name in names[: len(numbers)] if name in series.scores]
        heights = [series.scores[name].value for name in joined]
        (handles[series.label],) = axes.plot([places[n] + shift for n in joined], heights, **look)
        for name, score in series.scores.items():
            axes.plot(places[name] + shift, score.value, **look)
            if score.interval:
                axes.vlines(places[name] + shift, *score.interval, color=look["color"], alpha=0.4)
    shown = [*names[: len(numbers) : stride], *names[len(numbers) :]]
    labels = [textwrap.fill(name, 9, break_long_words=False) for name in shown]
    axes.set_xticks([places[name] for name in shown], labels, fontsize="small")
    axes.set(title=textwrap.fill(panel.title, 48), xlabel=panel.axis)
    axes.grid(axis="y", alpha=0.25)
    if panel.ceiling is None:
        axes.set_ylim(bottom=0)
    else:
        bottom = min(axes.get_ylim()[0], 0.98 * panel.ceiling)
        axes.set_ylim(bottom, panel.ceiling + 0.04 * (panel.ceiling - bottom))
    return handles

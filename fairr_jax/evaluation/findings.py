"""What an experiment found: tables whose rows say where they come from, as text, plot and JSON."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, astuple, dataclass, field
from pathlib import Path

from tabulate import tabulate

from fairr_jax.display.escapes import printable
from fairr_jax.evaluation.entrants import Entrant
from fairr_jax.evaluation.plots import Panel, Series, draw
from fairr_jax.evaluation.scoring.marks import Mark, Score, accuracy_by_group, in_order
from fairr_jax.evaluation.subsets import Subset
from fairr_jax.io.writing import replacing, write_json

__all__ = ["Findings", "markdown"]

FORMAT_VERSION = 1
MEASURED = "measured"
ACCURACIES = {"answer": "Answer accuracy", "proof": "Proof accuracy"}
_HEADINGS = ("Source", "Model", "Training data", "Deepest training proof", "Search", "Test subset")


@dataclass(frozen=True)
class Origin:
    source: str  # MEASURED, or the place in the paper that the figures are copied from
    model: str
    training_data: str
    deepest_training_proof: str
    search: str
    test_subset: str


@dataclass(frozen=True)
class Row:
    """A score is None where it could not be checked."""

    origin: Origin
    label: str  # for a plot's legend
    scores: Mapping[str, Score | None]
    weights_sha256: str | None = None


@dataclass(frozen=True)
class Table:
    """`axis` says what the columns are; `ceiling` is the highest value possible, if any."""

    title: str
    axis: str
    rows: Sequence[Row]
    ceiling: float | None = 100
    decimals: int = 2
    plotted: bool = True
    shows_intervals: bool = False


@dataclass(frozen=True)
class Findings:
    """`details` are lists of cases, which only the JSON holds."""

    tables: Sequence[Table]
    notes: Sequence[str] = ()
    details: Mapping[str, Sequence[Mapping[str, object]]] = field(default_factory=dict)


def measured(
    system: Entrant, subset: Subset, scores: Mapping[str, Score | None], name: str | None = None
) -> Row:
    """`name` replaces the subset's in the legend, to match rows across tables."""
    origin = Origin(
        MEASURED,
        system.model,
        system.training_data,
        system.deepest_training_proof,
        system.search or "none",
        subset.description,
    )
    search = f" ({system.search} search)" if system.search else ""
    label = f"{system.model}{search} on {name or subset.name}"
    return Row(origin, label, scores, system.weights_sha256)


def accuracy_tables(
    marked: Sequence[tuple[Entrant, Subset, Sequence[Mark]]],
    published: Mapping[str, Iterable[Row]],
    *,
    suffix: str = "",
    plotted: bool = True,
) -> list[Table]:
    """Answers and strict proofs by depth, above the paper's rows. The paper's proof figures are
    lenient ones, so they are repeated in a third table, beside our lenient ones.
    """
    tables = []
    for measure, title in (ACCURACIES | {"lenient": "Lenient proof accuracy"}).items():
        rows = [measured(e, subset, accuracy_by_group(m, measure)) for e, subset, m in marked]
        rows += published.get("answer" if measure == "answer" else "proof", ())
        tables.append(Table(f"{title}{suffix} (%)", "Depth", rows, plotted=plotted))
    return tables


def markdown(findings: Findings, title: str) -> str:
    sections = [f"## {table.title}\n\n{_markdown(table)}" for table in findings.tables]
    notes = "\n".join(f"- {_as_text(note)}" for note in findings.notes)
    return "\n\n".join([f"# {title}", *sections, *filter(None, [notes])]) + "\n"


def write_plot_and_json(findings: Findings, title: str, stem: Path) -> None:
    with replacing(stem.with_suffix(".png")) as scratch:
        scratch.write_bytes(draw([_panel(table) for table in findings.tables if table.plotted]))
        document = {"format_version": FORMAT_VERSION, "title": title, **asdict(findings)}
        write_json(stem.with_suffix(".json"), document)


def _markdown(table: Table) -> str:
    columns = in_order(name for row in table.rows for name in row.scores)

    def cell(row: Row, name: str) -> str:
        if name not in row.scores:
            return ""
        score = row.scores[name]
        if score is None:
            return "not checked"
        copied = row.origin.source != MEASURED  # the paper gives one decimal fewer
        value, *ends = (
            f"{x:.{table.decimals - copied}f}" for x in (score.value, *(score.interval or ()))
        )
        return f"{value} ({' to '.join(ends)})" if table.shows_intervals and ends else value

    lines = [
        [*map(_as_text, astuple(row.origin)), *(cell(row, name) for name in columns)]
        for row in table.rows
    ]
    headings = [*_HEADINGS, *(f"{table.axis} {n}" if n.isdecimal() else n for n in columns)]
    return tabulate(lines, headings, tablefmt="github", disable_numparse=True)


def _as_text(text: str) -> str:
    """A user's file name is neither Markdown nor control codes."""
    return re.sub(r"[\\`*_\[\]<>|&$~]", r"\\\g<0>", printable(text))


def _panel(table: Table) -> Panel:
    series = [
        Series(
            row.label,
            {name: score for name, score in row.scores.items() if score},
            row.origin.source != MEASURED,
        )
        for row in table.rows
    ]
    return Panel(table.title, table.axis, series, table.ceiling)

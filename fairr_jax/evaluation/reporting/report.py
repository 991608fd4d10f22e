"""An evaluation's figures, and the files that it leaves."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fairr_jax.evaluation.blaming.faults import CULPRITS
from fairr_jax.evaluation.plots import Panel, Series, draw
from fairr_jax.evaluation.reporting.page import render_page
from fairr_jax.evaluation.reporting.rows import Row
from fairr_jax.evaluation.scoring.cases import case_figures
from fairr_jax.evaluation.scoring.marks import ALL, Mark, Score, accuracy, by_group, percentage
from fairr_jax.evaluation.scoring.module_scores import Tally
from fairr_jax.evaluation.scoring.trust import stepping_in, trust
from fairr_jax.io.writing import json_text, replacing, withdraw

FORMAT_VERSION = 1
Report = dict[str, Any]
MEASURES = {
    "answer_accuracy": ("answer", "Answers"),
    "proof_accuracy": ("proof", "Proofs"),
    "lenient_proof_accuracy": ("lenient", "Proofs, lenient"),
}


def rows_of(theories: Iterable[Row]) -> list[Row]:
    return [row for theory in theories for row in theory["rows"]]


def build_report(about: Mapping[str, Any], theories: Sequence[Row], modules: Tally) -> Report:
    """The content of `report.json`."""
    rows = rows_of(theories)
    checked = [_causes(row) for row in rows if row["prediction"].get("checked")]
    groups = by_group((Mark(**row["mark"]) for row in rows), lambda mark: mark.group)
    figures = {name: _figures(marks) for name, marks in groups.items()}
    faults = Counter(
        (fault["culprit"], fault["kind"])
        for row in rows
        if (fault := row.get("error", {}).get("fault"))
    )
    report = {
        "format_version": FORMAT_VERSION,
        "fairr_jax_version": version("fairr-jax"),
        **figures[ALL],
        **about,
        "by_depth": figures,
        "doubts": _doubts(rows),
        "cases": case_figures(rows),
        "check": stepping_in(checked) if checked else None,
        "modules": {task: _module_figures(counts) for task, counts in modules.items()},
        "errors": sum("error" in row for row in rows),
        "faults": [
            {"culprit": culprit, "kind": kind, "errors": faults[culprit, kind]}
            for culprit, kind in sorted(faults, key=lambda f: (CULPRITS.index(f[0]), f[1]))
        ],
        "answers_with_warnings": sum(bool(row["prediction"].get("warnings")) for row in rows),
    }
    return report | {"notes": _notes(report)}


def write_report(report: Report, theories: Sequence[Row], out: Path) -> None:
    """No old file goes until every new one is written. `report.json` goes first and comes last,
    so a folder that has one is whole and all from one run.
    """
    rows = rows_of(theories)
    panels = [_panel(report, name, title) for name, (_, title) in MEASURES.items()]
    plot = draw(panels if report["proof_accuracy"] is not None else panels[:1])
    page = render_page(report, MEASURES, theories)
    contents: dict[str, Iterable[bytes]] = {
        "report.json": [json_text(report).encode()],
        "accuracy.png": [plot],
        "report.html": [page.encode(errors="backslashreplace")],
        "errors.jsonl": _lines(row["prediction"] | row["error"] for row in rows if "error" in row),
    }
    if report["model"]:
        contents["predictions.jsonl"] = _lines(row["prediction"] for row in rows)
    with ExitStack() as written:
        for name, content in contents.items():
            with written.enter_context(replacing(out / name)).open("wb") as file:
                file.writelines(content)
        withdraw(out / "report.json")


def _lines(values: Iterable[Any]) -> Iterable[bytes]:
    return (json.dumps(value).encode() + b"\n" for value in values)


def _doubts(rows: Sequence[Row]) -> dict[str, Any] | None:
    """None for predictions that say nothing of doubts. A missing one counts as doubted."""
    if not any("doubts" in row["prediction"] for row in rows):
        return None
    given = ((row["mark"]["answer"], row["prediction"]) for row in rows)
    scores = trust((right, p.get("doubts") != [], p["answer"] == "Unknown") for right, p in given)
    return {
        **{name: score and score.value for name, score in scores.items()},
        "intervals": {name: score and score.interval for name, score in scores.items()},
        "causes": dict(sorted(Counter(cause for row in rows for cause in _causes(row)).items())),
    }


def _causes(row: Row) -> set[str]:
    doubts = row["prediction"].get("doubts", ())
    return {str(each["cause"]) for each in doubts if isinstance(each, dict) and "cause" in each}


def _figures(marks: Sequence[Mark]) -> dict[str, Any]:
    scores = {name: accuracy(marks, measure) for name, (measure, _) in MEASURES.items()}
    return {
        **{name: score and score.value for name, score in scores.items()},
        "intervals": {name: score and score.interval for name, score in scores.items()},
        "questions": len(marks),
        "unchecked_proofs": sum(mark.proof is None for mark in marks),
    }


def _module_figures(counts: Counter[str]) -> dict[str, Any]:
    inputs = counts["right"] + counts["wrong"]
    score = asdict(percentage(counts["right"], inputs)) if inputs else {}
    figures = {"accuracy": score.get("value"), "interval": score.get("interval")}
    return figures | {"inputs": inputs, "too_long": counts["too_long"]}


def _notes(report: Report) -> list[str]:
    source = report["predictions"] or {}
    counted = {
        "proofs could not be checked against a logical form, and none of them counts as "
        "right": report["unchecked_proofs"],
        "answers have warnings": report["answers_with_warnings"],
        "questions have no prediction, and count as wrong": source.get("missing"),
        "predictions have no valid answer, and count as wrong": source.get("malformed"),
        "predictions are for no question that was scored": source.get("unused"),
    }
    return [f"{count:,} {what}." for what, count in counted.items() if count]


def _panel(report: Report, measure: str, title: str) -> Panel:
    scores = {
        name: Score(group[measure], group["questions"], group["intervals"][measure])
        for name, group in report["by_depth"].items()
        if group[measure] is not None
    }
    return Panel(f"{title} (%)", "Depth", [Series("Accuracy and its 95% interval", scores)], 100)

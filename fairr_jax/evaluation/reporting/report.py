"""An evaluation's figures, and the files that it leaves."""

import base64
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jinja2

from fairr_jax.evaluation.plots import Panel, Series, draw
from fairr_jax.evaluation.reporting.rows import ERRORS_SHOWN, Row
from fairr_jax.evaluation.scoring.blame import CULPRITS
from fairr_jax.evaluation.scoring.marks import ALL, Mark, Score, accuracy, by_group, percentage
from fairr_jax.evaluation.scoring.module_scores import Tally
from fairr_jax.io.writing import replacing, write_json, writing

FORMAT_VERSION = 1
Report = dict[str, Any]
MEASURES = {
    "answer_accuracy": ("answer", "Answers"),
    "proof_accuracy": ("proof", "Proofs"),
    "lenient_proof_accuracy": ("lenient", "Proofs, lenient"),
}


def build_report(about: Mapping[str, Any], rows: Sequence[Row], modules: Tally) -> Report:
    """The content of `report.json`."""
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
        "modules": {task: _module_figures(counts) for task, counts in modules.items()},
        "errors": sum("error" in row for row in rows),
        "faults": [
            {"culprit": culprit, "kind": kind, "errors": faults[culprit, kind]}
            for culprit, kind in sorted(faults, key=lambda f: (CULPRITS.index(f[0]), f[1]))
        ],
        "answers_with_warnings": sum(bool(row["prediction"].get("warnings")) for row in rows),
    }
    return report | {"notes": _notes(report)}


def write_report(report: Report, rows: Sequence[Row], out: Path) -> None:
    """`report.json` goes last, so a folder that has one is whole and all from one run."""
    plot = draw([_panel(report, name, title) for name, (_, title) in MEASURES.items()])
    errors = [row for row in rows if "error" in row]
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    page = pages.get_template("report.html").render(
        report=report,
        measures=MEASURES,
        plot=base64.b64encode(plot).decode(),
        errors=errors[:ERRORS_SHOWN],
    )
    with replacing(out / "accuracy.png") as scratch:
        (out / "report.json").unlink(missing_ok=True)
        scratch.write_bytes(plot)
    with replacing(out / "report.html") as scratch:
        scratch.write_text(page, encoding="utf-8", errors="backslashreplace")
    with writing(out / "errors.jsonl") as file:
        file.writelines(json.dumps(row["prediction"] | row["error"]) + "\n" for row in errors)
    if report["model"]:
        with writing(out / "predictions.jsonl") as file:
            file.writelines(json.dumps(row["prediction"]) + "\n" for row in rows)
    write_json(out / "report.json", report)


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
        "proofs could not be checked, for want of a logical form, and none of them counts as "
        "right": report["unchecked_proofs"],
        "answers have warnings; see predictions.jsonl": report["answers_with_warnings"],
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

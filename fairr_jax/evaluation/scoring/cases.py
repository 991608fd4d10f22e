"""Scores that only decided cases have: values, and follow-up questions."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from fairr_jax.data.files.records import Question
from fairr_jax.language.stems import stems


def follow_up_overlap(expected: str, given: Sequence[str]) -> float:
    """The best F1 between the expected question's content words and a given one's."""
    wanted = stems(expected)
    shared = ((len(wanted & stems(each)), len(wanted) + len(stems(each))) for each in given)
    return max((2 * common / total for common, total in shared if total), default=0.0)


def case_marks(asked: Question, prediction: Mapping[str, Any]) -> dict[str, Any]:
    """What `case_figures` needs of one answer."""
    marks: dict[str, Any] = {"label": "Value" if asked.value else asked.answer}
    if asked.answer == "Unknown" == prediction.get("answer"):
        written = prediction.get("follow_ups")
        given = list(map(str, written)) if isinstance(written, list) else []
        marks["has_follow_up"] = bool(given)
        if asked.follow_up:
            marks["overlap"] = follow_up_overlap(asked.follow_up, given)
            marks["first_overlap"] = follow_up_overlap(asked.follow_up, given[:1])
    return marks


def case_figures(rows: Sequence[Mapping[str, Any]]) -> dict[str, Any] | None:
    """None where no row has a case or a value."""
    marked = [row["case"] | {"right": row["mark"]["answer"]} for row in rows if "case" in row]
    if not marked:
        return None
    by_label = {}
    for label in ("True", "False", "Unknown", "Contradiction", "Value"):
        if rights := [each["right"] for each in marked if each["label"] == label]:
            by_label[label] = {"questions": len(rights), "accuracy": 100 * fmean(rights)}

    def percent(name: str) -> float | None:
        scores = [each[name] for each in marked if name in each]
        return 100 * fmean(scores) if scores else None

    follow_ups = {
        "right_unknowns": sum("has_follow_up" in each for each in marked),
        "given": percent("has_follow_up"),
        "overlap": percent("overlap"),
        "first_overlap": percent("first_overlap"),
    }
    return {"by_label": by_label, "follow_ups": follow_ups}

"""What a report keeps of each question, as JSON values."""

from dataclasses import asdict
from typing import Any

from fairr_jax.evaluation.scoring.blame import blame
from fairr_jax.evaluation.scoring.marks import Mark
from fairr_jax.evaluation.systems import Answered
from fairr_jax.io.records import Record
from fairr_jax.logic.theory import Theory
from fairr_jax.reasoning.result import Event, Generated, RulesScored

Row = dict[str, Any]
ERRORS_SHOWN = 200
_RULES_SHOWN = 3


def prediction_row(record: Record, question: str, prediction: dict[str, Any], mark: Mark) -> Row:
    """A wrong one also has `error`: the question, its label and the theory."""
    row: Row = {
        "prediction": {"id": record.id, "question": question, **prediction},
        "mark": asdict(mark),
    }
    if mark.proof is False:
        asked = record.questions[question]
        row["error"] = {"statement": asked.text, "label": asked.answer, "fault": None}
        row["workings"] = {"sentences": _sentences(record), "trace": []}
    return row


def answered_row(answered: Answered, prover: object, budget: int | None) -> Row:
    result = answered.result
    row = prediction_row(answered.record, answered.question, result.to_dict(), answered.mark)
    if fault := blame(answered, prover, budget):
        row["error"]["fault"] = asdict(fault)
        row["workings"] = {
            "sentences": [
                (r.key, r.text, "" if r.meaning == (r.text,) else " ".join(r.meaning) or "left out")
                for r in result.readings
            ],
            "trace": [_trace_lines(event) for event in result.trace],
        }
    return row


def _sentences(record: Record) -> list[tuple[str, str, str]]:
    if isinstance(record.theory, Theory):
        return [(key, text, "") for key, text in record.theory.sentences.items()]
    return [("", sentence.text, "") for sentence in record.theory]


def _trace_lines(event: Event) -> list[str]:
    """A heading, and the lines under it."""
    if isinstance(event, Generated):
        return [f"Output: {event.text}"]
    ranked = sorted(event.scores, key=lambda scored: -scored[1])
    if isinstance(event, RulesScored):
        best = (f"{logit:+.1f} {rule}" for rule, logit in ranked[:_RULES_SHOWN])
        return [f"Rule selector: stop scores {event.stop:+.1f}; the best rules are", *best]
    chosen = [f"{logit:+.1f} {fact}" for fact, logit in ranked if logit > 0]
    composed = (
        f"Composer: {' '.join(facts)} → {written or 'refused'}" for facts, written in event.composed
    )
    return [f"Fact selector, for: {event.rule}", *(chosen or ["nothing chosen"]), *composed]

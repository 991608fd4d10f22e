"""What a report keeps of each question, as JSON values."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Event, Generated, Judged, RulesScored
from fairr_jax.data.files.records import Record
from fairr_jax.evaluation.blaming.blame import blame
from fairr_jax.evaluation.entrants import Answered
from fairr_jax.evaluation.reporting.proofs import cited_proof, given_proof, gold_proof
from fairr_jax.evaluation.scoring.cases import case_marks
from fairr_jax.evaluation.scoring.gold import Gold
from fairr_jax.evaluation.scoring.marks import Mark, mark
from fairr_jax.logic.proof import Step
from fairr_jax.logic.theory import Theory

Row = dict[str, Any]
TRACES_SHOWN = 200  # a trace is a hundred times the size of the rest of its error
_RULES_SHOWN = 3


def prediction_row(record: Record, gold: Gold | None, question: str, given: Row) -> Row:
    """For a line of another system's predictions."""
    answer, proof = given.get("answer"), given.get("proof")
    kept = {"answer": answer, "proof": proof}
    kept |= {name: given[name] for name in ("value", "follow_ups") if given.get(name)}
    if isinstance(given.get("doubts"), list):
        kept |= {"doubts": given["doubts"], "checked": given.get("checked") is True}
    marked = mark(
        record, gold, question, answer, proof, given.get("opposite_proof"), given.get("value")
    )
    row = _row(record, gold, question, kept, marked)
    if "error" in row:
        row["workings"]["given"] = cited_proof(proof, record, gold)
    return row


def answered_row(answered: Answered, budget: int | None, *, traced: bool) -> Row:
    result = answered.result
    row = _row(answered.record, answered.gold, answered.question, result.to_dict(), answered.mark)
    if fault := blame(answered, answered.system.prover, budget):
        row["error"]["fault"] = asdict(fault)
        row["workings"]["given"] = given_proof(result)
        row["workings"]["trace"] = [_trace_lines(event) for event in result.trace if traced]
    return row


def _row(record: Record, gold: Gold | None, question: str, prediction: Row, marked: Mark) -> Row:
    """A wrong one also has `error`, with the question and its label, and `workings`."""
    row: Row = {
        "prediction": {"id": record.id, "question": question, **prediction},
        "mark": asdict(marked),
    }
    asked = record.questions[question]
    if record.case is not None or asked.value:
        row["case"] = case_marks(asked, prediction)
    if marked.proof is False:
        row["error"] = {"statement": asked.text, "label": asked.answer, "fault": None}
        if asked.value:
            row["error"]["expected_value"] = asked.value
        row["workings"] = {"gold": gold_proof(record, gold, question), "given": [], "trace": []}
    return row


def theory_entry(
    record: Record, gold: Gold | None, rows: list[Row], readings: Sequence[Reading] = ()
) -> Row:
    """A theory's rows, and for its errors each sentence's key, text and reading."""
    sentences = [
        (r.key, r.text, "" if r.meaning == (r.text,) else " ".join(r.meaning) or "left out")
        for r in readings
    ]
    theory = gold.theory if gold else record.theory
    if not sentences and isinstance(theory, Theory):
        sentences = [(key, text, "") for key, text in theory.sentences.items()]
    elif not sentences and not isinstance(theory, Theory):
        sentences = [("", sentence.text, "") for sentence in theory]
    return {"rows": rows, "sentences": sentences if any("error" in row for row in rows) else []}


def _trace_lines(event: Event) -> list[str]:
    """A heading, and the lines under it."""
    if isinstance(event, Generated):
        return [f"Output: {event.text}"]
    if isinstance(event, Judged):
        return [f"Entailment selector: {event.finding} ({event.score:.2f})", event.condition]
    if isinstance(event, Step):
        return [f"Engine: {event.conclusion}", *event.facts]
    ranked = sorted(event.scores, key=lambda scored: -scored[1])
    if isinstance(event, RulesScored):
        best = (f"{logit:+.1f} {rule}" for rule, logit in ranked[:_RULES_SHOWN])
        return [f"Rule selector: stop scores {event.stop:+.1f}; the best rules are", *best]
    chosen = [f"{logit:+.1f} {fact}" for fact, logit in ranked if logit > 0]
    composed = (
        f"Composer: {' '.join(facts)} → {written or 'refused'}" for facts, written in event.composed
    )
    return [f"Fact selector, for: {event.rule}", *(chosen or ["nothing chosen"]), *composed]

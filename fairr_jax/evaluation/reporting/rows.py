"""What a report keeps of each question, as JSON values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Event, Generated, Judged, RulesScored
from fairr_jax.data.files.records import Record
from fairr_jax.display.caveats import Caveat, caveats, verdict
from fairr_jax.display.values import value_text
from fairr_jax.evaluation.blaming.blame import blame
from fairr_jax.evaluation.entrants import Answered
from fairr_jax.evaluation.reporting.proofs import cited_proof, given_proof, gold_proof
from fairr_jax.evaluation.reporting.theories import shown_theory
from fairr_jax.evaluation.scoring.cases import case_marks
from fairr_jax.evaluation.scoring.gold import Gold
from fairr_jax.evaluation.scoring.marks import Mark, mark
from fairr_jax.logic.proof import Step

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
        row["workings"] |= {
            "answer": _given_answer(kept),
            "caveats": list(_given_caveats(kept)),
            "given": cited_proof(proof, record, gold),
        }
    return row


def answered_row(answered: Answered, budget: int | None, *, traced: bool) -> Row:
    result = answered.result
    row = _row(answered.record, answered.gold, answered.question, result.to_dict(), answered.mark)
    if fault := blame(answered, answered.system.prover, budget):
        row["error"]["fault"] = asdict(fault)
        row["workings"] |= {
            "answer": verdict(result),
            "caveats": caveats(result),
            "given": given_proof(result),
            "trace": [_trace_lines(event) for event in result.trace if traced],
        }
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
        row["workings"] = {
            "case": _case_text(record.case),
            "label": value_text(asked.value) if asked.value else asked.answer,
            "follow_up": asked.follow_up,
            "gold": gold_proof(record, gold, question),
            "trace": [],
        }
    return row


def theory_entry(
    record: Record, gold: Gold | None, rows: list[Row], readings: Sequence[Reading] = ()
) -> Row:
    """A theory's rows, and if any is an error, what the page shows of the theory."""
    has_errors = any("error" in row for row in rows)
    return {"rows": rows, "shown": shown_theory(record, gold, readings) if has_errors else None}


def _case_text(case: str | Mapping[str, Any] | None) -> str | None:
    if isinstance(case, Mapping):
        return "\n".join(f"{name}: {'' if cell is None else cell}" for name, cell in case.items())
    return case


def _given_answer(given: Row) -> str:
    """Another system may have written anything."""
    answer, value = given["answer"], given.get("value")
    if value is None:
        return "nothing" if answer is None else str(answer)
    text = value_text(value) if isinstance(value, dict) else str(value)
    return text if str(answer) == "True" else f"{answer}, with {text}"


def _given_caveats(given: Row) -> Iterator[Caveat]:
    for doubt in given.get("doubts", ()):
        yield Caveat(
            "Doubt", str(doubt.get("message", doubt) if isinstance(doubt, dict) else doubt)
        )
    if isinstance(given.get("follow_ups"), list):
        yield from (Caveat("Depends on", str(each)) for each in given["follow_ups"])


def _trace_lines(event: Event) -> list[str]:
    """A heading, and the lines under it."""
    if isinstance(event, Generated):
        return [f"Output: {event.text}"]
    if isinstance(event, Judged):
        finding = f"{event.finding} ({event.score:.2f})"
        return [f"Entailment selector, {finding}: {event.condition}", *event.sentences]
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

"""An error that exact reasoning makes too lies in a reading, in the logic or in the label."""

from collections.abc import Iterable

from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Result
from fairr_jax.display.values import value_text
from fairr_jax.evaluation.blaming.faults import Fault, misreading, out_of_budget
from fairr_jax.evaluation.entrants import Answered
from fairr_jax.evaluation.scoring.gold import Gold
from fairr_jax.evaluation.scoring.readings import is_misread, says
from fairr_jax.logic.theory import quote
from fairr_jax.reasoning.reasoner import Reasoner


def blame_exact(answered: Answered, reasoner: Reasoner, budget: int | None) -> Fault:
    gold, result, theory = answered.gold, answered.result, answered.record.theory
    asked = answered.record.questions[answered.question]
    if budget is not None and result.answer == "Unknown" and len(result.inferences) >= budget:
        return out_of_budget(budget)
    if not result.is_understood:
        return misreading(Reading("statement", asked.text, "fact", ()), "reader")
    if asked.value and result.value:
        detail = f"It gave {value_text(result.value)}, and the label is {value_text(asked.value)}."
        return Fault("reading or label", "wrong value", detail)
    if gold and (misread := _first_misread(answered, gold, reasoner)):
        return misreading(misread, "reader")
    if answered.system.logic == "forward" and result.answer == "Unknown":
        classical = reasoner.prove(theory, asked.text, logic="classical", check=False)
        if classical.answer == asked.answer:
            return Fault("logic", "needs classical logic", "--logic classical gives the label.")
    if limit := next((doubt for doubt in result.doubts if doubt.cause == "limit"), None):
        return Fault("logic", "past a limit", limit.message)
    if gold and gold.answer(answered.question) == asked.answer:
        detail = "Each sentence was read as its logical form, but the two do not give the same."
        return Fault("solver", "wrong match", detail)
    doubted = {doubt.sentence for doubt in result.doubts if doubt.cause == "reading"}
    if lost := next((r for r in result.readings if r.key in doubted and not r.meaning), None):
        return Fault("reader", "left out", f"{quote(lost.text)} may bear on it.")
    detail = "Exact reasoning does no better on these readings. Compare them with the text."
    return Fault("reading or label", "follows from the readings", detail)


def _first_misread(answered: Answered, gold: Gold, reasoner: Reasoner) -> Reading | None:
    """The statement, the given proof's sentences, the right proof's, and then any other."""
    asked = answered.record.questions[answered.question].text
    statement = reasoner.read_with(answered.record.theory, [asked])[1][0].reading
    if not says(statement.meaning, [gold.forms.statements[answered.question]]):
        return statement
    goal = gold.goal(answered.question, answered.record.questions[answered.question].answer)
    by_text = {reading.text: reading for reading in answered.result.readings}
    suspects = [*_cited(answered.result), *gold.sentences_for(goal), *by_text]
    return next((r for r in filter(None, map(by_text.get, suspects)) if is_misread(r, gold)), None)


def _cited(result: Result) -> Iterable[str]:
    steps = (*result.steps, *result.opposite_steps)
    used = (text for step in steps for text in (*step.facts, step.rule) if text)
    return [*used, *result.proved, *result.opposite_proved]

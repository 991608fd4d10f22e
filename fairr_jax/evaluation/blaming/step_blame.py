"""Error analysis for step modules: the question is asked again with the exact reasoner in their
place, and the module that has to go for the error to go is at fault. It needs no logical form.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, TypeVar

from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Result, RulesScored
from fairr_jax.evaluation.blaming.faults import WRONG_MATCH, Fault, misreading, out_of_budget
from fairr_jax.evaluation.scoring.exact_steps import ExactSteps, Watched
from fairr_jax.evaluation.scoring.gold import Gold
from fairr_jax.evaluation.scoring.readings import is_misread, says
from fairr_jax.evaluation.systems import Answered
from fairr_jax.language.expansion import Expansion
from fairr_jax.logic.plain import Clause
from fairr_jax.logic.theory import quote
from fairr_jax.reasoning.expanded import ExpandedTheory
from fairr_jax.reasoning.reasoner import Reasoner

T = TypeVar("T")
STEPPING_IN = ("withdrawn", "missed")  # the causes of the check's own doubts


def blame_steps(answered: Answered, reasoner: Reasoner, budget: int | None) -> Fault:
    return _Inquiry(answered, reasoner, budget).fault()


class _Inquiry:
    def __init__(self, answered: Answered, reasoner: Reasoner, budget: int | None) -> None:
        self._answered, self._reasoner, self._budget = answered, reasoner, budget
        self._system, self._theory = answered.system, answered.record.theory
        self._asked = answered.record.questions[answered.question]

    def fault(self) -> Fault:
        gold, result = self._answered.gold, self._answered.result
        if gold and (fault := self._misreading(gold, _cited(result))):
            return fault
        if not self._is_right(self._exact):
            return self._before_the_search()
        exact = ExactSteps()
        if self._system.engine == "networks":
            result = self._again(exact, exact)
        return self._in_a_step() if self._is_right(result) else self._in_the_search(result)

    @cached_property
    def _exact(self) -> Result:
        """What follows from the readings. Where the check found nothing, that is known already."""
        result = self._answered.result
        agrees = result.checked and not any(d.cause in STEPPING_IN for d in result.doubts)
        if agrees and not self._answered.mark.answer:
            return result
        return self._exactly(self._system.logic)

    def _exactly(self, logic: Any) -> Result:
        text = self._asked.text
        return self._reasoner.prove(self._theory, text, logic=logic, check=False, engine="exact")

    def _again(self, fact_selector: Any, composer: Any) -> Result:
        reasoner, system = self._reasoner, self._system
        return Reasoner(reasoner.rule_selector, fact_selector, composer, reasoner.reader).prove(
            self._theory,
            self._asked.text,
            search=system.search or reasoner.default_search,
            budget=self._budget,
            trace=True,
            logic=system.logic,
            check=False,
        )

    def _is_right(self, result: Result) -> bool:
        return self._answered.mark_of(result).proof is not False

    @cached_property
    def _read(self) -> tuple[list[Reading], Reading]:
        readings, (statement,) = self._reasoner.read_with(self._theory, [self._asked.text])
        return readings, statement

    def _misreading(self, gold: Gold, sentences: Iterable[str]) -> Fault | None:
        """That of the statement, or else the first among these written sentences."""
        statement = self._read[1]
        if not says(statement.meaning, [gold.forms.statements[self._answered.question]]):
            return misreading(statement, "reader")
        by_text = {reading.text: reading for reading in self._answered.result.readings}
        readings = filter(None, map(by_text.get, sentences))
        return next((misreading(r, "reader") for r in readings if is_misread(r, gold)), None)

    def _before_the_search(self) -> Fault:
        """No search could have been right, so the cause is in what the search was given."""
        gold, result = self._answered.gold, self._answered.result
        if gold:
            goal = gold.goal(self._answered.question, self._asked.answer)
            likely = [*gold.sentences_for(goal), *_cited(self._exact)]
            if fault := self._misreading(gold, [*likely, *gold.theory.sentences.values()]):
                return fault
        if not self._read[1].meaning:
            return misreading(self._read[1], "reader")
        may_need_more = self._system.logic == "forward" and self._exact.answer == "Unknown"
        pointed = not result.checked or any(d.cause == "classical" for d in result.doubts)
        if may_need_more and pointed and self._exactly("classical").answer == self._asked.answer:
            return Fault("logic", "needs classical logic", "--logic classical gives the label.")
        if limit := next((d for d in self._exact.doubts if d.cause == "limit"), None):
            return Fault("logic", "past a limit", limit.message)
        if gold and gold.answer(self._answered.question) == self._asked.answer:
            detail = "Each sentence was read as its logical form, but the two do not give the same."
            return Fault("solver", "wrong match", detail)
        doubted = {doubt.sentence for doubt in result.doubts if doubt.cause == "reading"}
        if lost := next((r for r in result.readings if r.key in doubted and not r.meaning), None):
            return Fault("reader", "left out", f"{quote(lost.text)} may bear on it.")
        detail = "The exact reasoner does no better on these readings. Compare them with the text."
        return Fault("reading or label", "follows from the readings", detail)

    def _in_the_search(self, result: Result) -> Fault:
        """With faultless steps it is still wrong."""
        if self._budget is not None and len(result.inferences) >= self._budget:
            return out_of_budget(self._budget)
        if (self._system.search or self._reasoner.default_search) != "paper":
            return WRONG_MATCH
        made = {*result.inferences}
        steps = (step for step in self._exact.steps if step.rule and step.conclusion not in made)
        due = next((quote(step.conclusion) for step in steps), "a step")
        last = next((e for e in reversed(result.trace) if isinstance(e, RulesScored)), None)
        rule, score = max(last.scores, key=lambda scored: scored[1]) if last else ("", 0.0)
        if last and score > last.stop:
            detail = f"It chose {quote(rule)}, which had nothing to add; {due} was due."
            return Fault("rule selector", "wrong rule", detail)
        return Fault("rule selector", "early stop", f"It stopped while {due} was due.")

    def _in_a_step(self) -> Fault:
        selector, composer = self._reasoner.fact_selector, self._reasoner.composer
        if not self._is_right(self._again(watched := Watched(selector), ExactSteps())):
            return next(self._misjudged(watched, fits=True), WRONG_MATCH)
        if not self._is_right(self._again(ExactSteps(), watched := Watched(composer))):
            return next(self._miswritten(watched), WRONG_MATCH)
        # It takes both: an unfit fact was chosen, and not refused.
        self._again(watched := Watched(selector), composer)
        return next(self._misjudged(watched, fits=False), WRONG_MATCH)

    @cached_property
    def _expansion(self) -> Expansion:
        readings, statement = self._read
        return ExpandedTheory(readings, self._system.logic).question(statement)[2]

    def _nearest_first(self, slips: Iterable[tuple[T, Clause]]) -> list[T]:
        """A slip on a fact that the right proof or the given one uses is the likeliest cause."""
        steps = (*self._exact.steps, *self._answered.result.steps)
        used = {text for step in steps for text in (*step.facts, step.conclusion)}
        ranked = sorted(slips, key=lambda slip: self._expansion.condition_text(slip[1]) not in used)
        return [slip for slip, _ in ranked]

    def _misjudged(self, watched: Watched, *, fits: bool) -> Iterator[Fault]:
        say = self._expansion.condition_text
        for slip in self._nearest_first((s, s.fact) for s in watched.misjudged if s.fits == fits):
            pair = f"{quote(say(slip.fact))} for the condition {quote(say(slip.condition))}"
            if fits:
                yield Fault("fact selector", "missed facts", f"It passed over {pair}.")
            else:
                yield Fault("fact selector", "wrong facts", f"It chose {pair}.")

    def _miswritten(self, watched: Watched) -> Iterator[Fault]:
        say, rule_text = self._expansion.condition_text, self._expansion.rule_text
        for slip in self._nearest_first((each, each.fact) for each in watched.miswritten):
            given = f"{quote(say(slip.fact))} and {quote(rule_text(slip.rule))}"
            if slip.written is None:
                yield Fault("composer", "wrong refusal", f"It wrote nothing for {given}.")
            else:
                detail = f"{given} gave {quote(rule_text(slip.written))}."
                yield Fault("composer", "wrong inference", detail)


def _cited(result: Result) -> list[str]:
    """Among these are the written sentences that its proofs use."""
    steps = (*result.steps, *result.opposite_steps)
    used = (text for step in steps for text in (*step.facts, step.rule) if text)
    return [*used, *result.proved, *result.opposite_proved]

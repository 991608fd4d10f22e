"""Error analysis: the exact reasoner replays a trace and names the module that went wrong."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Protocol, runtime_checkable

from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Attempt, Generated, Result
from fairr_jax.data.english.templates import plain_fact
from fairr_jax.data.triples import Application, Triple, new_steps, shortest_ways
from fairr_jax.documents.sentence import Sentence
from fairr_jax.evaluation.blaming.exact_blame import blame_exact
from fairr_jax.evaluation.blaming.faults import (
    WRONG_MATCH,
    Culprit,
    Fault,
    listed,
    misreading,
    out_of_budget,
)
from fairr_jax.evaluation.entrants import Answered
from fairr_jax.evaluation.scoring.gold import Gold
from fairr_jax.evaluation.scoring.readings import is_misread, says
from fairr_jax.evaluation.scoring.terms import Terms
from fairr_jax.language.claims import claim_of
from fairr_jax.logic.proof import Step
from fairr_jax.logic.theory import quote
from fairr_jax.reasoning.reasoner import Reasoner

_NO_MODULES = Fault("not analysed", "no modules", "The system does not show its modules' work.")


@runtime_checkable
class _Reads(Protocol):
    def read(self, theory: Sequence[Sentence]) -> list[Reading]: ...


def blame(answered: Answered, prover: object, budget: int | None = None) -> Fault | None:
    """None unless the answer or its proof is wrong. The result must have been traced."""
    if answered.mark.proof is not False:
        return None
    gold, result = answered.gold, answered.result
    label = answered.record.questions[answered.question].answer
    if gold and (exact := gold.answer(answered.question)) not in (label, None):
        return Fault("label", "disputed label", f"The exact reasoner answers {exact}.")
    if isinstance(prover, Reasoner) and _exact_engine_errs_too(answered, prover):
        return blame_exact(answered, prover, budget)
    if gold is None:
        return Fault("not analysed", "no logical form", "The theory has no logical form.")
    if any(isinstance(event, Generated) for event in result.trace):
        return _blame_baseline(Terms(gold, result), _gave_up(answered, result), budget)
    if not isinstance(prover, _Reads) or gold.logic != "forward" or result.engine == "exact":
        return _NO_MODULES
    return _blame_modules(answered, gold, prover, budget)


def _gave_up(answered: Answered, result: Result) -> bool:
    label = answered.record.questions[answered.question].answer
    return result.answer == "Unknown" and label != "Unknown"


def _exact_engine_errs_too(answered: Answered, reasoner: Reasoner) -> bool:
    """With a logical form, the replay of the networks' trace tells more."""
    if answered.result.engine == "exact":
        return True
    if answered.gold or not reasoner.reader:
        return False
    asked = answered.record.questions[answered.question]
    exact = reasoner.prove(answered.record.theory, asked.text, logic="forward", engine="exact")
    return exact.answer == answered.result.answer


def _blame_modules(answered: Answered, gold: Gold, prover: _Reads, budget: int | None) -> Fault:
    result, question = answered.result, answered.record.questions[answered.question]
    reads: Culprit = "reader" if getattr(prover, "reader", None) else "composer"
    if isinstance(prover, Reasoner):
        asked = prover.read_with(answered.record.theory, [question.text])[1][0].reading
    else:
        (asked,) = prover.read([Sentence(question.text, "fact")])
    # A statement that was not read is matched as it was written.
    matched = asked.meaning or (asked.text,)
    is_changed = asked.warning or matched != (asked.text,)
    if is_changed and not says(matched, [gold.forms.statements[answered.question]]):
        return misreading(asked, reads)
    if any(doubt.cause == "withdrawn" for doubt in result.doubts):
        problems = [(answered.record.theory, [question.text])]
        unchecked = replace(answered.system, check=False)
        ((result,),) = unchecked.prove_many(problems, budget=budget, trace=True)
    replay = _Replay(gold, result, reads)
    if _gave_up(answered, result):
        fault = replay.missing_step(gold.goal(answered.question, question.answer), budget)
    else:
        fault = next(replay.unsound_steps(), None)
    return fault or WRONG_MATCH


def _blame_baseline(terms: Terms, gave_up: bool, budget: int | None) -> Fault:
    """One network does it all, so only the kind of error can be told."""
    result = terms.result
    events = [event for event in result.trace if isinstance(event, Generated)]
    if gave_up and budget is not None and len(result.inferences) >= budget:
        return out_of_budget(budget)
    cited = [event for event in events if set(event.steps) & set(result.steps)]
    for event in events[-1:] if gave_up else cited or events[-1:]:
        if event.flaw:
            return Fault("baseline", event.flaw, f"Its output was {event.text}")
        for step in event.steps:
            fitting = terms.fitting(step.facts, terms.applications(str(step.rule)))
            if not terms.concludes(step.conclusion, fitting):
                return Fault("baseline", "wrong inference", f"It wrote {_described(step)}.")
    if gave_up:
        return Fault("baseline", "early stop", f"It ended with {events[-1].text}")
    return Fault("baseline", "wrong match", "Its steps are sound, but do not prove its answer.")


def _described(step: Step) -> str:
    return f"{quote(step.conclusion)} from {listed(step.facts)} by {quote(str(step.rule))}"


class _Replay(Terms):
    """The three modules' work on one question."""

    def __init__(self, gold: Gold, result: Result, reads: Culprit) -> None:
        super().__init__(gold, result)
        self.reads = reads
        self.attempts = [event for event in result.trace if isinstance(event, Attempt)]

    def missing_step(self, goal: Triple, budget: int | None) -> Fault | None:
        """Why a provable goal was not derived; None if it was."""
        read = (text for r in self.result.readings if r.kind == "fact" for text in r.meaning)
        known = self.literals([*read, *self.result.inferences])
        if goal in known:
            return None
        available = dict.fromkeys([*self.gold.world.facts, *known])
        needed = shortest_ways(self.gold.world.satisfiable, available, [goal])
        used = {goal, *(premise for step in needed for premise in step.premises)}
        keys = [self.gold.fact_key(f) for f in self.gold.world.facts if f in used - known]
        keys += map(self.gold.rule_key, needed)
        if fault := next(self._misreadings(self.gold.theory.sentences[k] for k in keys), None):
            return fault
        if budget is not None and len(self.result.inferences) >= budget:
            return out_of_budget(budget)
        due = new_steps(needed, available)
        # A step that was tried and failed explains the most; next, whatever ended the search.
        ending = [event for event in self.result.trace[-1:] if isinstance(event, Attempt)]
        for attempt in [*(last for step in due for last in self._tries(step)[-1:]), *ending]:
            if fault := self._failure(attempt):
                return fault
        wanted = listed(dict.fromkeys(plain_fact(step.conclusion) for step in due))
        if ending:
            detail = (
                f"It chose {quote(ending[0].rule)}, which had nothing to add; {wanted} was due."
            )
            return Fault("rule selector", "wrong rule", detail)
        return Fault("rule selector", "early stop", f"It stopped while {wanted} was due.")

    def unsound_steps(self) -> Iterator[Fault]:
        """The faults in the proofs that were given, earliest first."""
        for step in (*self.result.steps, *self.result.opposite_steps):
            yield from self._misreadings([*step.facts, *filter(None, [step.rule])])
            if step.rule is None:
                continue
            fitting = self.fitting(step.facts, self.applications(step.rule))
            what = _described(step)
            if fitting and not self.concludes(step.conclusion, fitting):
                yield Fault("composer", "wrong inference", f"It wrote {what}.")
            elif not fitting and self._was_a_guess(step.facts, step.conclusion):
                yield Fault("composer", "missed refusal", f"Offered a guess, it wrote {what}.")
            elif not fitting:
                yield Fault("fact selector", "wrong facts", f"Its choice led to {what}.")
        yield from self._misreadings([*self.result.proved, *self.result.opposite_proved])

    def _failure(self, attempt: Attempt) -> Fault | None:
        """None if the attempt gave a right conclusion, or if none was to be had."""
        if fault := next(self._misreadings([attempt.rule]), None):
            return fault
        shown = dict.fromkeys(self.literals(text for text, _ in attempt.scores))
        possible = new_steps(self.applications(attempt.rule), shown)
        for facts, written in attempt.composed:
            if fitting := self.fitting(facts, possible):
                if written and self.concludes(written, fitting):
                    return None
                given = f"{listed(facts)} and {quote(attempt.rule)}"
                if written:
                    return Fault("composer", "wrong inference", f"{given} gave {quote(written)}.")
                return Fault("composer", "wrong refusal", f"It wrote nothing for {given}.")
        if not possible:
            return None
        chosen = listed(text for text, logit in attempt.scores if logit > 0)
        return Fault(
            "fact selector", "missed facts", f"It chose {chosen} for {quote(attempt.rule)}"
        )

    def _misreadings(self, sentences: Iterable[str]) -> Iterator[Fault]:
        for reading in filter(None, map(self.sources.get, sentences)):
            if reading.meaning != (reading.text,) and is_misread(reading, self.gold):
                yield misreading(reading, self.reads)

    def _tries(self, step: Application) -> list[Attempt]:
        """The attempts at this step's rule in which its premises were on offer."""
        return [
            attempt
            for attempt in self.attempts
            if step in self.applications(attempt.rule)
            and self.literals(text for text, _ in attempt.scores) >= {*step.premises}
        ]

    def _was_a_guess(self, facts: Sequence[str], conclusion: str) -> bool:
        """Whether the driver offered these facts although the fact selector chose otherwise."""
        for attempt in self.attempts:
            for offered, written in attempt.composed:
                if written == conclusion and {*map(claim_of, offered)} == {*map(claim_of, facts)}:
                    return {*offered} != {text for text, logit in attempt.scores if logit > 0}
        return False

"""The result for one case, with its proof, its follow-up questions and its doubts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from textwrap import shorten

from fairr_jax.answers.doubter import Doubter, the_few
from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Doubt, Judged, Result
from fairr_jax.entailment.asking import SILENT
from fairr_jax.entailment.protocol import Verdict
from fairr_jax.language.verbs import in_sentence
from fairr_jax.logic.derivation import Fact, ancestry
from fairr_jax.logic.rules import Rule
from fairr_jax.logic.terms import Literal
from fairr_jax.logic.theory import quote
from fairr_jax.reasoning.deciding.hearing import Findings, Hearing
from fairr_jax.reasoning.deciding.openings import Threat, follow_up
from fairr_jax.reasoning.deciding.plan import Plan
from fairr_jax.reasoning.exact import doubts
from fairr_jax.reasoning.exact.evidence import Finding, narrowed
from fairr_jax.reasoning.exact.proofs import Stitcher
from fairr_jax.reasoning.exact.values import with_value
from fairr_jax.runtime.tasks import Task, together

__all__ = ["Clerk", "Findings"]

_CITED_LETTERS = 70
_DROPPED = 0.5  # the score of a close call, so that it is a doubt if it could matter
_NO_SENTENCE = Doubt("No sentence of the policy was found to answer this.", cause="similar")
_NO_FACT = Doubt(
    "This rests on no fact of the case, but on a sentence in other words than the question's. "
    "Check that it covers all that was asked.",
    cause="similar",
)


@dataclass(frozen=True)
class Clerk:
    """For one policy and one question. `sure` is the selector's least score with no doubt."""

    plan: Plan
    readings: tuple[Reading, ...]
    sure: float

    def without_needless_guesses(self, findings: Findings, stated: Sequence[Rule]) -> Findings:
        """An unsure match is left open where the same answer has a surer proof."""
        hearing = Hearing(self.plan, findings, stated)
        for guess in self._unsure(hearing.proof, findings):
            fewer = {**findings, guess: findings[guess]._replace(verdict=SILENT, fact=None)}
            other = Hearing(self.plan, fewer, stated)
            if other.agrees_with(hearing) and other.least_score > hearing.least_score:
                findings, hearing = fewer, other
        return findings

    def citing_less(self, findings: Findings, stated: Sequence[Rule] = ()) -> Task[Findings]:
        """Each finding that the proof uses comes to cite one sentence, if one is enough."""
        used = {fact.origin for fact in Hearing(self.plan, findings, stated).proof}
        wide = [c for c, found in findings.items() if found.fact and found.fact.origin in used]
        narrow = yield from together(narrowed(findings[each]) for each in wide)
        return {**findings, **dict(zip(wide, narrow, strict=True))}

    def decide(
        self, findings: Findings, stated: Sequence[Rule] = (), *, trace: bool = False
    ) -> Result:
        plan, hearing = self.plan, Hearing(self.plan, findings, stated)
        # An unsure match is likelier to be wrong than the case is to contradict the policy.
        while guess := self._unsure_clash(hearing, findings):
            left_open = findings[guess]._replace(verdict=Verdict("open", _DROPPED), fact=None)
            findings = {**findings, guess: left_open}
            hearing = Hearing(plan, findings, stated)
        outcome, asked = hearing.outcome(), plan.statement.reading
        stitcher = Stitcher(plan.rulebook, hearing.solution, self._worded)
        result = stitcher.result(asked.text, outcome.yes, outcome.no)
        if plan.question.wanted_value and outcome.yes and outcome.no is None:
            result = with_value(
                result, outcome.yes[0], plan.question.wanted_value, plan.rulebook.book
            )
        unsettled = outcome.open_ or [c for threat in outcome.assumed_away for c in threat.open_]
        missed = [findings[each] for each in unsettled if each in findings]
        found = [
            *result.doubts,
            *hearing.doubts,
            *self._doubts(result, outcome.proof, unsettled, stitcher),
            *doubts.of_values(hearing.solution, plan.conditions if outcome.is_open else unsettled),
            *doubts.of_missed_matches([*missed, *plan.findings] if outcome.is_open else missed),
        ]
        is_lost = outcome.is_open and not outcome.open_
        is_explained = any(doubt.cause == "value" for doubt in found)
        assumed = [*result.assumptions, *self._assumed(outcome.assumed_away)]
        inferences = filter(_is_said, hearing.solution.derivation.inferences)
        return replace(
            result,
            doubts=the_few([_NO_SENTENCE, *found] if is_lost and not is_explained else found),
            assumptions=tuple(dict.fromkeys(assumed)),
            open_questions=tuple(dict.fromkeys(follow_up(c, plan) for c in outcome.open_)),
            inferences=tuple(map(stitcher.sentence, inferences)),
            warnings=tuple(each.warning for each in (*self.readings, asked) if each.warning),
            readings=(*self.readings, *_cited(outcome.proof, self.readings)),
            checked=True,
            is_understood=bool(plan.statement.meaning) or not is_lost,
            trace=tuple(_judged([*plan.findings, *findings.values()])) if trace else (),
        )

    def _unsure_clash(self, hearing: Hearing, findings: Findings) -> Literal | None:
        """The condition with the least sure match behind a contradiction.

        One outside the proof counts too, as it may have kept a stronger rule from applying.
        """
        behind = ancestry(fact for clash in hearing.solution.derivation.clashes for fact in clash)
        return next(iter(self._unsure(behind, findings)), None)

    def _unsure(self, behind: Sequence[Fact], findings: Findings) -> list[Literal]:
        matched = {found.fact.origin: c for c, found in findings.items() if found.fact}
        unsure = (matched.get(fact.origin) for fact in doubts.unsure_matches(behind, self.sure))
        return list(filter(None, unsure))

    @cached_property
    def _doubter(self) -> Doubter:
        return Doubter(self.readings)

    @cached_property
    def _worded(self) -> dict[Literal, str]:
        plan = self.plan
        sides = (
            s for each in plan.conditions if not each.variables for s in (each, each.opposite())
        )
        worded = {each: plan.cast.sentence(each) for each in sides}
        for verdict, rule in plan.completion.verdicts.items():
            cited = quote(shorten(rule.origin.text, _CITED_LETTERS, placeholder="..."))
            worded[verdict] = (
                f"{cited} is met." if rule.is_requirement else f"{cited} does not apply."
            )
        if not plan.statement.meaning:
            worded[plan.question.literals[0].opposite()] = "The answer is no."
        return worded

    def _assumed(self, threats: Sequence[Threat]) -> Iterator[str]:
        for each in (c for threat in threats for c in threat.lacks if not c.variables):
            if not each.predicate.is_helper:
                yield f"Nothing shows that {in_sentence(self.plan.cast.sentence(each))}."
            elif self.plan.rulebook.is_said(each):
                yield self.plan.rulebook.assumption(each)

    def _doubts(
        self, result: Result, behind: Sequence[Fact], open_: Sequence[Literal], stitcher: Stitcher
    ) -> Iterator[Doubt]:
        plan, book = self.plan, self.plan.rulebook.book
        used = {each.key for fact in behind for each in (fact.origin, *fact.origin.quotes)}
        topics = [book.content_words(each) for each in (*plan.question.literals, *open_)]
        is_matched = any(
            fact.origin.kind == "entailment" and not fact.origin.quotes for fact in behind
        )
        asked = (
            replace(plan.statement.reading, warning=None) if is_matched else plan.statement.reading
        )
        yield from doubts.of_matches(behind, stitcher, self.sure)
        if is_matched and not any(fact.origin.quotes for fact in behind):
            yield _NO_FACT
        yield from self._doubter.about(asked, result.answer, used, lambda: topics)
        yield from doubts.of_rules(behind, plan.rulebook)
        if plan.is_cut_short:
            yield Doubt("Only the rules nearest to the question's words were tried.", cause="limit")


def _is_said(fact: Fact) -> bool:
    return fact.literal is not None and not fact.literal.predicate.is_helper


def _cited(behind: Sequence[Fact], policy: Sequence[Reading]) -> Iterator[Reading]:
    """The case's sentences that the proof quotes."""
    own = {reading.key for reading in policy}
    quotes = {q.key: q for fact in behind for q in fact.origin.quotes if q.key not in own}
    return (Reading(key, each.text, "fact", (each.text,)) for key, each in quotes.items())


def _judged(findings: Sequence[Finding]) -> Iterator[Judged]:
    for condition, verdict, _ in findings:
        yield Judged(condition, verdict.finding, verdict.score, verdict.sentences)

"""The answer for one case: the engine on the plan's rules and on what the case was found to say."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from textwrap import shorten

from fairr_jax.answers.doubter import Doubter, the_few
from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Doubt, Judged, Result
from fairr_jax.language.verbs import in_sentence
from fairr_jax.logic.derivation import Fact, ancestry
from fairr_jax.logic.rules import Rule
from fairr_jax.logic.solving import Solution, solve, source
from fairr_jax.logic.terms import Literal
from fairr_jax.logic.theory import quote
from fairr_jax.reasoning.deciding.openings import Openings
from fairr_jax.reasoning.deciding.plan import Plan
from fairr_jax.reasoning.exact import doubts
from fairr_jax.reasoning.exact.evidence import Finding, narrowed
from fairr_jax.reasoning.exact.proofs import Stitcher
from fairr_jax.reasoning.exact.question import Support
from fairr_jax.reasoning.exact.values import stated_values, with_value
from fairr_jax.runtime.tasks import Task, together

Findings = Mapping[Literal, Finding]
_CITED_LETTERS = 70


@dataclass(frozen=True)
class Clerk:
    """For one policy and one question. `sure` is the selector's least score with no doubt."""

    plan: Plan
    readings: tuple[Reading, ...]
    sure: float

    def citing_less(self, findings: Findings, stated: Sequence[Rule] = ()) -> Task[Findings]:
        """Each finding that the proof uses comes to cite one sentence, if one is enough."""
        sides = self._evidence(self._solved(findings, stated))
        used = {fact.origin for fact in ancestry(fact for side in sides for fact in side or ())}
        wide = [c for c, found in findings.items() if found.fact and found.fact.origin in used]
        narrow = yield from together(narrowed(findings[each]) for each in wide)
        return {**findings, **dict(zip(wide, narrow, strict=True))}

    def decide(
        self, findings: Findings, stated: Sequence[Rule] = (), *, trace: bool = False
    ) -> Result:
        plan, solution = self.plan, self._solved(findings, stated)
        yes, no, found = self._one_side(*self._evidence(solution))
        openings, behind = Openings(plan, solution, findings), ancestry([*(yes or ()), *(no or ())])
        raised, silent = openings.exceptions(behind) if (yes is None) != (no is None) else ([], [])
        if raised:
            yes, no, behind = None, None, []
        stitcher = Stitcher(plan.rulebook, solution, self._worded)
        result = stitcher.result(plan.statement.reading.text, yes, no)
        if plan.question.wanted_value and yes and no is None:
            result = with_value(result, yes[0], plan.question.wanted_value, plan.rulebook.book)
        is_open = result.answer == "Unknown"
        open_ = raised or [
            c for goal in plan.question.literals if is_open for c in openings.behind(goal)
        ]
        if is_open and not open_ and not result.doubts:
            found.append(
                Doubt("No sentence of the policy was found to answer this.", cause="similar")
            )
        found += self._doubts(result, behind, open_ or silent, stitcher)
        found += doubts.of_values(solution, open_ or silent)
        found += doubts.of_missed_matches(
            [
                *(findings[c] for c in open_ or silent if c in findings),
                *(plan.findings if is_open else ()),
            ]
        )
        assumed = [
            f"Nothing shows that {in_sentence(plan.cast.sentence(c))}."
            for c in silent
            if not raised
        ]
        return replace(
            result,
            doubts=the_few([*result.doubts, *found]),
            assumptions=tuple(dict.fromkeys([*result.assumptions, *assumed])),
            open_questions=openings.follow_ups(open_),
            inferences=tuple(
                stitcher.sentence(f) for f in solution.derivation.inferences if _is_said(f)
            ),
            warnings=tuple(
                filter(None, (r.warning for r in (*self.readings, plan.statement.reading)))
            ),
            readings=(*self.readings, *_cited(behind)),
            checked=True,
            is_understood=bool(plan.statement.meaning) or not is_open or bool(open_),
            trace=tuple(_judged([*plan.findings, *findings.values()])) if trace else (),
        )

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

    def _solved(self, findings: Findings, stated: Sequence[Rule]) -> Solution:
        facts = dict.fromkeys([*stated, *(each.fact for each in findings.values() if each.fact)])
        return solve([*facts, *self.plan.rules], self.plan.rulebook.priorities.outranks)

    def _evidence(self, solution: Solution) -> tuple[Support, Support]:
        plan = self.plan
        if not (wanted := plan.question.wanted_value):
            return plan.question.evidence(solution)
        values = sorted(
            stated_values(wanted, solution, plan.rulebook.book), key=lambda f: -f.origin.score
        )
        if not values or not values[0].literal:
            none = solution.known.get(plan.completion.ruled_out(wanted.topic))
            return None, [none] if none else None
        denial = solution.known.get(values[0].literal.opposite())
        return values[:1], [denial] if denial else None

    def _one_side(self, yes: Support, no: Support) -> tuple[Support, Support, list[Doubt]]:
        """Two conclusions that were only taken to answer the question are no contradiction."""
        if not (yes and no):
            return yes, no, []
        sources = [source(side[0]) for side in (yes, no)]
        scores = [min(each.origin.score for each in _carried(side[0])) for side in (yes, no)]
        if (
            len({each.literal and each.literal.predicate for each in sources}) == 1
            or min(scores) == 1
        ):
            return yes, no, []
        other = sources[scores[0] >= scores[1]].origin
        doubt = Doubt(
            f"{quote(other.text)} may also answer this, and differently.", other.key, "similar"
        )
        return (yes, None, [doubt]) if scores[0] >= scores[1] else (None, no, [doubt])

    def _doubts(
        self, result: Result, behind: Sequence[Fact], open_: Sequence[Literal], stitcher: Stitcher
    ) -> Iterator[Doubt]:
        plan, book = self.plan, self.plan.rulebook.book
        used = {fact.origin.key for fact in behind}
        topics = [book.content_words(each) for each in (*plan.question.literals, *open_)]
        is_matched = any(
            fact.origin.kind == "entailment" and not fact.origin.quotes for fact in behind
        )
        asked = (
            replace(plan.statement.reading, warning=None) if is_matched else plan.statement.reading
        )
        yield from doubts.of_matches(behind, stitcher, self.sure)
        yield from self._doubter.about(asked, result.answer, used, lambda: topics)
        yield from doubts.of_rules(behind, plan.rulebook)
        if plan.is_cut_short:
            yield Doubt("Only the rules nearest to the question's words were tried.", cause="limit")


def _carried(fact: Fact) -> Iterator[Fact]:
    yield fact
    while fact.origin.kind != "written" and fact.premises:
        yield (fact := fact.premises[0])


def _is_said(fact: Fact) -> bool:
    return fact.literal is not None and not fact.literal.predicate.is_helper


def _cited(behind: Sequence[Fact]) -> Iterator[Reading]:
    """The case's sentences that the proof quotes."""
    quotes = {each.key: each for fact in behind for each in fact.origin.quotes}
    return (Reading(key, each.text, "fact", (each.text,)) for key, each in quotes.items())


def _judged(findings: Sequence[Finding]) -> Iterator[Judged]:
    for condition, verdict, _ in findings:
        yield Judged(condition, verdict.finding, verdict.score, verdict.sentences)

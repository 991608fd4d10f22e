"""A theory's answers from the exact engine."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from weakref import WeakKeyDictionary

from fairr_jax.answers.doubter import Doubter, the_few
from fairr_jax.answers.options import Options
from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Doubt, Event, Inferred, Judged, Result
from fairr_jax.documents.sentence import Sentence
from fairr_jax.errors import InputError
from fairr_jax.logic import suppositions
from fairr_jax.logic.derivation import Fact, ancestry
from fairr_jax.logic.solving import Solution
from fairr_jax.logic.terms import Literal, Witness, nested
from fairr_jax.logic.theory import quote
from fairr_jax.reading.english import plain_sentence
from fairr_jax.reading.formulas import (
    VARIABLE,
    Atom,
    Compound,
    Formula,
    mark_of,
    rewritten,
    variables_of,
)
from fairr_jax.reading.passages import Passage
from fairr_jax.reading.rulebook import Rulebook
from fairr_jax.reasoning.exact import doubts
from fairr_jax.reasoning.exact.as_written import as_written
from fairr_jax.reasoning.exact.classical_hint import ClassicalHint
from fairr_jax.reasoning.exact.matching import MAX_CONDITIONS, Matched, Matcher
from fairr_jax.reasoning.exact.proofs import Stitcher
from fairr_jax.reasoning.exact.question import Question, Support
from fairr_jax.reasoning.exact.theory import MOST_RULEBOOKS, ReadTheory
from fairr_jax.reasoning.exact.values import stated_values, with_value
from fairr_jax.runtime.tasks import Task, together

_NO_READING = Reading("", "", "fact", ())


class ExactAnswers:
    """`sure` is the selector's least score that draws no doubt."""

    def __init__(self, passages: Sequence[Passage], options: Options, sure: float) -> None:
        self._theory, self._options, self._sure = ReadTheory(passages, options.logic), options, sure
        self._doubter, self._cap = Doubter(self._theory.readings), options.cap()
        self._warnings = tuple(filter(None, (each.warning for each in self._theory.readings)))
        self._inferences = WeakKeyDictionary[Solution, tuple[str, ...]]()
        self._matcher = _matchers(self._theory, options)
        self._base = self._matcher(self._theory.base, True)

    def answer_all(self, statements: Sequence[Passage]) -> Task[list[Result]]:
        return (yield from together(map(self._answer, statements)))

    def infer(self) -> Inferred:
        solution = self._base.exact
        derivation, stitcher = solution.derivation, Stitcher(self._theory.base, solution)

        def proved(fact: Fact, opposite: Fact | None = None) -> Result:
            result = stitcher.result(stitcher.shown(fact), [fact], [opposite] if opposite else None)
            used = {each.origin.key for each in ancestry(filter(None, (fact, opposite)))}
            found = self._doubter.about(_NO_READING, "Unknown", used, tuple)
            return replace(result, doubts=the_few(found), checked=self._options.check)

        said = (pair for pair in derivation.clashes if _is_said(pair[0]))
        pairs = (
            sorted(pair, key=lambda f: bool(f.literal and not f.literal.positive)) for pair in said
        )
        limits = [Doubt(self._cap.warning, cause="limit")] if derivation.is_cut_short else []
        unsure = (Doubt(each.warning, each.key) for each in self._theory.readings if each.warning)
        return Inferred(
            tuple(proved(fact) for fact in derivation.inferences),
            tuple(proved(*pair) for pair in pairs),
            (*self._warnings, *(doubt.message for doubt in limits)),
            (*limits, *unsure),
            self._options.check,
            engine="exact",
        )

    @cached_property
    def _hint(self) -> ClassicalHint:
        return ClassicalHint(self._theory)

    def _answer(self, asked: Passage) -> Task[Result]:
        statement, question = self._theory.question(asked)
        reading, matcher = statement.reading, self._base
        if question and question.rulebook is not self._theory.base:
            matcher = self._matcher(question.rulebook, statement.is_plain)
        if question is None:
            result = Stitcher(self._theory.base, matcher.exact).result(reading.text, None, None)
            result = replace(result, doubts=(Doubt(str(reading.warning)),), is_understood=False)
        elif mark_of(question.formula) == "which":
            result = yield from self._who(statement, question, matcher)
        else:
            result = yield from self._settled(statement, question, matcher)
        own = (*filter(None, [reading.warning]), *result.warnings)
        return replace(result, warnings=self._warnings + own, readings=self._theory.readings)

    def _who(self, statement: Passage, question: Question, matcher: Matcher) -> Task[Result]:
        """A thing of which it is both proved and refuted does not make the answer True."""
        assert isinstance(question.formula, Compound)
        (asked,), rulebook = question.formula.parts, question.rulebook
        things = [
            t for t in rulebook.individuals if not any(isinstance(o, Witness) for o in nested(t))
        ]
        names = [rulebook.book.names.say(thing) for thing in things]
        each = [Question(_said_of(asked, name), rulebook) for name in names]
        worded = (
            replace(statement.reading, text=plain_sentence(q.formula), warning=None) for q in each
        )
        tasks = (
            self._settled(replace(statement, reading=r), q, matcher)
            for r, q in zip(worded, each, strict=True)
        )
        results = yield from together(tasks)
        matches = [
            replace(result, name=name, inferences=(), readings=self._theory.readings)
            for name, result in zip(names, results, strict=True)
            if result.answer in ("True", "Contradiction")
        ]
        none = Stitcher(rulebook, matcher.exact).result("", None, None)
        first = min(matches, key=lambda match: match.answer != "True", default=none)
        own = [Doubt(statement.reading.warning)] if statement.reading.warning else []
        return replace(
            first,
            statement=statement.reading.text,
            name=None,
            steps=tuple(dict.fromkeys(step for match in matches for step in match.steps)),
            proved=tuple(dict.fromkeys(text for match in matches for text in match.proved)),
            inferences=self._inferences_of(matcher.exact, rulebook),
            doubts=the_few([*own, *(d for r in results if r.answer != "False" for d in r.doubts)]),
            assumptions=tuple(dict.fromkeys(t for match in matches for t in match.assumptions)),
            matches=tuple(matches),
            checked=self._options.check,
        )

    def _settled(self, statement: Passage, question: Question, matcher: Matcher) -> Task[Result]:
        found: list[Doubt] = []
        state = Matched(matcher.exact)
        yes, no = self._evidence(question, state.solution, found)
        rulebook, text = question.rulebook, statement.reading.text
        behind = ancestry([*(yes or ()), *(no or ())])
        if (yes is None and no is None) or _may_be_overturned(behind, rulebook):
            state = yield from matcher.matched(question)
            if state.solution is not matcher.exact:
                yes, no = self._evidence(question, state.solution, found := [])
                behind = ancestry([*(yes or ()), *(no or ())])
            # An unsure match is likelier to be wrong than the theory is to contradict itself.
            while yes and no and (unsure := doubts.unsure_matches(behind, self._sure)):
                state = matcher.without(state, unsure[0].origin)
                yes, no = self._evidence(question, state.solution, found := [doubts.DROPPED_MATCH])
                behind = ancestry([*(yes or ()), *(no or ())])
        if (
            yes is None
            and no is None
            and (near := (yield from as_written(text, question, matcher)))
        ):
            state, yes, no = near
            behind = ancestry([*(yes or ()), *(no or ())])
        stitcher = Stitcher(rulebook, state.solution)
        result = stitcher.result(text, yes, no)
        if question.wanted_value and yes and no is None:
            result = with_value(result, yes[0], question.wanted_value, rulebook.book)
        is_open = result.answer == "Unknown" or _may_be_overturned(behind, rulebook)
        open_ = state.open_
        if is_open and not open_ and self._may_doubt(state.solution, rulebook):
            open_ = matcher.open_conditions(question, state.solution)
        used = {each.key for fact in behind for each in (fact.origin, *fact.origin.quotes)}

        def topics() -> list[frozenset[str]]:
            """A misread sentence may be why nothing fits a rule."""
            conditions = [*open_]
            if result.answer == "Unknown":
                conditions += matcher.open_conditions(question, state.solution, of_anyone=True)
            return list(map(rulebook.book.content_words, conditions))

        found += doubts.of_matches(behind, stitcher, self._sure)
        found += self._doubter.about(statement.reading, result.answer, used, topics)
        found += doubts.of_rules(behind, rulebook)
        found += self._doubts_while_open(state, open_) if is_open else ()
        if result.answer == "Unknown":
            found += doubts.of_circles(state.solution, open_, rulebook)
            found += self._hint.doubts(statement) if self._options.check else ()
        return replace(
            result,
            doubts=the_few([*result.doubts, *found]),
            warnings=(*self._limit(state.solution), *_of_several_facts(text, yes)),
            inferences=self._inferences_of(state.solution, rulebook),
            assumptions=(*result.assumptions, *_unraised(behind, open_, rulebook, state.solution)),
            checked=self._options.check,
            trace=self._trace(state, stitcher) if self._options.trace else (),
        )

    def _may_doubt(self, solution: Solution, rulebook: Rulebook) -> bool:
        """Whether an open condition could lead to a doubt or an assumption."""
        has_circle = len(solution.possible) > len(solution.known)
        causes = self._warnings, solution.derivation.undecided, rulebook.priorities.rivals
        return has_circle or any(causes)

    def _evidence(
        self, question: Question, solution: Solution, found: list[Doubt]
    ) -> tuple[Support, Support]:
        if wanted := question.wanted_value:
            first = stated_values(wanted, solution, question.rulebook.book)[:1]
            denial = (
                solution.known.get(first[0].literal.opposite())
                if first and first[0].literal
                else None
            )
            return first or None, [denial] if denial else None
        yes, no = question.evidence(solution)
        if yes is not None or no is not None or self._options.logic != "classical":
            return yes, no
        if solution.derivation.is_cut_short:
            return None, None
        supposer = suppositions.Supposer(solution.derivation)
        try:
            yes, no = question.by_contradiction(supposer)
        except InputError as error:
            found.append(Doubt(f"The statement cannot be supposed: {error}.", cause="limit"))
        if supposer.hit_limit and not (yes or no):
            found.append(
                Doubt(f"The search by cases stopped at {suppositions.LIMITS}.", cause="limit")
            )
        if supposer.theory_clashes and not (yes or no):
            found.append(Doubt("The theory contradicts itself in every case.", cause="classical"))
        return yes, no

    def _doubts_while_open(self, state: Matched, open_: Sequence[Literal]) -> Iterator[Doubt]:
        yield from (Doubt(warning, cause="limit") for warning in self._limit(state.solution))
        yield from doubts.of_values(state.solution, open_)
        yield from doubts.of_missed_matches(state.findings)
        if state.is_cut_short:
            message = f"Only the nearest {MAX_CONDITIONS} conditions were sought in other words."
            yield Doubt(message, cause="limit")

    def _limit(self, solution: Solution) -> list[str]:
        return [self._cap.warning] if solution.derivation.is_cut_short else []

    def _inferences_of(self, solution: Solution, rulebook: Rulebook) -> tuple[str, ...]:
        if solution not in self._inferences:
            literals = (fact.literal for fact in solution.derivation.inferences)
            self._inferences[solution] = tuple(map(rulebook.sentence, filter(None, literals)))
        return self._inferences[solution]

    def _trace(self, state: Matched, stitcher: Stitcher) -> tuple[Event, ...]:
        judged = (
            Judged(f.condition, f.verdict.finding, f.verdict.score, f.verdict.sentences)
            for f in state.findings
        )
        return (*judged, *stitcher.steps(state.solution.derivation.inferences))


def _matchers(theory: ReadTheory, options: Options) -> Callable[[Rulebook, bool], Matcher]:
    """One for each rulebook, and for whether the statement is plain."""

    @lru_cache(MOST_RULEBOOKS)
    def matcher(rulebook: Rulebook, is_plain: bool) -> Matcher:
        passages = [*theory.passages, Passage(_NO_READING, Sentence(""), is_plain=is_plain)]
        most = options.cap().conclusions
        return Matcher(rulebook, passages, most, may_guess=not options.is_benchmark)

    return matcher


def _is_said(fact: Fact) -> bool:
    return fact.literal is not None and not fact.literal.predicate.is_helper


def _may_be_overturned(behind: Sequence[Fact], rulebook: Rulebook) -> bool:
    """By an exception, or a stronger rule, that is worded otherwise."""
    outranked = rulebook.priorities.is_outranked
    return any(fact.assumed or outranked(fact.origin) for fact in behind)


def _unraised(
    behind: Sequence[Fact], open_: Sequence[Literal], rulebook: Rulebook, solution: Solution
) -> list[str]:
    """The open conditions of stronger rules, which were taken not to apply."""
    used = {fact.origin for fact in behind}
    winners = {winner for winner, loser in rulebook.priorities.rivals if loser in used} - used
    rules = (rule for rule in rulebook.ranked if rule.origin in winners)
    theirs = {each.predicate for rule in rules for each in rule.conditions if each.positive}
    unknown = (e for e in open_ if e not in solution.known and e.opposite() not in solution.known)
    return [rulebook.assumption(each) for each in unknown if each.predicate in theirs]


def _of_several_facts(text: str, yes: Support) -> list[str]:
    if len({fact.origin.key for fact in yes or () if fact.origin.key}) < 2:
        return []
    return [f"{quote(text)} states several facts; `proof` is that of the last alone."]


def _said_of(formula: Formula, name: str) -> Formula:
    """With the name for the first variable, and "some" for the others."""
    letter, *others = dict.fromkeys(variables_of(formula) or ["X"])

    def named(part: Formula) -> Formula:
        if not isinstance(part, Atom):
            return part
        return Atom(*(VARIABLE.sub(lambda f: name if f[0] == letter else f[0], s) for s in part))

    return Compound("some", (rewritten(formula, named),)) if others else rewritten(formula, named)

"""A theory's answers in the step language: the search, the solver, the check and the doubts."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

from fairr_jax.answers.doubter import Doubter, Topic
from fairr_jax.answers.options import Options
from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Doubt, Inferred, Result
from fairr_jax.errors import InputError
from fairr_jax.language.english import plain_sentence
from fairr_jax.language.expansion import Expansion
from fairr_jax.language.rewriting import IMPERSONAL
from fairr_jax.logic.meaning import Atom, Compound, Formula, negated, variables_of, with_atoms
from fairr_jax.logic.theory import quote
from fairr_jax.reasoning.check import Check, withdrawn
from fairr_jax.reasoning.expanded import ExpandedTheory
from fairr_jax.reasoning.question import Question
from fairr_jax.reasoning.steps import suppositions
from fairr_jax.reasoning.steps.derivation import Fact
from fairr_jax.reasoning.steps.proofs import ancestry
from fairr_jax.reasoning.steps.ranking import Ranker
from fairr_jax.reasoning.steps.search import Search
from fairr_jax.reasoning.steps.searched import Searched, Support
from fairr_jax.runtime.abilities import Fits
from fairr_jax.runtime.tasks import Task, together


class StepAnswers:
    """`rule_fits` is the rule selector's; with None, there is no rule selector to ask."""

    def __init__(self, theory: ExpandedTheory, options: Options, rule_fits: Fits | None) -> None:
        self._theory, self._options, self._rule_fits = theory, options, rule_fits
        self._doubter = Doubter(theory.readings)
        self._warnings = tuple(filter(None, (reading.warning for reading in theory.readings)))
        self._checks: dict[Expansion, Check] = {}

    def answer_all(self, statements: Sequence[Reading]) -> Task[list[Result]]:
        asked = [self._theory.question(statement) for statement in statements]
        if self._options.search != "full":
            return (yield from together(self._answer_alone(*each) for each in asked))
        searches: dict[Expansion, Searched] = {}
        results = []
        for statement, question, expansion in asked:
            if expansion not in searches:
                searches[expansion] = self._new_search(expansion)
                yield from searches[expansion].search.full()
            results.append((yield from self._answer(statement, question, searches[expansion])))
        return results

    def infer(self) -> Task[Inferred]:
        searched = self._new_search(self._theory.base)
        yield from searched.search.full()
        derivation, stitcher = searched.search.derivation, searched.stitcher
        doubts = searched.doubts()

        def proved(fact: Fact, opposite: Fact | None = None) -> Result:
            behind = ancestry(filter(None, (fact, opposite)))
            result = stitcher.result(stitcher.shown(fact), [fact], [opposite] if opposite else None)
            found = self._about_proof(Reading("", result.statement, "fact", ()), behind, list)
            return replace(result, doubts=tuple(dict.fromkeys(found)), checked=self._options.check)

        sound = dict.fromkeys(derivation.known.values())
        if self._options.check:
            check = self._check(searched.expansion)
            for fact in list(sound):
                rests_on_false = any(p.rule and p not in sound for p in fact.premises)
                if rests_on_false or check.false_step([*fact.premises, fact]):
                    del sound[fact]
                    doubts += [_withdrawn(fact, searched)] * (not rests_on_false)
            said = filter(
                searched.expansion.book.is_said, check.closure.true - derivation.known.keys()
            )
            if missed := sorted(map(searched.expansion.sentence, said)):
                message = (
                    f"The search missed {len(missed):,} conclusion(s), such as {quote(missed[0])}"
                )
                doubts.append(Doubt(message, cause="missed"))
        doubts += (Doubt(r.warning, r.key, "reading") for r in self._theory.readings if r.warning)
        pairs = (sorted(pair, key=lambda fact: fact.clause or ()) for pair in derivation.clashes)
        return Inferred(
            tuple(proved(fact) for fact in derivation.derived if fact in sound),
            tuple(proved(*pair) for pair in pairs if all(fact in sound for fact in pair)),
            (*self._warnings, *(doubt.message for doubt in searched.doubts())),
            tuple(doubts),
            self._options.check,
        )

    def _new_search(self, expansion: Expansion, question: Question | None = None) -> Searched:
        options, ranker = self._options, None
        if self._rule_fits:
            ranker = Ranker(expansion, self._rule_fits)
        if ranker and question:
            ranker.statement = plain_sentence(question.formula)
            ranker.about = frozenset(clause.arguments[0] for clause in question.clauses)
        cap = options.cap(trusts_stop=options.search == "paper")
        return Searched(
            Search(expansion, cap, ranker, [] if options.trace else None),
            trusts_stop=options.search == "paper",
        )

    def _answer_alone(
        self, statement: Reading, question: Question | None, expansion: Expansion
    ) -> Task[Result]:
        searched, as_published = (
            self._new_search(expansion, question),
            self._options.search == "paper",
        )
        if question and question.formula[0] != "which":
            yield from searched.search.goal(
                lambda: not as_published and searched.is_settled(question), trusts_stop=as_published
            )
        else:
            yield from searched.search.full()
        return (yield from self._answer(statement, question, searched))

    def _answer(
        self, statement: Reading, question: Question | None, searched: Searched
    ) -> Task[Result]:
        if question is None:
            doubts = tuple(self._doubter.about(statement, (), tuple))
            result = replace(searched.stitcher.result(statement.text, None, None), doubts=doubts)
        elif question.formula[0] == "which":
            result = yield from self._matches(statement, question, searched)
        else:
            result = yield from self._settle(statement, question, searched)
        own = (
            *filter(None, [statement.warning]),
            *(doubt.message for doubt in searched.doubts()),
            *result.warnings,
        )
        return replace(
            result,
            inferences=searched.inferences,
            warnings=self._warnings + own,
            checked=self._options.check,
            readings=self._theory.readings,
            trace=searched.trace,
        )

    def _matches(self, statement: Reading, question: Question, searched: Searched) -> Task[Result]:
        (asked,), expansion = question.formula.parts, question.expansion  # type: ignore[union-attr]
        matches, doubts = [], list(self._doubter.about(statement, (), tuple))
        for key in expansion.individuals:
            if "#" not in key and key not in IMPERSONAL:
                name = expansion.book.written_name(key)
                one = Question(formula := _said_of(asked, name), expansion)
                worded = replace(statement, text=plain_sentence(formula), warning=None)
                result = yield from self._settle(worded, one, searched)
                fits = result.answer in ("True", "Contradiction")
                doubts += result.doubts if result.answer != "False" else ()
                matches += [
                    replace(
                        result,
                        name=name,
                        checked=self._options.check,
                        readings=self._theory.readings,
                    )
                ] * fits
        first = matches[0] if matches else searched.stitcher.result("", None, None)
        return Result(
            answer="True" if matches else "Unknown",
            proof=first.proof,
            steps=tuple(dict.fromkeys(step for match in matches for step in match.steps)),
            inferences=(),
            warnings=(),
            statement=statement.text,
            proved=tuple(dict.fromkeys(text for match in matches for text in match.proved)),
            doubts=tuple(dict.fromkeys(doubts)),
            assumptions=tuple(
                dict.fromkeys(text for match in matches for text in match.assumptions)
            ),
            matches=tuple(matches),
        )

    def _settle(self, statement: Reading, question: Question, searched: Searched) -> Task[Result]:
        (yes, no), options, doubts = searched.evidence(question), self._options, list[Doubt]()
        if yes is no is None and options.logic == "classical" and options.search != "paper":
            yes, no = yield from self._by_contradiction(question, searched, doubts)
        if options.check:
            check = self._check(searched.expansion)
            false_yes, false_no = (check.false_step(ancestry(side or ())) for side in (yes, no))
            doubts += (_withdrawn(fact, searched) for fact in (false_yes, false_no) if fact)
            yes, no = None if false_yes else yes, None if false_no else no
        result = searched.stitcher.result(statement.text, yes, no, question.expansion)
        behind = ancestry([*(yes or ()), *(no or ())])
        open_ = [fact.clause for fact in behind if fact.clause and fact.clause.is_assumption]
        if result.answer == "Unknown":
            open_ = [side for clause in question.clauses for side in (clause, clause.opposite())]
            doubts += searched.circles(question)
        doubts += searched.doubts() if open_ else ()
        doubts += self._about_proof(
            statement, behind, lambda: searched.topics_behind(open_, question)
        )
        if options.check:
            doubts += check.doubts(question, result.answer)
        warnings: tuple[str, ...] = ()
        if len({fact.origin.key for fact in yes or () if fact.origin.key}) > 1:
            warnings = (
                f"{quote(statement.text)} states several facts; `proof` is that of the last alone.",
            )
        return replace(result, doubts=tuple(dict.fromkeys(doubts)), warnings=warnings)

    def _by_contradiction(
        self, question: Question, searched: Searched, doubts: list[Doubt]
    ) -> Task[tuple[Support, Support]]:
        if searched.search.cut_short:
            return None, None
        supposer, found = suppositions.Supposer(searched.search), []
        said = [plain_sentence(each) for each in (negated(question.formula), question.formula)]
        for answer in (True, False):
            try:
                rules = question.supposing(not answer)
            except InputError as error:
                doubts.append(Doubt(f"The statement cannot be supposed: {error}.", cause="limit"))
                return None, None
            fact = yield from supposer.refute(rules, *(said if answer else said[::-1]))
            found.append([fact] if fact else None)
        if supposer.hit_limit and not any(found):
            doubts.append(
                Doubt(f"The search by cases stopped at {suppositions.LIMITS}.", cause="limit")
            )
        if supposer.theory_clashes and not any(found):
            doubts.append(Doubt("The theory contradicts itself in every case.", cause="classical"))
        return found[0], found[1]

    def _check(self, expansion: Expansion) -> Check:
        if expansion not in self._checks:
            self._checks[expansion] = Check(expansion)
        return self._checks[expansion]

    def _about_proof(
        self, statement: Reading, behind: Sequence[Fact], topics: Callable[[], Collection[Topic]]
    ) -> Iterator[Doubt]:
        origins = dict.fromkeys(fact.origin for fact in behind)
        yield from self._doubter.about(statement, {origin.key: None for origin in origins}, topics)
        for origin in (origin for origin in origins if origin.caveat):
            yield Doubt(
                f"{quote(origin.text)} was used, and {origin.caveat}.", origin.key, "reading"
            )


def _withdrawn(fact: Fact, searched: Searched) -> Doubt:
    return withdrawn(searched.stitcher.sentence(fact), fact.origin.key or None)


def _said_of(formula: Formula, name: str) -> Formula:
    """With the name for the first variable, and "some" for the others."""
    letter, *others = dict.fromkeys(variables_of(formula) or ["X"])
    pattern = re.compile(rf"(?<![^ ]){letter}(?='s\b| |$)")
    named = with_atoms(
        formula, lambda atom: Atom(*(pattern.sub(lambda _: name, part) for part in atom))
    )
    return Compound("some", (named,)) if others else named

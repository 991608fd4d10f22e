"""A theory's answers in the step language: the search, the solver, the check and the doubts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from fairr_jax.errors import InputError
from fairr_jax.language.english import plain_sentence
from fairr_jax.language.expansion import Expansion
from fairr_jax.language.rewriting import IMPERSONAL
from fairr_jax.logic.meaning import Atom, Compound, Formula, negated, variables_of, with_atoms
from fairr_jax.logic.plain import Clause
from fairr_jax.logic.theory import quote
from fairr_jax.modules.abilities import Fits
from fairr_jax.reasoning.check import Check
from fairr_jax.reasoning.doubts import Doubter, Topic, topics_of
from fairr_jax.reasoning.expanded import ExpandedTheory
from fairr_jax.reasoning.options import Options
from fairr_jax.reasoning.question import Question
from fairr_jax.reasoning.reading import Reading
from fairr_jax.reasoning.result import Doubt, Event, Inferred, Result
from fairr_jax.reasoning.steps import suppositions
from fairr_jax.reasoning.steps.derivation import Fact
from fairr_jax.reasoning.steps.proofs import Stitcher, ancestry
from fairr_jax.reasoning.steps.ranking import Ranker
from fairr_jax.reasoning.steps.search import Search
from fairr_jax.reasoning.steps.tracing import trace_events
from fairr_jax.reasoning.tasks import Task, together
from fairr_jax.reasoning.wanted import Backwards

_Support = list[Fact] | None


class _Searched:
    """One search, and what the answers that share it have in common."""

    def __init__(self, search: Search) -> None:
        self.search, self.expansion = search, search.expansion
        self.stitcher = Stitcher(search.expansion)

    @cached_property
    def inferences(self) -> tuple[str, ...]:
        return tuple(map(self.stitcher.sentence, self.search.derivation.derived))

    @cached_property
    def trace(self) -> tuple[Event, ...]:
        return trace_events(self.search.trace or (), self.expansion)

    def find(self, clause: Clause) -> Fact | None:
        """Under `closed`, a "not" holds where a sentence says so, or nothing shows otherwise."""
        known = self.search.derivation.known
        if not clause.is_assumption:
            return known.get(clause)
        fact = clause.unshown()
        is_unshown = fact not in (self.search.possible or ()) and fact not in known
        return known.get(fact.opposite()) or (Fact(clause) if is_unshown else None)

    def evidence(self, question: Question) -> tuple[_Support, _Support]:
        return question.support(question.yes, self.find), question.support(question.no, self.find)

    def is_settled(self, question: Question) -> bool:
        """By facts: an assumption has to wait for the end of the search."""
        find = self.search.derivation.known.get
        return any(question.support(side, find) is not None for side in (question.yes, question.no))


class StepAnswers:
    """`rule_fits` is the rule selector's; with None, there is no rule selector to ask."""

    def __init__(self, theory: ExpandedTheory, options: Options, rule_fits: Fits | None) -> None:
        self._theory, self._options, self._rule_fits = theory, options, rule_fits
        self._doubter = Doubter(theory.readings)
        self._warnings = tuple(filter(None, (reading.warning for reading in theory.readings)))
        self._checks: dict[Expansion, Check] = {}
        self._backwards: dict[Expansion, Backwards] = {}

    def answer_all(self, statements: Sequence[Reading]) -> Task[list[Result]]:
        asked = [self._theory.question(statement) for statement in statements]
        if self._options.search != "full":
            return (yield from together(self._answer_alone(*each) for each in asked))
        searches: dict[Expansion, _Searched] = {}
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
        doubts = list(self._about_search(searched, True))

        def proved(fact: Fact, opposite: Fact | None = None) -> Result:
            behind = ancestry(filter(None, (fact, opposite)))
            result = stitcher.result(stitcher.shown(fact), [fact], opposite and [opposite])
            found = self._about_proof(Reading("", result.statement, "fact", ()), behind, list)
            return replace(result, doubts=tuple(dict.fromkeys(found)), checked=self._options.check)

        sound = dict.fromkeys(derivation.known.values())
        if self._options.check:
            check = self._check(searched.expansion)
            for fact in list(sound):
                rests_on_false = any(
                    p not in sound for p in fact.premises if not p.clause.is_assumption
                )  # type: ignore[union-attr]
                if rests_on_false or check.false_step([*fact.premises, fact]):
                    del sound[fact]
                    doubts += [self._withdrawn(fact, searched)] * (not rests_on_false)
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
            (*self._warnings, *self._search_warnings(searched)),
            tuple(doubts),
            self._options.check,
        )

    def _new_search(self, expansion: Expansion, question: Question | None = None) -> _Searched:
        options, ranker = self._options, None
        if self._rule_fits:
            ranker = Ranker(expansion, self._rule_fits)
        if ranker and question:
            ranker.statement = plain_sentence(question.formula)
            ranker.about = frozenset(clause.arguments[0] for clause in question.clauses)
        cap = options.cap(trusts_stop=options.search == "paper")
        return _Searched(Search(expansion, cap, ranker, [] if options.trace else None))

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
        self, statement: Reading, question: Question | None, searched: _Searched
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
            *self._search_warnings(searched),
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

    def _matches(self, statement: Reading, question: Question, searched: _Searched) -> Task[Result]:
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

    def _settle(self, statement: Reading, question: Question, searched: _Searched) -> Task[Result]:
        (yes, no), options, doubts = searched.evidence(question), self._options, list[Doubt]()
        if yes is no is None and options.logic == "classical" and options.search != "paper":
            yes, no = yield from self._by_contradiction(question, searched, doubts)
        if options.check:
            check = self._check(searched.expansion)
            false_yes, false_no = (check.false_step(ancestry(side or ())) for side in (yes, no))
            doubts += (self._withdrawn(fact, searched) for fact in (false_yes, false_no) if fact)
            yes, no = None if false_yes else yes, None if false_no else no
        result = searched.stitcher.result(statement.text, yes, no, question.expansion)
        behind = ancestry([*(yes or ()), *(no or ())])
        open_ = [fact.clause for fact in behind if fact.clause and fact.clause.is_assumption]
        if result.answer == "Unknown":
            open_ = [side for clause in question.clauses for side in (clause, clause.opposite())]
            doubts += self._about_circles(question, searched)
        doubts += self._about_search(searched, bool(open_))
        doubts += self._about_proof(
            statement, behind, lambda: self._topics(open_, question, searched)
        )
        if options.check:
            doubts += check.doubts(question, result.answer)
        warnings = ()
        if len({fact.origin.key for fact in yes or () if fact.origin.key}) > 1:
            warnings = (
                f"{quote(statement.text)} states several facts; `proof` is that of the last alone.",
            )
        return replace(result, doubts=tuple(dict.fromkeys(doubts)), warnings=warnings)

    def _by_contradiction(
        self, question: Question, searched: _Searched, doubts: list[Doubt]
    ) -> Task[tuple[_Support, _Support]]:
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
            found.append(fact and [fact])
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

    def _topics(
        self, open_: Sequence[Clause], question: Question, searched: _Searched
    ) -> set[Topic]:
        if not open_:
            return set()
        if (expansion := searched.expansion) not in self._backwards:
            is_closed = expansion.logic == "closed"
            self._backwards[expansion] = Backwards(
                expansion.premises if is_closed else expansion.classical
            )
        wanted = self._backwards[expansion].wanted(open_, searched.search.derivation.known)
        return topics_of(wanted, question.expansion)

    def _about_proof(self, statement: Reading, behind: Sequence[Fact], topics) -> Iterator[Doubt]:  # type: ignore[no-untyped-def]
        origins = dict.fromkeys(fact.origin for fact in behind)
        yield from self._doubter.about(statement, {origin.key: None for origin in origins}, topics)
        for origin in (origin for origin in origins if origin.caveat):
            yield Doubt(
                f"{quote(origin.text)} was used, and {origin.caveat}.", origin.key, "reading"
            )

    def _about_search(self, searched: _Searched, is_open: bool) -> Iterator[Doubt]:
        """A search that missed something matters to an Unknown, and to an assumption."""
        cause = {True: "limit", False: "module"}
        for warning in self._search_warnings(searched) if is_open else ():
            yield Doubt(warning, cause=cause[warning == searched.search.cap.warning])  # type: ignore[arg-type]

    def _search_warnings(self, searched: _Searched) -> list[str]:
        search = searched.search
        notes = [search.cap.warning] * search.cut_short
        if count := search.derivation.refused:
            notes.append(
                f"The composer wrote nothing usable for {count} fact(s) that the fact selector chose."
            )
        if search.ranker and search.ranker.windowed and self._options.search == "paper":
            notes.append("The theory was scored in windows, so this search may stop early.")
        return notes

    def _about_circles(self, question: Question, searched: _Searched) -> Iterator[Doubt]:
        search, expansion = searched.search, searched.expansion
        undefined = {c for c in search.possible or () if c not in search.derivation.known}
        if (
            search.cut_short
            or undefined.isdisjoint(question.clauses)
            or self._options.search == "paper"
        ):
            return
        wanted = Backwards(expansion.premises).wanted(question.clauses, search.derivation.known)
        circle = [c for c in wanted if c in undefined and c.unshown() in search.derivation.assumed]
        named = " and ".join(
            quote(expansion.sentence(c)) for c in circle[:4] or undefined & {*question.clauses}
        )
        yield Doubt(
            f'It is undefined: the rules go round in a circle through "not", by way of {named}.',
            cause="circle",
        )

    def _withdrawn(self, fact: Fact, searched: _Searched) -> Doubt:
        what = quote(searched.stitcher.sentence(fact))
        return Doubt(
            f"The check withdrew a proof, as its step {what} does not follow; the fact selector or "
            "the composer erred.",
            fact.origin.key or None,
            "withdrawn",
        )


def _said_of(formula: Formula, name: str) -> Formula:
    """With the name for the first variable, and "some" for the others."""
    letter, *others = dict.fromkeys(variables_of(formula) or ["X"])
    pattern = re.compile(rf"(?<![^ ]){letter}(?='s\b| |$)")
    named = with_atoms(
        formula, lambda atom: Atom(*(pattern.sub(lambda _: name, part) for part in atom))
    )
    return Compound("some", (named,)) if others else named

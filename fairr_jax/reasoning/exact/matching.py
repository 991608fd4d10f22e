"""The engine and the selector in turn: each open condition behind a statement is put to it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, product

from fairr_jax.entailment.asking import UNJUDGED
from fairr_jax.logic.derivation import Fact
from fairr_jax.logic.relevance import Backwards, instance
from fairr_jax.logic.rules import Origin, Rule, disjunction_of, in_every_direction
from fairr_jax.logic.solving import Solution, solve, source
from fairr_jax.logic.terms import (
    THING,
    Literal,
    Part,
    Predicate,
    Term,
    Variable,
    is_ground,
    nested,
    nesting,
)
from fairr_jax.reading.passages import Passage
from fairr_jax.reading.rulebook import Rulebook
from fairr_jax.reasoning.exact.bridges import Pair, Phrases, bridge, joint_bridge
from fairr_jax.reasoning.exact.evidence import Finding, StatedFacts, finding, narrowed
from fairr_jax.reasoning.exact.question import Question
from fairr_jax.runtime.tasks import Task, together

MAX_CONDITIONS = 150  # that are put to the selector for one statement
_MOST_INSTANCES = 6  # of one rule, for the variables that a goal leaves open
_MOST_WALKED = 5_000
_MOST_NESTED = 2  # "Ann's child's baby"; or each guess would lead to a further baby
_ANYTHING = "it"  # stands for the variable of a general statement


@dataclass
class Matched:
    """`open_` are the conditions that could still change the answer."""

    solution: Solution
    findings: list[Finding] = field(default_factory=list)
    open_: list[Literal] = field(default_factory=list)
    guessed: list[Rule] = field(default_factory=list)
    is_cut_short: bool = False


class Matcher:
    """For one rulebook. With `may_guess` off it only finds the open conditions."""

    def __init__(
        self, rulebook: Rulebook, passages: Sequence[Passage], most: int, *, may_guess: bool
    ) -> None:
        self._rulebook, self._book, self._passages = rulebook, rulebook.book, passages
        self._most, self._may_guess = most, may_guess

    @cached_property
    def exact(self) -> Solution:
        return self._solve([])

    def matched(self, question: Question) -> Task[Matched]:
        state, asked = Matched(self.exact), set[Literal]()
        while self.guesses:
            state.open_ = self.open_conditions(question, state.solution, state.guessed)
            near = (each for each in state.open_ if nesting(each.things) <= _MOST_NESTED)
            if not (new := [each for each in near if each not in asked]):
                break
            if len(asked) + len(new) > MAX_CONDITIONS:
                new, state.is_cut_short = new[: MAX_CONDITIONS - len(asked)], True
            asked.update(new)
            findings = yield from self._ask(new, state.solution)
            state.findings += findings
            rules = [rule for each in findings if each.fact for rule in self._rules(each.fact)]
            if rules:
                state.guessed += rules
                state.solution = self._solve(state.guessed)
            if not rules or state.is_cut_short or any(f.verdict == UNJUDGED for f in findings):
                break
        return state

    def without(self, state: Matched, guess: Origin) -> Matched:
        kept = [rule for rule in state.guessed if rule.origin != guess]
        return replace(state, solution=self._solve(kept), guessed=kept)

    def concludes(self, question: Question) -> bool:
        """Whether written rules conclude each of its parts, in these very words."""
        return all(
            not _open_things(each)
            and any(rule.origin.kind == "written" for rule in self._backwards.rules_about(each))
            for each in question.literals
        )

    def conclusions_with(self, words: frozenset[str]) -> list[Literal]:
        found = (*self._conclusions.with_any(words), *self._conditions.with_any(words))
        plain = (each for each in found if each.predicate not in self._book.sums)
        return [each for each in plain if len(_open_things(each)) == len(each.variables)]

    def is_drawn(self, fact: Fact) -> bool:
        return fact.is_inference and not self._is_sweeping(fact.rule)

    def open_conditions(
        self,
        question: Question,
        solution: Solution,
        added: Sequence[Rule] = (),
        *,
        of_anyone: bool = False,
    ) -> list[Literal]:
        """Nearest first. Behind what is known lie only its exceptions, and what could beat it.

        `of_anyone` goes on through a rule whose conditions nothing fits yet.
        """
        waiting = [*self._goals(question)]
        seen, found, more = set(waiting), [], Backwards(added)
        for goal in islice(waiting, _MOST_WALKED):
            fact = solution.known.get(goal) or solution.known.get(goal.opposite())
            behind = [*(p.literal for p in fact.premises), *fact.assumed] if fact else []
            if not fact or self._rulebook.priorities.is_outranked(source(fact).origin):
                found += [] if goal.predicate.is_helper else [goal]
                rules = (*self._backwards.rules_about(goal), *more.rules_about(goal))
                for rule in rules:
                    is_unfitted = of_anyone and not self._choices(rule, solution)
                    behind += rule.conditions if is_unfitted else self._needs(rule, solution)
            for each in (literal.affirmed() for literal in behind if literal):
                if each not in seen and each.predicate is not THING:
                    seen.add(each)
                    waiting.append(each)
        return found

    @cached_property
    def guesses(self) -> bool:
        """Not in a theory of plain sentences whose phrases share no content word."""
        if not self._may_guess or not all(passage.is_plain for passage in self._passages):
            return self._may_guess
        return self._book.has_like_phrases()

    @cached_property
    def _backwards(self) -> Backwards:
        return Backwards(rule for rule in self._rulebook.rules if rule.conditions or rule.unless)

    @cached_property
    def _facts(self) -> StatedFacts:
        return StatedFacts(self._passages, self._book)

    @cached_property
    def _conclusions(self) -> Phrases:
        rules = (rule for rule in self._rulebook.written if rule.conditions or rule.unless)
        sound = (rule for rule in rules if not self._is_sweeping(rule))
        return Phrases((each for rule in sound for each in rule.conclusions), self._book)

    @cached_property
    def _concluded(self) -> set[Predicate]:
        rules = (rule for rule in self._rulebook.written if rule.conditions or rule.unless)
        return {each.predicate for rule in rules for each in rule.conclusions}

    @cached_property
    def _doubted(self) -> set[str]:
        return {each.reading.key for each in self._passages if each.reading.warning}

    def _is_sweeping(self, rule: Rule) -> bool:
        """An aside is often misread as true of everyone, so no guess builds on such a reading."""
        is_of_all = all(each.predicate is THING for each in rule.conditions)
        return bool(rule.conditions) and is_of_all and rule.origin.key in self._doubted

    @cached_property
    def _stated(self) -> Phrases:
        facts = (rule for rule in self._rulebook.written if not (rule.conditions or rule.unless))
        return Phrases((each for rule in facts for each in rule.conclusions), self._book)

    @cached_property
    def _conditions(self) -> Phrases:
        rules = self._rulebook.written if self._rulebook.mode == "classical" else ()
        others = self._rulebook.rules if rules else ()
        cases = (each for rule in others for each in rule.conclusions if rule.conclusions[1:])
        conditions = (each for rule in rules for each in rule.conditions)
        return Phrases((each.affirmed() for each in (*conditions, *cases)), self._book)

    def _solve(self, added: Sequence[Rule]) -> Solution:
        rulebook = self._rulebook
        compared = {rule.conclusions[0].predicate for rule in rulebook.rules if rule.only_compares}
        new = (each for rule in added for each in rule.literals if each.predicate not in compared)
        rules = [*rulebook.rules, *added, *rulebook.comparing(new)]
        return solve(rules, rulebook.priorities.outranks, self._most)

    def _goals(self, question: Question) -> Iterator[Literal]:
        for literal in question.literals:
            letters = _open_things(literal)
            if not letters:
                yield literal
                continue
            yield literal.bound(dict.fromkeys(letters, _ANYTHING))
            choices = product(self._rulebook.things, repeat=len(letters))
            for choice in islice(choices, MAX_CONDITIONS):
                yield literal.bound(dict(zip(letters, choice, strict=True)))

    def _needs(self, rule: Rule, solution: Solution) -> Iterator[Literal]:
        """The conditions of those of its instances that have not failed."""
        for choice in self._choices(rule, solution):
            each = instance(rule, choice)
            if not any(condition.opposite() in solution.known for condition in each.conditions):
                yield from (*each.conditions, *each.unless)

    def _choices(self, rule: Rule, solution: Solution) -> list[dict[Variable, Term]]:
        letters = list(dict.fromkeys(v for c in rule.literals for v in _open_things(c)))
        choices = product(*(self._candidates(letter, rule, solution) for letter in letters))
        return [dict(zip(letters, c, strict=True)) for c in islice(choices, _MOST_INSTANCES)]

    def _candidates(self, letter: Variable, rule: Rule, solution: Solution) -> list[Term]:
        """What fits some condition already, or is spoken of in a condition's words."""
        own = [c for c in rule.conditions if letter in c.variables and not c.predicate.is_helper]
        fitting = (
            b[letter]
            for c in own
            for _, b in solution.derivation.matching(c.topic._replace(positive=c.positive))
        )
        words = frozenset[str]().union(*map(self._book.content_words, own))
        named = self._facts.things_with(words) if self.guesses else ()
        return list(dict.fromkeys(islice([*islice(fitting, 50), *named], 50)))[:_MOST_INSTANCES]

    def _ask(self, wanted: Sequence[Literal], solution: Solution) -> Task[list[Finding]]:
        book, known = self._book, solution.known
        open_ = [w for w in wanted if w not in known and w.opposite() not in known]
        stated = [
            finding(
                book,
                each,
                self._facts.about(each),
                (book.sentence(each), book.sentence(each.opposite())),
            )
            for each in open_
            if not _is_general(each) and not _has_value(each, solution)
        ]
        inferred = (f for f in solution.derivation.inferences if not self._is_sweeping(f.rule))
        derived = Phrases((fact.literal for fact in inferred if fact.literal), book)
        alike = [(o, w) for w in wanted for p in (self._conclusions, derived) for o in p.like(w)]
        alike += ((w, o) for w in open_ if not w.variables for o in self._conditions.like(w))
        pairs = (Pair(one, other, one.predicate in self._concluded) for one, other in alike)
        possible = (p for p in dict.fromkeys(pairs) if p.premise.opposite() not in known)
        joint = (
            joint_bridge(dict.fromkeys([*parts, *self._stated.like(each)]), each, book)
            for each in open_
            if (parts := [other for other in derived.like(each) if other in known])
        )
        found = yield from together([*stated, *(bridge(p, book) for p in possible), *joint])
        return (yield from together(map(narrowed, found)))

    def _rules(self, found: Rule) -> Iterable[Rule]:
        found = _generalised(found)
        is_plain = found.conditions and not any(each.predicate.values for each in found.literals)
        if self._rulebook.mode == "classical" and is_plain and not self._rulebook.priorities.rivals:
            return in_every_direction(disjunction_of(found), found.origin)
        return [found]


def _open_things(literal: Literal) -> list[Variable]:
    return [each for term in literal.things for each in nested(term) if isinstance(each, Variable)]


def _is_general(literal: Literal) -> bool:
    return any(each == _ANYTHING for term in literal.things for each in nested(term))


def _has_value(literal: Literal, solution: Solution) -> bool:
    return bool(literal.predicate.values) and any(solution.derivation.matching(literal.topic))


def _generalised(rule: Rule) -> Rule:
    def general(term: Term) -> Term:
        if isinstance(term, Part):
            return Part(general(term.owner), term.role)
        return Variable("X") if is_ground(term) and term == _ANYTHING else term

    conditions, conclusions = (
        tuple(each._replace(terms=tuple(map(general, each.terms))) for each in side)
        for side in (rule.conditions, rule.conclusions)
    )
    return replace(rule, conditions=conditions, conclusions=conclusions)

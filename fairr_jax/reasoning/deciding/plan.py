"""What a policy needs to know to answer one question. It judges nothing in a case."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from fairr_jax.answers.reading import Reading
from fairr_jax.errors import InputError
from fairr_jax.logic.completion import Completion
from fairr_jax.logic.conditions import Group
from fairr_jax.logic.relevance import Backwards, fitted
from fairr_jax.logic.rules import Origin, Rule
from fairr_jax.logic.terms import THING, Literal, Predicate
from fairr_jax.reading.formulas import (
    Atom,
    Claim,
    Compound,
    Formula,
    atoms_of,
    formulas_of,
    joined,
    variables_of,
)
from fairr_jax.reading.passages import Passage
from fairr_jax.reading.phrasebook import ASKED
from fairr_jax.reading.priorities import Clause
from fairr_jax.reading.rulebook import Rulebook
from fairr_jax.reasoning.deciding.answering import Answering
from fairr_jax.reasoning.deciding.cast import THE_ANSWER, Cast
from fairr_jax.reasoning.exact.bridges import Pair, Phrases, bridge, plain_of
from fairr_jax.reasoning.exact.evidence import Finding
from fairr_jax.reasoning.exact.question import Question
from fairr_jax.runtime.tasks import Task, together

MAX_RULES = 2_000  # that bear on one question
QUESTION = "question"  # its key in a proof
_YES, _VALUE = Atom(THE_ANSWER, "is yes"), Atom(THE_ANSWER, "is ?")


@dataclass(frozen=True)
class Plan:
    """`conditions` are put to the case. `findings` are those on how the policy's phrases meet.

    On the topics that the question has `supposed`, neither the policy nor the case has a say.
    """

    statement: Passage
    question: Question
    cast: Cast
    completion: Completion
    rules: Sequence[Rule]
    conditions: Sequence[Literal]
    findings: Sequence[Finding]
    is_cut_short: bool
    supposed: frozenset[Literal]

    @property
    def rulebook(self) -> Rulebook:
        return self.question.rulebook

    @cached_property
    def askers(self) -> Mapping[tuple[Predicate, frozenset[str]], set[str]]:
        """For each phrase and its content words, the keys of the sentences that turn on it."""
        found = defaultdict[tuple[Predicate, frozenset[str]], set[str]](set)
        for rule in self.rulebook.written:
            for each in rule.conditions:
                found[each.predicate, self.rulebook.book.content_words(each)].add(rule.origin.key)
        return found


def plan(
    clauses: Sequence[Clause],
    readings: Sequence[Reading],
    statement: Passage,
    case: Sequence[str],
    more: Sequence[Atom],
    *,
    is_in_terms: bool,
) -> Task[Plan]:
    """With `is_in_terms`, the question was read with the policy's own phrases at hand.

    Of the `case` it takes only who is speaking, and `more`, the atoms that it states outright.
    """
    supposed, asked = _parts(statement)
    origin = Origin("written", QUESTION, statement.reading.text)
    given = [Clause(origin, statement.sentence, supposed)] if supposed else []
    for formula in (asked, _YES):  # one whose parts the policy never names is put as it was written
        rulebook = Rulebook([*clauses, *given], "policy", [*atoms_of(formula), *more])
        question = Question.of((Claim(formula),), rulebook)
        planner = _Planner(rulebook, is_in_terms=is_in_terms)
        if not isinstance(question.yes, Group) or any(map(planner.knows, question.literals)):
            break
    # A name that the reader put for a pronoun is too often another person's.
    named = (a for a in atoms_of(formula)[:1] if is_in_terms or _is_written(a, statement))
    yield from planner.cast.choose_person([*named, *more], case)
    if not isinstance(question.yes, Group) and not (is_in_terms and planner.knows(question.yes)):
        yield from planner.answering(statement.reading.text, question.yes, readings)
    yield from planner.walk(question.literals)
    rules = list(planner.rules)
    wanted = [*question.literals, *(c for rule in rules for c in (*rule.conditions, *rule.unless))]
    completion = Completion(rules, wanted, rulebook.priorities.outranks)
    sums = (each for each in planner.goals if each.predicate in rulebook.book.sums)
    concluded = (each for each in (*question.literals, *sums) if completion.routes(each.topic))
    foreign = (each for each in question.literals if not planner.knows(each))
    settled = {each.topic for each in (*concluded, *foreign, *planner.answers)} | planner.supposed
    conditions = [c for c in planner.goals if c.topic not in settled and not c.predicate.is_helper]
    arithmetic = rulebook.comparing([*wanted, *(rule.conclusions[0].topic for rule in rules)])
    return Plan(
        statement,
        question,
        planner.cast,
        completion,
        [*completion.rules, *arithmetic],
        conditions,
        planner.findings,
        planner.is_cut_short,
        planner.supposed,
    )


def _parts(statement: Passage) -> tuple[Formula | None, Formula]:
    """What the question supposes, and what it asks."""
    whole = joined("&", *formulas_of(statement.meaning)) if statement.meaning else _YES
    supposed = None
    while isinstance(whole, Compound) and whole.mark == "=>" and not variables_of(whole):
        supposed, whole = joined("&", *filter(None, [supposed]), whole.parts[0]), whole.parts[1]
    if not variables_of(whole) and not any("?" in atom.subject for atom in atoms_of(whole)):
        return supposed, whole
    return supposed, _VALUE if any("?" in "".join(atom) for atom in atoms_of(whole)) else _YES


def _is_written(asked: Atom, statement: Passage) -> bool:
    """Whether the question itself has its subject; a correction is taken at its word."""
    name = asked.subject.partition("'s")[0]
    return name == "I" or name in statement.sentence.text


class _Planner:
    def __init__(self, rulebook: Rulebook, *, is_in_terms: bool) -> None:
        self._rulebook, self._book = rulebook, rulebook.book
        own = (r for r in rulebook.rules if r.origin.kind != "link" or not r.conditions)
        self.backwards = Backwards(r for r in own if r.conclusions[0].predicate is not THING)
        self.cast = Cast(rulebook.book, by_letters=is_in_terms)
        self.rules: dict[Rule, None] = {}
        self.goals: dict[Literal, None] = {}
        self.answers: list[Literal] = []  # the conclusions that answer the question in other words
        self.findings: list[Finding] = []
        self.is_cut_short = False
        self._written = [rule for rule in rulebook.written if rule.origin.key != QUESTION]
        facts = (r for r in rulebook.written if r.origin.key == QUESTION and not r.conditions)
        self.supposed = frozenset(rule.conclusions[0].topic for rule in facts)
        bridged = () if is_in_terms else filter(_may_bridge, self._written)
        self._conclusions = Phrases((rule.conclusions[0] for rule in bridged), self._book)

    def knows(self, asked: Literal) -> bool:
        """Whether any sentence speaks of it, or it is a sum of the question's own."""
        said = (plain_of(c, self._book) for rule in self._rulebook.written for c in rule.literals)
        return asked.predicate in self._book.sums or any(
            each.predicate is asked.predicate and fitted(each, asked) is not None for each in said
        )

    def answering(self, question: str, asked: Literal, readings: Sequence[Reading]) -> Task[None]:
        found = Answering(question, asked, self._book, self.cast)
        yield from found.by_conclusions(self._written)
        yield from found.by_sentences(() if self.knows(asked) else readings, self._written)
        self.answers = [each for link in found.links for each in link.conditions]
        self.backwards.add(found.links)
        self.findings += found.findings
        self.is_cut_short = found.is_cut_short

    def walk(self, goals: Sequence[Literal]) -> Task[None]:
        """From the question back to every condition that bears on it."""
        waiting, seen = list(goals), set[Literal]()
        while waiting := [each for each in dict.fromkeys(waiting) if each not in self.goals]:
            self.goals |= dict.fromkeys(waiting)
            fresh = [each for each in waiting if each.topic not in seen]
            seen.update(each.topic for each in fresh)
            yield from self._bridge([g for g in waiting if g not in goals or _has_threshold(g)])
            written = dict.fromkeys(r for goal in fresh for r in self.backwards.rules_about(goal))
            cast = yield from together(map(self.cast.cast, written))
            rules = [rule for rule in cast if rule not in self.rules and self._has_a_say(rule)]
            self.rules |= dict.fromkeys(rules)
            if len(self.rules) > MAX_RULES:
                raise InputError(f"over the limit of {MAX_RULES:,} rules bear on the question")
            needs = chain(*((*rule.conditions, *rule.unless) for rule in rules))
            waiting = [each.topic if each.variables else each.affirmed() for each in needs]

    def _has_a_say(self, rule: Rule) -> bool:
        return rule.origin.key == QUESTION or rule.conclusions[0].topic not in self.supposed

    def _bridge(self, goals: Sequence[Literal]) -> Task[None]:
        """To conditions from the conclusions of other rules, where they share words."""
        answers = {each.topic for each in self.answers}
        said = (g for g in goals if not g.predicate.is_helper and g.topic not in answers)
        wanted = (goal for goal in said if not self.cast.only_names(goal))
        pairs = [Pair(other, goal) for goal in wanted for other in self._conclusions.like(goal)]
        found = yield from together(bridge(pair, self._book) for pair in pairs)
        self.findings += found
        self.backwards.add(each.fact for each in found if each.fact)


def _may_bridge(rule: Rule) -> bool:
    """What is said outright, of everyone or of the scheme, tells nothing about this person."""
    return bool(rule.conditions or rule.unless or rule.conclusions[0].predicate.values)


def _has_threshold(literal: Literal) -> bool:
    return literal.predicate.values > 0 and ASKED not in literal.bounds

"""What a policy needs to know to answer one question. It is made before any case is looked at."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from fairr_jax.entailment import asking
from fairr_jax.entailment.offers import has_value_like
from fairr_jax.errors import InputError
from fairr_jax.language.stems import stems
from fairr_jax.logic.completion import Completion
from fairr_jax.logic.conditions import Group
from fairr_jax.logic.relevance import Backwards, fitted
from fairr_jax.logic.rules import Origin, Rule
from fairr_jax.logic.terms import THING, Literal, Predicate, Variable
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
from fairr_jax.reasoning.deciding.cast import Cast
from fairr_jax.reasoning.exact.bridges import Pair, Phrases, bridge, plain_of
from fairr_jax.reasoning.exact.evidence import Finding, likes_of, root_of
from fairr_jax.reasoning.exact.question import Question
from fairr_jax.runtime.tasks import Task, together

MAX_RULES = 2_000  # that bear on one question
MAX_CONCLUSIONS = 80  # that are held against a question in other words
QUESTION = "question"  # its key in a proof
_YES = Atom("the answer", "is yes")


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
    clauses: Sequence[Clause], statement: Passage, more: Sequence[Atom] = (), *, is_in_terms: bool
) -> Task[Plan]:
    """With `is_in_terms`, the question was read with the policy's own phrases at hand.

    `more` are atoms that a case will state outright.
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
    subjects = (*question.literals[:1], *map(rulebook.book.literal, more))
    yield from planner.cast.choose_person([root_of(each.terms[0]) for each in subjects])
    if not isinstance(question.yes, Group) and not (is_in_terms and planner.knows(question.yes)):
        yield from planner.answering(statement.reading.text, question.yes)
    yield from planner.walk(question.literals)
    rules = list(planner.rules)
    wanted = [*question.literals, *(c for rule in rules for c in (*rule.conditions, *rule.unless))]
    completion = Completion(rules, wanted, rulebook.priorities.outranks)
    sums = (each for each in planner.goals if each.predicate in rulebook.book.sums)
    concluded = (each for each in (*question.literals, *sums) if completion.routes(each.topic))
    settled = {each.topic for each in (*concluded, *planner.answers)} | planner.supposed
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
    return supposed, _YES if variables_of(whole) else whole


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
        bridged = () if is_in_terms else self._written
        self._conclusions = Phrases((rule.conclusions[0] for rule in bridged), self._book)

    def knows(self, asked: Literal) -> bool:
        """Whether any sentence speaks of it, or it is a sum of the question's own."""
        said = (plain_of(c, self._book) for rule in self._rulebook.written for c in rule.literals)
        return asked.predicate in self._book.sums or any(
            each.predicate is asked.predicate and fitted(each, asked) is not None for each in said
        )

    def answering(self, question: str, asked: Literal) -> Task[None]:
        """Each conclusion of the policy is held against the question as it was written."""
        by_sentence: dict[str, list[Rule]] = {}
        for rule in self._written:
            if self._may_answer(conclusion := self.cast.by_kind(rule).conclusions[0], asked):
                by_sentence.setdefault(self._book.sentence(conclusion), []).append(rule)
        nearest = sorted(by_sentence, key=lambda text: -len(stems(text) & stems(question)))
        self.is_cut_short |= len(nearest) > MAX_CONCLUSIONS
        nearest = nearest[:MAX_CONCLUSIONS]
        verdicts = yield from together(asking.judged([text], question) for text in nearest)
        judged = list(zip(nearest, verdicts, strict=True))
        granting = [r for text, v in judged if v.finding == "meets" for r in by_sentence[text]]
        granting += (rule for rule in self._written if _concludes(rule, asked))
        has_route = ASKED not in asked.bounds and any(rule.conditions for rule in granting)
        for text, verdict in judged:
            self.findings.append(Finding(question, replace(verdict, sentences=(text,))))
            if verdict.finding == "open" or (ASKED in asked.bounds and verdict.finding == "fails"):
                continue
            origin = Origin("entailment", score=verdict.score)
            rules = [
                rule for rule in by_sentence[text] if not (has_route and _only_describes(rule))
            ]
            for rule in (yield from together(map(self.cast.cast, rules))):
                self._link(rule, asked if verdict.finding == "meets" else asked.opposite(), origin)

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

    def _may_answer(self, conclusion: Literal, asked: Literal) -> bool:
        """The selector compares no numbers, so where both have one they meet as phrases do."""
        plain = plain_of(conclusion, self._book)
        if conclusion.predicate.is_helper or plain.topic == asked.topic:
            return False
        is_same_phrase = plain.predicate is asked.predicate and plain.things[1:] == asked.things[1:]
        if is_same_phrase and type(plain.terms[0]) is str:
            return False  # the rule is applied to what the question names
        if ASKED in asked.bounds:
            return conclusion.positive and plain.predicate.values > 0
        said = self._book.sentence(conclusion)
        return not any(has_value_like(said, like) for like in likes_of(asked, self._book) if like)

    def _link(self, rule: Rule, asked: Literal, origin: Origin) -> None:
        conclusion = rule.conclusions[0]
        if ASKED in asked.bounds:
            plain = plain_of(conclusion, self._book)
            slot = self._book.sums[conclusion.predicate].slot if plain is not conclusion else 0
            conclusion = plain.topic
            asked = asked.bound({ASKED: conclusion.bounds[slot]})
        self.answers.append(conclusion)
        is_requirement = rule.is_requirement and not asked.positive
        self.backwards.add([Rule((conclusion,), (asked,), origin, is_requirement=is_requirement)])

    def _bridge(self, goals: Sequence[Literal]) -> Task[None]:
        """To conditions from the conclusions of other rules, where they share words."""
        answers = {each.topic for each in self.answers}
        said = (
            goal for goal in goals if not goal.predicate.is_helper and goal.topic not in answers
        )
        pairs = [Pair(other, goal) for goal in said for other in self._conclusions.like(goal)]
        found = yield from together(bridge(pair, self._book) for pair in pairs)
        self.findings += found
        self.backwards.add(each.fact for each in found if each.fact)


def _concludes(rule: Rule, asked: Literal) -> bool:
    return any(each.positive and each.predicate is asked.predicate for each in rule.conclusions)


def _only_describes(rule: Rule) -> bool:
    """What is said of the scheme itself grants nothing, where a rule says who gets it."""
    subject = root_of(rule.conclusions[0].terms[0])
    return not rule.conditions and not isinstance(subject, Variable)


def _has_threshold(literal: Literal) -> bool:
    return literal.predicate.values > 0 and ASKED not in literal.bounds

"""What is still open in a case: the questions worth asking, and the exceptions that might hold."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from fairr_jax.answers.result import FollowUp
from fairr_jax.language.verbs import ask
from fairr_jax.logic.completion import is_route
from fairr_jax.logic.derivation import Fact
from fairr_jax.logic.rules import Origin, Rule
from fairr_jax.logic.solving import Solution
from fairr_jax.logic.terms import Literal
from fairr_jax.reading.sums import in_words
from fairr_jax.reasoning.deciding.plan import QUESTION, Plan
from fairr_jax.reasoning.exact.evidence import with_gaps

_I = re.compile(r"\bI\b")


class Threat(NamedTuple):
    """An exception that could still overturn a step of a proof, with the conditions it lacks."""

    lacks: Sequence[Literal]
    open_: Sequence[Literal]
    has_sign: bool


class Openings:
    """`told` are the origins of the case's facts. It has `raised` what it left unsettled."""

    def __init__(
        self, plan: Plan, solution: Solution, told: Container[Origin], raised: Container[Literal]
    ) -> None:
        self._plan, self._solution, self._told, self._raised = plan, solution, told, raised
        self._completion, self._outranks = plan.completion, plan.rulebook.priorities.outranks
        self._behind: dict[Literal, list[Literal]] = {}

    def behind(self, literal: Literal) -> list[Literal]:
        """The conditions that could settle it, most useful first."""
        if literal not in self._behind:
            self._behind[literal] = []  # so that a circle ends
            if not self._is_settled(literal):
                self._behind[literal] = self._through_rules(literal.topic) or self._itself(literal)
        return self._behind[literal]

    def threats(self, proof: Sequence[Fact]) -> list[Threat]:
        used = {fact.literal for fact in proof}
        found = (self._threat(each, used) for each in dict.fromkeys(self._exceptions(proof)))
        return [threat for threat in found if threat.open_]

    def _threat(self, conditions: Sequence[Literal], used: Container[Literal | None]) -> Threat:
        open_, leaves = self._open_of(conditions), list(self._leaves(conditions))
        lacks = [each for each in conditions if not self._is_settled(each)]
        unsettled = (each.affirmed() for each in (*open_, *leaves) if not self._is_settled(each))
        has_sign = (
            all(each.variables for each in lacks)  # it applies, and its sum lacks a value
            or any(each in self._raised for each in unsettled)
            or any(each not in used and self._is_sign(each) for each in leaves)
        )
        return Threat(lacks, open_, has_sign)

    def _is_settled(self, literal: Literal) -> bool:
        known = self._solution.known
        if literal.variables:
            has_value = any(self._solution.derivation.matching(literal))
            return has_value or self._completion.ruled_out(literal.topic) in known
        return literal in known or literal.opposite() in known

    def _live(self, topic: Literal) -> list[Rule]:
        """Its routes that have not failed."""
        failed, known = self._completion.failed, self._solution.known
        return [rule for rule in self._completion.routes(topic) if failed[rule] not in known]

    def _through_rules(self, topic: Literal) -> list[Literal]:
        """The nearest route, the requirements, the other routes, and last the exceptions."""
        live = self._shortest(self._live(topic))
        exceptions = [rule for rule in live if self._completion.is_exception(rule)]
        granting = [r for r in live if r.conclusions[0].positive and r not in exceptions]
        required = [rule for rule in live if rule.is_requirement]
        has_requirements = any(rule.is_requirement for rule in self._completion.routes(topic))
        if not (granting or has_requirements):
            required = [rule for rule in live if not rule.conclusions[0].positive]
        routes = sorted((self._open_of(rule.conditions) for rule in granting), key=len)
        if required and [] in routes:  # one is met, so only the requirements stand in the way
            routes = []
        needs, last = ([self._open_of(r.conditions) for r in rs] for rs in (required, exceptions))
        parts = (*routes[:1], *needs, *routes[1:], *last)
        return list(dict.fromkeys(each for part in parts for each in part))

    def _shortest(self, rules: Sequence[Rule]) -> list[Rule]:
        """Less those that lack all that another with the same effect lacks, and more."""
        lacks = {r: {c for c in r.conditions if c not in self._solution.known} for r in rules}
        alike = defaultdict[object, list[Rule]](list)
        for rule in rules:
            rank = rule.origin if rule.may_lose else None
            alike[rule.conclusions, rule.unless, rule.is_requirement, rank].append(rule)
        longer = {r for own in alike.values() for r in own if any(lacks[o] < lacks[r] for o in own)}
        return [rule for rule in rules if rule not in longer]

    def _itself(self, literal: Literal) -> list[Literal]:
        """For a computed threshold its parts, unless nothing is known of any of them."""
        for rule in self._completion.about.get(literal.topic, ()):
            parts = [] if is_route(rule) else [each.topic for each in rule.conditions]
            if any(self._is_settled(each) or self._completion.routes(each) for each in parts):
                return self._open_of(parts) or [literal]
        return [literal] if literal in self._plan.conditions else []

    def _open_of(self, conditions: Iterable[Literal]) -> list[Literal]:
        goals = (each.topic if each.variables else each.affirmed() for each in conditions)
        return list(dict.fromkeys(each for goal in goals for each in self.behind(goal)))

    def _exceptions(self, proof: Sequence[Fact]) -> Iterator[tuple[Literal, ...]]:
        used = {fact.origin for fact in proof}
        for fact in proof:
            if fact.origin.kind == "written":
                yield from ((each,) for each in fact.assumed if self._plan.rulebook.is_said(each))
            for rule in self._live(fact.literal.topic) if fact.literal else ():
                if rule.conclusions[0] != fact.literal and self._could_win(rule, fact, used):
                    yield rule.conditions

    def _could_win(self, rule: Rule, fact: Fact, used: set[Origin]) -> bool:
        own = [each for each in self._completion.sentences(rule) if each not in used]
        standing = [each for each in own if not any(self._outranks(u, each) for u in used)]
        if not standing:
            return False
        if any(self._outranks(each, u) for each in standing for u in used):
            return True
        if fact.literal and fact.literal.positive:
            return not rule.conclusions[0].positive and not self._is_told(fact)
        return fact.origin.kind == "completion" and self._completion.is_exception(rule)

    def _leaves(self, conditions: Iterable[Literal], depth: int = 3) -> Iterator[Literal]:
        for condition in conditions:
            yield condition
            if depth and not self._is_settled(condition):
                for rule in self._live(condition.topic):
                    if rule.conclusions[0].positive == condition.positive:
                        yield from self._leaves(rule.conditions, depth - 1)

    def _is_told(self, fact: Fact) -> bool:
        """Also of a threshold that a stated value meets."""
        stated = fact.premises[0] if fact.rule.only_compares else fact
        return stated.origin in self._told or stated.origin.key == QUESTION

    def _is_sign(self, condition: Literal) -> bool:
        """A part of an exception that the case meets, and that no other sentence asks for.

        To be of the kind that it is about, "a visitor" say, is no sign.
        """
        fact, book = self._solution.known.get(condition), self._plan.rulebook.book
        if not (fact and condition.positive and self._is_told(fact)):
            return False
        if book.wordings.get(condition.predicate, ())[:-1] in (("is", "a"), ("is", "an")):
            return False
        return len(self._plan.askers[condition.predicate, book.content_words(condition)]) < 2


def follow_up(literal: Literal, plan: Plan) -> FollowUp:
    cast = plan.cast
    subject, predicate = (_I.sub("you", in_words(side)) for side in cast.atom(literal))
    if not literal.variables:
        said = cast.sentence(literal), cast.sentence(literal.opposite())
        return FollowUp(ask(subject, predicate), *said)
    if predicate == "is ?":
        verb, _, rest = ask(subject, "is").partition(" ")
        question = f"What {verb.lower()} {rest}"
    else:
        question = ask(subject, predicate.replace("?", "what"))
    return FollowUp(question, with_gaps(literal, plan.rulebook.book))

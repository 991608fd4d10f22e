"""What is still open in a case: the questions worth asking, and the exceptions assumed away."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from fairr_jax.answers.result import FollowUp
from fairr_jax.language.verbs import ask
from fairr_jax.logic.completion import is_route
from fairr_jax.logic.derivation import Fact
from fairr_jax.logic.rules import Origin, Rule
from fairr_jax.logic.solving import Solution
from fairr_jax.logic.terms import Literal
from fairr_jax.reading.sums import in_words
from fairr_jax.reasoning.deciding.plan import Plan
from fairr_jax.reasoning.exact.evidence import Finding, with_gaps

_I = re.compile(r"\bI\b")


class Openings:
    def __init__(self, plan: Plan, solution: Solution, findings: Mapping[Literal, Finding]) -> None:
        self._plan, self._solution, self._findings = plan, solution, findings
        self._book, self._completion = plan.rulebook.book, plan.completion
        self._walking: set[Literal] = set()
        self.behind = cache(self._behind)

    def exceptions(self, proof: Sequence[Fact]) -> tuple[list[Literal], list[Literal]]:
        """The open conditions of those that the case gives a sign of, and of the others."""
        raised, silent = list[Literal](), list[Literal]()
        used = {fact.literal for fact in proof}
        for conditions in self._threats(proof):
            open_ = [each for condition in conditions for each in self.behind(condition.affirmed())]
            has_sign = any(self._is_raised(each) for each in open_)
            has_sign |= any(
                self._is_sign(each) and each not in used for each in self._leaves(conditions)
            )
            (raised if has_sign else silent).extend(open_)
        return list(dict.fromkeys(raised)), list(dict.fromkeys(silent))

    def follow_ups(self, conditions: Iterable[Literal]) -> tuple[FollowUp, ...]:
        return tuple(dict.fromkeys(map(self._follow_up, conditions)))

    def _is_settled(self, literal: Literal) -> bool:
        known = self._solution.known
        if literal.variables:
            has_value = any(self._solution.derivation.matching(literal))
            return has_value or self._completion.ruled_out(literal.topic) in known
        return literal in known or literal.opposite() in known

    def _live(self, topic: Literal) -> list[Rule]:
        """Its routes that have not failed."""
        routes = filter(is_route, self._completion.about.get(topic, ()))
        return [r for r in routes if self._completion.failed[r] not in self._solution.known]

    def _behind(self, literal: Literal) -> list[Literal]:
        """The conditions that could settle it: those of the nearest route first."""
        if self._is_settled(literal) or literal in self._walking:
            return []
        self._walking.add(literal)
        live = self._live(literal.topic)
        granting = [rule for rule in live if rule.conclusions[0].positive]
        required = [rule for rule in live if rule.is_requirement]
        routes = sorted((self._open_of(rule) for rule in granting), key=len)
        others = (self._open_of(rule) for rule in (required if granting or required else live))
        # Where one route is met, only the requirements stand between it and the answer.
        routes = [] if [] in routes and required else routes
        found = [each for route in (*routes[:1], *others, *routes[1:]) for each in route]
        self._walking.remove(literal)
        if not found and literal in self._plan.conditions:
            found = self._missing_operands(literal) or [literal]
        return list(dict.fromkeys(found))

    def _open_of(self, rule: Rule) -> list[Literal]:
        goals = (each.topic if each.variables else each.affirmed() for each in rule.conditions)
        return [each for goal in goals for each in self.behind(goal)]

    def _missing_operands(self, literal: Literal) -> list[Literal]:
        """Of a computed threshold, once the value that is held against it is known."""
        for rule in self._completion.about.get(literal.topic, ()):
            if not is_route(rule) and self._is_settled(rule.conditions[0].topic):
                return self._open_of(rule)
        return []

    def _threats(self, proof: Sequence[Fact]) -> Iterator[Sequence[Literal]]:
        """The conditions of each exception that could still overturn a step."""
        outranks, used = self._plan.rulebook.priorities.outranks, {f.origin for f in proof}
        for fact in (each for each in proof if each.literal):
            assert fact.literal
            if fact.origin.kind == "written":
                yield from ([each] for each in fact.assumed if self._plan.rulebook.is_said(each))
            for rule in self._live(fact.literal.topic):
                excludes = fact.literal.positive and not rule.conclusions[0].positive
                clashes = rule.conclusions[0] != fact.literal and rule.origin not in used
                is_stronger = any(outranks(o, each) for o in self._sentences(rule) for each in used)
                loses = any(outranks(each, rule.origin) for each in used)
                if clashes and not loses and (is_stronger or (excludes and not fact.origin.quotes)):
                    yield rule.conditions

    def _sentences(self, rule: Rule, depth: int = 2) -> Iterator[Origin]:
        """Its own, or those behind the link or the sum that it is."""
        if rule.origin.key or not depth:
            yield rule.origin
        elif rule.conditions:
            for each in self._live(rule.conditions[0].topic):
                yield from self._sentences(each, depth - 1)

    def _leaves(self, conditions: Iterable[Literal], depth: int = 3) -> Iterator[Literal]:
        for condition in conditions:
            yield condition
            if depth and not self._is_settled(condition):
                rules = (
                    r
                    for r in self._live(condition.topic)
                    if r.conclusions[0].positive == condition.positive
                )
                yield from self._leaves([c for rule in rules for c in rule.conditions], depth - 1)

    def _is_raised(self, literal: Literal) -> bool:
        found = self._findings.get(literal)
        return (
            found is not None and found.verdict.finding == "open" and bool(found.verdict.sentences)
        )

    def _is_sign(self, condition: Literal) -> bool:
        """To be of the kind that an exception is about is no sign of the exception."""
        fact, words = (
            self._solution.known.get(condition),
            self._book.wordings.get(condition.predicate, ()),
        )
        is_kind = words[:2] in (("is", "a"), ("is", "an"))
        return bool(fact and fact.origin.quotes and condition.positive and not is_kind)

    def _follow_up(self, literal: Literal) -> FollowUp:
        cast = self._plan.cast
        subject, predicate = (_I.sub("you", in_words(side)) for side in cast.atom(literal))
        if not literal.variables:
            said = cast.sentence(literal), cast.sentence(literal.opposite())
            return FollowUp(ask(subject, predicate), *said)
        if predicate == "is ?":
            verb, _, rest = ask(subject, "is").partition(" ")
            question = f"What {verb.lower()} {rest}"
        else:
            question = ask(subject, predicate.replace("?", "what"))
        return FollowUp(question, with_gaps(literal, self._book))

"""The engine's run on one case: the plan's rules, and what the case was found to say."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from fairr_jax.answers.result import Doubt
from fairr_jax.logic.derivation import Fact, ancestry
from fairr_jax.logic.rules import Rule
from fairr_jax.logic.solving import solve, source
from fairr_jax.logic.terms import Literal
from fairr_jax.logic.theory import quote
from fairr_jax.reasoning.deciding.openings import Openings, Threat
from fairr_jax.reasoning.deciding.plan import Plan
from fairr_jax.reasoning.exact.evidence import Finding
from fairr_jax.reasoning.exact.question import Support
from fairr_jax.reasoning.exact.values import stated_values

Findings = Mapping[Literal, Finding]


class Outcome(NamedTuple):
    """`open_` are the conditions worth asking about, most useful first."""

    yes: Support = None
    no: Support = None
    proof: Sequence[Fact] = ()
    open_: Sequence[Literal] = ()
    assumed_away: Sequence[Threat] = ()

    @property
    def is_open(self) -> bool:
        return self.yes is None and self.no is None


class Hearing:
    """`proof` is what the engine gives while it takes no open exception to hold."""

    def __init__(self, plan: Plan, findings: Findings, stated: Sequence[Rule]) -> None:
        self._plan, self._findings, self._stated = plan, findings, stated
        told = dict.fromkeys([*stated, *(each.fact for each in findings.values() if each.fact)])
        heard = (rule for rule in told if not plan.supposed or _topic(rule) not in plan.supposed)
        self._told = [*map(plan.completion.yielding, heard)]
        self.solution = solve([*self._told, *plan.rules], plan.rulebook.priorities.outranks)
        self.doubts: list[Doubt] = []
        self._yes, self._no = self._one_side(*self._evidence())
        self.proof = ancestry([*(self._yes or ()), *(self._no or ())])

    def outcome(self) -> Outcome:
        """An exception of which the case gives a sign is asked about, if it would matter."""
        raised = {c for c, f in self._findings.items() if f.verdict.sentences and not f.fact}
        openings = Openings(self._plan, self.solution, {rule.origin for rule in self._told}, raised)
        if self._yes is None and self._no is None:
            goals = self._plan.question.literals
            return Outcome(open_=_distinct([openings.behind(goal) for goal in goals]))
        is_contradiction = self._yes is not None and self._no is not None
        threats = [] if is_contradiction else openings.threats(self.proof)
        pressing = [threat for threat in threats if threat.has_sign]
        if pressing and not self._withstands(pressing):
            return Outcome(open_=_distinct([threat.open_ for threat in pressing]))
        return Outcome(self._yes, self._no, self.proof, assumed_away=threats)

    @property
    def least_score(self) -> float:
        return min((fact.origin.score for fact in self.proof), default=1)

    def agrees_with(self, other: "Hearing") -> bool:
        """On an answer; two that are both open do not."""
        outcome = self.outcome()
        return not outcome.is_open and _sides(outcome) == _sides(other.outcome())

    def _withstands(self, threats: Sequence[Threat]) -> bool:
        """Whether the answer would be the same if they held."""
        new = _distinct([threat.lacks for threat in threats])
        if not new or any(each.variables for each in new):
            return False
        supposed = [*self._stated, *(Rule((), (each,)) for each in new)]
        other = Hearing(self._plan, self._findings, supposed).outcome()
        return _sides(other) == _sides(Outcome(self._yes, self._no))

    def _evidence(self) -> tuple[Support, Support]:
        plan, known = self._plan, self.solution.known
        if not (wanted := plan.question.wanted_value):
            return plan.question.evidence(self.solution)
        values = stated_values(wanted, self.solution, plan.rulebook.book)
        best = max(values, key=lambda fact: fact.origin.score, default=None)
        if not (best and best.literal):
            none = known.get(plan.completion.ruled_out(wanted.topic))
            return None, [none] if none else None
        denial = known.get(best.literal.opposite())
        return [best], [denial] if denial else None

    def _one_side(self, yes: Support, no: Support) -> tuple[Support, Support]:
        """Two conclusions that were only taken to answer the question are no contradiction."""
        if not (yes and no):
            return yes, no
        for_, against = source(yes[0]), source(no[0])
        scores = [min(fact.origin.score for fact in _carried(side[0])) for side in (yes, no)]
        phrases = {fact.literal and fact.literal.predicate for fact in (for_, against)}
        if len(phrases) == 1 or min(scores) == 1:
            return yes, no
        is_yes = scores[0] >= scores[1]
        other = (against if is_yes else for_).origin
        message = f"{quote(other.text)} may also answer this, and differently."
        self.doubts.append(Doubt(message, other.key, "similar"))
        return (yes, None) if is_yes else (None, no)


def _topic(rule: Rule) -> Literal:
    return rule.conclusions[0].topic


def _sides(outcome: Outcome) -> list[list[Literal | None] | None]:
    sides = outcome.yes, outcome.no
    return [None if side is None else [fact.literal for fact in side] for side in sides]


def _distinct(groups: Sequence[Sequence[Literal]]) -> list[Literal]:
    return list(dict.fromkeys(each for group in groups for each in group))


def _carried(fact: Fact) -> Iterator[Fact]:
    yield fact
    while fact.origin.kind != "written" and fact.premises:
        yield (fact := fact.premises[0])

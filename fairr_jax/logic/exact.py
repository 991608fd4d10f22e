"""The exact reasoner for plain rules. It checks results; no search imports it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from fairr_jax.logic.matching import binding
from fairr_jax.logic.plain import VARIABLE_MARK, Clause, PlainRule

_Pattern = tuple[int, str, tuple[str | None, ...]]


class Closure(NamedTuple):
    """The well-founded meaning: what holds, and what is not ruled out by a circle through "not"."""

    true: set[Clause]
    possible: set[Clause]

    def holds(self, clause: Clause) -> bool:
        return (
            clause.unshown() not in self.possible if clause.is_assumption else clause in self.true
        )


def closure(rules: Sequence[PlainRule]) -> Closure:
    rules = [rule for rule in rules if len(rule.conclusions) == 1]
    true = _consequences(rules, lambda _: False)
    if not any(clause.is_assumption for rule in rules for clause in rule.conditions):
        return Closure(true, true)
    while True:
        possible = _consequences(rules, _unless_in(true))
        true, before = _consequences(rules, _unless_in(possible)), true
        if true == before:
            return Closure(true, possible)


def _unless_in(facts: set[Clause]) -> Callable[[Clause], bool]:
    return lambda assumption: assumption.unshown() not in facts


def _consequences(rules: Iterable[PlainRule], assumed: Callable[[Clause], bool]) -> set[Clause]:
    known, seen, agenda = set[Clause](), set[PlainRule](), list(rules)
    facts = defaultdict[_Pattern, list[Clause]](list)
    waiting = defaultdict[_Pattern, list[PlainRule]](list)
    while agenda:
        if (rule := agenda.pop()) in seen:
            continue
        seen.add(rule)
        if not rule.conditions:
            known.add(fact := rule.conclusions[0])
            for pattern in _patterns(fact):
                facts[pattern].append(fact)
                agenda += filter(None, (shortened(each, fact) for each in waiting.get(pattern, ())))
        elif (first := rule.conditions[0]).is_assumption:
            agenda += [PlainRule(rule.conditions[1:], rule.conclusions)] * assumed(first)
        else:
            names = tuple(None if each[0] == VARIABLE_MARK else each for each in first.arguments)
            waiting[pattern := (first.sign, first.predicate, names)].append(rule)
            agenda += filter(None, (shortened(rule, fact) for fact in facts.get(pattern, ())))
    return known


def _patterns(fact: Clause) -> list[_Pattern]:
    masks: list[tuple[str | None, ...]] = [()]
    for name in fact.arguments:
        masks = [(*mask, each) for mask in masks for each in (name, None)]
    return [(fact.sign, fact.predicate, mask) for mask in masks]


def shortened(rule: PlainRule, fact: Clause) -> PlainRule | None:
    """What is left of the rule once the fact meets its first condition; None if it does not."""
    names = binding(rule.conditions[0], fact)
    if names is None:
        return None
    return PlainRule(
        tuple([clause.renamed(names) for clause in rule.conditions[1:]]),
        tuple([clause.renamed(names) for clause in rule.conclusions]),
    )


def follows(rule: PlainRule, premises: Sequence[Clause], conclusion: Clause) -> bool:
    """Whether these facts meet the rule's conditions in order, and give this conclusion."""
    left: PlainRule | None = rule if len(premises) == len(rule.conditions) else None
    for premise in premises:
        left = left and shortened(left, premise)
    return left == PlainRule((), (conclusion,))

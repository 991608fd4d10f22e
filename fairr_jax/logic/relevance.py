"""What a statement depends on, found by walking the rules backwards. It derives nothing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from fairr_jax.logic.rules import Rule
from fairr_jax.logic.terms import (
    MAX_NESTING,
    Binding,
    Literal,
    Predicate,
    is_ground,
    matched,
    nesting,
)


def instance(rule: Rule, binding: Binding) -> Rule:
    conditions, conclusions, unless = (
        tuple([each.bound(binding) for each in side])
        for side in (rule.conditions, rule.conclusions, rule.unless)
    )
    return replace(rule, conditions=conditions, conclusions=conclusions, unless=unless)


def fitted(pattern: Literal, goal: Literal) -> Binding | None:
    """So that both speak of the same things. A goal's variable fits anything."""
    pairs = [pair for pair in zip(pattern.things, goal.things, strict=True) if is_ground(pair[1])]
    return matched(tuple(a for a, _ in pairs), tuple(b for _, b in pairs), {})


class Backwards:
    """Rules that only compare two values lead to nothing new, and are left out."""

    def __init__(self, rules: Iterable[Rule] = ()) -> None:
        self._concluding = defaultdict[Predicate, list[tuple[Literal, Rule]]](list)
        self.add(rules)

    def add(self, rules: Iterable[Rule]) -> None:
        for rule in rules:
            for conclusion in () if rule.only_compares else rule.conclusions:
                self._concluding[conclusion.predicate].append((conclusion, rule))

    def rules_about(self, goal: Literal) -> Iterator[Rule]:
        """Those that conclude it, its opposite or another value for it, with its names in them."""
        if nesting(goal.terms) > MAX_NESTING:
            return
        for conclusion, rule in self._concluding.get(goal.predicate, ()):
            if (binding := fitted(conclusion, goal)) is not None:
                yield instance(rule, binding) if binding else rule

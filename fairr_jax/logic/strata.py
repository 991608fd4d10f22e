"""An order for rules in which each exception is settled before any rule asks about it."""

from collections import defaultdict
from collections.abc import Sequence
from graphlib import TopologicalSorter
from itertools import count

from fairr_jax.logic.rules import Rule
from fairr_jax.logic.terms import Literal, Predicate


def strata(rules: Sequence[Rule]) -> list[list[Rule]] | None:
    """None if some phrases go in a circle through "unless"."""
    if not any(rule.unless for rule in rules):
        return [list(rules)]
    numbers = defaultdict[tuple[Predicate, bool], int](count().__next__)

    def number(literal: Literal) -> int:
        return numbers[literal.predicate, literal.positive]

    needs = {
        (number(conclusion), number(needed), is_exception)
        for rule in rules
        for side, is_exception in ((rule.conditions, False), (rule.unless, True))
        for needed in side
        for conclusion in rule.conclusions
    }
    circle = _circles([need[:2] for need in needs], len(numbers))
    earlier = defaultdict[int, dict[int, bool]](dict)
    for conclusion, needed, is_exception in sorted(needs):
        if circle[conclusion] != circle[needed]:
            own = earlier[circle[conclusion]]
            own[circle[needed]] = is_exception or own.get(circle[needed], False)
        elif is_exception:
            return None
    settled = defaultdict[int, int](int)  # the stratum after which each circle gains nothing
    for each in TopologicalSorter(earlier).static_order():
        waits = (settled[needed] + is_exception for needed, is_exception in earlier[each].items())
        settled[each] = max(waits, default=0)
    found = defaultdict[int, list[Rule]](list)
    for rule in rules:
        found[max((settled[circle[number(e)]] + 1 for e in rule.unless), default=0)].append(rule)
    return [found[stratum] for stratum in sorted(found)]


def _circles(edges: Sequence[tuple[int, int]], nodes: int) -> list[int]:
    """The strongly connected component of each node."""
    from scipy.sparse import coo_array, csgraph  # slow to import, and most theories never need it

    graph = coo_array(([1.0] * len(edges), tuple(zip(*edges, strict=True))), shape=(nodes, nodes))
    components: list[int] = csgraph.connected_components(graph, connection="strong")[1].tolist()
    return components

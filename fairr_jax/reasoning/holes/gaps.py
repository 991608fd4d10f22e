"""Values that fall between the thresholds of rules which belong together."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import permutations

from fairr_jax.answers.hole import Hole
from fairr_jax.language.values import say_value
from fairr_jax.logic.rules import Rule
from fairr_jax.logic.terms import Literal
from fairr_jax.logic.theory import quote
from fairr_jax.logic.values import Amount, Bound, Relation, Value, between
from fairr_jax.reasoning.holes.examples import (
    Examples,
    Range,
    ranges_of,
    reversed_bound,
    with_value,
)

_Band = tuple[Rule, Range]


def gaps(examples: Examples) -> Iterator[Hole]:
    found: set[frozenset[str]] = set()
    for topic, bands, is_one_matter in _ladders(examples):
        for (lower, below), (upper, above) in permutations(bands, 2):
            value = _between(_end(below, ("<", "<=")), _end(above, (">", ">=")), is_one_matter)
            keys = frozenset((lower.origin.key, upper.origin.key))
            if value is None or keys in found or any(each.holds(value) for _, each in bands):
                continue
            case = [*(c for c in lower.conditions if c.topic != topic), with_value(topic, value)]
            known = examples.solved(case).known
            is_next = not any(_lies_between(each, below, above) for _, each in bands)
            if is_next and not any(fact.topic == lower.conclusions[0].topic for fact in known):
                found.add(keys)
                texts = f"{quote(lower.origin.text)} and {quote(upper.origin.text)}"
                message = f"Nothing covers {say_value(value)}, between {texts}."
                yield Hole(
                    "gap",
                    message,
                    tuple(dict.fromkeys((lower.origin.key, upper.origin.key))),
                    examples.said(case),
                )


def _ladders(examples: Examples) -> Iterator[tuple[Literal, Sequence[_Band], bool]]:
    """Rules that differ only in a threshold: those of one table or conclusion, and then all."""
    places = {clause.origin: clause.sentence for clause in examples.rulebook.priorities.clauses}
    groups = defaultdict[tuple[Literal, frozenset[Literal], Hashable], list[_Band]](list)
    for rule in (each for each in examples.written if not each.is_requirement):
        sentence = places[rule.origin]
        matter = sentence.block if sentence.is_row else rule.conclusions[0].topic
        for topic, own in ranges_of(rule.conditions).items():
            others = frozenset(c for c in rule.conditions if c.topic != topic)
            for key in (matter, None):
                groups[topic, others, key].append((rule, own))
    return ((topic, bands, key is not None) for (topic, _, key), bands in groups.items())


def _end(band: Range, signs: tuple[str, str]) -> Bound | None:
    """The bound on one side of it; a single value is that on both."""
    for bound in band.bounds:
        if bound.relation.value in signs:
            return bound
        if bound.relation.value == "=":
            return bound._replace(relation=Relation(signs[1]))
    return None


def _between(top: Bound | None, bottom: Bound | None, is_one_matter: bool) -> Value | None:
    """Rules on different matters leave a gap only at a threshold that both stop short of.

    Bands such as "1 to 120" and "121 to 165" are meant for whole numbers.
    """
    if top is None or bottom is None or not (is_one_matter or top.value == bottom.value):
        return None
    value = between(reversed_bound(top), reversed_bound(bottom))
    is_whole = [
        isinstance(v, Amount) and v.number.denominator == 1
        for v in (top.value, bottom.value, value)
    ]
    is_closed = (top.relation.value, bottom.relation.value) == ("<=", ">=")
    return None if is_closed and is_whole == [True, True, False] else value


def _lies_between(band: Range, below: Range, above: Range) -> bool:
    top, bottom, value = _end(below, ("<", "<=")), _end(above, (">", ">=")), band.example()
    if top is None or bottom is None or value is None:
        return False
    return Range((reversed_bound(top), reversed_bound(bottom))).holds(value)

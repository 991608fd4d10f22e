"""What one search knows, and the steps that are still to be tried.

The driver only retrieves: it offers a condition the facts that hold its predicate and its names.
The fact selector says which fit, and the composer writes what is left of the rule. No pair of a
rule and a fact is tried twice, and none is left untried, however crowded the theory.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, count
from typing import Any, NamedTuple

from fairr_jax.logic.plain import BOOKKEEPING, VARIABLE_MARK, Clause, Origin, PlainRule, Premise
from fairr_jax.logic.proof import StepKind
from fairr_jax.runtime.tasks import Task

_NONE: frozenset["Fact"] = frozenset()
_Topic = tuple[str, tuple[str, ...]]


@dataclass(eq=False, slots=True)
class Fact:
    """Given by `origin`, or drawn by its `rule` from `premises`, which are in the rule's order.

    With a `kind` it is a move in a proof by contradiction, and may have `text` for a clause.
    """

    clause: Clause | None
    origin: Origin = BOOKKEEPING
    premises: tuple["Fact", ...] = ()
    rule: PlainRule | None = None
    number: int = -1
    supposing: frozenset["Fact"] = _NONE  # the open suppositions that it rests on
    kind: StepKind | None = None
    text: str = ""


class ConditionQuery(NamedTuple):
    """In the step language: which of these facts fit this condition?"""

    condition: Clause
    facts: Sequence[Clause]


class ShortenQuery(NamedTuple):
    """In the step language: what is left of this rule, once this fact meets its first condition?"""

    rule: PlainRule
    fact: Clause


class Partial(NamedTuple):
    """What is left of the rule numbered `owner`, after `used` met its first conditions."""

    rule: PlainRule
    owner: int
    used: tuple[Fact, ...]


class Tried(NamedTuple):
    """For a trace: each offered fact with its logit, and what the composer wrote for it."""

    rule: PlainRule
    scores: list[tuple[Clause, float]]
    written: list[tuple[Clause, PlainRule | None]]


class Derivation:
    def __init__(self, premises: Iterable[Premise], may_assume: Callable[[Clause], bool]) -> None:
        self.may_assume = may_assume
        self.known: dict[Clause, Fact] = {}
        self.rules: list[Premise] = []
        self.derived: list[Fact] = []  # those that count as inferences
        self.cases: list[Partial] = []  # conclusions of the form "this or that"
        self.clashes: list[tuple[Fact, Fact]] = []
        self.pending: dict[int, list[tuple[Partial, Sequence[Fact]]]] = {}
        self.ready: dict[int, list[Partial]] = {}  # concluded, and not yet added
        self.assumed: dict[Clause, bool] = {}  # each assumption that a rule came to, and its fate
        self.refused = 0  # facts that the selector marked, and the composer did not take
        self.tried: list[Tried] | None = None
        self._supposed_by: dict[int, Fact] = {}
        self._facts = defaultdict[_Topic, list[Fact]](list)
        self._waiting = defaultdict[_Topic, list[Partial]](list)
        self._seen: dict[Hashable, None] = {}
        self._trail: list[list[Any]] | None = None
        self._numbers = count()
        for rule, origin in premises:
            self.give(rule, origin)

    def give(self, rule: PlainRule, origin: Origin, supposition: Fact | None = None) -> None:
        if not rule.conditions and len(rule.conclusions) == 1:
            under = (supposition,) if supposition else ()
            self.add(Fact(rule.conclusions[0], origin, under))
            return
        self._supposed_by.pop(len(self.rules), None)
        if supposition:
            self._supposed_by[len(self.rules)] = supposition
        self.rules.append(Premise(rule, origin))
        self._keep(Partial(rule, len(self.rules) - 1, ()))

    def numbered(self, fact: Fact) -> Fact:
        fact.number = next(self._numbers)
        if self._trail is not None and not fact.supposing and fact.kind != "discharge":
            fact.supposing = _NONE.union(*(premise.supposing for premise in fact.premises))
        return fact

    def add(self, fact: Fact) -> None:
        """A fact keeps its first derivation, from earlier facts, so no proof is a circle."""
        clause = fact.clause
        assert clause is not None
        if clause in self.known:
            return
        self.known[clause] = self.numbered(fact)
        if opposite := self.known.get(clause.opposite()):
            self.clashes.append((fact, opposite))
        for topic in _topics(clause):
            self._append(self._facts[topic], fact)
            for partial in self._waiting.get(topic, ()):
                self.pending.setdefault(partial.owner, []).append((partial, (fact,)))

    def conclude(self, partial: Partial) -> None:
        rule, origin = self.rules[partial.owner]
        under = filter(None, [self._supposed_by.get(partial.owner)])
        self.add(fact := Fact(partial.rule.conclusions[0], origin, (*partial.used, *under), rule))
        if origin.key and fact.number >= 0:
            self.derived.append(fact)

    def is_new(self, partial: Partial) -> bool:
        return partial.rule.conclusions[0] not in self.known

    def advance(self, owners: Sequence[int]) -> Task[None]:
        """Takes these rules as far as the known facts allow. Their conclusions wait in `ready`."""
        while offers := [offer for owner in owners for offer in self.pending.pop(owner, ())]:
            logits = yield [
                ConditionQuery(partial.rule.conditions[0], [fact.clause for fact in facts])  # type: ignore[misc]
                for partial, facts in offers
            ]
            marked = [
                (partial, fact)
                for (partial, facts), row in zip(offers, logits, strict=True)
                for fact, logit in zip(facts, row, strict=True)
                if logit > 0
            ]
            written = yield [ShortenQuery(partial.rule, fact.clause) for partial, fact in marked]  # type: ignore[arg-type]
            if self.tried is not None:
                self.tried += _tried(offers, logits, written)
            for (partial, fact), rule in zip(marked, written, strict=True):
                if rule is None or len(rule.conditions) >= len(partial.rule.conditions):
                    self.refused += 1
                else:
                    self._keep(Partial(rule, partial.owner, (*partial.used, fact)))

    def _keep(self, partial: Partial) -> None:
        (conditions, conclusions), owner = partial.rule, partial.owner
        if (partial.rule, owner) in self._seen:
            return
        self._seen[partial.rule, owner] = None
        if not conditions:
            if any(clause.variables or clause.is_assumption for clause in conclusions):
                self.refused += 1
            elif len(conclusions) > 1:
                self.cases.append(partial)
            else:
                self.ready.setdefault(owner, []).append(partial)
            return
        first = conditions[0]
        if first.is_assumption:
            self.assumed[first] = self.may_assume(first)
            facts: Sequence[Fact] = [self.numbered(Fact(first))] * self.assumed[first]
        else:
            names = {name for name in first.arguments if name[0] != VARIABLE_MARK}
            self._append(self._waiting[topic := (first.predicate, tuple(sorted(names)))], partial)
            facts = tuple(self._facts.get(topic, ()))
        if facts:
            self.pending.setdefault(owner, []).append((partial, facts))

    def _append(self, items: list[Any], item: object) -> None:
        items.append(item)
        if self._trail is not None:
            self._trail.append(items)

    def bookmark(self) -> Callable[[], None]:
        """Gives a function that forgets all that was added since. Nothing may be pending now."""
        trail = self._trail = [] if self._trail is None else self._trail
        lists: list[list[Any]] = [self.rules, self.derived, self.cases, self.clashes]
        tables: list[dict[Any, Any]] = [self.known, self._seen]
        sizes, length = [len(each) for each in (*lists, *tables)], len(trail)

        def restore() -> None:
            while len(trail) > length:
                trail.pop().pop()
            for items, size in zip(lists, sizes, strict=False):
                del items[size:]
            for table, size in zip(tables, sizes[len(lists) :], strict=True):
                while len(table) > size:
                    table.popitem()
            self.pending.clear()
            self.ready.clear()

        return restore


def _topics(fact: Clause) -> list[_Topic]:
    if len(fact.arguments) == 1:
        return [(fact.predicate, ()), (fact.predicate, fact.arguments)]
    names = sorted(set(fact.arguments))
    sizes = range(len(names) + 1)
    return [(fact.predicate, some) for size in sizes for some in combinations(names, size)]


def _tried(
    offers: Sequence[tuple[Partial, Sequence[Fact]]],
    logits: Sequence[Sequence[float]],
    written: Sequence[PlainRule | None],
) -> list[Tried]:
    rules, events = iter(written), []
    for (partial, facts), row in zip(offers, logits, strict=True):
        scores = [
            (fact.clause, logit) for fact, logit in zip(facts, row, strict=True) if fact.clause
        ]
        events.append(Tried(partial.rule, scores, [(c, next(rules)) for c, x in scores if x > 0]))
    return events

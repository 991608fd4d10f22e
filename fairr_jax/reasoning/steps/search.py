"""The three searches. Each only decides which rules to try next, and what may be assumed."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from fairr_jax.answers.options import MAX_INFERENCES, Cap
from fairr_jax.language.expansion import Expansion
from fairr_jax.logic.plain import Clause
from fairr_jax.reasoning.steps.derivation import Derivation, Partial, Tried
from fairr_jax.reasoning.steps.ranking import Ranker
from fairr_jax.runtime.tasks import Task


@dataclass
class Search:
    """With no `ranker`, rules are taken in their written order."""

    expansion: Expansion
    cap: Cap
    ranker: Ranker | None = None
    trace: list[object] | None = None
    cut_short: bool = False
    possible: Collection[Clause] | None = None  # all that might be derived, if assumptions differ
    derivation: Derivation = field(init=False)
    _order: dict[int, int] = field(default_factory=dict)

    def full(self) -> Task[None]:
        """Everything that follows, shallowest first. The rule selector sets the order, once."""
        yield from self._begin()
        self._order = {owner: n for n, owner in enumerate((yield from self._rank()))}
        yield from self.saturate()

    def goal(self, is_settled: Callable[[], bool], *, trusts_stop: bool = False) -> Task[None]:
        """The best rule that yields something new, until the statement is settled.

        With `trusts_stop`, as published: the best rule, until stop scores higher or it is spent.
        """
        yield from self._begin()
        derivation = self.derivation
        while not self.cut_short:
            yield from self.saturate(unwritten_only=True, until=is_settled)
            if is_settled() or not (derivation.pending or derivation.ready or trusts_stop):
                return
            ranked = yield from self._rank()
            for owner in [o for o in list(ranked)[:1] if ranked[o] > 0] if trusts_stop else ranked:
                yield from self._advance([owner])
                if new := [*filter(derivation.is_new, derivation.ready.pop(owner, ()))]:
                    new.remove(first := min(new, key=self._distance))
                    derivation.ready.update({owner: new} if new else {})
                    self._add([first])
                    break
            else:
                return

    def saturate(
        self, *, unwritten_only: bool = False, until: Callable[[], bool] = lambda: False
    ) -> Task[None]:
        """Applies every rule, or only links and bookkeeping, until nothing is new."""
        derivation = self.derivation
        while not (self.cut_short or until()):
            owners = sorted(
                derivation.pending.keys() | derivation.ready.keys(),
                key=lambda owner: self._order.get(owner, len(self._order) + owner),
            )
            if unwritten_only:
                owners = [owner for owner in owners if not self._is_written(owner)]
            if not owners:
                return
            yield from self._advance(owners)
            self._add([each for owner in owners for each in derivation.ready.pop(owner, ())])

    def _begin(self) -> Task[None]:
        """Settles what may be assumed, by whole searches that assume too much and too little."""
        premises = self.expansion.premises
        if any(c.is_assumption for rule, _ in premises for c in rule.conditions[-1:]):
            certain: Collection[Clause] = ()
            while True:
                self.possible = yield from self._all_that_follows(certain)
                before, certain = certain, (yield from self._all_that_follows(self.possible))
                if len(certain) in (len(before), len(self.possible)):
                    break
        self.derivation = Derivation(premises, _unless_in(self.possible or ()))
        self.derivation.tried = None if self.trace is None else list[Tried]()

    def _all_that_follows(self, shown: Collection[Clause]) -> Task[Collection[Clause]]:
        trial = Search(self.expansion, Cap(max(self.cap.conclusions, MAX_INFERENCES), ""))
        trial.derivation = Derivation(self.expansion.premises, _unless_in(shown))
        yield from trial.saturate()
        self.cut_short |= trial.cut_short
        return trial.derivation.known

    def _is_written(self, owner: int) -> bool:
        origin = self.derivation.rules[owner].origin
        return bool(origin.key) and not origin.is_link

    def _rank(self) -> Task[dict[int, float]]:
        owners = list(filter(self._is_written, range(len(self.derivation.rules))))
        if self.ranker is None:
            return dict.fromkeys(owners, 1.0)
        ranked = yield from self.ranker.rank(self.derivation, owners)
        self._note(self.ranker.events)
        return ranked

    def _advance(self, owners: list[int]) -> Task[None]:
        yield from self.derivation.advance(owners)
        self._note(self.derivation.tried or [])

    def _note(self, events: list[Any]) -> None:
        if self.trace is not None:
            self.trace += events
        events.clear()

    def _distance(self, partial: Partial) -> tuple[bool, bool, int]:
        """A step about the statement's subject comes first, then one about a name in its rule."""
        rule = self.derivation.rules[partial.owner].rule
        bound = [
            fact.clause.arguments[0]
            for condition, fact in zip(rule.conditions, partial.used, strict=False)
            if condition.variables and fact.clause and fact.clause.arguments
        ]
        named = {name for side in rule for clause in side for name in clause.arguments}
        about = self.ranker.about if self.ranker else frozenset()
        first = self.expansion.places.get(bound[0], 0) if bound else 0
        return about.isdisjoint(bound), named.isdisjoint(bound), first

    def _add(self, conclusions: Iterable[Partial]) -> None:
        derivation = self.derivation
        for partial in conclusions:
            is_counted = bool(derivation.rules[partial.owner].origin.key)
            if not is_counted or len(derivation.derived) < self.cap.conclusions:
                derivation.conclude(partial)
            elif derivation.is_new(partial):
                self.cut_short = True


def _unless_in(shown: Collection[Clause]) -> Callable[[Clause], bool]:
    return lambda assumption: assumption.unshown() not in shown

"""Proof by contradiction, and by cases. The driver opens and closes each supposition; the networks
make every step inside it.
"""

from collections.abc import Sequence

from fairr_jax.logic.plain import BOOKKEEPING, Clause, PlainRule
from fairr_jax.reasoning.steps.derivation import Fact
from fairr_jax.reasoning.steps.search import Search
from fairr_jax.runtime.tasks import Task

MAX_DEPTH = 32  # suppositions inside one another
MAX_SUPPOSITIONS = 1_000  # for one statement
LIMITS = f"its limit of {MAX_DEPTH} suppositions within each other, or {MAX_SUPPOSITIONS:,} in all"


class Supposer:
    """For one statement, after a search that ran to its end. It leaves that search as it was."""

    def __init__(self, search: Search) -> None:
        self._search, self._derivation = search, search.derivation
        self._left = MAX_SUPPOSITIONS
        self._names: set[str] = set()
        self.hit_limit = False
        self.theory_clashes = False  # it contradicts itself in every case, whatever is supposed

    def refute(self, rules: Sequence[PlainRule], supposed: str, shown: str) -> Task[Fact | None]:
        """The fact that `shown` holds, if these rules, which say `supposed`, lead to a clash."""
        derivation, search = self._derivation, self._search
        assume, was_cut, restore = derivation.may_assume, search.cut_short, derivation.bookmark()
        derivation.may_assume = lambda _: False  # an exception might hold in the supposed case
        clashes, supposition = len(derivation.clashes), self._supposition(None, supposed)
        self._names = {
            name for rule in rules for side in rule for c in side for name in c.arguments
        }
        for rule in rules:
            derivation.give(rule, BOOKKEEPING, supposition)
        clash = yield from self._clash(clashes, 1)
        restore()
        self.hit_limit |= search.cut_short
        derivation.may_assume, search.cut_short = assume, was_cut
        if clash and supposition not in clash.supposing:
            self.theory_clashes = True  # a contradiction stays local, so nothing follows from it
            return None
        return clash and self._discharged(supposition, clash, None, shown)

    def _clash(self, earlier: int, depth: int) -> Task[Fact | None]:
        """Each case that leads to a clash is ruled out, until one comes with no case."""
        derivation = self._derivation
        while True:
            yield from self._search.saturate(until=lambda: len(derivation.clashes) > earlier)
            if len(derivation.clashes) > earlier:
                pair = derivation.clashes[earlier]
                return derivation.numbered(Fact(None, premises=pair, kind="contradiction"))
            if self._search.cut_short or not (case := self._open_case()):
                return None
            if depth == MAX_DEPTH or not self._left:
                self.hit_limit = True
                return None
            self._left -= 1
            restore, supposition = derivation.bookmark(), self._supposition(case)
            derivation.add(supposition)
            clash = yield from self._clash(earlier, depth + 1)
            restore()
            if clash is None or supposition not in clash.supposing:
                return clash
            derivation.add(self._discharged(supposition, clash, case.opposite()))

    def _open_case(self) -> Clause | None:
        """Of a "this or that" of which no side is known; first those nearest to the statement."""
        known, best = self._derivation.known, None
        for (_, sides), _, used in self._derivation.cases:
            if not any(side in known for side in sides):
                is_far = all(self._names.isdisjoint(side.arguments) for side in sides)
                distance = is_far, not any(fact.supposing for fact in used)
                side = next((side for side in sides if side.opposite() not in known), None)
                if side and (best is None or distance < best[0]):
                    best = distance, side
        return best[1] if best else None

    def _supposition(self, clause: Clause | None, text: str = "") -> Fact:
        fact = self._derivation.numbered(Fact(clause, kind="suppose", text=text))
        fact.supposing = frozenset({fact})
        return fact

    def _discharged(
        self, supposition: Fact, clash: Fact, clause: Clause | None, text: str = ""
    ) -> Fact:
        still = clash.supposing - {supposition}
        fact = Fact(
            clause, premises=(supposition, clash), supposing=still, kind="discharge", text=text
        )
        return self._derivation.numbered(fact)

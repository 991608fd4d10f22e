"""Proof by contradiction, and by cases."""

from collections.abc import Iterator, Sequence

from fairr_jax.logic.derivation import Case, Derivation, Fact
from fairr_jax.logic.rules import Rule
from fairr_jax.logic.terms import Literal, Term, is_ground

MAX_DEPTH = 32  # suppositions inside one another
MAX_SUPPOSITIONS = 1_000  # for one statement
LIMITS = f"its limit of {MAX_DEPTH} suppositions within each other, or {MAX_SUPPOSITIONS:,} in all"


class Supposer:
    """For one statement, on a derivation that ran to its end. It leaves that as it was."""

    def __init__(self, derivation: Derivation) -> None:
        self._derivation = derivation
        self._left = MAX_SUPPOSITIONS
        self._things: list[Term] = []  # of the statement
        self._earlier_cases = 0
        self.hit_limit = False
        self.theory_clashes = False  # it contradicts itself in every case, whatever is supposed

    def refute(self, rules: Sequence[Rule], supposed: str, shown: str) -> Fact | None:
        """The fact that `shown` holds, if these rules, which say `supposed`, lead to a clash."""
        derivation = self._derivation
        restore, earlier = derivation.bookmark(), len(derivation.clashes)
        supposition = self._supposition(None, supposed)
        said = (each for rule in rules for each in rule.literals if not each.predicate.is_helper)
        self._things = list(dict.fromkeys(thing for each in said for thing in each.things))
        self._earlier_cases = len(derivation.cases)
        derivation.give(rules, supposition)
        clash = self._clash(earlier, 1)
        restore()
        if clash and supposition not in clash.supposing:
            self.theory_clashes = True  # a contradiction stays local, so nothing follows from it
            return None
        return clash and self._discharged(supposition, clash, None, shown)

    def _clash(self, earlier: int, depth: int) -> Fact | None:
        """Each case that leads to a clash is ruled out, until one comes with no case."""
        derivation = self._derivation
        while True:
            derivation.run(until=lambda: len(derivation.clashes) > earlier)
            if len(derivation.clashes) > earlier:
                pair = derivation.clashes[earlier]
                return derivation.numbered(Fact(None, premises=pair, kind="contradiction"))
            if not (case := self._open_case()) and not derivation.is_cut_short:
                return None
            if not case or derivation.is_cut_short or depth == MAX_DEPTH or not self._left:
                self.hit_limit = True
                return None
            self._left -= 1
            restore, supposition = derivation.bookmark(), self._supposition(case)
            derivation.add(supposition)
            clash = self._clash(earlier, depth + 1)
            restore()
            if clash is None or supposition not in clash.supposing:
                return clash
            derivation.add(self._discharged(supposition, clash, case.opposite()))

    def _open_case(self) -> Literal | None:
        """A side of a "this or that" of which no side is known."""
        known = self._derivation.known
        unsettled = (c.sides for c in self._cases() if not any(side in known for side in c.sides))
        return next((s for sides in unsettled for s in sides if s.opposite() not in known), None)

    def _cases(self) -> Iterator[Case]:
        """Those that may bear on the statement, nearest first."""
        derivation = self._derivation
        near = [case for thing in self._things for case in derivation.cases_about.get(thing, ())]
        yield from sorted(near, key=lambda case: not any(fact.supposing for fact in case.premises))
        yield from derivation.cases[self._earlier_cases :]
        if derivation.relates_things or not all(map(is_ground, self._things)):
            yield from derivation.cases

    def _supposition(self, literal: Literal | None, text: str = "") -> Fact:
        fact = self._derivation.numbered(Fact(literal, kind="suppose", text=text))
        fact.supposing = frozenset({fact})
        return fact

    def _discharged(
        self, supposition: Fact, clash: Fact, literal: Literal | None, text: str = ""
    ) -> Fact:
        fact = Fact(literal, premises=(supposition, clash), kind="discharge", text=text)
        fact.supposing = clash.supposing - {supposition}
        return self._derivation.numbered(fact)

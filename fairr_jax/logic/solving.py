"""What holds, once exceptions and priorities are settled: the well-founded meaning."""

from collections import defaultdict
from collections.abc import Callable, Collection, Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from fairr_jax.logic.derivation import Derivation, Fact
from fairr_jax.logic.rules import Origin, Rule
from fairr_jax.logic.strata import strata
from fairr_jax.logic.terms import Literal, Predicate

MAX_INFERENCES = 100_000
Outranks = Callable[[Origin, Origin], bool]
_Conclusion = tuple[Origin, Predicate, bool]


@dataclass(frozen=True, eq=False)
class Solution:
    """`possible` is all that might hold; it has more than is known only where rules go in a circle
    through "unless". `beaten` has the sentences that each conclusion of a sentence won against.
    """

    derivation: Derivation
    possible: Collection[Literal]
    beaten: dict[tuple[Origin, Literal], list[Origin]] = field(default_factory=dict)

    @property
    def known(self) -> dict[Literal, Fact]:
        return self.derivation.known


def solve(
    rules: Sequence[Rule], outranks: Outranks | None = None, most: int = MAX_INFERENCES
) -> Solution:
    """Each clash that a priority decides makes the winner's case an exception to the loser."""
    defeats = _Defeats()
    while True:
        solution = _well_founded(defeats.added_to(rules), most)
        decided = list(_decided(solution.derivation, outranks)) if outranks else []
        if not defeats.note(decided):
            return replace(solution, beaten=defeats.beaten)


def source(fact: Fact) -> Fact:
    """The conclusion of a sentence that links and arithmetic carried to this."""
    while fact.origin.kind != "written" and fact.premises:
        fact = fact.premises[0]
    return fact


def _decided(derivation: Derivation, outranks: Outranks) -> Iterator[tuple[Fact, Fact]]:
    """Each winner with its loser, whichever sentence happened to say a thing first."""

    def ways(fact: Fact) -> list[Fact]:
        assert fact.literal
        return [fact, *derivation.repeats.get(fact.literal, ())]

    def sources(fact: Fact) -> list[Fact]:
        return [source(each) for way in ways(fact) for each in ways(source(way))]

    for clash in derivation.clashes:
        for pair in product(*map(sources, clash)):
            yield from ((a, b) for a, b in (pair, pair[::-1]) if outranks(a.origin, b.origin))


class _Defeats:
    def __init__(self) -> None:
        self.beaten: dict[tuple[Origin, Literal], list[Origin]] = {}
        self._rules: dict[Rule, None] = {}
        self._is_beaten = defaultdict[_Conclusion, Predicate](
            lambda: Predicate("is beaten", is_helper=True)
        )

    def note(self, pairs: Sequence[tuple[Fact, Fact]]) -> bool:
        """Whether any was new."""
        before = len(self._rules)
        for winner, loser in pairs:
            assert winner.literal and loser.literal
            conditions = tuple(each.literal for each in winner.premises if each.literal)
            unless = dict.fromkeys([*winner.assumed, self._lost(winner.origin, winner.literal)])
            lost = self._lost(loser.origin, loser.literal)
            self._rules[Rule(conditions, (lost,), unless=tuple(unless))] = None
            self.beaten.setdefault((winner.origin, winner.literal), []).append(loser.origin)
        return len(self._rules) > before

    def added_to(self, rules: Sequence[Rule]) -> Sequence[Rule]:
        return [*map(self._yielding, rules), *self._rules] if self._rules else rules

    def _yielding(self, rule: Rule) -> Rule:
        first = rule.conclusions[0]
        if (rule.origin, first.predicate, first.positive) not in self._is_beaten:
            return rule
        return replace(rule, unless=(*rule.unless, self._lost(rule.origin, first)))

    def _lost(self, origin: Origin, conclusion: Literal) -> Literal:
        key = origin, conclusion.predicate, conclusion.positive
        return Literal(self._is_beaten[key], conclusion.terms)


def _well_founded(rules: Sequence[Rule], most: int) -> Solution:
    if (ordered := strata(rules)) is None:
        return _alternating(rules, most)
    derivation = Derivation(most)
    for stratum in ordered:
        if not derivation.is_cut_short:
            derivation.give(stratum)
            derivation.run()
    return Solution(derivation, derivation.known)


def _alternating(rules: Sequence[Rule], most: int) -> Solution:
    """Whole derivations that in turn assume too much and too little, until they agree."""

    def derived(shown: Container[Literal], most: int = MAX_INFERENCES) -> Derivation:
        derivation = Derivation(most, shown)
        derivation.give(rules)
        derivation.run()
        return derivation

    certain: dict[Literal, Fact] = {}
    while True:
        possible = derived(certain)
        before, sure = len(certain), derived(possible.known)
        certain = sure.known
        if possible.is_cut_short or len(certain) in (before, len(possible.known)):
            break
    final = derived(possible.known, most) if most < len(sure.inferences) else sure
    final.is_cut_short |= possible.is_cut_short
    return Solution(final, possible.known)

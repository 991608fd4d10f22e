"""A statement as a condition, and holding it against what is known."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from fairr_jax.answers.result import Answer, answer_of
from fairr_jax.errors import InputError
from fairr_jax.logic.conditions import Group, Node, literals_of, with_binding
from fairr_jax.logic.derivation import Fact
from fairr_jax.logic.solving import Solution
from fairr_jax.logic.suppositions import Supposer
from fairr_jax.logic.terms import Binding, Literal, Variable, Witness
from fairr_jax.reading.clauses import runs_both_ways
from fairr_jax.reading.english import plain_sentence
from fairr_jax.reading.formulas import (
    Compound,
    Formula,
    Meaning,
    formulas_of,
    free_letters,
    joined,
    negated,
)
from fairr_jax.reading.phrasebook import ASKED
from fairr_jax.reading.rulebook import Rulebook

MAX_INSTANCES = 1_000_000
Support = list[Fact] | None


@dataclass(frozen=True)
class Question:
    """`yes` is what makes it True, and `no` what makes it False."""

    formula: Formula
    rulebook: Rulebook

    @classmethod
    def of(cls, meaning: Meaning, rulebook: Rulebook) -> "Question":
        formula = joined("&", *formulas_of(meaning))
        return cls(Compound("all", (formula,)) if free_letters(formula) else formula, rulebook)

    @cached_property
    def yes(self) -> Node:
        return self.rulebook.translator.node(self.formula, as_condition=True)

    @cached_property
    def no(self) -> Node:
        return self.rulebook.translator.node(negated(self.formula), as_condition=True)

    @cached_property
    def literals(self) -> list[Literal]:
        """What it speaks of, with no "not"."""
        return list(dict.fromkeys(each.affirmed() for each in literals_of(self.yes)))

    @cached_property
    def wanted_value(self) -> Literal | None:
        return next((each for each in self.literals if ASKED in each.bounds), None)

    def evidence(self, solution: Solution) -> tuple[Support, Support]:
        return self._support(self.yes, solution), self._support(self.no, solution)

    def answer(self, solution: Solution) -> Answer:
        return answer_of(*(side is not None for side in self.evidence(solution)))

    def by_contradiction(self, supposer: Supposer) -> tuple[Support, Support]:
        """It is supposed false, and then true."""
        if not runs_both_ways(self.formula):
            return None, None
        sides = (negated(self.formula), self.formula)
        said = [plain_sentence(each) for each in sides]
        yes = supposer.refute(self.rulebook.supposing(sides[0]), *said)
        no = supposer.refute(self.rulebook.supposing(sides[1]), *said[::-1])
        return [yes] if yes else None, [no] if no else None

    def _support(self, node: Node, solution: Solution) -> Support:
        if not isinstance(node, Group):
            return [found] if (found := solution.known.get(node)) else None
        if node.mark == "unshown":
            return self._unshown(node.parts[0], solution)
        if node.mark == "all" and self.rulebook.mode != "closed":
            return None  # the things that a theory names need not be all that there are
        if node.mark == "things":
            return self._counted(node, solution)
        parts = self._instances(node, solution) if node.bound else node.parts
        supports = (self._support(part, solution) for part in parts)
        if node.mark in ("|", "some", "which"):
            return next((each for each in supports if each is not None), None)
        every = list(supports)
        met = [each for each in every if each is not None]
        least = node.least if node.mark == "parts" else len(every)
        return [fact for each in met[:least] for fact in each] if len(met) >= least else None

    def _unshown(self, part: Node, solution: Solution) -> Support:
        """Under `closed`, a "not" holds where a sentence says so, or nothing shows otherwise."""
        if isinstance(part, Group):
            return [] if self._support(part, solution) is None else None
        if denial := solution.known.get(part.opposite()):
            return [denial]
        return None if part in solution.possible else [Fact(None, assumed=(part,))]

    def _counted(self, node: Group, solution: Solution) -> Support:
        """Its first variable is counted. A thing with no name may be one of those that have."""
        met: dict[object, list[Fact]] = {}
        for binding in self._bindings(node, solution):
            thing = binding[node.bound[0]] if node.bound else None
            support = self._support(with_binding(node.parts[0], binding), solution)
            if support is not None and (node.least == 1 or not isinstance(thing, Witness)):
                met.setdefault(thing, support)
            if len(met) == node.least:
                return [fact for each in met.values() for fact in each]
        return None

    def _instances(self, node: Group, solution: Solution) -> Iterator[Node]:
        return (with_binding(node.parts[0], each) for each in self._bindings(node, solution))

    def _bindings(self, node: Group, solution: Solution) -> Iterator[Binding]:
        """Where it needs a fact, only what fits that fact is tried."""
        needed = [] if node.mark == "all" else _needed(node.parts[0])
        return self._fitting(needed, node.bound, {}, solution)

    def _fitting(
        self,
        needed: list[Literal],
        letters: tuple[Variable, ...],
        binding: Binding,
        solution: Solution,
    ) -> Iterator[Binding]:
        patterns = [pattern for each in needed if (pattern := each.bound(binding)).variables]
        if patterns:
            for _, more in solution.derivation.matching(patterns[0]):
                yield from self._fitting(patterns[1:], letters, {**binding, **more}, solution)
            return
        things, free = self.rulebook.individuals, [e for e in letters if e not in binding]
        if len(things) ** len(free) > MAX_INSTANCES:
            raise InputError(f"the statement has over the limit of {MAX_INSTANCES:,} instances")
        for choice in product(things, repeat=len(free)) if free else [()]:
            yield {**binding, **dict(zip(free, choice, strict=True))}


def _needed(node: Node) -> list[Literal]:
    if not isinstance(node, Group):
        return [node]
    return [each for part in node.parts for each in _needed(part)] if node.mark == "&" else []

"""A statement in the step language, and matching it against what is known."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import TypeVar

from fairr_jax.errors import InputError
from fairr_jax.language.expansion import Expansion
from fairr_jax.logic.meaning import Compound, Formula, Meaning, joined, negated, variables_of
from fairr_jax.logic.normal_forms import Group, Node, clauses_of, renamed
from fairr_jax.logic.plain import Clause, PlainRule

T = TypeVar("T")
MAX_MATCHES_TRIED = 1_000_000


@dataclass(frozen=True)
class Question:
    """`yes` is what makes it True, and `no` what makes it False."""

    formula: Formula
    expansion: Expansion

    @classmethod
    def of(cls, meaning: Meaning, expansion: Expansion) -> "Question":
        formula = joined("&", *meaning)
        is_general = variables_of(formula) and formula[0] not in ("some", "all", "which")
        return cls(Compound("all", (formula,)) if is_general else formula, expansion)

    @cached_property
    def yes(self) -> Node:
        return self.expansion.translator.node(self.formula, as_condition=True)

    @cached_property
    def no(self) -> Node:
        return self.expansion.translator.node(negated(self.formula), as_condition=True)

    @cached_property
    def clauses(self) -> list[Clause]:
        """What it speaks of, as facts."""
        return [c.unshown() if c.is_assumption else c for c in clauses_of(self.yes)]

    def supposing(self, answer: bool) -> list[PlainRule]:
        return self.expansion.supposing(self.formula if answer else negated(self.formula))

    def support(self, node: Node, find: Callable[[Clause], T | None]) -> list[T] | None:
        """What is known that makes the node hold; None if it does not. `find` gets facts only."""
        if isinstance(node, Clause):
            return [found] if (found := find(node)) else None
        parts = self._instances(node) if node.mark in ("some", "all", "which") else node.parts
        if node.mark in ("|", "some", "which"):
            return next((s for part in parts if (s := self.support(part, find)) is not None), None)
        if node.mark == "all" and self.expansion.logic != "closed":
            return None  # the things that a theory names need not be all that there are
        supports = [self.support(part, find) for part in parts]
        return None if None in supports else [each for s in supports for each in s or ()]

    def _instances(self, node: Group) -> list[Node]:
        if node.mark == "all" and self.expansion.logic != "closed":
            return []
        names = self.expansion.individuals
        if len(names) ** len(node.bound) > MAX_MATCHES_TRIED:
            raise InputError(f"the statement has over the limit of {MAX_MATCHES_TRIED:,} instances")
        choices = product(names, repeat=len(node.bound))
        return [renamed(node.parts[0], dict(zip(node.bound, c, strict=True))) for c in choices]

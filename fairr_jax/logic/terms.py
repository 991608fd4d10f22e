"""Terms and literals, and matching one against another."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from fairr_jax.logic.values import Bound

MAX_NESTING = 3  # of "Ann's father's father", which a rule could prolong without end
Name = str  # equal for equal wordings of it


class Variable(NamedTuple):
    name: str


class Part(NamedTuple):
    """The one thing in this `role` that the owner has, such as Ann's car."""

    owner: "Term"
    role: str


class Witness(NamedTuple):
    """A thing that is only known to exist: one in all, or one for each owner."""

    owner: "Term | None"
    number: int
    kind: str = ""


Term = Name | Variable | Part | Witness | Bound
Binding = Mapping[Variable, Term]


@dataclass(frozen=True, eq=False, slots=True)
class Predicate:
    """Known by identity. Its last `values` terms are bounds. No sentence says a helper."""

    label: str
    values: int = 0
    is_helper: bool = False


THING = Predicate("thing", is_helper=True)  # holds of every name, to give a variable its values


class Literal(NamedTuple):
    predicate: Predicate
    terms: tuple[Term, ...]
    positive: bool = True

    def opposite(self) -> "Literal":
        return Literal(self.predicate, self.terms, not self.positive)

    def affirmed(self) -> "Literal":
        return self if self.positive else self.opposite()

    def bound(self, binding: Binding) -> "Literal":
        terms = tuple([substituted(term, binding) for term in self.terms])
        return Literal(self.predicate, terms, self.positive)

    @property
    def variables(self) -> list[Variable]:
        return [each for term in self.terms for each in nested(term) if type(each) is Variable]

    @property
    def things(self) -> tuple[Term, ...]:
        return self.terms[: len(self.terms) - self.predicate.values]

    @property
    def bounds(self) -> tuple[Term, ...]:
        return self.terms[len(self.terms) - self.predicate.values :]

    @property
    def topic(self) -> "Literal":
        """What it speaks of, whatever its sign and its values."""
        unknown = (Variable(f"value {n}") for n in range(self.predicate.values))
        return Literal(self.predicate, (*self.things, *unknown))


def nested(term: Term | None) -> Iterator[Term]:
    """The term, its owner, and so on."""
    while term is not None:
        yield term
        term = term.owner if isinstance(term, Part | Witness) else None


def nesting(terms: Iterable[Term]) -> int:
    return max((len(list(nested(term))) - 1 for term in terms), default=0)


def is_ground(term: Term) -> bool:
    return type(term) is str or not any(type(each) is Variable for each in nested(term))


def substituted(term: Term, binding: Binding) -> Term:
    if type(term) is str:
        return term
    if type(term) is Variable:
        return binding.get(term, term)
    if isinstance(term, Part | Witness) and term.owner is not None:
        return term._replace(owner=substituted(term.owner, binding))
    return term


def matched(
    patterns: tuple[Term, ...], terms: tuple[Term, ...], binding: Binding
) -> Binding | None:
    """The binding, extended so that the patterns become the terms; None if they cannot."""
    found = dict(binding)
    pattern: Term | None
    term: Term | None
    for pattern, term in zip(patterns, terms, strict=True):
        while isinstance(pattern, Part | Witness):
            if not isinstance(term, Part | Witness) or term[1:] != pattern[1:]:
                return None
            pattern, term = pattern.owner, term.owner
        if type(pattern) is Variable and term is not None:
            pattern = found.setdefault(pattern, term)
        if pattern != term:
            return None
    return found

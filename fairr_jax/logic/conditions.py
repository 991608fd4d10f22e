"""Conditions built of literals, with every "not" pushed inwards, and their normal forms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations, product
from math import comb, prod
from typing import TypeVar

from fairr_jax.errors import InputError
from fairr_jax.logic.terms import Binding, Literal, Variable

MAX_CASES = 512
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Group:
    """`mark` is "&" or "|"; "some", "all" or "which"; or "unshown", for a part that nothing may
    show. With "parts" at least `least` of them hold, and with "things" so many fit its one part.
    """

    mark: str
    parts: tuple["Node", ...]
    bound: tuple[Variable, ...] = ()
    least: int = 0


Node = Literal | Group
NEVER = Group("|", ())


def literals_of(*nodes: Node) -> Iterator[Literal]:
    for node in nodes:
        yield from literals_of(*node.parts) if isinstance(node, Group) else [node]


def free_variables(*nodes: Node) -> list[Variable]:
    found: list[Variable] = []
    for node in nodes:
        if isinstance(node, Group):
            found += [each for each in free_variables(*node.parts) if each not in node.bound]
        else:
            found += node.variables
    return list(dict.fromkeys(found))


def with_binding(node: Node, binding: Binding) -> Node:
    if isinstance(node, Group):
        return replace(node, parts=tuple(with_binding(part, binding) for part in node.parts))
    return node.bound(binding)


def _check(cases: int) -> None:
    if cases > MAX_CASES:
        raise InputError(f"it has over the limit of {MAX_CASES} cases")


def one_of_each(parts: Sequence[Sequence[tuple[T, ...]]]) -> list[tuple[T, ...]]:
    _check(prod(map(len, parts)))
    return [tuple(dict.fromkeys(chain(*choice))) for choice in product(*parts)]


def choices(outer: str, inner: str, parts: Sequence[Node], size: int) -> Group:
    """Every choice of `size` parts, each joined by `inner`."""
    _check(comb(len(parts), size))
    return Group(outer, tuple(Group(inner, chosen) for chosen in combinations(parts, size)))


def disjunctions(node: Node) -> list[tuple[Literal, ...]]:
    """The conjunctive normal form of a node with no "some"."""
    if not isinstance(node, Group):
        return [(node,)]
    if node.mark == "parts":
        return disjunctions(choices("&", "|", node.parts, max(len(node.parts) - node.least + 1, 0)))
    parts = [disjunctions(part) for part in node.parts]
    found = one_of_each(parts) if node.mark == "|" else list(chain(*parts))
    return [each for each in found if not any(part.opposite() in each for part in each)]


def certain(node: Node) -> list[Literal]:
    """The literals that hold whichever case does."""
    if not isinstance(node, Group):
        return [node]
    is_choice = node.mark == "|" or (node.mark == "parts" and node.least < len(node.parts))
    return [] if is_choice else [each for part in node.parts for each in certain(part)]

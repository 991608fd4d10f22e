"""Formulas over clauses, with every "not" pushed inwards, and their normal forms."""

from collections.abc import Iterator, Mapping
from itertools import chain, product
from math import prod
from typing import NamedTuple

from fairr_jax.errors import InputError
from fairr_jax.logic.plain import Clause

MAX_CASES = 512


class Group(NamedTuple):
    """`mark` is "&", "|", "some" or "all", or "unshown" for a part that nothing may show."""

    mark: str
    parts: tuple["Node", ...]
    bound: tuple[str, ...] = ()


Node = Clause | Group


def clauses_of(*nodes: Node) -> Iterator[Clause]:
    for node in nodes:
        yield from [node] if isinstance(node, Clause) else clauses_of(*node.parts)


def free_variables(*nodes: Node) -> list[str]:
    """In order. The variable of "X's car" is X."""
    found: list[str] = []
    for node in nodes:
        if isinstance(node, Clause):
            found += [variable.partition(" ")[0] for variable in node.variables]
        else:
            found += [each for each in free_variables(*node.parts) if each not in node.bound]
    return list(dict.fromkeys(found))


def renamed(node: Node, names: Mapping[str, str]) -> Node:
    """With X as Ann, "X's car" becomes "Ann's car"."""
    if isinstance(node, Group):
        return node._replace(parts=tuple(renamed(part, names) for part in node.parts))
    split = (argument.partition(" ") for argument in node.arguments)
    return node._replace(arguments=tuple(names.get(a, a) + gap + b for a, gap, b in split))


def combinations(parts: list[list[tuple[Clause, ...]]]) -> list[tuple[Clause, ...]]:
    """One case of each part, in every way."""
    if prod(map(len, parts)) > MAX_CASES:
        raise InputError(f"it has over the limit of {MAX_CASES} cases")
    return [tuple(dict.fromkeys(chain(*choice))) for choice in product(*parts)]


def disjunctions(node: Node) -> list[tuple[Clause, ...]]:
    """The conjunctive normal form of a node with no "some"."""
    if isinstance(node, Clause):
        return [(node,)]
    parts = [disjunctions(part) for part in node.parts]
    found = combinations(parts) if node.mark == "|" else list(chain(*parts))
    return [each for each in found if not any(clause.opposite() in each for clause in each)]

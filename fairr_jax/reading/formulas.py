"""A sentence's meaning as a tree. docs/notation.md describes how one is written."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

VARIABLES = ("X", "Y", "Z", "W")
QUANTIFIERS = ("some", "all", "which", "only")
BINDING = (*QUANTIFIERS, "things")
RULE_MARKS = frozenset({"=>", "only if", "==", "unless"})
VARIABLE = re.compile(r"(?<![^ {(])[XYZW](?='s\b|[ ,)}]|$)")
RankMark = Literal["despite", "subject to", "except", "otherwise"]


class Atom(NamedTuple):
    subject: str
    predicate: str


@dataclass(frozen=True, slots=True)
class Compound:
    """`mark` is "not", a quantifier, an operator, or a count of `least`: "things" counts what fits
    its one part, and "parts" the parts that hold. With no parts it is the hole for a list.
    """

    mark: str
    parts: tuple["Formula", ...]
    least: int = 0


Formula = Atom | Compound


class Rank(NamedTuple):
    mark: RankMark
    references: tuple[str, ...] = ()  # each "above", "all", a clause's number, or "2 to 4"


class Claim(NamedTuple):
    """One formula of a meaning, with how it stands to other rules."""

    formula: Formula
    ranks: tuple[Rank, ...] = ()


Meaning = tuple[Claim, ...]


def mark_of(formula: Formula) -> str:
    return formula.mark if isinstance(formula, Compound) else ""


def negated(formula: Formula) -> Formula:
    if isinstance(formula, Compound) and formula.mark == "not":
        return formula.parts[0]
    return Compound("not", (formula,))


def joined(mark: str, *parts: Formula) -> Formula:
    return parts[0] if len(parts) == 1 else Compound(mark, parts)


def subformulas(*formulas: Formula) -> Iterator[Formula]:
    for formula in formulas:
        yield formula
        if isinstance(formula, Compound):
            yield from subformulas(*formula.parts)


def formulas_of(meaning: Meaning) -> list[Formula]:
    return [claim.formula for claim in meaning]


def atoms_of(*formulas: Formula) -> list[Atom]:
    return [part for part in subformulas(*formulas) if isinstance(part, Atom)]


def marks_of(*formulas: Formula) -> list[str]:
    return [part.mark for part in subformulas(*formulas) if isinstance(part, Compound)]


def variables_of(*formulas: Formula) -> list[str]:
    return [name for atom in atoms_of(*formulas) for name in VARIABLE.findall(" ".join(atom))]


def free_letters(formula: Formula) -> list[str]:
    """The variables that occur outside every quantifier and count."""
    if isinstance(formula, Atom):
        return variables_of(formula)
    parts = () if formula.mark in BINDING else formula.parts
    return [letter for part in parts for letter in free_letters(part)]


def rewritten(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """With `change` made to every part, innermost first."""
    if isinstance(formula, Compound):
        formula = replace(formula, parts=tuple(rewritten(part, change) for part in formula.parts))
    return change(formula)


def is_hole(formula: Formula) -> bool:
    return isinstance(formula, Compound) and not formula.parts


def has_hole(meaning: Meaning) -> bool:
    return any(map(is_hole, subformulas(*formulas_of(meaning))))


def is_rule(meaning: Meaning) -> bool:
    formulas = formulas_of(meaning)
    marks = set(marks_of(*formulas))
    is_general = bool(variables_of(*formulas)) and marks.isdisjoint({"some", "only", "things"})
    return is_general or bool(marks & RULE_MARKS) or any(claim.ranks for claim in meaning)

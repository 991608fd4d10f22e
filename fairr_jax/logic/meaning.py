"""The notation that a reader writes. docs/notation.md describes it."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from fairr_jax import memo
from fairr_jax.errors import InputError
from fairr_jax.logic.theory import quote

VARIABLES = ("X", "Y", "Z", "W")
QUANTIFIERS = ("some", "all", "which")
SKIP_VAGUE, SKIP_OTHER = "skip vague", "skip other"
MAX_DEPTH = 30

_LOOSEST_FIRST = (("unless",), ("=>", "=="), ("|", "xor"), ("&",))
OPERATORS = tuple(mark for level in _LOOSEST_FIRST for mark in level)
_MARK = re.compile(r"(&(?= )|\||(?<= )xor |=>|==|(?<= )unless |\(|\))")
_VARIABLE = re.compile(r"(?<![^ ])[XYZW](?='s\b| |$)")


class Atom(NamedTuple):
    subject: str
    predicate: str


class Compound(NamedTuple):
    """`mark` is "not", a quantifier or an operator. Only "&" and "|" take over two parts."""

    mark: str
    parts: tuple["Formula", ...]


Formula = Atom | Compound
Meaning = tuple[Formula, ...]


def negated(formula: Formula) -> Formula:
    is_denial = isinstance(formula, Compound) and formula.mark == "not"
    return formula.parts[0] if is_denial else Compound("not", (formula,))  # type: ignore[union-attr]


def joined(mark: str, *parts: Formula) -> Formula:
    return parts[0] if len(parts) == 1 else Compound(mark, parts)


def subformulas(*formulas: Formula) -> Iterator[Formula]:
    for formula in formulas:
        yield formula
        if isinstance(formula, Compound):
            yield from subformulas(*formula.parts)


def atoms_of(*formulas: Formula) -> list[Atom]:
    return [part for part in subformulas(*formulas) if isinstance(part, Atom)]


def marks_of(*formulas: Formula) -> list[str]:
    return [part.mark for part in subformulas(*formulas) if isinstance(part, Compound)]


def variables_of(*formulas: Formula) -> list[str]:
    return [name for atom in atoms_of(*formulas) for name in _VARIABLE.findall(" ".join(atom))]


def with_atoms(formula: Formula, change: Callable[[Atom], Formula]) -> Formula:
    if isinstance(formula, Atom):
        return change(formula)
    return Compound(formula.mark, tuple(with_atoms(part, change) for part in formula.parts))


@memo.by_sentence
def parse_meaning(text: str) -> Meaning:
    """A skip has no formulas."""
    text = " ".join(text.split())
    if text in (SKIP_VAGUE, SKIP_OTHER):
        return ()
    try:
        return tuple(_Parser(part).whole() for part in text.split(";"))
    except ValueError as error:
        raise InputError(f"{quote(text)} is not in the notation: {error}") from None


class _Parser:
    def __init__(self, text: str) -> None:
        self._waiting: list[str] = []
        for piece in filter(None, map(str.strip, _MARK.split(f" {text} "))):
            while piece.startswith("not "):
                self._waiting.append("not")
                piece = piece[4:]
            self._waiting.append(piece)
        self._waiting.reverse()

    def whole(self) -> Formula:
        formula = self._formula(0, 0)
        if self._waiting:
            raise ValueError(f"{quote(self._waiting[-1])} is left over")
        return formula

    def _take(self) -> str:
        if not self._waiting:
            raise ValueError("it ends too early")
        return self._waiting.pop()

    def _formula(self, level: int, depth: int) -> Formula:
        if depth > MAX_DEPTH:
            raise ValueError(f"it nests deeper than the limit of {MAX_DEPTH}")
        if level == len(_LOOSEST_FIRST):
            return self._tightest(depth)
        left = self._formula(level + 1, depth)
        while self._waiting and self._waiting[-1] in _LOOSEST_FIRST[level]:
            mark = self._take()
            is_run = mark in ("&", "|") and isinstance(left, Compound) and left.mark == mark
            depth += not is_run
            right = self._formula(level + (mark != "=>"), depth)
            left = Compound(mark, (*left.parts, right) if is_run else (left, right))  # type: ignore[union-attr]
        return left

    def _tightest(self, depth: int) -> Formula:
        first = self._take()
        if first == "not" or first in QUANTIFIERS:
            return Compound(first, (self._formula(len(_LOOSEST_FIRST), depth + 1),))
        if first == "(":
            inner = self._formula(0, depth + 1)
            if self._take() != ")":
                raise ValueError("a bracket is not closed")
            return inner
        subject, _, predicate = map(str.strip, first.partition(":"))
        if ":" in predicate or not all(re.search(r"[^\W_]", part) for part in (subject, predicate)):
            raise ValueError(f'{quote(first)} is not "subject: predicate"')
        return Atom(subject, predicate)


def write_meaning(meaning: Meaning) -> str:
    return " ; ".join(_written(formula, -1) for formula in meaning) or SKIP_OTHER


def _written(formula: Formula, outer: int) -> str:
    """In brackets unless it binds more tightly than the level `outer`."""
    if isinstance(formula, Atom):
        return f"{formula.subject}: {formula.predicate}"
    if formula.mark == "not":
        return f"not {_written(formula.parts[0], len(_LOOSEST_FIRST))}"
    if formula.mark in QUANTIFIERS:
        return f"{formula.mark} ( {_written(formula.parts[0], -1)} )"
    level = next(n for n, marks in enumerate(_LOOSEST_FIRST) if formula.mark in marks)
    text = f" {formula.mark} ".join(_written(part, level) for part in formula.parts)
    return text if level > outer else f"( {text} )"

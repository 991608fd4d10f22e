"""Meanings from the text that a reader writes, and back."""

import re
from collections.abc import Iterator
from typing import cast

from fairr_jax import memo
from fairr_jax.errors import InputError
from fairr_jax.logic.theory import quote
from fairr_jax.reading.formulas import (
    QUANTIFIERS,
    Atom,
    Claim,
    Compound,
    Formula,
    Meaning,
    Rank,
    RankMark,
    is_hole,
    negated,
)

SKIP_VAGUE, SKIP_OTHER = "skip vague", "skip other"
MAX_DEPTH = 30

_LOOSEST_FIRST = (("unless",), ("=>", "only if", "=="), ("|", "xor"), ("&",))
_TO_THE_RIGHT = ("=>", "only if")
_OPERATOR = re.compile(r"&(?= |$)|\||=>|==|(?<= )(?:xor|unless|only if)(?=[ (])")
_RANK = re.compile(r"(despite|subject to|except) ?\(((?:[^()]|\(\w+\))+)\)|otherwise\b")
_HOLE = re.compile(r"(?:(all)|any|at (least|most) (\d{1,6})) of \*")
_COUNT = re.compile(r"at (least|most) (\d{1,6}) ?(of ?)?(?=\()")
_QUANTIFIER = re.compile(rf"({'|'.join(QUANTIFIERS)}) ?(?=\()")
_NOT = re.compile(r"not(?=[ (])")
_OPENING, _CLOSING = re.compile(r"\("), re.compile(r"\)")
_COLON = re.compile(r":(?!\d\d)|(?<!\d):")
_DENIED = re.compile(r"(is|was|can|will) not (?!only |just )(.+)")


@memo.by_sentence
def parse_meaning(text: str) -> Meaning:
    """A skip has no claims."""
    text = " ".join(text.split())
    if text in (SKIP_VAGUE, SKIP_OTHER):
        return ()
    try:
        return tuple(_Parser(part.strip()).claim() for part in text.split(";"))
    except ValueError as error:
        raise InputError(f"{quote(text)} is not in the notation: {error}") from None


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def claim(self) -> Claim:
        ranks = []
        while found := self._take(_RANK):
            references = tuple(each.strip() for each in re.split("[&,]", found[2] or "") if each)
            ranks.append(Rank(cast(RankMark, found[1] or "otherwise"), references))
        formula = self._formula(0, 0)
        if rest := self._text[self._at :]:
            raise ValueError(f"{quote(rest)} is left over")
        return Claim(formula, tuple(ranks))

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end() + self._text.startswith(" ", found.end())
        return found

    def _formula(self, level: int, depth: int) -> Formula:
        if depth > MAX_DEPTH:
            raise ValueError(f"it nests deeper than the limit of {MAX_DEPTH}")
        if level == len(_LOOSEST_FIRST):
            return self._tightest(depth)
        left, last = self._formula(level + 1, depth), ""
        while (found := _OPERATOR.match(self._text, self._at)) and (
            (mark := found[0]) in _LOOSEST_FIRST[level]
        ):
            self._take(_OPERATOR)
            is_run = mark == last and mark in ("&", "|")
            depth += not is_run
            right = self._formula(level + (mark not in _TO_THE_RIGHT), depth)
            earlier = left.parts if is_run and isinstance(left, Compound) else (left,)
            left, last = Compound(mark, (*earlier, right)), mark
        return left

    def _tightest(self, depth: int) -> Formula:
        def inner() -> Formula:
            return self._formula(len(_LOOSEST_FIRST), depth + 1)

        if self._take(_NOT):
            return Compound("not", (inner(),))
        if found := self._take(_QUANTIFIER):
            return Compound(found[1], (inner(),))
        if found := self._take(_HOLE):
            if found[2]:
                return _counted("parts", (), found[2], int(found[3]))
            return Compound("&" if found[1] else "|", ())
        if found := self._take(_COUNT):
            part = inner()
            is_list = found[3] and isinstance(part, Compound) and part.mark == "|"
            parts = part.parts if is_list and isinstance(part, Compound) else (part,)
            return _counted("parts" if found[3] else "things", parts, found[1], int(found[2]))
        if self._take(_OPENING):
            grouped = self._formula(0, depth + 1)
            if not self._take(_CLOSING):
                raise ValueError("a bracket is not closed")
            return grouped
        return self._atom()

    def _atom(self) -> Formula:
        """It runs to the next operator, or to a closing bracket that it did not open."""
        start, open_brackets = self._at, 0
        while self._at < len(self._text):
            character = self._text[self._at]
            if not open_brackets and (character == ")" or _OPERATOR.match(self._text, self._at)):
                break
            open_brackets += (character in "({") - (character in ")}")
            self._at += 1
        text = self._text[start : self._at].strip()
        if not text:
            raise ValueError("it ends too early")
        if open_brackets:
            raise ValueError("a bracket is not closed")
        sides = [side.strip() for side in _COLON.split(text)]
        if len(sides) != 2 or not all(re.search(r"[^\W_]", side) for side in sides):
            raise ValueError(f'{quote(text)} is not "subject: predicate"')
        # `Ann: is not red` would otherwise be a phrase of its own, and deny nothing.
        if denied := _DENIED.fullmatch(sides[1]):
            return negated(Atom(sides[0], " ".join(denied.groups())))
        return Atom(*sides)


def _counted(mark: str, parts: tuple[Formula, ...], side: str, number: int) -> Formula:
    if side == "most":
        return negated(Compound(mark, parts, number + 1))
    if not number:
        raise ValueError('"at least 0" says nothing')
    return Compound(mark, parts, number)


def write_meaning(meaning: Meaning) -> str:
    return " ; ".join(" ".join(_written_claim(claim)) for claim in meaning) or SKIP_OTHER


def _written_claim(claim: Claim) -> Iterator[str]:
    for mark, references in claim.ranks:
        yield f"{mark} ( {' & '.join(references)} )" if references else mark
    yield write_formula(claim.formula)


def write_formula(formula: Formula, outer: int = -1) -> str:
    """In brackets unless it binds more tightly than the level `outer`."""
    if isinstance(formula, Atom):
        return f"{formula.subject}: {formula.predicate}"
    mark, parts = formula.mark, formula.parts
    if is_hole(formula):
        return {"&": "all", "|": "any"}.get(mark, f"at least {formula.least}") + " of *"
    if mark == "not":
        return f"not {write_formula(parts[0], len(_LOOSEST_FIRST))}"
    if mark in QUANTIFIERS:
        return f"{mark} ( {write_formula(parts[0])} )"
    if mark == "things":
        return f"at least {formula.least} ( {write_formula(parts[0])} )"
    if mark == "parts":
        return f"at least {formula.least} of ( {write_formula(Compound('|', parts))} )"
    level = next(n for n, marks in enumerate(_LOOSEST_FIRST) if mark in marks)
    text = f" {mark} ".join(write_formula(part, level) for part in parts)
    return text if level > outer else f"( {text} )"

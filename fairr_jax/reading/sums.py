"""What stands in braces: a sum of values and names."""

import re
from typing import NamedTuple

from fairr_jax import memo
from fairr_jax.errors import InputError
from fairr_jax.language.values import parse_value, say_value
from fairr_jax.logic.guards import Expression, Operation
from fairr_jax.logic.terms import Variable
from fairr_jax.logic.theory import quote

BRACES = re.compile(r"\{([^{}]*)\}")
_MARK = re.compile(r"(\b(?:min|max) ?\(|[()]|, | [-+*/] )")
_LOOSEST_FIRST = (("+", "-"), ("*", "/"))
_MOST_MARKS = 60
_SPOKEN = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}


class WrittenSum(NamedTuple):
    """The expression's variables are `operand(0)` and so on, for these names."""

    expression: Expression
    names: tuple[str, ...]


def operand(number: int) -> Variable:
    return Variable(f"operand {number}")


@memo.by_sentence
def parse_sum(text: str) -> WrittenSum:
    pieces = _pieces(text)
    if len(pieces) > _MOST_MARKS:
        raise InputError(f"the sum {quote(text, 40)} has over the limit of {_MOST_MARKS} parts")
    waiting, names = pieces[::-1], list[str]()

    def take(*wanted: str) -> str:
        if not waiting or (wanted and waiting[-1] not in wanted):
            raise InputError(f"{quote(text)} is not a sum")
        return waiting.pop()

    def expression(level: int) -> Expression:
        if level == len(_LOOSEST_FIRST):
            return tightest(take())
        left = expression(level + 1)
        while waiting and waiting[-1] in _LOOSEST_FIRST[level]:
            left = Operation(take(), left, expression(level + 1))
        return left

    def tightest(first: str) -> Expression:
        if first.endswith("("):
            inner = expression(0)
            while take(",", ")") == ",":
                inner = Operation(first[:3], inner, expression(0))
                if first == "(":
                    raise InputError(f"{quote(text)} is not a sum")
            return inner
        if (value := parse_value(first)) is not None:
            return value
        if not re.search(r"[^\W_]", first):
            raise InputError(f"{quote(text)} is not a sum")
        if first not in names:
            names.append(first)
        return operand(names.index(first))

    whole = expression(0)
    if waiting:
        raise InputError(f"{quote(text)} is not a sum")
    return WrittenSum(whole, tuple(names))


def _pieces(text: str) -> list[str]:
    """The comma of "May 2, 2025" parts nothing."""
    pieces: list[str] = []
    for piece in filter(None, map(str.strip, _MARK.split(text))):
        if pieces[-1:] == [","] and parse_value(date := f"{pieces[-2]}, {piece}") is not None:
            pieces[-2:] = [date]
        else:
            pieces.append(piece)
    return pieces


def write_sum(expression: Expression, names: tuple[str, ...], outer: int = -1) -> str:
    if isinstance(expression, Variable):
        return names[int(expression.name.rpartition(" ")[2])]
    if not isinstance(expression, Operation):
        return say_value(expression)
    mark, left, right = expression.operator, expression.left, expression.right
    if mark in ("min", "max"):
        return f"{mark}({write_sum(left, names)}, {write_sum(right, names)})"
    level = int(mark in _LOOSEST_FIRST[1])
    text = f"{write_sum(left, names, level - 1)} {mark} {write_sum(right, names, level)}"
    return text if level > outer else f"({text})"


def in_words(text: str) -> str:
    """A phrase with its sums spoken."""

    def spoken(found: re.Match[str]) -> str:
        try:
            return _spoken(*parse_sum(found[1]))
        except InputError:
            return found[0]

    return BRACES.sub(spoken, text) if "{" in text else text


def _spoken(expression: Expression, names: tuple[str, ...], *, is_inner: bool = False) -> str:
    if not isinstance(expression, Operation):
        return write_sum(expression, names)
    mark = expression.operator
    left, right = (_spoken(e, names, is_inner=True) for e in (expression.left, expression.right))
    if mark in ("min", "max"):
        return f"the {'lesser' if mark == 'min' else 'greater'} of {left} and {right}"
    if mark == "*" and left.endswith("%"):
        return f"{left} of {right}"
    text = f"{left} {_SPOKEN[mark]} {right}"
    return f"({text})" if is_inner and mark in "+-" else text

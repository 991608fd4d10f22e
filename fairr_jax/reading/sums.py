"""What stands in braces: a sum of values and names."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from fairr_jax import memo
from fairr_jax.errors import InputError
from fairr_jax.language.values import find_values, parse_value, say_value
from fairr_jax.language.values.unit_words import NAMED_PERIODS
from fairr_jax.logic.guards import Expression, Operation
from fairr_jax.logic.terms import Variable
from fairr_jax.logic.theory import quote
from fairr_jax.logic.values import Ambiguous, Amount, Value
from fairr_jax.logic.values.units import KINDS, RATIO

BRACES = re.compile(r"\{([^{}]*)\}")
_MARK = re.compile(r"(\b(?:min|max) ?\(|[()]|, | [-+*/] )")
_LOOSEST_FIRST = (("+", "-"), ("*", "/"))
_MOST_MARKS = 60
_SPOKEN = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}
_SHARES = {"half": Fraction(1, 2), "a third": Fraction(1, 3), "a quarter": Fraction(1, 4)}
_COUNTED = re.compile(
    r"(?P<amount>.*?\S)(?: (?P<noun>[a-z]+s))?(?: each| (?P<per>(?:per|an?|each) [a-z]+))?"
)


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
            operator, right = take(), expression(level + 1)
            per = _period_of(left, right, names) if operator == "*" else None
            left = Operation(operator, left, right, per)
        return left

    def tightest(first: str) -> Expression:
        if first.endswith("("):
            inner = expression(0)
            while take(",", ")") == ",":
                one, other = (_by_the_period(side, pieces) for side in (inner, expression(0)))
                inner = Operation(first[:3], one, other)
                if first == "(":
                    raise InputError(f"{quote(text)} is not a sum")
            return inner
        if (value := _value_of(first)) is not None:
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
    """The comma of "May 2, 2025" parts nothing, nor do the brackets of "ten (10) days"."""
    in_values = {at for start, end, _ in find_values(text) for at in range(start, end)}
    marks = (m for m in _MARK.finditer(text) if m[0][0] not in ",()" or m.start() not in in_values)
    cuts = [0, *(at for mark in marks for at in mark.span()), len(text)]
    return [piece for start, end in pairwise(cuts) if (piece := text[start:end].strip())]


def _value_of(piece: str) -> Value | None:
    """Also "half", and an amount that names what it counts or is charged for: "£25 a dog"."""
    if share := _SHARES.get(piece.lower()):
        return Amount(share, RATIO, text=piece)
    if (value := parse_value(piece)) is not None or not (found := _COUNTED.fullmatch(piece)):
        return value
    bare = parse_value(found["amount"])
    if not isinstance(bare, Amount) or (found["noun"] and (bare.may_be_year or not bare.is_plain)):
        return None
    rate = found["per"] and parse_value(f"{found['amount']} {found['per']}")
    return replace(rate or bare, text=piece)


def _period_of(price: Expression, count: Expression, names: Sequence[str]) -> str | None:
    """A night, for "X's nightly rate * X's stay" and for "£26 * X's nights"."""
    named: dict[Expression, list[str]]
    named = {operand(number): name.split() for number, name in enumerate(names)}
    periods = [NAMED_PERIODS.get(word) for word in named.get(price, ())]
    periods += (word[:-1] for word in named.get(count, ()) if word.endswith("s"))
    return next((each for each in periods if each in NAMED_PERIODS.values()), None)


def _by_the_period(limit: Expression, names: Sequence[str]) -> Expression:
    """Beside "X's weekly pay", a limit of £500 is also one of £500 a week."""
    periods = {NAMED_PERIODS[w] for name in names for w in name.split() if w in NAMED_PERIODS}
    if not isinstance(limit, Amount) or limit.per or KINDS[limit.unit] != "money":
        return limit
    rates = (replace(limit, per=period) for period in periods)
    return Ambiguous((limit, *rates), "", text=limit.text) if len(periods) == 1 else limit


def counted_nouns(expression: Expression) -> list[str]:
    """As "points" in "2 points"."""
    if isinstance(expression, Operation):
        return [*counted_nouns(expression.left), *counted_nouns(expression.right)]
    if not isinstance(expression, Amount) or expression.unit:
        return []
    found = _COUNTED.fullmatch(expression.text)
    return [found["noun"]] if found and found["noun"] else []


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
    if mark == "*" and (left.endswith("%") or left.lower() in _SHARES):
        return f"{left} of {right}"
    text = f"{left} {_SPOKEN[mark]} {right}"
    return f"({text})" if is_inner and mark in "+-" else text

"""Amounts and thresholds in a phrase, and what one says about another by arithmetic."""

from fractions import Fraction
from typing import NamedTuple

from fairr_jax.language.function_words import ARTICLES
from fairr_jax.language.inflection import lemma
from fairr_jax.language.phrasebook import Words
from fairr_jax.language.written_words import digits

# For each bound: which side of the number it is on, and whether it takes the number in.
_BOUNDS = {
    "on or after": (1, True),
    "on or before": (-1, True),
    "at least": (1, True),
    "at most": (-1, True),
    "more than": (1, False),
    "less than": (-1, False),
    "fewer than": (-1, False),
    "over": (1, False),
    "above": (1, False),
    "after": (1, False),
    "under": (-1, False),
    "below": (-1, False),
    "before": (-1, False),
    "within": (-1, True),
}
BOUND_WORDS = frozenset(word for bound in _BOUNDS for word in bound.split())
_MONTHS = "january february march april may june july august september october november december"
_SCALES = [
    {"mg": 1, "g": 10**3, "gram": 10**3, "kg": 10**6, "kilo": 10**6, "kilogram": 10**6},
    {"mm": 1, "cm": 10, "m": 10**3, "metre": 10**3, "meter": 10**3, "km": 10**6},
    {"ml": 1, "litre": 10**3, "liter": 10**3},
    {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 7 * 86400},
    {"month": 1, "year": 12},
]
_UNITS = {unit: (next(iter(scale)), size) for scale in _SCALES for unit, size in scale.items()}
_MONEY = ("dollar", "euro", "pound")
# The verb says nothing here that the unit does not.
_MEASURING = {
    **dict.fromkeys(_MONEY, ("is", "costs", "totals", "comes", "is worth", "amounts")),
    "mg": ("is", "weighs"),
    "mm": ("is", "measures"),
    "second": ("is", "lasts", "takes"),
}
_IDLE = ARTICLES | {"on", "in", "at", "for", "to", "of", "exactly", "aged", "their"}
_Edge = tuple[float | Fraction, int]  # the second is -1 just below the number, and 1 just above
_LOWEST, _HIGHEST = (float("-inf"), 0), (float("inf"), 0)


class Quantity(NamedTuple):
    """Quantities of one `measure` can be compared. `unit` is empty where none was written."""

    measure: Words
    unit: Words
    low: _Edge
    high: _Edge
    is_threshold: bool

    def is_within(self, other: "Quantity") -> bool:
        return other.low <= self.low and self.high <= other.high

    def is_apart_from(self, other: "Quantity") -> bool:
        return self.high < other.low or other.high < self.low

    def leaves_no_gap_with(self, other: "Quantity") -> bool:
        below, above = sorted((self, other), key=lambda each: each.low)
        meets = (below.high[0], below.high[1] + 1) >= above.low
        return below.low == _LOWEST and above.high == _HIGHEST and meets


def quantities_in(phrase: Words) -> list[Quantity]:
    """One for each number or date, with the rest of the phrase as what is measured."""
    words, found, at = [word.lower() for word in phrase], [], 1
    while at < len(words):
        span, end = _span_at(words, at)
        if span:
            found.append(_quantity(words[:at], span, words[end:]))
        at = end
    return found


def _span_at(words: list[str], at: int) -> tuple[tuple[Fraction, Fraction] | None, int]:
    """The first and last value that the words here name; a date's are in years."""
    months = _MONTHS.split()
    for size in (3, 2):
        run = [
            word.rstrip("stndrh") if word[0].isdigit() else word for word in words[at : at + size]
        ]
        numbers = sorted(int(word) for word in run if word.isdecimal() and len(word) < 5)
        named = [months.index(word) for word in run if word in months]
        if len(named) == 1 and len(numbers) == size - 1:
            year = numbers.pop() if numbers[-1] > 31 else 0
            first, last = (numbers[0], numbers[0]) if numbers else (1, 31)
            start = year + Fraction(named[0], 12)
            return (start + Fraction(first, 400), start + Fraction(last, 400)), at + size
    number = digits(words[at]) if words[at][-1].isdigit() and len(words[at]) < 30 else None
    if not number:
        return None, at + 1
    is_year = (
        len(number) == 4 and words[at - 1] in ("in", "before", "after") and not words[at + 1 :]
    )
    return (Fraction(number), Fraction(number) + Fraction(399, 400) * is_year), at + 1


def _quantity(before: list[str], span: tuple[Fraction, Fraction], after: list[str]) -> Quantity:
    lead = " ".join(before)
    bound = next((each for each in _BOUNDS if lead.endswith(f" {each}")), "")
    measure = [word for word in before[: len(before) - len(bound.split())] if word not in _IDLE]
    unit = [lemma(word) if word not in _UNITS else word for word in after if word not in _IDLE]
    first, last = span
    if unit and unit[0] in _UNITS:
        unit[0], size = _UNITS[unit[0]]
        first, last = first * size, last * size
    elif unit[:1] in (["am"], ["pm"]):
        first = last = first % 12 + 12 * (unit.pop(0) == "pm")
    if unit == ["month", "old"]:  # "is 19" and "is 19 years old" say the same
        unit, first, last = [], first / 12, last / 12
    if unit and " ".join(measure) in _MEASURING.get(unit[0], ()):
        measure = ["is"]
    side, inclusive = _BOUNDS.get(bound, (0, True))
    low: _Edge = _LOWEST if side < 0 else (first, 0) if inclusive else (last, 1)
    high: _Edge = _HIGHEST if side > 0 else (last, 0) if inclusive else (first, -1)
    return Quantity(tuple(map(lemma, measure)), tuple(unit), low, high, bool(bound))

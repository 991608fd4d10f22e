"""The kinds of value. Each keeps the text that it was read from, which is no part of equality."""

from dataclasses import dataclass, field
from fractions import Fraction

DAY = 86_400
NOON = DAY // 2


class Undecided(Exception):
    """A comparison or a sum that has no one answer. The message is a clause naming the cause."""


@dataclass(frozen=True, slots=True)
class Written:
    text: str = field(default="", compare=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Amount(Written):
    """A number of `unit`, for each `per` if it is a rate. `units.py` names the units."""

    number: Fraction
    unit: str | None = None
    per: str | None = None
    # "£300 every 3 months" is 100 per month, stated for 3 of them.
    stated_for: Fraction = field(default=Fraction(1), compare=False, kw_only=True)
    may_be_year: bool = field(default=False, compare=False, kw_only=True)

    @property
    def is_plain(self) -> bool:
        return self.unit is None and self.per is None


@dataclass(frozen=True, slots=True)
class Period(Written):
    """A duration that no one unit holds exactly, such as 8 months and 27 days."""

    months: Fraction
    seconds: Fraction


@dataclass(frozen=True, slots=True)
class Clock(Written):
    """A time of day. From `DAY` on, it is the midnight that ends the day, or in the next day."""

    seconds: int
    zone: str | None = None


@dataclass(frozen=True, slots=True)
class Date(Written):
    year: int | None
    month: int | None = None
    day: int | None = None
    time: Clock | None = None


@dataclass(frozen=True, slots=True)
class Span(Written):
    start: Date
    end: Date


Definite = Amount | Period | Clock | Date | Span


@dataclass(frozen=True, slots=True)
class Ambiguous(Written):
    readings: tuple[Definite, ...]
    cause: str = field(compare=False)


@dataclass(frozen=True, slots=True)
class Unclear(Written):
    """A value of which only the kind is known: that of `like`. It settles nothing."""

    like: Definite
    cause: str


Value = Definite | Ambiguous | Unclear


def readings_of(value: Value) -> tuple[Definite, ...]:
    if isinstance(value, Ambiguous):
        return value.readings
    return (value.like if isinstance(value, Unclear) else value,)


def one_of(readings: list[Definite], cause: str) -> Value:
    distinct = tuple(dict.fromkeys(readings))
    return distinct[0] if len(distinct) == 1 else Ambiguous(distinct, cause)


def require_clear(*values: Value) -> None:
    for value in values:
        if isinstance(value, Unclear):
            raise Undecided(value.cause)


def name_of(value: Value) -> str:
    return value.text or "a computed value"


def is_bare_zero(value: Value) -> bool:
    return isinstance(value, Amount) and value.is_plain and not value.number

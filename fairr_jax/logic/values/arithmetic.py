"""Exact sums, products and extremes of values."""

from dataclasses import replace
from fractions import Fraction

from fairr_jax.logic.values import dates, units
from fairr_jax.logic.values.bounds import Bound, Relation, is_within
from fairr_jax.logic.values.conversion import number_in, span_as_amount
from fairr_jax.logic.values.kinds import (
    DAY,
    NOON,
    Ambiguous,
    Amount,
    Clock,
    Date,
    Definite,
    Period,
    Span,
    Undecided,
    Value,
    is_bare_zero,
    name_of,
    one_of,
    readings_of,
    require_clear,
)
from fairr_jax.logic.values.order import are_alike, is_duration
from fairr_jax.logic.values.units import KINDS, RATIO

MOST_BITS = 1000  # in a numerator or denominator; squaring over and over must not fill memory
SENSELESS = {
    "+": "{b} cannot be added to {a}",
    "-": "{b} cannot be taken from {a}",
    "*": "{a} cannot be multiplied by {b}",
    "/": "{a} cannot be divided by {b}",
    "min": "{a} and {b} do not compare",
    "max": "{a} and {b} do not compare",
}


def calculate(operator: str, a: Value, b: Value) -> Value:
    """The result for every reading of the operands that makes sense."""
    senseless = SENSELESS[operator]
    require_clear(a, b)
    results = [apply(operator, x, y) for x in readings_of(a) for y in readings_of(b)]
    found = [result for result in results if result is not None]
    if not found:
        raise Undecided(senseless.format(a=name_of(a), b=name_of(b)))
    readings = [reading for result in found for reading in readings_of(result)]
    if any(is_too_long(reading) for reading in readings):
        raise Undecided("the result has too many digits")
    cause = next((value.cause for value in (a, b, *found) if isinstance(value, Ambiguous)), "")
    return one_of(readings, cause)


def is_too_long(value: Definite) -> bool:
    numbers = [value.months, value.seconds] if isinstance(value, Period) else []
    if isinstance(value, Amount):
        numbers.append(value.number)
    return any(part.bit_length() > MOST_BITS for n in numbers for part in n.as_integer_ratio())


def apply(operator: str, a: Definite, b: Definite) -> Value | None:
    """None where the operation makes no sense."""
    if operator == "+":
        return add(a, b) or add(b, a)
    if operator == "-":
        return subtract(a, b)
    if operator == "*":
        return multiply(a, b) or multiply(b, a)
    if operator == "/":
        return divide(a, b)
    return extreme(a, b, Relation.AT_MOST if operator == "min" else Relation.AT_LEAST)


def scaled(value: Definite, by: Fraction) -> Amount | Period | None:
    if isinstance(value, Span):
        value = span_as_amount(value)
    if isinstance(value, Period):
        return tidy(Period(value.months * by, value.seconds * by))
    return Amount(value.number * by, value.unit, value.per) if isinstance(value, Amount) else None


def tidy(period: Period) -> Amount | Period:
    if not period.seconds:
        return Amount(period.months, "month")
    return period if period.months else Amount(period.seconds / DAY, "day")


def add(a: Definite, b: Definite) -> Value | None:
    if is_bare_zero(b) and not isinstance(a, Date | Clock):
        return replace(a, text="")
    if isinstance(a, Amount) and a.may_be_year and is_duration(b):
        a = Date(int(a.number), text=a.text)
    if isinstance(a, Amount) and isinstance(b, Amount) and not units.is_duration(a):
        return None if is_bare_zero(a) and not b.is_plain else add_amounts(a, b)
    if not is_duration(b):
        return None
    if isinstance(b, Span):
        if isinstance(a, Amount | Period):
            return None  # the span goes first, to keep its start
        b = span_as_amount(b)
    if isinstance(a, Date):
        return dates.shift(a, b)
    if isinstance(a, Span):
        return Span(a.start, dates.shift(a.end, b))
    if isinstance(a, Clock):
        return shift_clock(a, b)
    return add_durations(a, b) if is_duration(a) else None


def add_amounts(a: Amount, b: Amount) -> Amount | None:
    if not units.are_of_one_kind(a.unit, a.per, b.unit, b.per):
        return None
    # The second of two temperatures may be a reading or a change, which convert differently.
    if KINDS[a.unit] == "temperature" and units.factor(a.unit, b.unit) is None:
        raise Undecided(units.why_rough(a, b))
    if a.unit == "cent" and b.unit in units.CENT_CURRENCIES:
        a = Amount(a.number / 100, b.unit, a.per)
    if (number := units.convert(b, a.unit, a.per)) is None:
        raise Undecided(units.why_rough(a, b))
    return Amount(a.number + number, a.unit, a.per)


def add_durations(a: Definite, b: Definite) -> Value:
    if isinstance(a, Amount) and (number := number_in(b, a.unit)) is not None:
        return Amount(a.number + number, a.unit)
    first, second = dates.as_period(a), dates.as_period(b)
    if first is None or second is None:
        unit = next(v.unit for v in (a, b) if isinstance(v, Amount) and v.unit in units.WORKING)
        raise Undecided(units.why_inexact(unit, None))
    return tidy(Period(first.months + second.months, first.seconds + second.seconds))


def shift_clock(clock: Clock, duration: Definite) -> Clock | None:
    period = dates.as_period(duration)
    if period is None or period.months or period.seconds % 1:
        return None
    seconds = clock.seconds + int(period.seconds)
    if not 0 <= seconds < 2 * DAY:
        raise Undecided(f"{name_of(clock)} has no date, and the result is on another day")
    return Clock(seconds, clock.zone)


def subtract(a: Definite, b: Definite) -> Value | None:
    if isinstance(a, Clock) and isinstance(b, Clock):
        return time_between(b, a)
    start, end = dates.as_date(b), dates.as_date(a)
    if start and end and (isinstance(a, Date) or isinstance(b, Date)):
        dates.require_one_calendar(start, end)
        return Span(start, end)
    negative = scaled(b, Fraction(-1))
    return negative and (add(a, negative) or (negative if is_bare_zero(a) else None))


def time_between(start: Clock, end: Clock) -> Value:
    dates.require_one_zone(start, end)
    gaps = [end.seconds - start.seconds]
    if end.seconds < NOON <= start.seconds:
        gaps.append(gaps[0] + DAY)
    readings: list[Definite] = [
        Amount(Fraction(gap, 60), "minute") if gap % 3600 else Amount(Fraction(gap, 3600), "hour")
        for gap in gaps
    ]
    return one_of(readings, f"{name_of(end)} may be on the day after {name_of(start)}")


def as_multiplier(value: Definite) -> Fraction | None:
    if not isinstance(value, Amount) or value.per is not None:
        return None
    if value.unit == "percent":
        return value.number / 100
    return value.number if KINDS[value.unit] == "number" else None


def multiply(a: Definite, b: Definite) -> Value | None:
    by = as_multiplier(b)
    if isinstance(a, Amount) and a.per is not None:
        if by is not None and isinstance(b, Amount) and b.is_plain:
            return Amount(a.number * a.stated_for * by, a.unit)  # it counts the rate's periods
        if by is None:
            return over_a_period(a, b)
    if by is None:
        return None
    assert isinstance(b, Amount)
    share = as_multiplier(a)
    if share is None or not isinstance(a, Amount) or a.unit == b.unit:
        return scaled(a, by)
    if "percent" in (a.unit, b.unit) and RATIO in (a.unit, b.unit):
        return Amount(100 * share * by, "percent")
    # 2% for each of 3 is 6%, and 2% of 3 is 0.06: a ratio is both.
    return Amount(share * by, RATIO if "percent" in (a.unit, b.unit) else None)


def over_a_period(rate: Amount, length: Definite) -> Amount | None:
    """A rate times so much of what it is charged by."""
    if isinstance(length, Amount) and length.per is None and KINDS[length.unit] == "money":
        share = as_multiplier(Amount(rate.number, rate.unit))  # 5% a year of £100 is £5 a year
        return None if share is None else Amount(share * length.number, length.unit, rate.per)
    if isinstance(length, Amount) and length.per is not None:
        # £12 an hour for 40 hours a week is £480 a week.
        total = over_a_period(rate, Amount(length.number, length.unit))
        return total and Amount(total.number, total.unit, length.per)
    if isinstance(length, Amount) and rate.per is not None:
        if length.unit in (f"working {rate.per}", rate.per.removeprefix("working ")):
            length = Amount(length.number, rate.per)
        if not units.are_of_one_kind(rate.unit, rate.per, rate.unit, length.unit):
            # A daily charge runs on through a week, but a day's pay does not.
            return None
    count = number_in(length, rate.per)
    if count is None and isinstance(length, Amount):
        raise Undecided(units.why_inexact(rate.per, length.unit))
    if count is None and is_duration(length) and KINDS[rate.per] == "time":
        raise Undecided(f"the time is no exact number of {rate.per}s")
    return None if count is None else Amount(rate.number * count, rate.unit)


def divide(a: Definite, b: Definite) -> Value | None:
    if isinstance(b, Span):
        unit = a.unit if isinstance(a, Amount) else None
        number = number_in(b, unit)
        b = span_as_amount(b) if number is None else Amount(number, unit)
    if not isinstance(b, Amount):
        return None
    if not b.number:
        raise Undecided(f"{name_of(a)} cannot be divided by zero")
    if is_bare_zero(a):
        return Amount(Fraction(0), RATIO if b.is_plain else None)
    if (number := number_in(a, b.unit, b.per)) is not None:
        return Amount(number / b.number, RATIO)
    if isinstance(a, Amount) and a.per is not None and b.is_plain:
        # A twelfth of £24,000 a year is £2,000, but it is not £2,000 a year.
        return Amount(a.number * a.stated_for / b.number, a.unit)
    if (by := as_multiplier(b)) is not None:
        return scaled(a, 1 / by)
    if isinstance(a, Span) and is_duration(b):
        raise Undecided(f"the time is no exact number of {b.unit}s")
    if not isinstance(a, Amount):
        return None
    if are_alike(a, b):
        raise Undecided(units.why_rough(a, b))
    if a.per is None and b.per is None and KINDS[b.unit] not in ("money", "temperature"):
        return Amount(a.number / b.number, None if a.unit == RATIO else a.unit, b.unit)
    if a.per is None and (number := units.convert(a, b.unit)) is not None:
        return Amount(number / b.number, b.per)  # £100 at £20 a day lasts 5 days
    if b.per is not None and a.per == b.per and KINDS[b.unit] == "time":
        return Amount(a.number / b.number, a.unit, b.unit)
    return None


def extreme(a: Definite, b: Definite, relation: Relation) -> Value | None:
    if not are_alike(a, b):
        return None
    for chosen, other in ((a, b), (b, a)):
        try:
            if not is_within(Bound(Relation.EQUAL, chosen), Bound(relation, other)):
                continue
        except Undecided:
            if chosen is b:
                raise
            continue
        if is_bare_zero(chosen) and isinstance(other, Amount):
            return Amount(Fraction(0), other.unit, other.per)
        return chosen
    # Neither is surely the extreme: asking again names the cause.
    is_within(Bound(Relation.EQUAL, a), Bound(relation, b))
    raise Undecided(f"{name_of(a)} and {name_of(b)} overlap")

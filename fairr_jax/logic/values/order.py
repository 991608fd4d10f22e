"""Which values compare, and how two of them may stand to each other."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil, floor

from fairr_jax.logic.values import dates, units
from fairr_jax.logic.values.kinds import (
    DAY,
    NOON,
    Amount,
    Clock,
    Date,
    Definite,
    Period,
    Span,
    Undecided,
    Value,
    is_bare_zero,
    readings_of,
)

# A half-open stretch of a line on which points are even, so that there is room between any two.
Extent = tuple[int, int]
Placing = tuple[Extent, Extent]
POINTS: dict[int, Placing] = {sign: ((2 * sign, 2 * sign + 1), (0, 1)) for sign in (-1, 0, 1)}


def are_comparable(a: Value, b: Value) -> bool:
    return any(are_alike(x, y) for x in readings_of(a) for y in readings_of(b))


def is_duration(value: Definite) -> bool:
    if isinstance(value, Amount):
        return units.is_duration(value)
    return isinstance(value, Period | Span)


def are_alike(a: Definite, b: Definite) -> bool:
    if isinstance(a, Amount) and isinstance(b, Amount):
        alike = units.are_of_one_kind(a.unit, a.per, b.unit, b.per)
        return alike or is_bare_zero(a) or is_bare_zero(b)
    if isinstance(a, Clock) or isinstance(b, Clock):
        return type(a) is type(b)
    if isinstance(a, Date) or isinstance(b, Date):
        return bool(dates.as_date(a) and dates.as_date(b))
    return all(is_duration(value) or is_bare_zero(value) for value in (a, b))


def placings(a: Definite, b: Definite) -> tuple[list[Placing], str]:
    """Every way in which two alike values may lie, and why there may be several."""
    if isinstance(a, Date) or isinstance(b, Date):
        first, second = dates.as_date(a), dates.as_date(b)
        assert first and second
        dates.require_one_calendar(first, second)
        return [(extent_of(first), extent_of(second))], ""
    signs, cause = possible_signs(a, b)
    return [POINTS[sign] for sign in signs], cause


def extent_of(when: Date) -> Extent:
    first, last = dates.seconds_of(when)
    if when.time and when.time.seconds == DAY:  # the midnight that ends a day is still of that day
        return 2 * first - 1, 2 * first
    return 2 * first, 2 * last + (1 if when.time else 2)


def sign_of(a: Fraction | float, b: Fraction | float = 0) -> int:
    return (a > b) - (a < b)


def spread(signs: Iterable[int]) -> list[int]:
    """What lies between two possible signs is possible too."""
    seen = set(signs)
    return list(range(min(seen), max(seen) + 1))


def possible_signs(a: Definite, b: Definite) -> tuple[list[int], str]:
    """The signs that `a - b` may have."""
    if isinstance(a, Clock) and isinstance(b, Clock):
        return clock_signs(a, b), "the time may be on either side of midnight"
    if isinstance(a, Amount) and isinstance(b, Amount):
        if is_bare_zero(a) or is_bare_zero(b):
            return [sign_of(a.number, b.number)], ""
        if (number := units.convert(a, b.unit, b.per)) is not None:
            return [sign_of(number, b.number)], ""
        if not units.is_duration(a):
            ends = units.convert_roughly(a, b.unit, b.per)
            return spread(sign_of(end, b.number) for end in ends), units.why_rough(a, b)
    a, b = (Amount(Fraction(0), "day") if is_bare_zero(value) else value for value in (a, b))
    if isinstance(b, Span) and not isinstance(a, Span):
        signs, cause = possible_signs(b, a)
        return [-sign for sign in signs], cause
    if isinstance(a, Span) and not isinstance(b, Span):
        return span_signs(a, b), dates.why_vague(a)
    return duration_signs(a, b)


def clock_signs(a: Clock, b: Clock) -> list[int]:
    dates.require_one_zone(a, b)
    signs = [sign_of(a.seconds, b.seconds)]
    # Beside midnight or later, a morning may be that of either day.
    if a.seconds >= DAY and b.seconds < NOON:
        signs.append(sign_of(a.seconds, b.seconds + DAY))
    if b.seconds >= DAY and a.seconds < NOON:
        signs.append(sign_of(a.seconds + DAY, b.seconds))
    return signs


def duration_signs(a: Definite, b: Definite) -> tuple[list[int], str]:
    cause = "a month is 28 to 31 days"
    if isinstance(a, Amount) and isinstance(b, Amount):
        cause = units.why_inexact(a.unit, b.unit)
    elif isinstance(a, Span) and isinstance(b, Span):
        least, most = dates.seconds_in(a)
        cause = dates.why_vague(b if least == most else a)
    first, second = dates.as_period(a), dates.as_period(b)
    if first and second:
        shared = min(first.months, second.months)
        a, b = (Period(period.months - shared, period.seconds) for period in (first, second))
    (a_least, a_most), (b_least, b_most) = dates.seconds_in(a), dates.seconds_in(b)
    return spread([sign_of(a_least, b_most), sign_of(a_most, b_least)]), cause


def span_signs(span: Span, duration: Definite) -> list[int]:
    """A span is as long as a duration if that duration, from its start, reaches its end."""
    if isinstance(duration, Amount) and duration.unit == "night":
        nights = (end // DAY - start // DAY for start, end in dates.ends_of(span))
        return spread(sign_of(count, duration.number) for count in nights)
    ends = dates.ends_of(span, dates.is_timed(duration))
    if period := dates.as_period(duration):
        return spread(sign for start, end in ends for sign in reach_signs(start, end, period))
    assert isinstance(duration, Amount)
    if duration.unit == "working hour":
        if max(end - start for start, end in dates.ends_of(span, True)) < duration.number * 3600:
            return [-1]
        raise Undecided("the hours of a working day are not stated")
    if span.start.year is None:
        raise Undecided(dates.why_vague(span))
    return spread(
        sign_of(end // DAY, dates.add_weekdays(start // DAY, count))
        for start, end in ends
        for count in (floor(duration.number), ceil(duration.number))
    )


def reach_signs(start: int, end: int, period: Period) -> list[int]:
    if not period.months:
        return [sign_of(end - start, period.seconds)]
    try:
        reached = dates.add_months(start // DAY, floor(period.months)) * DAY + start % DAY
    except Undecided:  # beyond the calendar, and so beyond any date
        return [-sign_of(period.months)]
    part = period.months % 1
    return [sign_of(end, reached + period.seconds + part * days * DAY) for days in (28, 31)]

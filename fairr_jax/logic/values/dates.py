"""The calendar: when a date begins and ends, how long months are, and moving a date."""

from calendar import monthrange
from datetime import date
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor

from fairr_jax.logic.values.kinds import (
    DAY,
    Amount,
    Clock,
    Date,
    Definite,
    Period,
    Span,
    Undecided,
    name_of,
)
from fairr_jax.logic.values.units import MONTHS, SECONDS, Range, is_under_a_day

LEAP_YEAR, COMMON_YEAR = 2000, 2002  # stand in for a missing year
LAST_DAY = date.max.toordinal()
OUT_OF_RANGE = "the date would fall outside the years 1 to 9999"
ZERO = Fraction(0)


def as_date(value: Definite) -> Date | None:
    if isinstance(value, Amount) and value.may_be_year:
        return Date(int(value.number), text=value.text)
    return value if isinstance(value, Date) else None


def require_one_zone(a: Clock | None, b: Clock | None) -> None:
    if a and b and a.zone and b.zone and a.zone != b.zone:
        raise Undecided(f"{a.zone} and {b.zone} are different time zones")


def require_one_calendar(a: Date, b: Date) -> None:
    """Two dates that both lack a year are taken to be of one year."""
    if (a.year is None) != (b.year is None):
        raise Undecided(f"{name_of(a if a.year is None else b)} has no year")
    require_one_zone(a.time, b.time)


def days_of(when: Date, missing_year: int = LEAP_YEAR) -> tuple[int, int]:
    """The ordinals of the first and the last day that a date covers."""
    year = when.year or (LEAP_YEAR if (when.month, when.day) == (2, 29) else missing_year)
    first = date(year, when.month or 1, when.day or 1).toordinal()
    if when.day:
        return first, first
    month = when.month or 12
    return first, date(year, month, monthrange(year, month)[1]).toordinal()


def seconds_of(when: Date) -> tuple[int, int]:
    """The first and the last second that a date covers."""
    first, last = days_of(when)
    if when.time:
        return first * DAY + when.time.seconds, first * DAY + when.time.seconds
    return first * DAY, (last + 1) * DAY - 1


def date_on(ordinal: int, time: Clock | None = None) -> Date:
    if not 1 <= ordinal <= LAST_DAY:
        raise Undecided(OUT_OF_RANGE)
    day = date.fromordinal(ordinal)
    return Date(day.year, day.month, day.day, time)


def add_months(ordinal: int, months: int) -> int:
    """A day that the month lacks becomes its last: 31 January and a month is 28 February."""
    from dateutil.relativedelta import relativedelta

    day = date.fromordinal(ordinal)
    if not 12 <= day.year * 12 + day.month - 1 + months < 120_000:
        raise Undecided(OUT_OF_RANGE)
    return (day + relativedelta(months=months)).toordinal()


def weekdays_until(ordinal: int) -> int:
    weeks, days = divmod(ordinal, 7)  # day 1 is a Monday
    return 5 * weeks + min(days, 5)


def add_weekdays(ordinal: int, count: int) -> int:
    if not count:
        return ordinal
    passed = weekdays_until(ordinal) if count > 0 else weekdays_until(ordinal - 1) + 1
    weeks, days = divmod(passed + count - 1, 5)
    return 7 * weeks + days + 1


@lru_cache(1024)
def days_in_months(months: Fraction) -> Range:
    """The fewest and the most days that so many months can be."""
    if months < 0:
        least, most = days_in_months(-months)
        return -most, -least
    cycles, whole = divmod(floor(months), 4800)  # the calendar repeats every 400 years
    # These starts meet every place in the round of leap years, and a century that skips one.
    years = [*range(1996, 2004), *range(2096, 2104), *range(2196, 2204), *range(2296, 2304)]
    starts = [12 * year + month for year in years for month in range(12)]
    lengths = [first_of(start + whole) - first_of(start) for start in starts]
    days, part = 146_097 * cycles, months % 1
    return days + min(lengths) + 28 * part, days + max(lengths) + 31 * part


def first_of(month: int) -> int:
    return date(month // 12, month % 12 + 1, 1).toordinal()


def as_period(value: Definite) -> Period | None:
    if isinstance(value, Amount) and value.per is None:
        if value.unit in SECONDS:
            return Period(ZERO, value.number * SECONDS[value.unit])
        if value.unit in MONTHS:
            return Period(value.number * MONTHS[value.unit], ZERO)
    return value if isinstance(value, Period) else None


def is_timed(duration: Definite) -> bool:
    """Whether a duration depends on the time of day."""
    if isinstance(duration, Amount):
        return is_under_a_day(duration.unit)
    return isinstance(duration, Period) and duration.seconds % DAY != 0


def ends_of(span: Span, by_the_clock: bool = False) -> set[tuple[int, int]]:
    """A span's start and end in seconds, at its shortest and its longest."""
    start, end = span.start, span.end
    has_leap_day = (2, 29) in ((start.month, start.day), (end.month, end.day))
    ends = set()
    for year in (LEAP_YEAR,) if start.year or has_leap_day else (LEAP_YEAR, COMMON_YEAR):
        covered = []
        for when in (start, end):
            first, last = (DAY * day for day in days_of(when, year))
            if when.time and (by_the_clock or (start.time and end.time)):
                first = last = first + when.time.seconds
            elif by_the_clock:
                last += DAY - 1
            covered.append((first, last))
        ends |= {(covered[0][1], covered[1][0]), (covered[0][0], covered[1][1])}
    return ends


def length_of(span: Span) -> Amount:
    """A span in days, or in hours if both its ends have a time."""
    lengths = {end - start for start, end in ends_of(span)}
    if len(lengths) > 1:
        raise Undecided(why_vague(span))
    unit = "hour" if span.start.time and span.end.time else "day"
    return Amount(lengths.pop() / SECONDS[unit], unit)


def period_of(span: Span) -> Period | None:
    """A span as whole calendar months and the rest, if its ends say that much."""
    start, end = span.start, span.end
    if not (start.day or end.day) and (start.month is None) == (end.month is None):
        return Period(Fraction(month_number(end) - month_number(start)), ZERO)
    periods = set()
    for first, last in ends_of(span):
        months = month_number(date_on(last // DAY)) - month_number(date_on(first // DAY))
        rest = last - add_months(first // DAY, months) * DAY - first % DAY
        if rest * months < 0:
            months -= 1 if months > 0 else -1
            rest = last - add_months(first // DAY, months) * DAY - first % DAY
        periods.add(Period(Fraction(months), Fraction(rest)))
    return periods.pop() if len(periods) == 1 else None


def month_number(when: Date) -> int:
    return 12 * (when.year or LEAP_YEAR) + (when.month or 1) - 1


def why_vague(span: Span) -> str:
    for part in ("day", "year", "time"):
        for when in (span.start, span.end):
            if getattr(when, part) is None:
                return f"{name_of(when)} has no {part}"
    return "a month is 28 to 31 days"


def shift(when: Date, duration: Definite) -> Date:
    """The date that comes a duration later."""
    if when.year is None:
        years = (LEAP_YEAR,) if (when.month, when.day) == (2, 29) else range(1999, 2003)
        dated = [Date(year, when.month, when.day, when.time, text=when.text) for year in years]
        moved = [(start, shift(start, duration)) for start in dated]
        results = {Date(None, end.month, end.day, end.time) for _, end in moved}
        if len(results) > 1 or any(start.year != end.year for start, end in moved):
            raise Undecided(f"{name_of(when)} has no year")
        return results.pop()
    if isinstance(duration, Amount) and duration.unit == "night":
        duration = Amount(duration.number, "day")
    period = as_period(duration)
    if when.day is None:
        return shift_month(when, period)
    day = days_of(when)[0]
    if period is None:
        assert isinstance(duration, Amount)
        if duration.unit != "working day" or duration.number % 1:
            raise Undecided("the hours of a working day are not stated")
        return date_on(add_weekdays(day, int(duration.number)), when.time)
    if period.months % 1:
        raise Undecided("a part of a month is no fixed number of days")
    if period.seconds % (1 if when.time else DAY):
        cause = "is kept only to the second" if when.time else "has no time of day"
        raise Undecided(f"{name_of(when)} {cause}")
    if period.months:
        day = add_months(day, int(period.months))
    if not when.time or not period.seconds % DAY:
        return date_on(day + period.seconds // DAY, when.time)
    days, seconds = divmod(when.time.seconds + int(period.seconds), DAY)
    return date_on(day + days, Clock(seconds, when.time.zone))


def shift_month(when: Date, period: Period | None) -> Date:
    if period is None or period.seconds or period.months % (1 if when.month else 12):
        raise Undecided(f"{name_of(when)} has no day")
    year, month = divmod(month_number(when) + int(period.months), 12)
    if not 1 <= year <= 9999:
        raise Undecided(OUT_OF_RANGE)
    return Date(year, month + 1 if when.month else None)


def seconds_in(duration: Definite) -> tuple[Fraction, Fraction | float]:
    """The least and the most that a duration can last."""
    if isinstance(duration, Span):
        lengths = [Fraction(end - start) for start, end in ends_of(duration)]
        return min(lengths), max(lengths)
    if period := as_period(duration):
        least, most = days_in_months(period.months) if period.months else (ZERO, ZERO)
        return least * DAY + period.seconds, most * DAY + period.seconds
    assert isinstance(duration, Amount)
    count = duration.number
    if count < 0:
        raise Undecided(f"{duration.unit}s make no fixed length of time")
    if duration.unit == "working hour":
        return count * 3600, float("inf")
    return count * DAY, (count + (1 if duration.unit == "night" else 2 * ceil(count / 5))) * DAY

"""Writing a value as English that reads back as the same value."""

from dataclasses import replace
from decimal import Context, Decimal
from fractions import Fraction

from fairr_jax.language.values.times import MONTH_NAMES, NEXT_DAY
from fairr_jax.logic.values import Ambiguous, Amount, Clock, Date, Period, Span, Unclear, Value
from fairr_jax.logic.values.conversion import is_pounds
from fairr_jax.logic.values.dates import ends_of, length_of, period_of
from fairr_jax.logic.values.kinds import DAY, NOON
from fairr_jax.logic.values.units import CURRENCIES, MONTHS, RATIO, SYMBOLS, WORKING

TAKES_S = {
    *"second minute hour day week fortnight tonne ton yard mile acre hectare litre pint".split(),
    *"gallon bit byte degree cent".split(),
    *MONTHS,
    *WORKING,
}
PLURALS = {"inch": "inches", "foot": "feet", **{unit: f"{unit}s" for unit in TAKES_S}}
LONGEST_IN_DAYS = 90
ROUNDED_PLACES = 4


def say_value(value: Value) -> str:
    if value.text:
        return value.text
    if isinstance(value, Amount):
        return say_amount(value)
    if isinstance(value, Date):
        return say_date(value)
    if isinstance(value, Clock):
        return say_clock(value)
    if isinstance(value, Period):
        return say_period(value)
    if isinstance(value, Span):
        return say_span(value)
    if isinstance(value, Unclear):
        return "an unclear value"
    return say_readings(value)


def say_readings(value: Ambiguous) -> str:
    if is_pounds(value):
        return say_value(value.readings[1]).replace(" lb", " pounds", 1)
    return " or ".join(say_value(replace(reading, text="")) for reading in value.readings)


def say_number(number: Fraction, is_money: bool = False) -> str:
    """Every digit of a decimal that ends. Any other is rounded, but never to nothing."""
    top, bottom = number.as_integer_ratio()
    ends = pow(10, bottom.bit_length(), bottom) == 0
    digits = top.bit_length() + bottom.bit_length() + ROUNDED_PLACES
    if not ends and abs(number) >= Fraction(1, 10):
        return say_number(round(number, 2 if is_money else ROUNDED_PLACES), is_money)
    decimal = Context(prec=digits if ends else ROUNDED_PLACES).divide(Decimal(top), Decimal(bottom))
    written = f"{decimal:,f}"
    return f"{written}0" if is_money and written[-2:-1] == "." else written


def say_amount(amount: Amount) -> str:
    number, unit = amount.number, amount.unit
    if unit in CURRENCIES:
        sign, figures = "-" if number < 0 else "", say_number(abs(number), is_money=True)
        said = f"{sign}{SYMBOLS[unit]}{figures}" if unit in SYMBOLS else f"{sign}{figures} {unit}"
    elif unit is None or unit == RATIO:
        said = f"{number}" if amount.may_be_year else say_number(number)
    elif unit in ("percent", "°C", "°F"):
        said = say_number(number) + ("%" if unit == "percent" else unit)
    else:
        said = f"{say_number(number)} {unit if abs(number) == 1 else PLURALS.get(unit, unit)}"
    return f"{said} per {amount.per}" if amount.per else said


def say_clock(clock: Clock) -> str:
    minutes, second = divmod(clock.seconds % NOON, 60)
    said = f"{minutes // 60 or 12}:{minutes % 60:02}" + (f":{second:02}" if second else "")
    said = (
        "midnight"
        if clock.seconds == DAY
        else f"{said} {'am' if clock.seconds % DAY < NOON else 'pm'}"
    )
    if clock.zone:
        said += f" {clock.zone}"
    return said + NEXT_DAY if clock.seconds > DAY else said


def say_date(when: Date) -> str:
    parts = (when.day, when.month and MONTH_NAMES[when.month - 1], when.year)
    said = " ".join(str(part) for part in parts if part)
    return f"{say_clock(when.time)} on {said}" if when.time else said


def say_period(period: Period) -> str:
    if period.months * period.seconds < 0:
        halves = Period(period.months, Fraction(0)), Period(Fraction(0), period.seconds)
        plus, minus = halves if period.months > 0 else reversed(halves)
        return f"{say_period(plus)} less {say_period(minus).removeprefix('-')}"
    years, months = divmod(abs(period.months), 12)
    days, seconds = divmod(abs(period.seconds), DAY)
    hours, seconds = divmod(seconds, 3600)
    minutes, seconds = divmod(seconds, 60)
    counts: list[Fraction | int] = [years, months, days, hours, minutes, seconds]
    names = ("year", "month", "day", "hour", "minute", "second")
    parts = [
        say_amount(Amount(Fraction(n), unit)) for n, unit in zip(counts, names, strict=True) if n
    ]
    *first, last = parts or ["0 days"]
    said = f"{', '.join(first)} and {last}" if first else last
    return f"-{said}" if period.months < 0 or period.seconds < 0 else said


def say_span(span: Span) -> str:
    if len(ends_of(span)) == 1:
        length = length_of(span)
        seconds = length.number * (DAY if length.unit == "day" else 3600)
        if abs(seconds) <= LONGEST_IN_DAYS * DAY:
            return say_period(Period(Fraction(0), seconds))
    if period := period_of(span):
        return say_period(period)
    return f"the time from {say_value(span.start)} to {say_value(span.end)}"

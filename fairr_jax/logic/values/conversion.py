"""A value in another's unit, and as JSON."""

from fractions import Fraction
from typing import Any

from fairr_jax.logic.values import dates, units
from fairr_jax.logic.values.kinds import (
    DAY,
    Ambiguous,
    Amount,
    Clock,
    Date,
    Definite,
    Period,
    Span,
    Unclear,
    Undecided,
    Value,
    one_of,
    readings_of,
)
from fairr_jax.logic.values.order import are_alike


def number_in(value: Definite, unit: str | None, per: str | None = None) -> Fraction | None:
    """How many of a unit a value is, if that is exact."""
    if isinstance(value, Amount):
        return units.convert(value, unit, per)
    if not isinstance(value, Span) or per is not None:
        return None
    if unit in units.MONTHS:
        period = dates.period_of(value)
        return period.months / units.MONTHS[unit] if period and not period.seconds else None
    ends = dates.ends_of(value, units.is_under_a_day(unit))
    if len(ends) > 1:
        return None
    start, end = ends.pop()
    if unit == "night":
        return Fraction(end // DAY - start // DAY)
    if unit == "working day" and value.start.year:
        return Fraction(dates.weekdays_until(end // DAY) - dates.weekdays_until(start // DAY))
    return (end - start) / units.SECONDS[unit] if unit in units.SECONDS else None


def in_unit_of(value: Value, model: Value) -> Value:
    """The value in the model's unit where that is exact, and otherwise as it is.

    A plain number is given the model's unit.
    """
    if isinstance(value, Unclear):
        like = readings_of(in_unit_of(value.like, model))[0]
        return Unclear(like, value.cause, text=value.text)
    is_plain = isinstance(value, Amount) and value.per is None and value.unit in (None, units.RATIO)
    readings = [
        expressed(reading, target)
        for reading in readings_of(value)
        for target in readings_of(model)
        if is_plain or are_alike(reading, target)
    ]
    if not readings or set(readings) == set(readings_of(value)):
        return value
    return one_of(readings, next((v.cause for v in (value, model) if isinstance(v, Ambiguous)), ""))


def expressed(value: Definite, model: Definite) -> Definite:
    if isinstance(model, Date):
        return dates.as_date(value) or value
    if not isinstance(model, Amount) or model.unit == units.RATIO:
        return value
    if isinstance(value, Amount) and value.is_plain:
        return value if model.is_plain else Amount(value.number, model.unit, model.per)
    number = number_in(value, model.unit, model.per)
    if number is None and isinstance(value, Amount) and value.unit == units.RATIO:
        number = value.number
    return value if number is None else Amount(number, model.unit, model.per)


def is_pounds(value: Ambiguous) -> bool:
    first = value.readings[0]
    return isinstance(first, Amount) and value.readings == tuple(
        Amount(first.number, unit, first.per) for unit in ("GBP", "lb")
    )


def as_json(value: Value) -> dict[str, Any]:
    """Raises Undecided for a value that is no one number, date or time."""
    if isinstance(value, Ambiguous) and is_pounds(value):
        return {**as_json(value.readings[0]), "unit": "pound"}
    if isinstance(value, Ambiguous | Unclear):
        raise Undecided(value.cause)
    if isinstance(value, Clock):
        minutes, seconds = divmod(value.seconds % DAY, 60)
        time = f"{minutes // 60:02}:{minutes % 60:02}"
        return {"time": f"{time}:{seconds:02}" if seconds else time}
    if isinstance(value, Date):
        parts = [f"{value.year:04}" if value.year else "-"]
        written = "-".join(parts + [f"{part:02}" for part in (value.month, value.day) if part])
        if value.time is None:
            return {"date": written}
        ends_the_day = value.time.seconds == DAY
        return {"date": written, **({"time": "24:00"} if ends_the_day else as_json(value.time))}
    if isinstance(value, Period):
        raise Undecided("months and days together make no one number")
    if isinstance(value, Span):
        return as_json(span_as_amount(value))
    number, unit = (
        value.number * value.stated_for,
        None if value.unit == units.RATIO else value.unit,
    )
    if unit == "cent":
        number, unit = number / 100, "USD"
    return {"number": int(number) if number.denominator == 1 else float(number), "unit": unit}


def span_as_amount(span: Span) -> Amount:
    """In days or hours; in months or years if its ends have no day."""
    if span.start.day is None:
        unit = "month" if span.start.month else "year"
        if (number := number_in(span, unit)) is not None:
            return Amount(number, unit)
    return dates.length_of(span)

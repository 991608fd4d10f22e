"""Finding a value that meets two bounds, to show a gap or an overlap between rules."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from math import ceil, floor

from fairr_jax.logic.values import dates, units
from fairr_jax.logic.values.bounds import Bound, Relation, is_within
from fairr_jax.logic.values.kinds import (
    DAY,
    Ambiguous,
    Amount,
    Clock,
    Date,
    Definite,
    Undecided,
    Value,
    is_bare_zero,
    readings_of,
)
from fairr_jax.logic.values.order import are_comparable, is_duration


def between(low: Bound | None, high: Bound | None) -> Value | None:
    """A tidy value that surely meets both bounds, if there is one."""
    bounds = [bound for bound in (low, high) if bound is not None]
    if not bounds:
        return Amount(Fraction(0))
    values = [bound.value for bound in bounds]
    if not are_comparable(values[0], values[-1]):
        return None
    for candidate in candidates([reading for value in values for reading in readings_of(value)]):
        with suppress(Undecided):
            if all(is_within(Bound(Relation.EQUAL, candidate), bound) for bound in bounds):
                return as_ambiguous_as(candidate, values)
    return None


def as_ambiguous_as(found: Definite, values: list[Value]) -> Value:
    """Between 5 pounds and 9 pounds lie 6 pounds, which are no more money than mass."""
    first = values[0]
    if not isinstance(found, Amount) or not isinstance(first, Ambiguous):
        return found
    amounts = [reading for reading in first.readings if isinstance(reading, Amount)]
    if len({amount.unit for amount in amounts}) == 1 or not isinstance(values[-1], Ambiguous):
        return found
    return Ambiguous(tuple(Amount(found.number, a.unit, a.per) for a in amounts), first.cause)


def candidates(ends: list[Definite]) -> Iterator[Definite]:
    if any(isinstance(end, Date) for end in ends):
        yield from nearby_dates([when for end in ends if (when := dates.as_date(end))])
        return
    if clocks := [end for end in ends if isinstance(end, Clock)]:
        for step in (3600, 60, 1):
            for count in whole_numbers_near([Fraction(clock.seconds, step) for clock in clocks]):
                if 0 <= count * step <= DAY:
                    yield Clock(count * step, clocks[0].zone)
        return
    models = [end for end in ends if isinstance(end, Amount) and not is_bare_zero(end)]
    if any(is_duration(end) for end in ends):
        models.append(Amount(Fraction(1), "day"))
    scales = [(m, numbers_in(m, ends)) for m in models or [Amount(Fraction(0))]]
    for places in range(7):
        grain = Fraction(1, 10**places)
        for model, numbers in scales:
            for count in whole_numbers_near([number / grain for number in numbers]):
                yield Amount(count * grain, model.unit, model.per)
    yield from ends
    for model, numbers in scales:
        yield Amount((min(numbers) + max(numbers)) / 2, model.unit, model.per)


def whole_numbers_near(numbers: list[Fraction]) -> Iterator[int]:
    for number in numbers:
        yield from (ceil(number), floor(number), floor(number) + 1, ceil(number) - 1)
    for number in numbers:  # for two bounds that each rule out a neighbour
        yield from (floor(number) + 2, ceil(number) - 2)


def numbers_in(model: Amount, ends: list[Definite]) -> list[Fraction]:
    """Where the ends lie on the model's scale, at the least and at the most."""
    numbers = []
    for end in ends:
        with suppress(Undecided):
            if is_bare_zero(end):
                numbers.append(Fraction(0))
            elif not are_comparable(end, model):
                continue
            elif model.unit == "day" and model.per is None:
                numbers += [n / DAY for n in dates.seconds_in(end) if isinstance(n, Fraction)]
            elif isinstance(end, Amount):
                exact = units.convert(end, model.unit, model.per)
                if exact is None:
                    numbers += units.convert_roughly(end, model.unit, model.per)
                else:
                    numbers.append(exact)
    return numbers or [model.number]


def nearby_dates(ends: list[Date]) -> Iterator[Date]:
    for step in (DAY, 3600, 60, 1):
        for end in ends:
            zone = end.time.zone if end.time else None
            near = [Fraction(second, step) for second in dates.seconds_of(end)]
            for count in whole_numbers_near(near):
                day, second = divmod(count * step, DAY)
                if 1 <= day <= dates.LAST_DAY:
                    time = None if step == DAY else Clock(second, zone)
                    found = dates.date_on(day, time)
                    yield Date(end.year and found.year, found.month, found.day, time)

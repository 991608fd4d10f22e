"""Values against an oracle of plain fractions, day numbers and a table of factors."""

import operator
from datetime import date, timedelta
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairr_jax.language.values import parse_value, say_value
from fairr_jax.logic.values import (
    Amount,
    Bound,
    Clock,
    Date,
    Relation,
    Undecided,
    are_apart,
    between,
    calculate,
    is_within,
)
from fairr_jax.logic.values.units import KINDS, RATIO

seeded = settings(derandomize=True, max_examples=150, deadline=None)
HOLDS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
    "!=": operator.ne,
}
POUND = F("453.59237")
FACTORS = [
    {"mg": F("0.001"), "g": 1, "kg": 1000, "oz": POUND / 16, "lb": POUND, "stone": 14 * POUND},
    {"mm": 1, "cm": 10, "km": 10**6, "inch": F("25.4"), "foot": F("304.8"), "mile": 1_609_344},
    {"bit": F(1, 8), "byte": 1, "kB": 1000, "MB": 10**6, "GB": 10**9, "GiB": 2**30},
    {"ms": F("0.001"), "second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800},
    {"month": 1, "quarter": 3, "year": 12},
    {"ml": 1, "cl": 10, "litre": 1000, "m³": 10**6},
    {"m²": 1, "hectare": 10**4, "km²": 10**6, "ft²": F("0.09290304"), "acre": F("4046.8564224")},
    {"J": 1, "kcal": 4184, "Wh": 3600, "kWh": 3_600_000},
]
relations = st.sampled_from(list(Relation))
decimals = st.builds(F, st.integers(-(10**7), 10**7), st.sampled_from([1, 2, 8, 100, 1000]))
days = st.dates(date(1890, 1, 1), date(2110, 1, 1))


def dated(day):
    return Date(day.year, day.month, day.day)


def holds(a, relation, b):
    return is_within(Bound(Relation.EQUAL, a), Bound(relation, b))


def months_later(day, months):
    year, month = divmod(12 * day.year + day.month - 1 + months, 12)
    last = date(year + (month == 11), (month + 1) % 12 + 1, 1) - timedelta(1)
    return date(year, month + 1, min(day.day, last.day))


@pytest.mark.parametrize("factors", FACTORS, ids=lambda factors: next(iter(factors)))
@settings(seeded, max_examples=50)
@given(data=st.data(), x=decimals, y=decimals, relation=relations)
def test_units_compare_and_add_as_their_factors_say(factors, data, x, y, relation):
    first, second = (data.draw(st.sampled_from(list(factors))) for _ in range(2))
    a, b, rate = Amount(x, first), Amount(y, second), F(factors[second]) / factors[first]
    assert holds(a, relation, b) == HOLDS[relation](x, y * rate)
    assert holds(Amount(y * rate, first), Relation.EQUAL, b)
    assert calculate("+", a, b) == Amount(x + y * rate, first)
    assert calculate("-", a, b) == Amount(x - y * rate, first)
    assert calculate("min", a, b) == (a if x <= y * rate else b)
    assert calculate("max", a, b) == (a if x >= y * rate else b)
    if y:
        assert calculate("/", a, b).number == x / (y * rate)


@seeded
@given(decimals, decimals)
def test_shares_rates_and_temperatures(x, y):
    assert calculate("*", Amount(x, "percent"), Amount(y, "EUR")) == Amount(x * y / 100, "EUR")
    pay = calculate("*", Amount(x, "GBP", "hour"), Amount(y, "minute"))
    assert pay == Amount(x * y / 60, "GBP")
    assert holds(Amount(x, "GBP", "month"), Relation.EQUAL, Amount(12 * x, "GBP", "year"))
    assert holds(Amount(x, "°C"), Relation.EQUAL, Amount(x * 9 / 5 + 32, "°F"))


@pytest.mark.parametrize("kind", ["amount", "date"])
def test_every_pair_of_bounds_lies_as_its_members_do(kind):
    # Amounts have values between any two, and days do not.
    points = [F(n, 2) for n in range(-4, 10)] if kind == "amount" else range(-2, 5)

    def at(n):
        return Amount(F(n), "kg") if kind == "amount" else dated(date(2024, 2, 28) + timedelta(n))

    sets = {
        Bound(relation, at(n)): {point for point in points if HOLDS[relation](point, n)}
        for relation in Relation
        for n in range(3)
    }
    assert len(sets) == 18
    for a, first in sets.items():
        for b, second in sets.items():
            assert is_within(a, b) == (first <= second)
            assert are_apart(a, b) == first.isdisjoint(second)
            found = between(a, b)
            assert (found is None) == first.isdisjoint(second)
            assert found is None or (holds(found, *a) and holds(found, *b))


@seeded
@given(days, st.integers(-800, 800), st.integers(-30, 30), relations)
def test_dates_move_and_compare_by_their_day_numbers(day, count, months, relation):
    start, end = dated(day), dated(day + timedelta(count))
    assert calculate("+", start, Amount(F(count), "day")) == end
    assert calculate("-", end, Amount(F(count), "day")) == start
    assert calculate("+", start, Amount(F(months), "month")) == dated(months_later(day, months))
    assert holds(end, relation, start) == HOLDS[relation](count, 0)
    span = calculate("-", end, start)
    assert holds(span, Relation.EQUAL, Amount(F(count), "day"))
    length = months_later(day, months).toordinal() - day.toordinal()
    assert holds(span, relation, Amount(F(months), "month")) == HOLDS[relation](count, length)
    assert holds(span, Relation.EQUAL, parse_value(say_value(span)))


@seeded
@given(days, st.integers(-25, 25))
def test_working_days_skip_weekends(day, count):
    end, left = day, abs(count)
    while left:
        end += timedelta(1 if count > 0 else -1)
        left -= end.weekday() < 5
    assert calculate("+", dated(day), Amount(F(count), "working day")) == dated(end)


@pytest.mark.parametrize("months", [1, 2, 3, 6, 12, 18, 60, 216])
def test_days_against_months_are_decided_just_when_every_calendar_agrees(months):
    starts = [date(year, month, 1) for year in range(2000, 2400) for month in range(1, 13)]
    lengths = {(months_later(start, months) - start).days for start in starts}
    for count in range(min(lengths) - 1, max(lengths) + 2):
        a, b = Amount(F(count), "day"), Amount(F(months), "month")
        for relation in ("<", "<=", ">=", ">"):
            answers = {HOLDS[relation](count, length) for length in lengths}
            if len(answers) == 1:
                assert holds(a, Relation(relation), b) == answers.pop()
            else:
                with pytest.raises(Undecided):
                    holds(a, Relation(relation), b)


@pytest.mark.parametrize("per", [None, "week", "km"])
@settings(seeded, max_examples=8)
@given(number=decimals)
def test_an_amount_in_any_unit_reads_back(per, number):
    # In a rate, working hours are read as hours.
    names = [unit for unit in KINDS if unit != RATIO and not (per and "working" in str(unit))]
    amounts = [Amount(number, unit, per) for unit in names]
    assert len(amounts) > 80
    assert [parse_value(say_value(amount)) for amount in amounts] == amounts


@seeded
@given(days, st.integers(0, 86400), st.integers(0, 2 * 86400 - 1))
def test_dates_and_times_read_back(day, second, late):
    year, month = day.year, day.month
    for value in (
        dated(day),
        Date(year, month),
        Date(None, month, day.day),
        Date(year, month, day.day, Clock(second)),
        Clock(late),
    ):
        assert parse_value(say_value(value)) == value

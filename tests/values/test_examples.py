import subprocess
import sys
from contextlib import suppress
from itertools import product

import pytest

from fairr_jax.language.values import parse_value, say_value
from fairr_jax.logic.values import (
    Bound,
    Relation,
    Undecided,
    are_apart,
    are_comparable,
    as_json,
    between,
    calculate,
    in_unit_of,
    is_within,
)


def value(text):
    """A value, or a sum worked from the left, with each operator in brackets."""
    first, *rest = text.replace("]", "[").split("[")
    result = parse_value(first)
    for operator, operand in zip(rest[::2], rest[1::2], strict=True):
        result = calculate(operator, result, parse_value(operand))
    assert result is not None
    return result


def bound(text):
    relation, _, rest = text.partition(" ")
    return Bound(Relation(relation), value(rest)) if text else None


def rows(table):
    return [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]


@pytest.mark.parametrize(
    ("a", "relation", "b"),
    rows("""
    400 days | > | 1 year
    18 months | < | 2 years
    52 weeks | < | 1 year
    180 days | < | 6 months
    £1,500 a month | < | £24,000 a year
    £2,000 a month | = | £24,000 a year
    £400 a week | < | £24,000 a year
    50p | < | £1
    99 cents | < | €1
    2 GB | > | 100 MB
    5 miles | > | 6 km
    70 mph | > | 100 km/h
    1.2s | > | 800ms
    212°F | = | 100°C
    −5 degrees | < | 0°C
    5 gallons | > | 15 litres
    40 pounds | < | 20 kg
    40 pounds | > | £20
    40 pounds | > | 30 pounds
    -$50 | < | 0
    9:30 am | < | 1 pm
    11pm | < | midnight
    11pm [+] 2 hours | > | 11:30pm
    05/06/2024 | > | 1 January 2024
    5 June | > | 1 May
    2019 | < | January 2020
    3pm on 12 March 2025 | > | 11 March 2025
    18 [/] 24 | > | 60%
    18 [/] 24 | = | 0.75
    3 days | < | 5 working days
    6 January 2026 [-] 6 January 2025 | = | 12 months
    5 January 2026 [-] 6 January 2025 | < | 1 year
    1 March 2025 [-] 1 February 2025 | = | 1 month
    10 June 2025 [-] 6 June 2025 | = | 2 working days
    7 June 2025 [-] 5 June 2025 | > | 1 working day
    10 June 2025 [-] 6 June 2025 | = | 4 nights
    10 June 2025 [-] 6 June 2025 | > | 48 hours
    1 June 2025 [-] 6 June 2025 | < | 0
    1 June 2025 [-] 2019 | > | 5 years
    """),
)
def test_how_values_compare(a, relation, b):
    a, b = value(a), value(b)
    assert are_comparable(a, b) and are_comparable(b, a)
    for other, opposite in ("<>", "==", "><"):
        assert is_within(Bound(Relation("="), a), Bound(Relation(other), b)) == (other == relation)
        assert are_apart(Bound(Relation("="), b), Bound(Relation(opposite), a)) == (
            other != relation
        )


@pytest.mark.parametrize(
    ("a", "b"),
    rows("""
    2 days a week | 40 hours a week
    £12 an hour | £24,000 a year
    £100 a day | £24,000 a year
    £5 | £5 a day
    5 | 5 kg
    5 | 5%
    5 kg | 5 km
    2,019 | 1 May 2024
    9am | 9 hours
    0 | 1 May 2024
    """),
)
def test_values_of_different_kinds_settle_nothing(a, b):
    assert not are_comparable(value(a), value(b))
    assert not is_within(bound(f"= {a}"), bound(f"!= {b}"))
    assert not are_apart(bound(f"= {a}"), bound(f"= {b}"))


@pytest.mark.parametrize(
    ("inner", "outer", "cause"),
    rows("""
    = 05/06/2024 | > 1 June 2024 | 05/06/2024 may be 5 June or 6 May
    = 5 June | < 1 May 2024 | 5 June has no year
    = £5 | < €50 | £ and € are different currencies
    = 30 days | >= 1 month | a month is 28 to 31 days
    = 365 days | >= 1 year | 365 or 366
    = £500 a week | > £26,000 a year | no whole number of weeks
    = 1,5 | > 1 | 1,5 may be a decimal or a list
    = 5 gallons | > 20 litres | not the same in the US
    = 5pm EST | < 4pm PST | different time zones
    = 1am | > midnight | either side of midnight
    = 8 June 2025 [-] 6 June 2025 | >= 48 hours | has no time
    = 1 June 2025 [-] 2020 | >= 5 years | 2020 has no day
    """),
)
def test_readings_that_disagree_name_the_cause(inner, outer, cause):
    with pytest.raises(Undecided, match=cause):
        is_within(bound(inner), bound(outer))


@pytest.mark.parametrize(
    ("inner", "outer", "expected"),
    rows("""
    > 1 May 2024 | >= 2 May 2024 | within
    > 2 | >= 3 | neither
    = 3pm on 12 March 2025 | <= 12 March 2025 | within
    = 3pm on 12 March 2025 | > 12 March 2025 | apart
    = midnight on 12 March 2025 | <= 12 March 2025 | within
    = 12 March 2025 | < 3pm on 12 March 2025 | neither
    = 5 June 2019 | = 2019 | within
    = March 2025 | < 10 March 2025 | neither
    """),
)
def test_a_date_covers_whole_days(inner, outer, expected):
    verdict = is_within(bound(inner), bound(outer)), are_apart(bound(inner), bound(outer))
    assert verdict == (expected == "within", expected == "apart")


@pytest.mark.parametrize(
    ("working", "said"),
    rows("""
    80% [*] €770 | €616
    £39 [*] 80% | £31.20
    £10 [/] 3 | £3.33
    1 kg [+] 250 g | 1.25 kg
    99 cents [+] $1 | $1.99
    40 pounds [+] £2 | £42
    40 pounds [*] 2 | 80 pounds
    0 [-] £5 | -£5
    £5 [-] £9 [max] 0 | £0
    £200 [min] £180 | £180
    $25 per day [*] 16 days | $400
    4 nights [*] €110 per night | €440
    £30 a month [*] 5 | £150
    £300 every 3 months [*] 2 | £600
    £30 a month [*] 2 years | £720
    45p per mile [*] 100 miles | £45
    £12 an hour [*] 40 hours a week | £480 per week
    £30,000 a year [*] 80% | £24,000 per year
    £24,000 a year [/] 12 | £2,000
    5% a year [*] £200 | £10 per year
    £100 [/] £20 a day | 5 days
    £100 [/] 4 nights | £25 per night
    8 June 2025 [+] 30 days | 8 July 2025
    31 January 2025 [+] 1 month | 28 February 2025
    6 June 2025 [+] 1 working day | 9 June 2025
    March 2025 [-] 3 months | December 2024
    5 June [+] 10 days | 15 June
    05/06/2024 [+] 1 day | 6 June 2024 or 7 May 2024
    3pm on 12 March 2025 [+] 10 hours | 1:00 am on 13 March 2025
    12 March 2025 [-] 2 March 2025 | 10 days
    2025-10-03 [-] 2025-01-06 | 8 months and 27 days
    10 June 2025 [-] 6 June 2025 [*] €110 per night | €440
    9:30 am [+] 45 minutes | 10:15 am
    5pm [-] 9am | 8 hours
    1 month [+] 10 days | 1 month and 10 days
    """),
)
def test_sums(working, said):
    assert say_value(value(working)) == said


@pytest.mark.parametrize(
    ("working", "cause"),
    rows("""
    £39 [-] 20% | 20% cannot be taken from £39
    £5 [+] €5 | different currencies
    £5 [min] €5 | different currencies
    £5 [*] £5 | cannot be multiplied
    £5 [/] 0 | zero
    £30 a month [*] 6 weeks | 28 to 31
    £100 a day [*] 1 year | cannot be multiplied
    1 May 2024 [+] 1 May 2024 | cannot be added
    1 May 2024 [+] 3 hours | has no time of day
    1 May 2024 [+] 1e50 days | outside the years
    1 May 2024 [+] 1e50 years | outside the years
    20 February [+] 10 days | has no year
    5 June [-] 1 May 2024 | has no year
    1e99 [*] 1e99 [*] 1e99 [*] 1e99 | too many digits
    """),
)
def test_sums_with_no_one_answer(working, cause):
    with pytest.raises(Undecided, match=cause):
        value(working)


@pytest.mark.parametrize(
    ("text", "model", "expected"),
    [
        ("19", "18 years", {"number": 19, "unit": "year"}),
        ("14 days", "6 weeks", {"number": 2, "unit": "week"}),
        ("45 days", "1 month", {"number": 45, "unit": "day"}),
        ("18 [/] 24", "60%", {"number": 75, "unit": "percent"}),
        ("18 [/] 24", "1", {"number": 0.75, "unit": None}),
        ("36 [/] 2", "18 years", {"number": 18, "unit": "year"}),
        ("40 pounds", "£1", {"number": 40, "unit": "GBP"}),
        ("40 pounds", "1 day", {"number": 40, "unit": "pound"}),
        ("£18 a month", "£1", {"number": 18, "unit": "GBP"}),
        ("£300 every 3 months", "£1", {"number": 300, "unit": "GBP"}),
        ("2025-03-06 [-] 2025-01-06", "1 month", {"number": 2, "unit": "month"}),
        ("2025-03-07 [-] 2025-01-06", "1 month", {"number": 60, "unit": "day"}),
        ("31 March 2025", "1", {"date": "2025-03-31"}),
        ("3pm on 2 March 2025", "1", {"date": "2025-03-02", "time": "15:00"}),
        ("2 March", "1", {"date": "--03-02"}),
        ("9.05 am", "1", {"time": "09:05"}),
    ],
)
def test_a_value_in_a_models_unit_as_json(text, model, expected):
    assert repr(as_json(in_unit_of(value(text), value(model)))) == repr(expected)


@pytest.mark.parametrize(
    ("low", "high", "said"),
    rows("""
    > 100 g | < 200 g | 101 g
    > £99 | < £100 | £99.10
    >= 5 | <= 5 | 5
    > 5 | <= 5 |
    > 1 kg | < 1,002 g | 1,001 g
    > 0 | < £5 | £1
    | < 18 years | 17 years
    > 30 days | < 3 months | 31 days
    > 1 May 2024 | < 3 May 2024 | 2 May 2024
    > 1 May 2024 | < 2 May 2024 |
    > 9am | < 9:30am | 9:01 am
    > 5 kg | < £9 |
    """),
)
def test_a_value_between_two_bounds(low, high, said):
    found = between(bound(low), bound(high))
    assert (say_value(found) if found else "") == said


ONE_OF_EACH = """0|-2.5|2019|5%|18 [/] 24|£5|9 cents|40 pounds|2 gallons|3 litres|5°C|4 degrees
|90 minutes|2 days|1.5 months|1e30 years|3 nights|2 working days|4 business hours
|1 month and 2 days
|£9 a day|£9 a month|8 hours a day|twice a week|5% a year|30 mph|1,5|9am|midnight|5:30|29 February
|May 2024|05/06/2024|9999-12-31|3pm on 2 May 2025|2 May 2025 [-] 2019|5 June [-] 1 February
|2025-10-03 [-] 2025-01-06"""


def test_any_two_kinds_give_an_answer_or_a_cause():
    values = [value(text) for text in ONE_OF_EACH.split("|")]
    answers = 0
    for a, b in product(values, repeat=2):
        assert are_comparable(a, b) == are_comparable(b, a)
        assert say_value(in_unit_of(a, b))
        low, high = Bound(Relation.MORE, a), Bound(Relation.LESS, b)
        found = between(low, high)
        with suppress(Undecided):
            assert not (found and are_apart(low, high))
        for operator in ("+", "-", "*", "/", "min", "max"):
            with suppress(Undecided):
                result = calculate(operator, a, b)
                assert say_value(result) and as_json(result)
                answers += 1
    assert answers > len(values) ** 2 / 2


def test_libraries_load_only_for_a_text_that_needs_them():
    program = """
import sys
from fairr_jax.language.values import find_values
from fairr_jax.logic.values import calculate
first, second = find_values("Ann has 3 days, then 2 weeks.")
calculate("+", first.value, second.value)
print([name for name in ("pint", "dateutil", "text_to_num", "jax") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"

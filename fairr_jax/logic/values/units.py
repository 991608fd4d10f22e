"""The units: their kinds, which of them convert, and by how much. pint gives physical sizes."""

from fractions import Fraction
from functools import cache
from typing import Any

from fairr_jax.logic.values.kinds import DAY, Amount, Undecided

RATIO = "ratio"  # the unit of a quotient, which is both a plain number and a share
SECONDS = {
    "ns": Fraction(1, 10**9),
    "µs": Fraction(1, 10**6),
    "ms": Fraction(1, 1000),
    "second": Fraction(1),
    "minute": Fraction(60),
    "hour": Fraction(3600),
    "day": Fraction(DAY),
    "week": Fraction(7 * DAY),
    "fortnight": Fraction(14 * DAY),
}
MONTHS = {"month": 1, "quarter": 3, "year": 12, "decade": 120}
WORKING = ("working day", "working hour", "night")
PHYSICAL = {
    "mass": "mcg mg g kg tonne oz lb stone ton",
    "length": "mm cm m km inch foot yard mile",
    "area": "m² km² ft² acre hectare",
    "volume": "ml cl litre m³ pint gallon",
    "data": "bit kbit Mbit Gbit byte kB MB GB TB PB KiB MiB GiB TiB",
    "power": "W kW MW hp",
    "energy": "J kJ kcal Wh kWh MWh",
    "voltage": "V kV",
    "frequency": "Hz kHz MHz GHz",
    "pressure": "Pa kPa psi mmHg",
    "temperature": "°C °F kelvin degree",
    "loudness": "dB",
}
# pint's own acre is that of the US survey.
PINT_NAMES = {"acre": "4840 * yard ** 2", "mcg": "microgram", "°C": "degC", "°F": "degF"}
# The least and the most that a unit is, where countries differ.
REGIONAL = {
    "ton": ("short_ton", "long_ton"),
    "pint": ("US_pint", "imperial_pint"),
    "gallon": ("US_liquid_gallon", "imperial_gallon"),
}
SYMBOLS = {"GBP": "£", "USD": "$", "EUR": "€", "JPY": "¥", "INR": "₹"}
CENT_CURRENCIES = ("USD", "EUR", "CAD", "AUD", "NZD", "SGD", "HKD", "ZAR")
OTHER_CURRENCIES = "CHF CNY SEK NOK DKK PLN CZK HUF BRL MXN KRW AED ILS NGN KES".split()
CURRENCIES = tuple(dict.fromkeys([*SYMBOLS, *CENT_CURRENCIES, *OTHER_CURRENCIES]))
KINDS: dict[str | None, str] = {
    None: "number",
    RATIO: "number",
    "percent": "share",
    **dict.fromkeys([*SECONDS, *MONTHS, *WORKING], "time"),
    **dict.fromkeys([*CURRENCIES, "cent"], "money"),
    **{unit: kind for kind, units in PHYSICAL.items() for unit in units.split()},
}
Range = tuple[Fraction, Fraction]


def is_duration(amount: Amount) -> bool:
    return amount.per is None and KINDS[amount.unit] == "time"


def is_under_a_day(unit: str | None) -> bool:
    return unit in SECONDS and SECONDS[unit] < DAY


def working_scale(unit: str | None) -> str | None:
    """Hours worked do not add up to days, nor days to weeks: each is a scale of its own."""
    if is_under_a_day(unit):
        return "hour"
    if unit in MONTHS or unit in ("week", "fortnight"):
        return "week"
    return "day" if unit == "working day" else unit


@cache
def are_of_one_kind(unit: str | None, per: str | None, other: str | None, by: str | None) -> bool:
    kind = KINDS[unit]
    if per is None or by is None:
        return per == by and (kind == KINDS[other] or {unit, other} == {RATIO, "percent"})
    if kind != KINDS[other] or KINDS[per] != KINDS[by]:
        return False
    if kind == "time" and working_scale(unit) != working_scale(other):
        return False
    if KINDS[per] == "time" and (kind in ("money", "time") or per in WORKING or by in WORKING):
        return working_scale(per) == working_scale(by)
    return True


@cache
def registry() -> Any:
    import pint

    return pint.UnitRegistry(non_int_type=Fraction, cache_folder=None)


@cache
def factor(unit: str | None, to: str | None) -> Fraction | None:
    """How many `to` make one `unit`, if that is a fixed number."""
    if unit == to or {unit, to} == {None, RATIO}:
        return Fraction(1)
    if {unit, to} == {RATIO, "percent"}:
        return Fraction(100) if unit == RATIO else Fraction(1, 100)
    if unit is None or to is None or KINDS[unit] != KINDS[to]:
        return None
    if unit in SECONDS and to in SECONDS:
        return SECONDS[unit] / SECONDS[to]
    if unit in MONTHS and to in MONTHS:
        return Fraction(MONTHS[unit], MONTHS[to])
    if "cent" in (unit, to) and (unit in CENT_CURRENCIES or to in CENT_CURRENCIES):
        return Fraction(1, 100) if unit == "cent" else Fraction(100)
    if KINDS[unit] == "temperature":
        return Fraction(1) if "degree" in (unit, to) else None
    if {unit, to} == {"pint", "gallon"}:
        return Fraction(8) if unit == "gallon" else Fraction(1, 8)
    if KINDS[unit] not in PHYSICAL or unit in REGIONAL or to in REGIONAL:
        return None
    return size(unit)[0] / size(to)[0]


@cache
def size(unit: str) -> Range:
    """The least and the most that one of a physical unit is, or a rate's period, in base units."""
    if unit in SECONDS:
        return SECONDS[unit], SECONDS[unit]
    if unit in MONTHS:
        # Pay is often reckoned on a year of 52 weeks.
        days = {"month": (28, 31), "quarter": (89, 92), "year": (364, 366), "decade": (3640, 3660)}
        return Fraction(days[unit][0] * DAY), Fraction(days[unit][1] * DAY)
    least, most = (
        Fraction(registry()(name).to_base_units().magnitude)
        for name in REGIONAL.get(unit, (PINT_NAMES.get(unit, unit),) * 2)
    )
    return least, most


@cache
def temperature_line(unit: str, to: str) -> Range:
    """The offset and the slope from one scale to another."""
    zero, one = (
        Fraction(registry().Quantity(Fraction(n), PINT_NAMES.get(unit, unit)).m_as(target))
        for target in [PINT_NAMES.get(to, to)]
        for n in (0, 1)
    )
    return zero, one - zero


def convert(amount: Amount, unit: str | None, per: str | None = None) -> Fraction | None:
    """The amount's number in another unit, if that is exact."""
    if not are_of_one_kind(amount.unit, amount.per, unit, per):
        return None
    top, bottom = factor(amount.unit, unit), factor(amount.per, per)
    if top is not None and bottom is not None:
        return amount.number * top / bottom
    if KINDS[unit] == "temperature" and per is None:
        offset, slope = temperature_line(amount.unit, unit)
        return offset + slope * amount.number
    return None


@cache
def factor_range(unit: str | None, to: str | None) -> Range:
    if (exact := factor(unit, to)) is not None:
        return exact, exact
    if unit is None or to is None or KINDS[unit] in ("money", "temperature"):
        raise Undecided(why_inexact(unit, to))
    if unit in WORKING or to in WORKING:
        raise Undecided(why_inexact(unit, to))
    return size(unit)[0] / size(to)[1], size(unit)[1] / size(to)[0]


def convert_roughly(amount: Amount, unit: str | None, per: str | None) -> Range:
    """The least and the most that the amount's number is in another unit of its kind."""
    top, bottom = factor_range(amount.unit, unit), factor_range(amount.per, per)
    ends = amount.number * top[0] / bottom[1], amount.number * top[1] / bottom[0]
    return min(ends), max(ends)


def why_inexact(unit: str | None, other: str | None) -> str:
    if KINDS[unit] == "money":
        first, second = (SYMBOLS.get(str(name), name) for name in (unit, other))
        return f"{first} and {second} are different currencies"
    for name in (unit, other):
        if name in REGIONAL:
            return f"a {name} is not the same in the US and the UK"
        if name in WORKING:
            return f"{name}s make no fixed length of time"
    if KINDS[unit] != "time":
        return f"{unit} and {other} are different scales"
    if "year" in (unit, other) or "decade" in (unit, other):
        return "a year is 365 or 366 days, and no whole number of weeks"
    return "a month is 28 to 31 days"


def why_rough(a: Amount, b: Amount) -> str:
    if factor(a.unit, b.unit) is None:
        return why_inexact(a.unit, b.unit)
    return why_inexact(a.per, b.per)

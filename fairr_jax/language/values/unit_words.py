"""How units are spelled."""

import re
from collections.abc import Iterable

from fairr_jax.logic.values.units import CURRENCIES, SYMBOLS

POUND = "pound"  # money or mass
# In any case, and with or without a plural s.
WORDS = {
    "percent": "percent, per cent, pct, percentage point",
    "ns": "nanosecond",
    "µs": "microsecond",
    "ms": "millisecond, msec",
    "second": "second, sec",
    "minute": "minute, min",
    "hour": "hour, hr",
    "day": "day",
    "night": "night",
    "week": "week, wk",
    "fortnight": "fortnight",
    "month": "month, mth, mo",
    "quarter": "quarter",
    "year": "year, yr, annum",
    "decade": "decade",
    "working day": "working day, business day, work day, workday, weekday",
    "working hour": "working hour, business hour",
    POUND: "pound",
    "GBP": "pound sterling, pounds sterling, british pound, quid",
    "pence": "pence, penny",
    "USD": "dollar, us dollar, u.s. dollar",
    "CAD": "canadian dollar",
    "AUD": "australian dollar",
    "NZD": "new zealand dollar",
    "EUR": "euro",
    "JPY": "yen",
    "INR": "rupee",
    "CHF": "swiss franc",
    "CNY": "yuan",
    "cent": "cent",
    "mcg": "microgram, mcg",
    "mg": "milligram",
    "g": "gram, gramme",
    "kg": "kilogram, kilogramme, kilo, kg",
    "tonne": "tonne, metric ton",
    "ton": "ton",
    "oz": "ounce, oz",
    "lb": "lb",
    "stone": "stone",
    "mm": "millimetre, millimeter",
    "cm": "centimetre, centimeter, cm",
    "m": "metre, meter",
    "km": "kilometre, kilometer, km",
    "inch": "inch, inches",
    "foot": "foot, feet, ft",
    "yard": "yard, yd",
    "mile": "mile",
    "m²": "square metre, square meter, sq m, sqm",
    "km²": "square kilometre, square kilometer, sq km",
    "ft²": "square foot, square feet, sq ft, sqft",
    "acre": "acre",
    "hectare": "hectare",
    "ml": "millilitre, milliliter, ml",
    "cl": "centilitre, centiliter",
    "litre": "litre, liter",
    "m³": "cubic metre, cubic meter",
    "pint": "pint",
    "gallon": "gallon, gal",
    "bit": "bit",
    "kbit": "kilobit, kbit",
    "Mbit": "megabit, mbit",
    "Gbit": "gigabit, gbit",
    "byte": "byte",
    "kB": "kilobyte",
    "MB": "megabyte",
    "GB": "gigabyte",
    "TB": "terabyte",
    "PB": "petabyte",
    "W": "watt",
    "kW": "kilowatt, kw",
    "MW": "megawatt",
    "hp": "horsepower",
    "J": "joule",
    "kJ": "kilojoule",
    "kcal": "kilocalorie, calorie, kcal",
    "kWh": "kilowatt hour, kilowatt-hour, kwh",
    "V": "volt",
    "Hz": "hertz",
    "dB": "decibel",
    "°C": "degree celsius, degrees celsius, degrees centigrade, degrees c, degree c, celsius",
    "°F": "degree fahrenheit, degrees fahrenheit, degrees f, degree f, fahrenheit",
    "kelvin": "kelvin",
    "degree": "degree",
}
SPELLINGS = {word: unit for unit, words in WORDS.items() for word in words.split(", ")}
# Only in this case.
OWN_SYMBOLS = """ns µs ms mg g mm m m² km² ft² m³ cl kB MB GB TB PB KiB MiB GiB TiB W MW hp J kJ Wh
    MWh V kV Hz kHz MHz GHz Pa kPa psi mmHg dB °C °F"""
CURRENCY_SIGNS = {
    **{symbol: code for code, symbol in SYMBOLS.items()},
    **{code: code for code in CURRENCIES},
    **{"US$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "AU$": "AUD", "NZ$": "NZD"},
    **{"HK$": "HKD", "S$": "SGD", "R$": "BRL"},
}
SIGNS = {
    **{symbol: symbol for symbol in OWN_SYMBOLS.split()},
    **CURRENCY_SIGNS,
    **{"%": "percent", "p": "pence", "¢": "cent", "s": "second", "h": "hour", "d": "day"},
    **{"μs": "µs", "µg": "mcg", "μg": "mcg", "l": "litre", "L": "litre", "cc": "ml", "mi": "mile"},
    **{"in": "inch", "m2": "m²", "m3": "m³", "ha": "hectare", "KB": "kB", "kb": "kB", "mb": "MB"},
    **{"gb": "GB", "tb": "TB", "Kb": "kbit", "Mb": "Mbit", "Gb": "Gbit", "°": "degree"},
    **{"° C": "°C", "° F": "°F", "℃": "°C", "℉": "°F", "ºC": "°C", "ºF": "°F"},
}
RATES = {
    "mph": ("mile", "hour"),
    "kph": ("km", "hour"),
    "kmh": ("km", "hour"),
    "mpg": ("mile", "gallon"),
    "kbps": ("kbit", "second"),
    "Mbps": ("Mbit", "second"),
    "Gbps": ("Gbit", "second"),
}
PERIOD_WORDS = {
    "hourly": "hour",
    "daily": "day",
    "nightly": "night",
    "weekly": "week",
    "fortnightly": "fortnight",
    "monthly": "month",
    "quarterly": "quarter",
    "yearly": "year",
    "annually": "year",
    "p.a.": "year",
    "pcm": "month",
}
NAMED_PERIODS = PERIOD_WORDS | {"annual": "year"}  # "25 days annual leave" is no rate


def any_of(words: Iterable[str]) -> str:
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))


QUALIFIER = (
    "full|whole|calendar|consecutive|complete|completed|clear|continuous|successive|straight"
)
UNIT = re.compile(
    rf"(?:(?:{QUALIFIER})[ -]){{0,2}}"
    rf"(?:(?P<rate>{any_of(RATES)})|(?P<word>(?ai:{any_of(SPELLINGS)}))[sS]?"
    rf"|(?P<sign>{any_of(SIGNS)}))(?![^\W_])"
)


def unit_of(match: re.Match[str]) -> str:
    if match["rate"]:
        return RATES[match["rate"]][0]
    return SPELLINGS[match["word"].lower()] if match["word"] else SIGNS[match["sign"]]

"""Values written in several parts: ranges, whose ends share a unit, and 6 ft 2 in."""

import re
from dataclasses import replace

from fairr_jax.language.values.amounts import Reading, read_amount, value_of
from fairr_jax.language.values.numbers import SCALE, SCALES
from fairr_jax.language.values.times import Read, read_time
from fairr_jax.language.values.unit_words import POUND
from fairr_jax.logic.values import Amount, Clock, Date, Unclear, calculate
from fairr_jax.logic.values.dates import days_of
from fairr_jax.logic.values.kinds import NOON, readings_of
from fairr_jax.logic.values.units import KINDS

RANGE_LINK = re.compile(r"[-–—‑]|\s[-–—]\s|-?\s(?:to|or|through|until|and)\s|-to-")
BETWEEN = re.compile(r"(?i)\bbetween (?:the )?$")
BARE_HOUR = re.compile(r"([01]?[0-9])(?:[:.]([0-5][0-9]))?")
BARE_DAY = re.compile(r"([0-3]?[0-9])(?:st|nd|rd|th)?")
SHARED_SCALE = re.compile(rf"(?a)[0-9](k|m|bn)\b|\s({SCALE})\b")
PLURAL_NOUN = re.compile(r" (?:[a-z]{2,}s|people|children|staff|of)\b")
OWN_NOUN = re.compile(r"['’]|s?\s(?:of )?(?:notice|leave)")
COMPOUND_LINK = re.compile(r" less |,? and |,? |")
NEXT_UNITS = {
    "year": ("month", "week", "day"),
    "month": ("week", "day", "hour", "minute"),
    "week": ("day",),
    "day": ("hour", "minute", "second"),
    "hour": ("minute", "second"),
    "minute": ("second",),
    "foot": ("inch",),
    "stone": ("lb",),
    "lb": ("oz",),
}
BARE_REST = re.compile(r" [0-5]?[0-9](?=\s*(?:$|[.,;)](?![0-9])|tall\b))")
CENTS = re.compile(r" [0-9]{2}(?=\s*(?:$|[.,;)](?![0-9])))")
Ends = tuple[Read, int, Read]


def link_at(text: str, start: int, end: int) -> re.Match[str] | None:
    link = RANGE_LINK.match(text, end)
    if link and "and" in link[0] and not BETWEEN.search(text[max(0, start - 12) : start]):
        return None
    return link


def read_range(text: str, start: int) -> Ends | None:
    """Both ends of a range, and where the second starts, if the first borrows from the second."""
    return time_range(text, start) or amount_range(text, start)


def time_range(text: str, start: int) -> Ends | None:
    hour, day = BARE_HOUR.match(text, start), BARE_DAY.match(text, start)
    if hour and (second := time_after(text, start, hour.end())):
        last = second[1][0]
        is_twelve_hour = re.search("(?i)[ap]\\.?m|noon", text[second[0] : second[1][1]])
        if isinstance(last, Clock) and is_twelve_hour and 1 <= int(hour[1]) <= 12:
            # 9-5pm starts in the morning and 2-5pm after noon: the latest that is before the end.
            seconds = int(hour[1]) % 12 * 3600 + 60 * int(hour[2] or 0)
            if hour[1][0] != "0" and not seconds < last.seconds <= seconds + NOON:
                seconds += NOON
            return (Clock(seconds, last.zone), hour.end()), *second
    if day and (second := time_after(text, start, day.end())):
        last = second[1][0]
        is_day_first = text[second[0]].isdigit() and re.search(
            "[A-Z]", text[second[0] : second[1][1]]
        )
        if isinstance(last, Date) and is_day_first and 0 < int(day[1]) < (last.day or 0):
            return (Date(last.year, last.month, int(day[1])), day.end()), *second
    whole = read_time(text, start)
    if whole is None or not isinstance(first := whole[0], Date) or first.year or not first.day:
        return None
    if second := time_after(text, start, whole[1]):
        last = second[1][0]
        if isinstance(last, Date) and last.year and (first.month, first.day) != (2, 29):
            wraps = days_of(first)[0] > days_of(replace(last, year=None))[1]
            return (replace(first, year=last.year - wraps or None), whole[1]), *second
    elif link := link_at(text, start, whole[1]):  # June 5-7, 2025
        month = text[start : whole[1]].rstrip("0123456789")
        last_read = read_time(month + text[link.end() : link.end() + 40], 0)
        if last_read and isinstance(last := last_read[0], Date) and (last.day or 0) > first.day:
            end = link.end() + last_read[1] - len(month)
            if end > link.end():
                return (replace(first, year=last.year), whole[1]), link.end(), (last, end)
    return None


def time_after(text: str, start: int, end: int) -> tuple[int, Read] | None:
    link = link_at(text, start, end)
    read = link and read_time(text, link.end())
    return (link.end(), read) if link and read else None


def amount_range(text: str, start: int) -> Ends | None:
    first = read_amount(text, start)
    link = first and link_at(text, start, first.end)
    if not first or not link or read_time(text, start) or read_time(text, link.end()):
        return None
    second = read_amount(text, link.end())
    if second is None or first.per is not None:
        return None
    low, high = text[start : first.end], text[link.end() : second.end]
    if re.match("(?i)an? (?!hundred|thousand|million)", high) or (
        not high[0].isalnum() and first.unit is None and high[0] not in "-−+."
    ):
        return None
    is_dash = len(link[0]) == 1
    if (
        is_dash
        and first.unit is None
        and second.unit is None
        and is_a_code(first, second, low, high)
    ):
        return None
    scale = SHARED_SCALE.search(high)
    if (
        scale
        and not SHARED_SCALE.search(low)
        and (scale[1] != "m" or second.unit != "m" or first.unit)
    ):
        times = SCALES.get(scale[2]) or {"k": 10**3, "m": 10**6, "bn": 10**9}[scale[1]]
        if first.unit and second.unit == "m":  # £2-3m
            second = second.until(second.end, times)._replace(unit=None)
        if first.numeral.number * times <= second.numeral.number:
            first = first.until(first.end, times)
    if first.unit is None:
        is_year = (
            re.fullmatch("(19|20)[0-9]{2}", low) and first.numeral.number > second.numeral.number
        )
        if is_year or ("or" in link[0] and first.numeral.number > second.numeral.number):
            return None
        first = first._replace(unit=second.unit, per=second.per)
    elif second.unit is None and KINDS.get(first.unit) == "money" and not low[0].isdigit():
        is_counted = link[0].strip().isalpha() and PLURAL_NOUN.match(text, second.end)
        if "or" in link[0] or is_counted or second.numeral.number < first.numeral.number:
            return None
        first, second = first._replace(per=second.per), second._replace(unit=first.unit)
    elif first.unit == second.unit and "or" not in link[0]:
        first = first._replace(per=second.per)
    else:
        return None
    last = read_compound(text, link.end(), second)
    return (value_of(first, low), first.end), link.end(), last


def is_a_code(first: Reading, second: Reading, low: str, high: str) -> bool:
    """555-1234, 2024-25 and 3-1 are no ranges."""
    is_phone = (
        low.isdigit() and high.isdigit() and (len(low), len(high)) == (3, 4) and int(high) % 50
    )
    is_padded = any(re.match("0[0-9]", written) for written in (low, high))
    return bool(is_phone) or is_padded or first.numeral.number >= second.numeral.number


def read_compound(text: str, start: int, reading: Reading) -> Read:
    """An amount with the smaller ones that follow it, in the smallest unit that is exact."""
    value, end = value_of(reading, text[start : reading.end]), reading.end
    if (
        reading.unit in (POUND, "USD", "EUR")
        and text[end - 1].isalpha()
        and (cents := CENTS.match(text, end))
    ):
        cause = f"{text[start : cents.end()]} may be one amount or two"
        return Unclear(readings_of(value)[0], cause), cents.end()
    sign = -1 if reading.numeral.number < 0 else 1
    unit = "lb" if reading.unit == POUND else reading.unit
    while unit in NEXT_UNITS and reading.per is None and not isinstance(value, Unclear):
        link = COMPOUND_LINK.match(text, end)
        assert link
        if "and" in link[0] and BETWEEN.search(text[max(0, start - 12) : start]):
            break
        part = read_amount(text, link.end())
        if part and unit in ("foot", "hour", "stone") and BARE_REST.match(text, end):
            part = part._replace(unit=NEXT_UNITS[unit][0])
        if part and unit == "hour" and part.unit == "m":
            part = part._replace(unit="minute")
        smaller = part and ("lb" if part.unit == POUND else part.unit)
        if not part or smaller not in NEXT_UNITS[unit] or not is_a_rest(part, text, link):
            break
        if link[0] == " less ":
            sign = -sign
        value = calculate("+", Amount(sign * part.numeral.number, smaller), value)
        if part.per is not None and isinstance(value, Amount):
            value = replace(value, per=part.per)
        reading, unit, end = part, smaller, part.end
    return value, end


def is_a_rest(part: Reading, text: str, link: re.Match[str]) -> bool:
    """In "2 years and 30 days of notice" the days are a value of their own."""
    if part.numeral.fault or part.numeral.number <= 0:
        return False
    if part.per is not None and part.unit != "minute":
        return False
    is_listed = link[0].strip() != ""
    return not (is_listed and OWN_NOUN.match(text, part.end))

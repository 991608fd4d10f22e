"""Reading dates and clock times. Patterns find their shape, and dateutil reads the words."""

import re
from dataclasses import replace
from datetime import date, datetime

from fairr_jax.language.values.numbers import ONES, from_words
from fairr_jax.language.values.unit_words import UNIT
from fairr_jax.logic.values import Clock, Date, Unclear, Value
from fairr_jax.logic.values.dates import LEAP_YEAR
from fairr_jax.logic.values.kinds import DAY, NOON, Definite, one_of, readings_of

MONTH_NAMES = """January February March April May June July August September October November
    December""".split()
MONTH = rf"(?P<month>(?ai:{'|'.join(MONTH_NAMES)}|sept|{'|'.join(m[:3] for m in MONTH_NAMES)}))\b"
WEEKDAY = (
    r"(?:(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Mon|Tues?|Wed|Thu(?:rs)?|Fri|Sat|Sun),? )?"
)
DAY_NUMBER = r"(?P<day>[0-3]?[0-9])(?P<th>st|nd|rd|th)?"
YEAR = r"(?P<year>[12][0-9]{3})(?![^\W_]|[.,:][0-9])"
DAY_ENDS = r"(?![^\W_]|[.:/][0-9]|,[0-9]{3}(?![0-9])| ?%| per ?cent)"
WORDED = [
    re.compile(rf"{WEEKDAY}{DAY_NUMBER}(?:\sof\s|[\s-]|(?=[A-Z])){MONTH}(?:\.?,?[\s-]{YEAR})?"),
    re.compile(rf"{WEEKDAY}{MONTH}\.?\s(?:the )?{DAY_NUMBER}{DAY_ENDS}(?:,?\s?{YEAR})?"),
    re.compile(rf"{MONTH}(?:\.|,| of)?\s{YEAR}"),
]
ISO = re.compile(rf"{WEEKDAY}([0-9]{{4}})([-/.])([0-9]{{1,2}})\2([0-9]{{1,2}})(?![0-9])")
NUMERIC = re.compile(
    rf"{WEEKDAY}([0-9]{{1,2}})([-/.])([0-9]{{1,2}})\2([0-9]{{4}}|(?<=/)[0-9]{{2}})(?![0-9])"
)
HALF = r"(?P<half>[aApP])(?:\.[mM]\.?|[mM])(?![^\W_])"
ZONE = re.compile(
    r" ?((?:UTC|GMT)(?:[-+][0-9]{1,2}(?::[0-9]{2})?)?|BST|CES?T|IST|JST|AEST|[ECMP][SD]?T)\b"
)
ISO_ZONE = re.compile(r"(?:\.0+)?(Z|[-+][0-9]{2}:[0-9]{2})?")
NAMED = re.compile(r"(?ai:(?:12(?::00)? ?|twelve )?(noon|midday|midnight))\b")
TWELVE_HOUR = re.compile(
    rf"(?P<hour>[01]?[0-9]|(?ai:{ONES}|ten|eleven|twelve)(?= ))"
    rf"(?:[:.](?P<minute>[0-5][0-9])(?::(?P<second>[0-5][0-9]))?)?"
    rf"(?:\s?{HALF}|\so['’]clock(?: in the (?P<part>morning|afternoon|evening))?)"
)
PAST = re.compile(r"(?ai:(half past|(?:a )?quarter past|(?:a )?quarter to)) ")
BARE_HOUR = re.compile(rf"(?:1[0-2]|[1-9]|(?ai:{ONES}|ten|eleven|twelve))(?![^\W_]|[.,:][0-9])")
TWENTY_FOUR_HOUR = re.compile(
    r"(?P<hour>[01]?[0-9]|2[0-3]|24(?=:00(?!:)))"
    r":(?P<minute>[0-5][0-9])(?::(?P<second>[0-5][0-9]))?(?![0-9:])(?: ?(?:hrs|hours|h)\b)?"
)
NEXT_DAY = " the next day"
BEFORE_DATE = re.compile(r",? (?:on )?(?:the )?")
BEFORE_TIME = re.compile(r"T|,? (?:at )?")
LAST_SURE_SHORT_YEAR = 40  # 24 is 2024, but 68 may be 1968
Read = tuple[Value, int]


def read_time(text: str, start: int) -> Read | None:
    """A date, a clock time or both, and where it ends."""
    if day := read_date(text, start):
        link = BEFORE_TIME.match(text, day[1])
        clock = link and read_clock(text, link.end(), is_iso=link[0] == "T")
        if clock and (both := joined(day[0], clock[0])):
            return both, clock[1]
        return day
    if clock := read_clock(text, start):
        link = BEFORE_DATE.match(text, clock[1])
        day = read_date(text, link.end()) if link else None
        if day and (both := joined(day[0], clock[0])):
            return both, day[1]
    return clock


def joined(day: Value, clock: Value) -> Value | None:
    if isinstance(day, Unclear):
        return day
    readings: list[Definite] = [
        replace(when, time=time)
        for when in readings_of(day)
        for time in readings_of(clock)
        if isinstance(when, Date) and when.day and isinstance(time, Clock) and time.seconds <= DAY
    ]
    cause = getattr(day, "cause", "") or getattr(clock, "cause", "")
    return one_of(readings, cause) if readings else None


def read_date(text: str, start: int) -> Read | None:
    if match := ISO.match(text, start):
        return dated(match[0], [(int(match[1]), int(match[3]), int(match[4]))]), match.end()
    if match := NUMERIC.match(text, start):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        years = [year]
        if len(match[4]) == 2:
            years = [2000 + year] if year <= LAST_SURE_SHORT_YEAR else [1900 + year, 2000 + year]
        orders = [(second, first), (first, second)]
        return dated(match[0], [(y, *order) for y in years for order in orders]), match.end()
    for pattern in WORDED:
        match = pattern.match(text, start)
        if match and (read := read_worded(match, text)):
            return read
    return None


def read_worded(match: re.Match[str], text: str) -> Read | None:
    from dateutil.parser import parse

    parts = match.groupdict()
    month, day, year, end = parts["month"], parts.get("day"), parts["year"], match.end()
    following = UNIT.match(text, end + 1) if text[end : end + 1] == " " else None
    if following and following["word"] and following[0].endswith("s") and text[end - 1].isdigit():
        if not (day and year):
            return None  # in May 20 days were lost
        year, end = None, match.start() + len(match[0][:-4].rstrip(", -."))
    is_verb = month.lower() in ("may", "march", "mar", "dec", "sep") and month.islower()
    is_plain = day and (year or parts["th"] or len(match[0]) == len(text))
    if is_verb and not is_plain:
        return None
    number = parse(month, default=datetime(LEAP_YEAR, 1, 1)).month
    triple = (int(year) if year else None, number, int(day) if day else None)
    return dated(text[match.start() : end], [triple]), end


def dated(written: str, triples: list[tuple[int | None, int, int | None]]) -> Value:
    found = [Date(*triple, text=written) for triple in triples if exists(*triple)]
    if not found:
        return Unclear(Date(LEAP_YEAR), f"{written} is not in the calendar")
    show_year = len({when.year for when in found}) > 1
    names = (
        f"{when.day} {MONTH_NAMES[(when.month or 1) - 1]}" + (f" {when.year}" if show_year else "")
        for when in found
    )
    return one_of([*found], f"{written} may be {' or '.join(dict.fromkeys(names))}")


def exists(year: int | None, month: int, day: int | None) -> bool:
    try:
        date(LEAP_YEAR if year is None else year, month, 1 if day is None else day)
    except ValueError:
        return False
    return True


def read_clock(text: str, start: int, is_iso: bool = False) -> Read | None:
    past = PAST.match(text, start)
    hour_start = past.end() if past else start
    if match := NAMED.match(text, hour_start):
        times = [DAY if match[1].lower() == "midnight" else NOON]
    elif match := TWELVE_HOUR.match(text, hour_start) or TWENTY_FOUR_HOUR.match(text, hour_start):
        times = times_meant(match)
    elif past and (match := BARE_HOUR.match(text, hour_start)):
        hour = hour_of(match[0]) % 12 * 3600
        times = [hour, hour + NOON]
    if not match or not times:
        return None
    if past:
        words = past[1].lower()
        minutes = 30 if "half" in words else 15 if "past" in words else -15
        times = [(time + 60 * minutes) % DAY for time in times]
    end, zone = match.end(), None
    if is_iso and (offset := ISO_ZONE.match(text, end)):
        end, zone = offset.end(), offset[1] and f"UTC{offset[1]}"
    elif named := ZONE.match(text, end):
        end, zone = named.end(), named[1]
    if zone in ("GMT", "UTCZ", "UTC+00:00"):
        zone = "UTC"
    if text.startswith(NEXT_DAY, end) and max(times) < DAY:
        end, times = end + len(NEXT_DAY), [time + DAY for time in times]
    cause = f"{text[start:end]} may be in the morning or after noon"
    return one_of([Clock(time, zone) for time in times], cause), end


def hour_of(written: str) -> int:
    return int(written) if written.isdigit() else from_words(written)


def times_meant(match: re.Match[str]) -> list[int]:
    parts = match.groupdict()
    written = parts["hour"]
    hour = hour_of(written)
    rest = 60 * int(parts["minute"] or 0) + int(parts["second"] or 0)
    half = (parts.get("half") or "").lower()
    if parts.get("part"):
        half = "a" if parts["part"] == "morning" else "p"
    if half:
        if hour > 12 and half == "a":
            return []
        return [hour % 12 * 3600 + rest + (NOON if half == "p" else 0)]
    # Few things happen at 5:30 in the morning, and those who mean it write 05:30.
    is_vague = 1 <= hour <= (11 if "half" in parts else 6) and not written.startswith("0")
    return [hour * 3600 + rest + later for later in ((0, NOON) if is_vague else (0,))]

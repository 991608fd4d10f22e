"""Finding the values in a text, and leaving alone the digits of names and codes."""

import re
from dataclasses import replace
from typing import NamedTuple

from fairr_jax import memo
from fairr_jax.language.values.amounts import CURRENCY, Reading, read_amount
from fairr_jax.language.values.numbers import NUMBER_WORD, VULGAR
from fairr_jax.language.values.ranges import read_compound, read_range
from fairr_jax.language.values.times import MONTH_NAMES, read_time
from fairr_jax.logic.values import Amount, Value

CUES = frozenset(
    f"{NUMBER_WORD}|once|twice|thrice|half|third|quarter|fifth|tenth|dozen|hundred|thousand|million"
    "|billion|trillion|noon|midday|midnight|minute|hour|day|week|fortnight|month|year|decade|mile"
    "|kilometre|kilometer|metre|meter|kilo|kilogram|litre|liter|tonne|inch|acre|hectare|dollar"
    "|euro".split("|")
)
FIGURE = re.compile(f"[0-9{VULGAR}]")
WORD = re.compile("[a-z]+")
START = re.compile(
    rf"(?<![\w#@\\^])(?:[-−–+]?(?:(?:{CURRENCY})\s?[-−]?)?\.?[0-9{VULGAR}]"
    rf"|(?ai:(?:{NUMBER_WORD}|an?|half|quarter|once|twice|thrice|minus|negative|noon|midday|midnight)\b"
    rf"|{'|'.join(month[:3] for month in MONTH_NAMES)})|Mon|Tue|Wed|Thu|Fri|Sat|Sun)"
)
JOINED_BEFORE = re.compile(r"(?:\w[-‑/._]|[0-9][:,'’]|#\s|\bNo\. ?|§ ?)$")
JOINED_AFTER = re.compile(r"\w|[/:.\-‑'’′^][0-9]|/\w|\([a-z0-9]{1,3}\)|\.[a-z]{2,4}\b|@|-[A-Z]")
AREA_CODE = re.compile(r"[0-9]{3}\) [0-9]{3}-[0-9]{4}")
TOKEN = re.compile(r"[\w/.:,\-‑]*")
ORDINAL = re.compile(r"[- ](?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth)\b(?!-)")
PRONOUN_BEFORE = re.compile(
    r"(?i)\b(?:no|any|every|some|the|this|that|which|each|another|new|old|other|loved|a|either)\s$"
)
PRONOUN_AFTER = re.compile(
    r"(?i)['’]s|-|\s(?:of|who|whom|whose|that|which|another|must|may|can|cannot|should|shall|is|has)\b"
)
AT_LEAST = re.compile(r"(?i)\b(?:at least|at most|more than|fewer than|less than|exactly)\s$")
# "3 visits a week" is a rate, though its noun keeps it from being one value.
RATE_BEFORE = re.compile(
    rf"(?i)(?:[0-9]|\b(?:{NUMBER_WORD}|many|few|several))"
    r"(?: (?!(?:for|in|within|after|before|than|least|most|over|under|to|of|by|and|or|is|are|was"
    r"|were|takes?|lasts?|has|have|gets?|needs?|requires?|waits?|gives?|allows?)\b)[a-z]+){1,2} $"
    r"|\b(?:times|hours|days|nights|weeks|much) $"
)


class Found(NamedTuple):
    start: int
    end: int
    value: Value


@memo.by_sentence
def scan(text: str) -> tuple[Found, ...]:
    if not FIGURE.search(text) and CUES.isdisjoint(WORD.findall(text.lower())):
        return ()
    values: list[Found] = []
    position = 0
    while match := START.search(text, position):
        here = values_at(text, match.start(), values[-1].end if values else -2)
        values += here
        position = here[-1].end if here else after_token(text, match)
    return tuple(values)


def find_values(text: str) -> list[Found]:
    """The values in a text, in order."""
    return list(scan(text))


def parse_value(text: str) -> Value | None:
    """The value that the whole text is, if it is one."""
    text = text.strip()
    return next((v.value for v in scan(text) if (v.start, v.end) == (0, len(text))), None)


def after_token(text: str, start: re.Match[str]) -> int:
    """Where to look next: no part of a code is a value."""
    if text[start.start()] in "-−–+.":
        return start.start() + 1
    token = TOKEN.match(text, start.end())
    assert token
    return token.end()


def values_at(text: str, start: int, last_end: int) -> list[Found]:
    before = text[max(0, start - 40) : start]
    if JOINED_BEFORE.search(before) and not (last_end == start - 1 and before[-1] in "-/"):
        return []
    if before.endswith("(") and AREA_CODE.match(text, start):
        return []
    if before.endswith(".") and text[start] == ".":
        return []  # the last dot of an ellipsis
    if text[start] in "-−–+" and last_end == start:
        return []  # the dash of 5%-10%
    if text[start : start + 5].lower() == "minus" and 0 <= last_end == start - 1:
        return []  # £50 minus £5
    if ends := read_range(text, start):
        (first, first_end), second_start, (second, end) = ends
        if not JOINED_AFTER.match(text, end):
            return [found(text, start, first_end, first), found(text, second_start, end, second)]
    if time := read_time(text, start):
        value, end = time
        return [found(text, start, end, value)] if stands_alone(text, end, True) else []
    reading = read_amount(text, start)
    if reading is None or is_only_a_word(text, start, reading, before):
        return []
    value, end = read_compound(text, start, reading)
    has_unit = reading.unit is not None or reading.per is not None
    if not stands_alone(text, end, has_unit) or is_an_identifier(text[start:end], value):
        return []
    return [found(text, start, end, value)]


def found(text: str, start: int, end: int, value: Value) -> Found:
    return Found(start, end, replace(value, text=text[start:end]))


def stands_alone(text: str, end: int, has_unit: bool) -> bool:
    if has_unit:
        return not text[end : end + 1].isalnum()
    return not JOINED_AFTER.match(text, end)


def is_an_identifier(written: str, value: Value) -> bool:
    """007 and 02134 are labels, whose zeros matter."""
    return (
        isinstance(value, Amount) and len(written) > 2 and written[0] == "0" and written.isdigit()
    )


def is_only_a_word(text: str, start: int, reading: Reading, before: str) -> bool:
    written = text[start : reading.end].lower()
    if re.match("an? ", written) and reading.numeral.number == 1:
        return bool(RATE_BEFORE.search(before))
    if reading.unit is not None or reading.per is not None:
        return bool(re.fullmatch(r"\w+ty[- ]second", written))
    if written == "one":
        if AT_LEAST.search(before):
            return False
        return bool(PRONOUN_BEFORE.search(before) or PRONOUN_AFTER.match(text, reading.end))
    return written[-1].isalpha() and bool(ORDINAL.match(text, reading.end))

"""Reading an amount: its sign, currency, number, unit and period."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from fairr_jax.language.values.numbers import AND_A_PART, PARTS, Numeral, read_numeral
from fairr_jax.language.values.unit_words import (
    CURRENCY_SIGNS,
    PERIOD_WORDS,
    POUND,
    RATES,
    UNIT,
    any_of,
    unit_of,
)
from fairr_jax.logic.values import Ambiguous, Amount, Unclear, Value
from fairr_jax.logic.values.units import KINDS

CURRENCY = any_of(CURRENCY_SIGNS)
LEAD = re.compile(
    rf"(?P<sign>[-−–+]|(?i:minus|negative) )?(?:(?P<currency>{CURRENCY})\s?(?P<inner>[-−])?)?"
)
SUFFIXES = {"k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9, "tn": 10**12}
MONEY_SUFFIX = re.compile(r"(?ai:(k|mn?|bn?|tn)| (bn|mn))\b")
PLAIN_SUFFIX = re.compile(
    rf"((?<!401)k|bn|M|m(?= (?:{CURRENCY}|dollars|euros|pounds|people|users)\b))\b"
)
ARTICLE = re.compile(r"(?i:(half an?|(?:a )?half|an?))[ -]")
HALF_OF = re.compile(r"(?i)half (?:of|the)\b")
OF_A = re.compile(r"(?: of)? an? ")
OFTEN = re.compile(r"(?ai:once|twice|thrice)\b")
TIMES = re.compile(r" times?\b")
PER = re.compile(r"\s?/\s?|\s(?i:per|an?|each|every(?: single)?)\s")
PERIOD_WORD = re.compile(rf" ({any_of(PERIOD_WORDS)})(?![\w-])")
# After these words, "a week" starts a phrase of its own: "£50 a week later".
ELAPSED = re.compile(r" (?:later|earlier|ago)\b")
NO_INCH = re.compile(r"\s+(?!(?:long|wide|tall|high|deep|thick|or|and|by|x)\b)[\w$£€\"'“(]")
NEXT_WORD = re.compile(r"[ -](?!or|and)\w")
AGES_OR_DECADE = re.compile(
    r"(?:\b(?:their|his|her|your|early|late|mid|the|the over|the under|Over|Under) [1-9][0-9]"
    r"|(?<![0-9.])[12][0-9]{2}0)$"
)
BELOW_ZERO = re.compile(r" below zero\b")
PLAIN_ARTICLE_UNITS = {"minute", "hour", "day", "week", "fortnight", "month", "year", "decade"}
MEASURES = {"mile", "km", "m", "kg", "litre", "tonne", "inch", "acre", "hectare", "USD", "EUR"}


class Reading(NamedTuple):
    """An amount as far as it has been read. Its unit may still be pence, or `POUND`."""

    numeral: Numeral
    unit: str | None = None
    per: str | None = None
    stated_for: Fraction = Fraction(1)

    @property
    def end(self) -> int:
        return self.numeral.end

    def until(self, end: int, times: Fraction | int = 1) -> "Reading":
        numeral = self.numeral._replace(number=self.numeral.number * times, end=end)
        return self._replace(numeral=numeral)


def read_amount(text: str, start: int) -> Reading | None:
    lead = LEAD.match(text, start)
    assert lead
    if numeral := read_numeral(text, lead.end()):
        reading = with_unit(text, Reading(numeral, CURRENCY_SIGNS.get(lead["currency"])))
        if lead["inner"] or lead["sign"] not in (None, "+"):
            reading = reading.until(reading.end, -1)
    elif often := OFTEN.match(text, start):
        count = ("once", "twice", "thrice").index(often[0].lower()) + 1
        reading = with_period(text, Reading(Numeral(Fraction(count), often.end())))
        return reading if reading.per or count > 1 else None
    elif counted := read_article(text, start):
        reading = counted
    else:
        return None
    reading = with_period(text, reading)
    return None if reading.numeral.needs_unit and reading.unit is None else reading


def read_article(text: str, start: int) -> Reading | None:
    """An hour, half a day, half a million."""
    article = ARTICLE.match(text, start)
    if article is None:
        return None
    is_half = "half" in article[1].lower()
    number = Fraction(1, 2 if is_half else 1)
    if article[1].lower() == "half a" and (scaled := read_numeral(text, article.end() - 2)):
        return with_unit(text, Reading(scaled._replace(number=scaled.number / 2)))
    match = UNIT.match(text, article.end())
    if match is None and article[1].lower() == "half" and HALF_OF.match(text, start):
        return Reading(Numeral(number, start + len("half")))
    if match is None or not match["word"] or match[0].endswith("s") or match[0][0].isupper():
        return None
    unit = unit_of(match)
    if unit not in PLAIN_ARTICLE_UNITS | MEASURES | {"working day"} or text.startswith(
        "-", match.end()
    ):
        return None
    return and_a_part(text, Reading(Numeral(number, match.end()), unit))


def and_a_part(text: str, reading: Reading) -> Reading:
    part = AND_A_PART.match(text, reading.end)
    if part is None:
        return reading
    number = reading.numeral.number + Fraction(1, PARTS[part[1].lower()])
    return reading._replace(numeral=reading.numeral._replace(number=number, end=part.end()))


def with_unit(text: str, reading: Reading) -> Reading:
    if suffix := (MONEY_SUFFIX if reading.unit else PLAIN_SUFFIX).match(text, reading.end):
        reading = reading.until(suffix.end(), SUFFIXES[suffix[0].strip().lower()])
    is_part = 0 < reading.numeral.number < 1
    gap = is_part and OF_A.match(text, reading.end)
    start = gap.end() if gap else reading.end
    if not gap and (text[start : start + 1].isspace() or text[start : start + 1] == "-"):
        start += 1
    match = UNIT.match(text, start)
    if match is None or not is_plainly_a_unit(match, text, reading.end):
        return reading
    unit = unit_of(match)
    if reading.unit is not None:  # $50 CAD
        restates = KINDS.get(unit) == "money" and (match["sign"] or unit == reading.unit)
        is_next = text[match.end() : match.end() + 2].strip()[:1].isdigit()
        return (
            reading.until(match.end())._replace(unit=unit) if restates and not is_next else reading
        )
    per = RATES[match["rate"]][1] if match["rate"] else None
    reading = and_a_part(text, reading.until(match.end())._replace(unit=unit, per=per))
    below = KINDS.get(unit) == "temperature" and BELOW_ZERO.match(text, reading.end)
    return reading.until(below.end(), -1) if below else reading


def is_plainly_a_unit(match: re.Match[str], text: str, number_end: int) -> bool:
    sign, is_joined = match["sign"], match.start() == number_end
    before, after = text[max(0, number_end - 16) : number_end], text[match.end() : match.end() + 8]
    if sign is None:
        # "2 second chances" and "3 second-class stamps" count things.
        if match[0].lower() == "second" and text[number_end] == " ":
            is_one = re.search(r"(?i)(?<![\w.,])(1|one)$|\.[0-9]+$", before)
            return not after.startswith("-") and bool(is_one or not re.match(r" \w+s\b", after))
        return True
    if before[-1].isalpha() and len(sign) == 1 and sign.isalpha():
        return False
    if text[number_end] == "-" and sign.isalpha() and len(sign) < 3:
        return sign in ("mm", "mg", "GB", "MB", "TB", "ms")
    if sign == "in":
        is_height = re.search(r"(ft|feet|foot)\.? [0-9.]+$", before)
        return is_joined or bool(is_height) or not NO_INCH.match(text, match.end())
    if sign == "s" and AGES_OR_DECADE.search(before):
        return False  # the over 65s, the 1990s
    if sign in CURRENCY_SIGNS and not sign.isalpha() and after[:1].isdigit():
        return False
    if sign in ("p", "d"):
        return is_joined and not re.search("(?<![0-9])(720|1080|1440|2160)$", before)
    return len(sign) > 1 or not sign.isalpha() or not re.match(r"[-'’&]\w|\.\w", after)


def with_period(text: str, reading: Reading) -> Reading:
    if reading.per is not None:
        return reading
    times = reading.unit is None and TIMES.match(text, reading.end)
    start = times.end() if times else reading.end
    is_bare = reading.unit is None and not times and not text[start - 1].isalpha()
    if not is_bare and (word := PERIOD_WORD.match(text, start)):
        return rate(reading.until(word.end()), PERIOD_WORDS[word[1]])
    link = PER.match(text, start)
    if link is None:
        return reading
    count, start = Fraction(1), link.end()
    is_article = link[0].strip().lower() in ("a", "an")
    if not is_article and (numeral := read_numeral(text, start)):
        if numeral.fault or numeral.fault_if_bare or not numeral.number:
            return reading
        count, start = numeral.number, numeral.end + text.startswith(" ", numeral.end)
    match = UNIT.match(text, start)
    if match is None or match["rate"] or ELAPSED.match(text, match.end()):
        return reading
    per = "lb" if unit_of(match) == POUND else unit_of(match)
    if KINDS.get(per, "money") in ("money", "share", "temperature"):
        return reading
    if is_article and per == "second" and NEXT_WORD.match(text, match.end()):
        return reading  # a second time
    return rate(reading.until(match.end(), 1 / count)._replace(stated_for=count), per)


def rate(reading: Reading, per: str) -> Reading:
    unit = reading.unit and reading.unit.removeprefix("working ")
    return reading._replace(
        unit=unit, per="day" if per == "working day" and unit == "hour" else per
    )


def value_of(reading: Reading, written: str) -> Value:
    numeral, unit, per = reading.numeral, reading.unit, reading.per
    number = numeral.number
    if unit == "pence":
        number, unit = number / 100, "GBP"
    amount = Amount(
        number, "GBP" if unit == POUND else unit, per, stated_for=reading.stated_for, text=written
    )
    if fault := numeral.fault or (unit is None and numeral.fault_if_bare):
        return Unclear(amount, fault, text=written)
    if unit == POUND:
        readings = (replace(amount, text=""), replace(amount, unit="lb", text=""))
        return Ambiguous(readings, f"{written} may be money or a weight", text=written)
    if re.fullmatch("[1-9][0-9]{3}", written) and amount.is_plain:
        return replace(amount, may_be_year=True)
    return amount

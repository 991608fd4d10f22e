"""A table's columns: which cells are blank, and the number or date in each of the others."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property

from fairr_jax.errors import InputError
from fairr_jax.language.inflection import word_classes
from fairr_jax.language.values import parse_value
from fairr_jax.logic.theory import quote
from fairr_jax.logic.values import Ambiguous, Amount, Bound, Date, Unclear, Value
from fairr_jax.logic.values.kinds import readings_of
from fairr_jax.reading.phrases import bounds_in

_NOT_KNOWN = frozenset(
    "|-|--|–|—|?|n/a|n.a.|na|nan|null|unknown|not known|don't know|tbc|tbd|#n/a|#value!|#ref!"
    "|#div/0!|#name?|#num!".split("|")
)
_YES = frozenset("y|yes|true|t|1|1.0|x|✓|✔".split("|"))
_NO = frozenset("n|no|false|f|0|0.0|✗".split("|"))
_PERIODS = {
    "hour": "hourly|per hour",
    "day": "daily|per day",
    "week": "weekly|per week",
    "month": "monthly|per month|pcm",
    "year": r"annual|yearly|per year|per annum|p\.?a",
}
_THOUSANDS = re.compile(r"[£$€] ?(?:k|['’]?000s?)\b|\bthousands\b|\(['’]?000s?\)", re.IGNORECASE)
_MILLIONS = re.compile(r"[£$€] ?mn?\b|\bmillions\b", re.IGNORECASE)
_HEADER_WORD = re.compile(r"[£$€¥₹%]|[^\W\d_]+[²³]?|/")
_DECIMAL_COMMA = re.compile(r"\d,(?:\d{1,2}|\d{4,})(?![\d,.])|\d\.\d{3}\.\d{3}")
_DECIMAL_POINT = re.compile(r"\d\.(?:\d{1,2}|\d{4,})(?![\d,.])|\d,\d{3},\d{3}")
_MIDNIGHT = re.compile(r"(?<=\d)[T ](?:0?0:00(?::00(?:\.0+)?)?|12:00(?::00)? ?AM)(?:Z|\+00:00)?$")
_SHORT_YEAR = re.compile(r"(\d{1,2})[- ]([A-Za-z]{3,9})[- ]([0-3]\d)")
_SHORT_NUMERIC = re.compile(r"(\d{1,2})([-.])(\d{1,2})\2(\d\d)")
_DAY_AND_MONTH = re.compile(r"(\d{1,2})[-/.](\d{1,2})[-/.]\d{2,4}\b")
_IN_BRACKETS = re.compile(r"\(([£$€]?[\d.,]+)\)")
_GROUPING = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")
_THREE_PLACES = re.compile(r"\D*[1-9]\d{0,2}\.\d{3}\D*")
_OF_DATES = re.compile(r"(?i)(?<![a-z])(?:date|dob|born|deadline)(?![a-z])")
_DAY_ZERO = date(1899, 12, 30)  # a spreadsheet counts days from here
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_LONGEST_VALUE = 60  # characters


def cell_text(value: object, field: object) -> str:
    if isinstance(value, Collection) and not isinstance(value, str):
        raise InputError(f"the field {quote(str(field))} must be text, a number, a date or yes/no")
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def tidy_cell(cell: str) -> str:
    """Empty if it says that nothing is known."""
    text = " ".join(cell.translate(_FULL_WIDTH).split())
    return "" if text.lower() in _NOT_KNOWN else text


def yes_or_no(cell: str) -> bool | None:
    return True if cell.lower() in _YES else False if cell.lower() in _NO else None


class Column:
    """`cells` has a text for each row, empty where it is not known."""

    def __init__(self, header: str, cells: Iterable[str]) -> None:
        self.header = " ".join(header.split())
        self.cells = [tidy_cell(cell) for cell in cells]
        self.counts = Counter(filter(None, self.cells))
        self._bounds: dict[str, Bound | None] = {}

    def sentence(self, cell: str) -> str:
        return f"{self.header.removesuffix(':')}: {cell.removesuffix('.') or '(blank)'}."

    def for_selector(self, cell: str) -> str:
        """In the usual case, since a network reads "CONTRACT" as another word. "DOB" stays."""
        said, header = self.sentence(cell), self.header.removesuffix(":")
        has_word = any(map(word_classes, re.findall(r"[a-z]{4,}", header.lower())))
        is_of_one_case = header.isupper() or header.islower()
        return header.capitalize() + said[len(header) :] if has_word and is_of_one_case else said

    def bound(self, cell: str) -> Bound | None:
        """With the header's unit, and read as the column's other cells show that it must be."""
        if cell not in self._bounds:
            found = _whole_bound(self._respelled(cell)) if len(cell) <= _LONGEST_VALUE else None
            self._bounds[cell] = found and Bound(found.relation, self._settled(found.value))
        return self._bounds[cell]

    @cached_property
    def sample(self) -> str | None:
        """A cell with a clear value, if at least half of the commonest ones have a value."""
        common = [cell for cell, _ in self.counts.most_common(50)]
        valued = {cell: bound.value for cell in common if (bound := self.bound(cell))}
        if not valued or 2 * len(valued) < len(common):
            return None
        return min(valued, key=lambda c: (isinstance(valued[c], Unclear | Ambiguous), c == "0"))

    @cached_property
    def has_dates(self) -> bool:
        bound = self.bound(self.sample) if self.sample else None
        return bound is not None and isinstance(readings_of(bound.value)[0], Date)

    def _respelled(self, cell: str) -> str:
        """Spellings that spreadsheets use and sentences do not."""
        cell = _MIDNIGHT.sub("", cell.removeprefix("'"))
        if found := _SHORT_YEAR.fullmatch(cell):
            return f"{found[1]} {found[2]} 20{found[3]}"
        if found := _SHORT_NUMERIC.fullmatch(cell):
            return f"{found[1]}/{found[3]}/{found[4]}"
        if cell.isdecimal() and self._is_of_dates and len(cell) in (5, 8):
            counted = len(cell) == 5 and _DAY_ZERO + timedelta(int(cell))
            return str(counted or f"{cell[:4]}-{cell[4:6]}-{cell[6:]}")
        cell = _GROUPING.sub("", cell)
        if found := _IN_BRACKETS.fullmatch(cell):
            cell = f"-{found[1]}"
        if self._has_decimal_commas and not _DAY_AND_MONTH.match(cell):
            return re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: "." if mark[0] == "," else "", cell)
        return cell

    def may_be_thousands(self, cell: str) -> bool:
        """Of a cell such as 32.000, where no other shows what the point is for."""
        return bool(_THREE_PLACES.fullmatch(cell)) and not self._shows_its_decimals

    @cached_property
    def _shows_its_decimals(self) -> bool:
        return self._has_decimal_commas or any(map(_DECIMAL_POINT.search, self.counts))

    @cached_property
    def _is_of_dates(self) -> bool:
        """Not "Pay to date"."""
        is_named = _OF_DATES.search(self.header) and "to date" not in self.header.lower()
        return bool(is_named) and self._unit.is_plain

    @cached_property
    def _has_decimal_commas(self) -> bool:
        has_commas = any(map(_DECIMAL_COMMA.search, self.counts))
        return has_commas and not any(map(_DECIMAL_POINT.search, self.counts))

    @cached_property
    def _is_day_first(self) -> bool | None:
        """None unless the header or the other dates say, and agree."""
        pairs = [(int(f[1]), int(f[2])) for f in map(_DAY_AND_MONTH.match, self.counts) if f]
        header = self.header.lower()
        day = any(first > 12 >= second for first, second in pairs) or re.search("dd.mm", header)
        month = any(b > 12 >= a for a, b in pairs) or re.search("(?<!yy.)mm.dd", header)
        return bool(day) if bool(day) != bool(month) else None

    def _settled(self, value: Value) -> Value:
        if isinstance(value, Ambiguous) and (written := _DAY_AND_MONTH.match(value.text)):
            if self._is_day_first is None:
                return value
            day = int(written[1 if self._is_day_first else 2])
            kept = [each for each in value.readings if isinstance(each, Date) and each.day == day]
            return replace(kept[0], text="") if len(kept) == 1 else value
        if not isinstance(value, Amount):
            return value
        unit, per = value.unit or self._unit.unit, value.per or self._unit.per
        number = value.number * self._unit.number
        is_same = (number, unit, per) == (value.number, value.unit, value.per)
        return value if is_same else Amount(number, unit, per)

    @cached_property
    def _unit(self) -> Amount:
        """What a bare 1 stands for: "Salary (£k)", "Monthly rent", "Years of service"."""
        header, first = self.header.replace("_", " "), next(iter(self.cells), "")
        if len(self.counts) > 1 and len(first) < 12 and not re.search(r"\d", first):
            header += f" ({first.strip('()[]')})"  # a row of units may stand under the header
        scale = 1000 if _THOUSANDS.search(header) else 1_000_000 if _MILLIONS.search(header) else 1
        named = (parse_value(f"1 {words}") for words in _unit_phrases(header))
        amounts = (r for value in named if value for r in readings_of(value))
        one = next(
            r for r in (*amounts, parse_value("1")) if isinstance(r, Amount) and r.number == 1
        )
        periods = (p for p, words in _PERIODS.items() if re.search(rf"(?i)\b(?:{words})\b", header))
        return Amount(one.number * scale, one.unit, one.per or next(periods, None))


def _unit_phrases(header: str) -> Iterator[str]:
    """Longest first. Outside brackets "Birth year" names no unit, while "Years" and "GBP" do."""
    for inside in re.findall(r"[(\[]([^)\]]*)|\bin (.+)", header):
        yield from _runs("".join(inside))
    for words in _runs(header):
        first = words.split()[0].split("/")[0]
        is_code = first.lower() in ("gbp", "usd", "eur", "kg", "km", "cm", "lb", "percent", "pct")
        if is_code or not first.isalpha() or (first.lower().endswith("s") and len(first) > 2):
            yield words.upper() if first.lower() in ("gbp", "usd", "eur") else words


def _runs(text: str) -> Iterator[str]:
    words = _HEADER_WORD.findall(text)
    for length in (4, 3, 2, 1):
        for start in range(len(words) - length + 1):
            yield " ".join(words[start : start + length]).replace(" / ", "/")


def _whole_bound(cell: str) -> Bound | None:
    """A cell that is one value, perhaps with a noun: "£30", "over 65", "3 children"."""
    match list(bounds_in(cell)):
        case [(0, end, bound)] if re.fullmatch(r"(?: [a-z]+){0,2}\.?", cell[end:]):
            return bound
    return None

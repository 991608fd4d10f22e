"""Reading a number without its sign or unit, in figures or in words."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

MOST_DIGITS = 100
VULGAR = "¼-¾⅐-⅞"
THIN_SPACES = "\u2009\u202f\u00a0"
SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
SCALE = "|".join(SCALES)
ONES = "one|two|three|four|five|six|seven|eight|nine"
TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
NUMBER_WORD = f"zero|{TEENS}|{TENS}|{ONES}"
PARTS = {"half": 2, "halves": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}

SMALL = rf"(?:(?:{TENS})(?:[- ](?:{ONES})\b)?|{TEENS}|{ONES})\b"
GROUP = rf"(?:{SMALL}|a(?= (?:{SCALE})\b))(?:[- ]hundred\b(?:(?: and)? {SMALL}(?! hundred))?)?"
LARGE = "thousand|million|billion|trillion"
WORDS = re.compile(
    rf"zero\b|{GROUP}(?: (?:{LARGE})\b(?:(?: and)? {GROUP}(?= (?:{LARGE})\b))?){{0,4}}"
    rf"(?:(?:(?<=sand)|(?<=lion))(?: and)? {GROUP})?",
    re.I,
)
POINT = re.compile(rf" point((?: (?:zero|{ONES})\b){{1,20}})", re.I)
PART = re.compile(rf"(a|{ONES})[- ](halves|half|third|quarter|fifth|tenth)s?\b", re.I)
AND_A_PART = re.compile(r"[- ]and[- ](?:a|one)[- ](half|quarter|third)\b", re.I)
RESTATED = re.compile(r" \(([0-9][0-9,]{0,14})\)")  # thirty (30) days
A_DOZEN = re.compile(r"a dozen\b", re.I)
TIMES_SCALE = re.compile(rf"\s({SCALE}|dozen)\b", re.I)
FRACTION = re.compile(
    rf"(?:([0-9]{{1,9}})[ -](?=[0-9]/|[0-9]{{2}}/))?([0-9]{{1,9}})[/⁄]([0-9]{{1,9}})(?![0-9/])"
    rf"|(?:([0-9]{{1,9}}) ?)?([{VULGAR}])"
)
SPACED = re.compile(r"[1-9][0-9]{0,2}(?: [0-9]{3}(?![0-9]|,[0-9]{3}))+(?<=00)(?:[.,][0-9]+)?")
FIGURES = re.compile(
    rf"(?P<digits>[0-9]{{1,3}}(?:[{THIN_SPACES}'’][0-9]{{3}}(?![0-9]))++(?:[.,][0-9]+)?"
    r"|\.?[0-9]++(?:[.,][0-9]++)*+)(?:[eE](?P<power>[-+]?[0-9]+)(?![^\W_]))?"
)
ENGLISH = re.compile(
    r"([0-9]*|[1-9][0-9]{0,2}(,[0-9]{3})+|[1-9][0-9]?(,[0-9]{2})+,[0-9]{3})(\.[0-9]+)?"
)
CONTINENTAL = re.compile(r"[1-9][0-9]{0,2}(\.[0-9]{3})+(,[0-9]+)?")


class Numeral(NamedTuple):
    number: Fraction
    end: int
    # Why the number cannot be trusted; and why not, unless it has a unit.
    fault: str = ""
    fault_if_bare: str = ""
    needs_unit: bool = False


def read_numeral(text: str, start: int) -> Numeral | None:
    numeral = read_fraction(text, start) or read_figures(text, start) or read_words(text, start)
    if numeral is None:
        return None
    number, end = numeral.number, numeral.end
    if part := AND_A_PART.match(text, end):
        if number >= 100 and text[end - 1].isalpha():  # half of what, in "a million and a half"?
            return Numeral(number, part.end(), f"{text[start : part.end()]} is not one number")
        number, end = number + Fraction(1, PARTS[part[1].lower()]), part.end()
    for _ in range(2):  # 2 hundred thousand
        if scale := TIMES_SCALE.match(text, end):
            number, end = number * SCALES.get(scale[1].lower(), 12), scale.end()
    if text[start].isalpha() and (again := RESTATED.match(text, end)):
        if int(again[1].replace(",", "")) != number:
            return Numeral(number, again.end(), f"{text[start : again.end()]} is two numbers")
        end = again.end()
    return numeral._replace(number=number, end=end)


def read_fraction(text: str, start: int) -> Numeral | None:
    match = FRACTION.match(text, start)
    if match is None:
        return None
    if match[5]:
        part = Fraction(unicodedata.numeric(match[5])).limit_denominator(10)
        return Numeral(int(match[4] or 0) + part, match.end())
    top, bottom = int(match[2]), int(match[3])
    if not 0 < top < bottom or match[2][0] == "0" or match[3][0] == "0":
        return None
    # 9/11 and 2024/2025 are names, but 5/16 inch is a length.
    is_usual = bottom <= 10 or bottom in (16, 32, 64, 100, 1000) or top == 1
    number = int(match[1] or 0) + Fraction(top, bottom)
    return Numeral(number, match.end(), needs_unit=not is_usual)


def read_figures(text: str, start: int) -> Numeral | None:
    if spaced := SPACED.match(text, start, start + MOST_DIGITS):
        number = Fraction(spaced[0].replace(" ", "").replace(",", "."))
        fault = "" if " 0" in spaced[0] else f"{spaced[0]} may be one number or two"
        return Numeral(number, spaced.end(), fault)
    match = FIGURES.match(text, start)
    if match is None:
        return None
    written, power, end = match["digits"], match["power"] or "0", match.end()
    if len(written) > MOST_DIGITS or len(power) > 4 or abs(int(power)) > MOST_DIGITS:
        shown = match[0] if len(match[0]) <= 20 else f"{match[0][:20]}…"
        return Numeral(Fraction(1), end, fault=f"{shown} has more than {MOST_DIGITS} digits")
    scale = Fraction(10) ** int(power)
    digits = re.sub(f"[{THIN_SPACES}'’]", "", written)
    if digits != written:
        return Numeral(Fraction(digits.replace(",", ".")) * scale, end)
    if ENGLISH.fullmatch(digits):
        return Numeral(Fraction(digits.replace(",", "")) * scale, end)
    if CONTINENTAL.fullmatch(digits):
        number = Fraction(digits.replace(".", "").replace(",", "."))
        return Numeral(number * scale, end, needs_unit="," not in digits)
    if re.fullmatch("[0-9]+,[0-9]{1,2}|0,[0-9]+", digits):
        fault = f"{written} may be a decimal or a list"
        return Numeral(Fraction(digits.replace(",", ".")) * scale, end, fault_if_bare=fault)
    fault = f"{written} is not grouped as a number is"
    return Numeral(Fraction(1), end, fault=fault, needs_unit="," not in digits)


def read_words(text: str, start: int) -> Numeral | None:
    part = PART.match(text, start)
    if part and is_fraction(part, text):
        top = 1 if part[1].lower() == "a" else from_words(part[1])
        return Numeral(Fraction(top, PARTS[part[2].lower()]), part.end())
    if A_DOZEN.match(text, start):
        return Numeral(Fraction(1), start + 1)
    match = WORDS.match(text, start)
    if match is None:
        return None
    try:
        number = Fraction(from_words(re.sub("^a ", "one ", match[0].lower())))
    except ValueError:
        return Numeral(Fraction(1), match.end(), fault=f"{match[0]} is not one number")
    if point := POINT.match(text, match.end()):
        digits = "".join(str(from_words(word)) for word in point[1].split())
        return Numeral(number + Fraction(f"0.{digits}"), point.end())
    return Numeral(number, match.end())


def is_fraction(part: re.Match[str], text: str) -> bool:
    """Two thirds of the votes are a fraction; a third party and two quarters are not."""
    rest = text[part.end() : part.end() + 4]
    if part[1].lower() == "a":
        return rest == " of "
    if "-" in part[0] or rest == " of ":
        return not rest.startswith("-")
    return part[2].lower() != "quarter" and (part[0].endswith("s") or not rest[1:2].isalpha())


def from_words(words: str) -> int:
    from text_to_num import text2num

    return text2num(words.lower().replace("-", " "), "en")

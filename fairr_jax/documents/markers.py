"""The bullet or number before an item, a clause or a heading."""

import re
from dataclasses import dataclass
from enum import IntEnum

Number = tuple[str, ...]


class Style(IntEnum):
    """In the order in which clauses nest."""

    NAMED = 1  # Section 4
    DECIMAL = 2  # 4. or 4.1
    BRACKETED = 3  # (4)
    LETTER = 4
    ROMAN = 5
    CAPITAL = 6
    BULLET = 7


@dataclass(frozen=True)
class Marker:
    style: Style
    number: Number = ()
    sign: str = ""  # the bullet, or the stop of a Markdown list's number, or the word "section"
    is_bold: bool = False

    @property
    def series(self) -> tuple[Style, int]:
        """Equal for the members of one list."""
        return self.style, len(self.number)


_ROMAN = r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})"
_DOTTED = r"\d{1,3}(?:\.\d{1,3})+"
_NAMED = (
    r"(?P<word>(?i:section|article|clause|paragraph|part|chapter)\s+|§\s*)"
    rf"(?P<named>{_DOTTED}|\d{{1,4}}[A-Z]?|{_ROMAN.upper()}|[A-Z])"
)
_BULLET = re.compile(r"(?:[-+–—]|\*{1,3})(?:\s+|$)|[•◦▪■●○‣·\uf0b7\uf0a7]\s*|-(?=[^\W\d]\w*\s)")
_SIGNED = re.compile(r"[-+–] *[\d£$€.]")
_BOX = re.compile(r"(?:\[(?P<tick>[ xX])\]\s+|(?P<drawn>[☐☑☒])\s*)")
_KEY = re.compile(r"(?:(?:triple|sent|[FR])\d+[:.)]|[(\[][FRP]\d+[)\]]:?)\s+|\[\^\w+\]:\s*")
_NUMBER = re.compile(
    rf"(?P<bold>\*\*|__)?(?:{_NAMED}(?:[.:]|\s+[-–—]|(?=(?:\*\*|__)?$))"
    rf"|(?P<dotted>{_DOTTED})(?P<dotted_stop>\\?[.):])?"
    r"|(?P<decimal>\d{1,6})(?P<stop>\\?[.):]|(?=\t))"
    rf"|(?P<open>\\?[(\[])?(?P<label>\d{{1,3}}|{_ROMAN}|{_ROMAN.upper()}|[a-zA-Z])"
    r"(?P<close>\\?[.)\]]):?)"
    r"(?:\*\*|__)?(?:\s+|$|(?<=\d\.)(?=[A-Z][a-z])|(?<=\))(?=[A-Z]))"
)
_HEADING_NUMBER = re.compile(
    rf"(?:{_NAMED}(?:[.:]|\s+[-–—]|(?=\s+[A-Z]|$))|(?P<dotted>{_DOTTED})(?:[.):]|(?=\s+[^a-z]|$))"
    rf"|\(?(?P<plain>\d{{1,3}}|{_ROMAN.upper()}|[A-Za-z])[.)]|(?P<bare>\d{{1,2}})(?=\s+[A-Z]))"
    r"(?:\s+|$)"
)
_UNIT = re.compile(
    r"(?:[KMGT]i?[Bb](?:ps|it)?|[KMG]?(?:Wh?|Hz)|USD|EUR|GBP|FTEs?|GPA|[B-HJ-Z]"
    r"|(?i:million|billion|percent|litres|liters|tonnes|miles))\b"
)
_CLAUSE_START = re.compile(r"""[*_\["“‘']*[A-Z]""")
_RUNS_INTO_LIST = re.compile(r"(?:[:;,—–]|\b(?:and|or))$")
_COUNT = re.compile(r"(?i)(?:\d|\b(?:one|two|three|four|five|six|ten|section|clause|paragraph))$")


class Markers:
    """Reads the start of each line in turn: a doubtful number is judged by those before it."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._has_initials: bool | None = None
        self._last: dict[Style, Number] = {}
        self._last_heading = 0

    def read(self, line: str, unfinished: str) -> tuple[Marker | None, int, int, bool]:
        """The marker, where markup and where words begin, and whether a box is unticked.

        `unfinished` is the line above, if this one could be more of its sentence.
        """
        marker, at = None, 0
        while (bullet := _BULLET.match(line, at)) and not (marker and _SIGNED.match(line, at)):
            marker, at = Marker(Style.BULLET, sign=bullet[0].strip()), bullet.end()
        box = _BOX.match(line, at)
        if other := box or _KEY.match(line, at):
            marker, at = marker or Marker(Style.BULLET), other.end()
        is_unticked = bool(box and (box["tick"] == " " or box["drawn"] == "☐"))
        found = _NUMBER.match(line, at)
        numbered = found and self._numbered(found, unfinished if not marker else "", bool(marker))
        if not (found and numbered):
            return marker, at, at, is_unticked
        self._last[numbered.style] = numbered.number
        return numbered, at if found["bold"] else found.end(), found.end(), is_unticked

    def _numbered(self, found: re.Match[str], above: str, after_bullet: bool) -> Marker | None:
        rest, is_bold = found.string[found.end() :], bool(found["bold"])
        is_wrapped = bool(above) and not _RUNS_INTO_LIST.search(above) and not is_bold
        if not rest and (after_bullet or (above and not found["named"])):
            return None
        if found["named"]:
            if above and found["word"].islower():
                return None
            marker = Marker(Style.NAMED, _parts(found["named"]), found["word"].strip().lower())
            return marker if not is_wrapped or _follows(marker, self._last) else None
        if found["dotted"]:
            return self._dotted(found, rest, is_wrapped)
        if found["decimal"]:
            stop = found["stop"].lstrip("\\")
            sign = stop if found["stop"] in (".", ")") and not is_bold else ""
            marker = Marker(Style.DECIMAL, (found["decimal"],), sign, is_bold)
            if stop not in (".", ")") and (after_bullet or not _follows(marker, self._last)):
                return None  # "18: adult"
        elif labelled := self._labelled(found, rest, above):
            marker = labelled
        else:
            return None
        if is_wrapped and marker.style != Style.DECIMAL and _COUNT.search(above):
            return None  # "one / (1) year"
        return marker if not is_wrapped or _follows(marker, self._last) else None

    def _dotted(self, found: re.Match[str], rest: str, is_wrapped: bool) -> Marker | None:
        marker = Marker(Style.DECIMAL, _parts(found["dotted"]), is_bold=bool(found["bold"]))
        follows = _follows(marker, self._last)
        if _CLAUSE_START.match(rest) and not _UNIT.match(rest):
            return marker if follows or not is_wrapped else None
        is_sure = found["dotted_stop"] in (".", ")") and not is_wrapped
        return marker if is_sure or (follows and self._last and len(marker.number) > 2) else None

    def _labelled(self, found: re.Match[str], rest: str, above: str) -> Marker | None:
        label, close = found["label"], found["close"][-1]
        if close == "]" and not (label.isdecimal() and _CLAUSE_START.match(rest)):
            return None
        if label.isdecimal():
            return Marker(Style.BRACKETED, (label,))
        if close == "." and len(label) == 1 and not self._is_lettered():
            return None  # an initial
        style = Style.LETTER if label.islower() else Style.CAPITAL
        is_next_letter = len(label) == 1 and self._last.get(style) == (chr(ord(label) - 1),)
        if label.islower() and label[0] in "ivx" and (not is_next_letter or above.endswith(":")):
            style = Style.ROMAN
        return Marker(style, (label,))

    def _is_lettered(self) -> bool:
        if self._has_initials is None:
            starts = re.findall(r"(?im)^[ \t]*(?:[-*+] )?(a|b|i|ii)\.\s", self._text)
            labels = {start.lower() for start in starts}
            self._has_initials = labels >= {"a", "b"} or labels >= {"i", "ii"}
        return self._has_initials

    def read_heading(self, heading: str) -> tuple[Marker | None, int]:
        """The number of a line that is marked as a heading, and where its words begin."""
        found = _HEADING_NUMBER.match(heading)
        if not found or (found["bare"] and int(found["bare"]) != self._last_heading + 1):
            return None, 0  # "30 Day Returns"
        number = _parts(found["named"] or found["dotted"] or found["plain"] or found["bare"])
        if number[0].isdecimal():
            self._last_heading, self._last[Style.DECIMAL] = int(number[0]), number
        style = Style.NAMED if found["named"] else Style.DECIMAL
        return Marker(style, number, (found["word"] or "").strip().lower()), found.end()


def _parts(number: str) -> Number:
    return tuple(number.split("."))


def _follows(marker: Marker, last: dict[Style, Number]) -> bool:
    """Whether it begins a series or is the next in one."""
    *above, own = marker.number
    before = last.get(marker.style, ())
    if own in ("1", "a", "i", "A", "I") or marker.style == Style.ROMAN:
        return True
    if list(before[: len(above)]) != above or len(before) <= len(above):
        return False
    previous = before[len(above)]
    if own.isdecimal() and previous.isdecimal():
        return int(own) == int(previous) + 1
    return len(own) > 1 or (len(previous) == 1 and ord(own) == ord(previous) + 1)

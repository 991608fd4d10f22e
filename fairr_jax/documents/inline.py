"""A paragraph's words as GitHub shows them, each with its place in the source.

Markdown parsers keep no places within a paragraph, and take the stars of `2*3*4` for emphasis.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import unescape
from html.entities import html5
from typing import NamedTuple

from fairr_jax.documents.source import CODE, HIDDEN

Range = tuple[int, int]

_TAGS = (
    "a|b|i|u|em|strong|code|kbd|mark|ins|span|small|sub|sup|br|hr|p|div|center|img|details|summary"
)
_TARGET = r"""\((?:<[^<>\n]*>|(?:[^\s()]|\([^\s()]*\))*+)(?:\s+(?:"[^"]*+"|'[^']*+'))?\s*\)"""
_MAY_HAVE_MARKUP = re.compile(rf"[*_`\[<&\\{HIDDEN}]")
_MARKUP = re.compile(
    rf"(?P<hidden>{HIDDEN}+)|\\(?P<escaped>[!-/:-@\[-`{{-~]|(?=\n))|{CODE}"
    rf"|(?P<unseen>!\[[^\[\]]*\]{_TARGET}|\[\^\w+\])"
    rf"|(?P<link>\[)(?=(?:[^\[\]]|\[[^\[\]]*\])*+(?P<target>\]{_TARGET}|\]\[[^\W\d][\w -]*\]))"
    r"|<(?P<address>(?:https?://|mailto:|[\w.+-]+@)[^\s<>]+)>"
    rf"""|(?P<tag></?(?P<name>{_TAGS})(?:\s+[\w-]+=(?:"[^"]*"|'[^']*'|\w+)|\s+open)*\s*/?>)"""
    r"|(?P<entity>&#?\w{1,30};)|https?://[^\s<>\]*]+|__[a-z]+__(?=\.\w|\()|(?P<run>\*+|_+)"
)


class _Edit(NamedTuple):
    start: int
    end: int
    shown: str = ""
    owner: int = 0  # whose span holds the mark: 1 for the words after it, -1 for those before


@dataclass(frozen=True)
class Shown:
    text: str
    offset: int
    starts: Sequence[int] = ()  # of each character, where markup has moved it
    ends: Sequence[int] = ()
    code: Sequence[Range] = ()  # places in `text`
    bold: Sequence[Range] = ()

    def span(self, start: int, end: int) -> Range:
        if not self.starts:
            return self.offset + start, self.offset + end
        return self.offset + self.starts[start], self.offset + self.ends[end - 1]

    def index(self, position: int) -> int:
        """The place in `text` of the first character at or after a place in the source."""
        position -= self.offset
        return bisect_left(self.ends, position + 1) if self.starts else position


def show(written: str, offset: int, *, is_code: bool = False) -> Shown:
    """`written` stands at `offset` in the source."""
    if not _MAY_HAVE_MARKUP.search(written):
        return Shown(written, offset)
    code: list[Range] = []
    bold: list[Range] = []
    hidden = (_Edit(*found.span()) for found in re.finditer(f"{HIDDEN}+", written))
    edits = hidden if is_code else sorted(_edits(written, code, bold))
    parts, starts, ends = list[str](), list[int](), list[int]()
    position, opened = 0, None
    for start, end, shown, owner in [*edits, _Edit(len(written), len(written))]:
        first = len(starts)
        parts += [written[position:start], shown]
        starts += [*range(position, start), *(start for _ in shown)]
        ends += [*range(position + 1, start + 1), *(end for _ in shown)]
        if opened is not None and len(starts) > first:
            starts[first], opened = opened, None
        if owner > 0 and opened is None:
            opened = start
        elif owner < 0 and ends:
            ends[-1] = end
        position = max(position, end)
    code, bold = (
        [(bisect_left(ends, start + 1), bisect_left(starts, end)) for start, end in ranges]
        for ranges in (code, bold)
    )
    return Shown("".join(parts), offset, starts, ends, code, bold)


def _edits(written: str, code: list[Range], bold: list[Range]) -> Iterator[_Edit]:
    runs: list[Range] = []
    targets: list[Range] = []
    position = 0
    while found := _MARKUP.search(written, position):
        start, position = found.span()
        if targets and position > targets[-1][0]:
            position = targets.pop()[1]
        elif found["run"]:
            runs.append(found.span())
        elif found["hidden"] or found["unseen"]:
            yield _Edit(start, position)
        elif found["escaped"] is not None:
            yield _Edit(start, position, found["escaped"])
        elif found["entity"]:
            name = found[0][1:]
            is_known = name.startswith("#") or name in html5
            yield _Edit(start, position, unescape(found[0]) if is_known else found[0])
        elif found["link"]:
            targets.append(found.span("target"))
            yield from (_Edit(start, position, owner=1), _Edit(*targets[-1], owner=-1))
        elif found["tag"]:
            shown = {"br": " ", "sup": "^", "p": " ", "div": " "}.get(found["name"], "")
            is_closing = found[0].startswith("</")
            yield _Edit(start, position, "" if is_closing else shown, -1 if is_closing else 1)
        elif found["code"] or found["address"]:
            first, last = found.span("code" if found["code"] else "address")
            code.append((first, last))
            yield from (_Edit(start, first, owner=1), _Edit(last, position, owner=-1))
    yield from _emphasis(written, runs, bold)


def _emphasis(written: str, runs: list[Range], bold: list[Range]) -> Iterator[_Edit]:
    """Only marks that pair up round words go. Between two operands, a star is a sign."""
    openers: dict[str, list[Range]] = {"*": [], "_": []}
    for start, end in runs:
        before, after = written[start - 1 : start] or " ", written[end : end + 1] or " "
        waiting = openers[written[start]]
        in_word = written.startswith("**", start) and before.isalpha() and after.isalpha()
        closes = in_word or not (before.isspace() or after.isalnum() or after in "(£$€")
        while closes and waiting and start < end:
            first, last = waiting[-1]
            if in_word and written[first - 1 : first].isalpha():  # as in x**y + y**x
                break
            width = min(last - first, end - start)
            waiting[-1:] = [(first, last - width)] if last - width > first else []
            yield from (_Edit(last - width, last, owner=1), _Edit(start, start + width, owner=-1))
            if width > 1:
                bold.append((last, start))
            start += width
        is_pattern = after == "." and not written[end + 1 : end + 2].isdigit()  # *.txt
        opens = in_word or not (before.isalnum() or before in ")]%" or after.isspace())
        if opens and start < end and not is_pattern:
            waiting.append((start, end))

"""A document's text with what it does not assert hidden, and every position where it was."""

import re
import unicodedata

from fairr_jax.documents.corrections import CORRECTION
from fairr_jax.errors import InputError

HIDDEN = "\uffff"  # takes a character's place; Unicode reserves it for such use
LINE_ENDS = "\n\r\f\v\x85\u2028\u2029"
CODE = r"(?<![`\\])(?P<ticks>`{1,3})(?!`)(?P<code>.{1,1000}?)(?<!`)(?P=ticks)(?!`)"

_LINE_END = re.compile(f"\r\n|[{LINE_ENDS}]")
_FRONT_MATTER = re.compile(
    r"\ufeff?\s*(?:---[ \t]*\r?\n(?:(?:#.*|[ \t]*\r?)\n)*(?!(?i:facts?|rules?)\d*:)[\w-]+:"
    r"(?s:.*?)\n(?:---|\.\.\.)|\+\+\+[ \t]*\r?\n(?s:.*?)\n\+\+\+)[ \t]*(?=[\r\n]|\Z)"
)
_IN_PARAGRAPH = r"\n(?![ \t]*(?:[\r\n|#]|[-*+]\s|\d+[.)]\s))"
_NOT_ASSERTED = re.compile(
    r"(?=[`\[</~])(?:"
    r"(?P<correction>`?\[means:[^\[\]]*\](?:`(?!\S))?)|(?P<unclosed>\[means:)"
    r"|(?P<comment><!--(?s:.*?)(?:-->|(?P<html_end>\Z))|(?<!\S)/\*(?s:.*?)(?:\*/|(?P<end>\Z)))"
    rf"|(?<![~\\])~~(?=[^\s~])(?P<struck>(?:[^~\n]|~(?!~)|{_IN_PARAGRAPH})++)(?<!\s)~~(?!~)"
    r"|(?<![^\s(])~(?P<lightly_struck>[^\W\d][^~\n]*+)(?<!\s)~(?![\w~])"
    r"|<(?P<tag>del|s|strike)>(?P<deleted>(?:[^<]|<(?!/?(?P=tag)>))*+)</(?P=tag)>"
    rf"|{CODE})",
    re.IGNORECASE,
)
_OWN_CORRECTION = re.compile(rf"\s*{CORRECTION.pattern}", re.IGNORECASE)
_MARK_ALONE = re.compile(r"(?:^|[\r\n])[ \t]*(?:[-*+•]|\(?\w{1,3}[.)])?[ \t]*$")


def tidy(text: str) -> str:
    """One line with single spaces, and one Unicode form of each accent."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


class Source:
    """`text` is without front matter, block comments, struck-out words and `corrections`."""

    def __init__(self, written: str) -> None:
        self._written = written
        self.corrections: list[tuple[int, str]] = []
        front_matter = _FRONT_MATTER.match(written)
        position = front_matter.end() if front_matter else 0
        parts = [" " * position]
        while found := _NOT_ASSERTED.search(written, position):
            start, end, replacement = self._replaced(found)
            start = max(start, position)
            parts += [written[position:start], replacement or HIDDEN * (end - start)]
            position = end
        self.text = "".join([*parts, written[position:]])

    def _replaced(self, found: re.Match[str]) -> tuple[int, int, str | None]:
        start, end = found.span()
        if found["unclosed"]:
            raise self.error(start, "this correction is never closed")
        if found["html_end"] is not None or found["end"] is not None:
            raise self.error(start, "this comment is never closed")
        if found["code"]:
            return start, end, found[0]
        if found["comment"]:
            return start, end, f"{HIDDEN} ".rjust(end - start, HIDDEN)
        before = self._written[max(start - 20, 0) : start]
        if found["correction"]:
            self.corrections.append((start, tidy(found[0].strip("`"))))
        elif own := _OWN_CORRECTION.match(self._written, end):
            struck = found["struck"] or found["lightly_struck"] or found["deleted"] or ""
            if struck.endswith((".", "!", "?")) or _MARK_ALONE.search(before):
                end = own.end()
        if self._written.startswith(tuple(".,;:!?)"), end) and not _MARK_ALONE.search(before):
            start -= len(before) - len(before.rstrip(" "))
        return start, end, None

    def error(self, position: int, message: str) -> InputError:
        line = len(_LINE_END.findall(self._written, 0, position)) + 1
        return InputError(f"line {line}: {message}")

"""A long sentence that holds a list, as a lead-in and items."""

import re
from string import ascii_lowercase

from fairr_jax.documents.markers import Number

MOST_WORDS_UNCUT = 60

Cut = tuple[int, int, Number]

_ENUMERATOR = re.compile(r"(?<=\s)\((\d{1,2}|[a-z]|[ivx]{2,5})\)\s+")
_REFERENCE = re.compile(r"(?i)(?:(?:section|clause|paragraph|article|item)s?|\d|\))\s+$")
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split()
_SERIES = {"a": list(ascii_lowercase), "i": _ROMAN, "1": [str(n) for n in range(1, 100)]}
_ITEM_END = re.compile(r"(?:[;,]|\b(?:and|or))\s+$")
_SEPARATOR = re.compile(r"[()]|:(?=\s)|;(?:\s+(?:and/or|and|or)\b,?)?(?=\s)")


def cut_enumeration(text: str, start: int, end: int) -> list[Cut]:
    """The lead-in's range, then each item's, with its number. Empty if the sentence stays whole."""
    if len(text[start:end].split()) <= MOST_WORDS_UNCUT:
        return []
    cuts = _at_enumerators(text, start, end) or _at_semicolons(text, start, end)
    trimmed = [_trimmed(text, *cut) for cut in cuts]
    has_words = all(re.search(r"[^\W_]", text[first:last]) for first, last, _ in trimmed)
    return trimmed if has_words else []


def _at_enumerators(text: str, start: int, end: int) -> list[Cut]:
    marks: list[re.Match[str]] = []
    for found in _ENUMERATOR.finditer(text, start, end):
        before = text[max(start, found.start() - 15) : found.start()]
        if not marks:
            if found[1] in _SERIES and not _REFERENCE.search(before):
                marks.append(found)
        elif _ITEM_END.search(before) and [found[1]] == _SERIES[marks[0][1]][len(marks) :][:1]:
            marks.append(found)
    if len(marks) < 2:
        return []
    ends = [*(mark.start() for mark in marks[1:]), end]
    items = [(mark.end(), last, (mark[1],)) for mark, last in zip(marks, ends, strict=True)]
    return [(start, marks[0].start(), ()), *items]


def _at_semicolons(text: str, start: int, end: int) -> list[Cut]:
    places, depth = [start], 0
    for found in _SEPARATOR.finditer(text, start, end):
        if found[0] in "()":
            depth = max(depth + (1 if found[0] == "(" else -1), 0)
        elif not depth and (found[0] == ":") == (len(places) == 1):
            places.append(found.end())
    if len(places) < 3:
        return []
    return [(first, last, ()) for first, last in zip(places, [*places[1:], end], strict=True)]


def _trimmed(text: str, start: int, end: int, number: Number) -> Cut:
    words = text[start:end]
    return end - len(words.lstrip()), start + len(words.rstrip()), number

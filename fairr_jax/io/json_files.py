"""JSON, whole or as a stream, with errors that name the line."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from fairr_jax.errors import InputError
from fairr_jax.io.reading import MAX_LINE_CHARACTERS, MAX_NESTING, open_text, too_long
from fairr_jax.logic.theory import quote

_SPACE = re.compile(r"\s*")
_OBJECT_START = re.compile(r'\s*\{\s*["}]')


def _twice(key: str) -> str:
    return f"the key {quote(key)} appears twice in one object"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(_twice(key))
    return mapping


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)


def _decode(text: str, start: int) -> tuple[Any, int]:
    """The value at `start` and where it ends. Every fault is a `ValueError`."""
    try:
        value, end = _DECODER.raw_decode(text, start)
        level = [value]
        for _ in range(MAX_NESTING + 1):
            groups = (item.values() if type(item) is dict else item for item in level)
            nested = (group for group in groups if not isinstance(group, str | int | float | None))
            if not (level := [item for group in nested for item in group]):
                return value, end
    except RecursionError:
        pass
    raise ValueError(f"nested too deeply; the limit is {MAX_NESTING} levels")


def _past_space(text: str, start: int) -> int:
    found = _SPACE.match(text, start)
    return found.end() if found else start


def begins_as_object(text: str) -> bool:
    """For text that may be either prose or JSON."""
    return bool(_OBJECT_START.match(text))


def parse_json(text: str, place: str) -> Any:
    try:
        value, end = _decode(text, _past_space(text, 0))
        if (end := _past_space(text, end)) < len(text):
            raise json.JSONDecodeError("Extra data", text, end)
    except json.JSONDecodeError as error:
        where = f"{place}, line {error.lineno}"
        raise InputError(f"{where}: broken JSON: {error.msg}: column {error.colno}") from None
    except ValueError as error:
        raise InputError(f"{place}: broken JSON: {error}") from None
    return value


def read_json(path: Path) -> Any:
    with open_text(path) as file:
        return parse_json(file.read(), str(path))


class TooLong(InputError):
    def __init__(self, place: str) -> None:
        super().__init__(*too_long(place).args)


class JsonStream:
    """A window on a file that always holds the whole of the next value, if that is not too long."""

    def __init__(self, file: TextIO, name: str) -> None:
        self._file, self._name = file, name
        self._text, self._at, self._line, self._ended = "", 0, 1, False

    @property
    def place(self) -> str:
        return f"{self._name}, line {self._line}"

    def _move(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to
        if not self._ended and len(self._text) - to <= MAX_LINE_CHARACTERS:
            more = self._file.read(2 * MAX_LINE_CHARACTERS)
            self._text, self._at = self._text[to:] + more, 0
            self._ended = len(more) < 2 * MAX_LINE_CHARACTERS

    def peek(self) -> str:
        """The next character that is no space; none at the end."""
        self._move(self._at)
        while self._text[self._at : self._at + 1].isspace():
            self._move(_past_space(self._text, self._at))
        return self._text[self._at : self._at + 1]

    def take(self, mark: str) -> bool:
        if found := self.peek() == mark:
            self._move(self._at + 1)
        return found

    def value(self, *, consume: bool = True) -> tuple[str, Any]:
        self.peek()
        place = self.place
        try:
            value, end = _decode(self._text, self._at)
        except json.JSONDecodeError as error:
            reached = len(self._text) if error.msg.startswith("Unterminated") else error.pos
            if reached - self._at >= MAX_LINE_CHARACTERS:
                raise TooLong(place) from None
            line = self._line + self._text.count("\n", self._at, error.pos)
            where = f"line {line}, column {error.colno}"
            raise InputError(f"{place}: broken JSON: {error.msg}: {where}") from None
        except ValueError as error:
            raise InputError(f"{place}: broken JSON: {error}") from None
        if end - self._at > MAX_LINE_CHARACTERS:
            raise TooLong(place)
        if consume:
            self._move(end)
        return place, value

    def items(self) -> Iterator[int]:
        """Counts the items of the array that comes next. The caller takes each in its turn."""
        self.take("[")
        return self._until("]")

    def keys(self) -> Iterator[str]:
        """Those of the object that comes next. The caller takes each one's value in its turn."""
        self.take("{")
        seen = set()
        for _ in self._until("}"):
            place, key = self.value()
            if not (isinstance(key, str) and self.take(":")):
                raise InputError(f"{place}: broken JSON: expected a key and a colon")
            if key in seen:
                raise InputError(f"{place}: broken JSON: {_twice(key)}")
            seen.add(key)
            yield key

    def _until(self, end: str) -> Iterator[int]:
        number = 0
        while not self.take(end):
            yield (number := number + 1)
            if not self.take(",") and self.peek() != end:
                raise InputError(f"{self.place}: broken JSON: expected a comma or {end}")

    def finish(self) -> None:
        if self.peek():
            raise InputError(f"{self.place}: broken JSON: more follows the array or object")


def json_lines(path: Path) -> Iterator[tuple[str, Any]]:
    """Each value of JSON Lines, or each item of one array, after its place. The file streams."""
    with open_text(path) as file:
        stream = JsonStream(file, str(path))
        for _ in stream.items() if stream.peek() == "[" else iter(stream.peek, ""):
            yield stream.value()
        stream.finish()

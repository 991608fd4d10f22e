"""The rows of a JSON data file: as lines, in an array, under a key, or in an object by id."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from fairr_jax.data.files.rows import is_row
from fairr_jax.errors import InputError
from fairr_jax.io.fields import Fields, listed, plain_name
from fairr_jax.io.json_files import JsonStream, TooLong
from fairr_jax.io.reading import open_text

_DEEPEST = 3  # keys that may lead to the rows


class _Member(NamedTuple):
    parent: tuple[str, ...]
    key: str | None  # None in an array
    place: str
    value: Any


def json_rows(path: Path, fields: Fields) -> Iterator[tuple[str, Any]]:
    """Each after its place. The file streams, however it is wrapped."""
    with open_text(path) as file:
        stream = JsonStream(file, str(path))
        if stream.peek() == "[":
            yield from ((each.place, each.value) for each in _items(stream, ()))
        elif stream.peek() == "{" and ("rows" in fields.chosen or _wrapping(stream, fields)):
            yield from _unwrapped(stream, fields)
        else:
            while stream.peek():
                yield stream.value()
        stream.finish()


def _items(stream: JsonStream, parent: tuple[str, ...]) -> Iterator[_Member]:
    for number in stream.items():
        place, value = stream.value()
        yield _Member(parent, None, f"{place}, row {number}", value)  # one line may hold them all


def _wrapping(stream: JsonStream, fields: Fields) -> bool:
    """Whether the object that comes next may hold rows, and is none itself."""
    try:
        _, value = stream.value(consume=False)
    except TooLong:
        return True
    return _holds_rows(value, fields, _DEEPEST) and not _is_row(value, fields)


def _holds_rows(value: Any, fields: Fields, depth: int) -> bool:
    return depth >= 0 and any(
        _is_row(item, fields) or _holds_rows(item, fields, depth - 1) for item in _inside(value)
    )


def _is_row(value: Any, fields: Fields) -> bool:
    """`questions` wraps rows only if they bring their own theories."""
    if not isinstance(value, dict):
        return False
    if is_row(value, fields) or not fields.offers("questions", value):
        return is_row(value, fields)
    inner = _inside(fields.get("questions", value))
    return not any(isinstance(item, dict) and fields.offers("theory", item) for item in inner)


def _inside(value: Any) -> Iterable[Any]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def _members(stream: JsonStream, fields: Fields, parent: tuple[str, ...]) -> Iterator[_Member]:
    """All that is in the object that comes next, but for the wrapping."""
    start = stream.place
    for key in stream.keys():  # noqa: SIM118 (it is no mapping)
        could_be_id = "rows" in fields.chosen or (stream.peek() == "{" and key != "triples")
        if is_row([key], fields) and not could_be_id:
            raise TooLong(start)  # so this is one row, which passed for wrapping by its size
        if stream.peek() == "[":
            yield from _items(stream, (*parent, key))
        elif stream.peek() == "{" and len(parent) < _DEEPEST and _wrapping(stream, fields):
            yield from _members(stream, fields, (*parent, key))
        else:
            yield _Member(parent, key, *stream.value())


def _unwrapped(stream: JsonStream, fields: Fields) -> Iterator[tuple[str, Any]]:
    start, wanted = stream.place, fields.chosen.get("rows")
    home: tuple[str, ...] | None = None  # where the rows are
    strays: dict[tuple[str, ...], _Member] = {}  # the first in each place that is no row
    top: dict[str, None] = {}
    for member in _members(stream, fields, ()):
        parent, key, place, value = member
        top[outermost := parent[0] if parent else str(key)] = None
        if wanted and plain_name(outermost) != wanted:
            continue
        if _is_row(value, fields):
            if home not in (None, parent):
                where = listed(".".join(each) or "the top" for each in (home or (), parent))
                raise InputError(
                    f"{place}: there are rows under each of {where}; choose with --field rows=NAME"
                )
            home = parent
            if key is not None and not fields.offers("id", value):
                value = {fields.chosen.get("id", "id"): key, **value}
            yield place if key is None else f"{place}, under {listed([key])}", value
        elif key is None or isinstance(value, dict):
            strays.setdefault(parent, member)
        if home is not None and (stray := strays.get(home)):
            yield stray.place, stray.value  # to be refused for what it lacks
    if home is None:
        if wanted and wanted not in map(plain_name, top):
            raise InputError(f"{start}: {fields.lacking('rows', top)}")
        chosen = (each for each in strays.values() if isinstance(each.value, dict))
        yield next(((each.place, each.value) for each in chosen), (start, top))

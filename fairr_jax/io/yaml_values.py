"""YAML as lists, mappings and text. No value is converted, so "No" and "1.10" stay as typed."""

from collections.abc import Iterator
from typing import Any

import yaml

from fairr_jax.errors import InputError
from fairr_jax.io.reading import MAX_NESTING
from fairr_jax.logic.theory import quote

_TOO_DEEP = f"nested too deeply; the limit is {MAX_NESTING} levels"
_NEEDS_QUOTES = "put this text in quotes, as YAML gives {} a meaning of its own"


class Located(str):
    """Text that knows its line."""

    line: int


def parse_yaml(text: str) -> Any:
    """Built from the parser's events, so that depth is checked before it costs anything."""
    events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    lines, documents = text.splitlines(), []
    try:
        for event in events:
            if isinstance(event, yaml.NodeEvent):
                documents.append(_value(event, events, lines, 0))
            if len(documents) > 1 and documents[-1]:
                raise _error(event, "a second YAML document; a file holds one theory")
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        # The scanner reads ahead, and so may meet its own limit first.
        fault = _TOO_DEEP if "nesting" in str(error.problem) else f"broken YAML: {error.problem}"
        raise InputError(f"line {line}: {fault}") from None
    except yaml.YAMLError as error:
        raise InputError(f"broken YAML: {str(error).splitlines()[0]}") from None
    return documents[0] if documents else ""


def _error(event: Any, message: str) -> InputError:
    return InputError(f"line {event.start_mark.line + 1}: {message}")


def _value(event: Any, events: Iterator[Any], lines: list[str], depth: int) -> Any:
    if depth > MAX_NESTING:
        raise _error(event, _TOO_DEEP)
    if event.anchor or event.tag:
        raise _error(event, _NEEDS_QUOTES.format("a leading &, * or !"))
    if isinstance(event, yaml.ScalarEvent):
        return _text(event, lines)
    items = []
    while not isinstance(inner := next(events), yaml.CollectionEndEvent):
        items.append(item := _value(inner, events, lines, depth + 1))
        # In brackets, "Red, big things are kind." would become two items.
        if event.flow_style and _is_cut_at_comma(inner, item, lines):
            raise _error(inner, _NEEDS_QUOTES.format("a comma"))
    if isinstance(event, yaml.SequenceStartEvent):
        return items
    mapping = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key, Located):
            raise _error(event, "a key must be text")
        if key in mapping:
            raise InputError(f"line {key.line}: the key {quote(key)} appears twice")
        mapping[key] = value
    return mapping


def _after_unquoted(event: Any, lines: list[str]) -> str:
    end = event.end_mark
    line = lines[end.line] if end.line < len(lines) and not event.style else ""
    return line[end.column : end.column + 3]


def _is_cut_at_comma(event: Any, item: Any, lines: list[str]) -> bool:
    unfinished = isinstance(item, str) and not item.endswith(".")
    return unfinished and _after_unquoted(event, lines).startswith(",")


def _text(event: Any, lines: list[str]) -> Located:
    following = _after_unquoted(event, lines)
    if following[:2] == " #" and following[2:].isdecimal():
        raise _error(event, _NEEDS_QUOTES.format("#"))  # "room #5" would lose its number
    text = Located(event.value)
    text.line = event.start_mark.line + 1
    return text

"""A theory from plain text, Markdown, Word, PDF, HTML, JSON, YAML or standard input."""

import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Any

from fairr_jax.documents.conversion import CONVERTED, converted_text
from fairr_jax.documents.kept_file import kept_path, with_kept
from fairr_jax.documents.sentence import Sentence
from fairr_jax.documents.sentences import split_sentences
from fairr_jax.documents.source import tidy
from fairr_jax.errors import InputError, blaming
from fairr_jax.io.json_files import parse_json
from fairr_jax.io.reading import file_name, file_type, read_text
from fairr_jax.io.tables import LINES_TO_HEADER, find_header
from fairr_jax.logic.theory import SentenceKind, Theory, check_sentence, check_size, quote

MAX_YAML_CHARACTERS = 1_000_000  # it is slower to parse
_MARKDOWN, _YAML = (".md", ".markdown"), (".yaml", ".yml")
_UNREAD = (".doc", ".odt", ".rtf", ".pages")
_JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*["\[\]{])')
_GROUPS: dict[str, SentenceKind | None] = {
    "facts": "fact",
    "triples": "fact",
    "rules": "rule",
    "theory": None,
    "sentences": None,
}
_DATA_FILE = "a data file, for `fairr predict` and `fairr eval`"
_IGNORED = frozenset({"id", "title", "name", "description", "comment"})


def read_theory(path: Path) -> Theory | list[Sentence]:
    """A `Theory` where the file gives its sentences keys. The path `-` is standard input.

    Its sentences have the meanings that are kept beside it, if any.
    """
    theory = _read_alone(path)
    if isinstance(theory, Theory) or not (path.name and kept_path(path).exists()):
        return theory
    return with_kept(theory, kept_path(path))


def _read_alone(path: Path) -> Theory | list[Sentence]:
    name, suffix, text = file_name(path), file_type(path), read_text_of(path)
    may_be_json = suffix not in _MARKDOWN + _YAML + CONVERTED
    is_json = text.strip() and (suffix == ".json" or (may_be_json and _JSON_START.match(text)))
    value = parse_json(text, name) if is_json else None
    with blaming(name):
        if suffix in _YAML:
            from fairr_jax.io.yaml_values import parse_yaml  # keeps a plain `fairr prove` quick

            return _structured(parse_yaml(text))
        return _structured(value) if is_json else split_sentences(text)


def read_text_of(path: Path) -> str:
    """The text that its sentences' spans refer to: for Word, PDF and HTML, their Markdown."""
    name, suffix = file_name(path), file_type(path)
    if suffix in (".csv", ".tsv", ".jsonl", ".parquet"):
        raise InputError(f"{name}: this is {_DATA_FILE}")
    if suffix in _UNREAD:
        what = "an old Word file" if suffix == ".doc" else f"a {suffix} file"
        raise InputError(f"{name}: this is {what}; save it as .docx")
    if suffix in CONVERTED:
        return converted_text(path)
    text = read_text(path, MAX_YAML_CHARACTERS) if suffix in _YAML else read_text(path)
    if "\0" in text:  # as in UTF-16 without its mark, which passes for UTF-8
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"{name}, line {line}: holds a NUL byte; save it as UTF-8 text")
    header = find_header(text.split("\n", LINES_TO_HEADER))
    if header and header[1] == "\t":
        raise InputError(f"{name}: this is a table of tab-separated text: as .tsv, {_DATA_FILE}")
    return text


def _at(value: Any, description: str) -> AbstractContextManager[None]:
    """YAML's text knows its line; a JSON value is named by its place in the structure."""
    first = next(iter(value), None) if isinstance(value, dict | list) else value
    line = getattr(first, "line", None)
    return blaming(f"line {line}" if line else description)


def _structured(value: Any) -> Theory | list[Sentence]:
    groups: list[tuple[str, SentenceKind | None, Any]] = []
    for key, group in value.items() if isinstance(value, dict) else [("theory", value)]:
        name = key.strip().lower()
        if name in _GROUPS:
            groups.append((name, _GROUPS[name], group))
        elif name not in _IGNORED:
            with _at(key, "at the top"):
                raise InputError(f'unknown key {quote(key)}; use "facts", "rules" or "theory"')
    groups = [group for group in groups if group[2] not in (None, "", [], {})]
    groups.sort(key=lambda group: list(_GROUPS).index(group[0]))
    if not groups:
        raise InputError("the theory is empty")
    check_size(sum(len(group) for _, _, group in groups if isinstance(group, list | dict)))
    if any(isinstance(group, dict) for _, _, group in groups):
        return _keyed(groups)
    sentences = [sentence for group in groups for sentence in _listed(*group)]
    check_size(len(sentences))
    return sentences


def _text(item: Any) -> str:
    if isinstance(item, dict) and isinstance(item.get("text"), str):
        item = item["text"]
    if not isinstance(item, str):
        raise InputError("expected a sentence; in YAML, one that holds a colon needs quotes")
    if not item.strip():
        raise InputError("the sentence is empty")
    return item


def _listed(name: str, kind: SentenceKind | None, group: Any) -> Iterator[Sentence]:
    for number, item in enumerate(group if isinstance(group, list) else [group], 1):
        with _at(item, f"item {number} of {quote(name)}"):
            text = _text(item)
            with blaming("in this text"):
                sentences = split_sentences(text)
        yield from (_placeless(sentence, kind) for sentence in sentences)


def _placeless(sentence: Sentence, kind: SentenceKind | None) -> Sentence:
    items = tuple(_placeless(item, kind) for item in sentence.items)
    return replace(sentence, kind=sentence.kind or kind, span=(0, 0), items=items)


def _keyed(groups: list[tuple[str, SentenceKind | None, Any]]) -> Theory:
    by_kind: dict[SentenceKind, dict[str, str]] = {"fact": {}, "rule": {}}
    for name, kind, group in groups:
        if not kind or not isinstance(group, Mapping) or by_kind[kind]:
            raise InputError(
                f'{quote(name)} does not fit: with keys, give one mapping each of "facts" '
                'and "rules"'
            )
        for key, item in group.items():
            with _at(key, f"{quote(key)} of {quote(name)}"):
                by_kind[kind][str(key)] = tidy(_text(item))
                check_sentence(by_kind[kind][key])
    return Theory(by_kind["fact"], by_kind["rule"])

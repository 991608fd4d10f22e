"""The file beside a policy that holds its reviewed meanings, and a person's rulings on matches."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from fairr_jax.documents.corrections import without_correction
from fairr_jax.documents.sentence import Kept, Sentence
from fairr_jax.errors import InputError, blaming
from fairr_jax.io.reading import read_text
from fairr_jax.logic.theory import quote

VERSION = 1
_FIELDS = {"sentence", "heading", "under", "joined_by", "means", "english", "doubt", "note"}
_JOINING = re.compile(r"^(and|or)\b|\b(and|or)\W*$", re.IGNORECASE)
_log = logging.getLogger(__name__)


class Ruling(NamedTuple):
    """What a person says that these sentences do for a condition. It overrules the selector."""

    sentences: tuple[str, ...]
    condition: str
    finding: Literal["meets", "fails", "open"]


class Place(NamedTuple):
    """A sentence, and all round it whose change could change its meaning."""

    sentence: str
    heading: str = ""
    under: tuple[str, ...] = ()  # its lead-ins
    joined_by: str = ""  # the "and" or "or" of its list


class KeptPolicy(list[Sentence]):
    """Sentences with their kept meanings. `changes` names each that the file does not cover."""

    rulings: Sequence[Ruling] = ()
    changes: Sequence[str] = ()


def kept_path(policy: Path) -> Path:
    return policy.with_name(f"{policy.name}.readings.yaml")


def place_of(sentence: Sentence, under: tuple[str, ...], *, whole: bool = False) -> Place:
    """`whole` is for a list that has one meaning with its lead-in."""
    if whole:
        return Place(sentence.whole(), sentence.heading, under)
    found = (_JOINING.search(without_correction(item.text)[0]) for item in sentence.items)
    joined_by = " ".join(sorted({(each[1] or each[2]).lower() for each in found if each}))
    return Place(without_correction(sentence.text)[0], sentence.heading, under, joined_by)


def entry_place(entry: Any) -> Place:
    heading, joined_by = (str(entry.get(name) or "") for name in ("heading", "joined_by"))
    under = tuple(map(str, entry.get("under") or ()))
    return Place(" ".join(str(entry["sentence"]).split()), heading, under, joined_by)


def with_kept(
    sentences: Sequence[Sentence], path: Path, warn: Callable[[str], None] = _log.warning
) -> KeptPolicy:
    readings, rulings = read_kept(path)
    finder = _Finder(readings)
    policy = KeptPolicy(finder.with_meanings(each, ()) for each in sentences)
    policy.rulings = rulings
    policy.changes = [
        f"{quote(text)} is new or has changed since {path.name} was written, so it is read again."
        for text in (finder.missing if readings else ())
    ]
    for change in policy.changes:
        warn(change)
    return policy


def read_kept(path: Path) -> tuple[list[dict[str, Any]], list[Ruling]]:
    from fairr_jax.io.yaml_values import parse_yaml  # keeps a plain `fairr prove` quick

    text = read_text(path)
    with blaming(path):
        match stored := parse_yaml(text):
            case {"version": version} if version != str(VERSION):
                raise InputError(
                    f"has format version {version!s:.20}; this release reads {VERSION}"
                )
            case {"version": _}:
                if unknown := stored.keys() - {"version", "readings", "retired", "matches"}:
                    raise InputError(f"unknown key {quote(min(unknown))}")
                readings = [*_entries(stored, "readings"), *_entries(stored, "retired")]
                return list(map(_reading, readings)), list(
                    map(_ruling, _entries(stored, "matches"))
                )
        raise InputError('not a file of kept readings, which begins with "version: 1"')


def _entries(stored: dict[str, Any], name: str) -> Iterator[dict[str, Any]]:
    entries = stored.get(name) or []
    if not isinstance(entries, list) or not all(e and isinstance(e, dict) for e in entries):
        raise InputError(f"{quote(name)} must be a list of entries, each with its fields")
    return iter(entries)


def _at(entry: dict[str, Any]) -> str:
    return f"line {getattr(next(iter(entry)), 'line', 1)}"


def _are_texts(values: Any) -> bool:
    return isinstance(values, list) and all(isinstance(each, str) for each in values)


def _reading(entry: dict[str, Any]) -> dict[str, Any]:
    if unknown := entry.keys() - _FIELDS:
        raise InputError(f"{_at(entry)}: unknown field {quote(min(unknown))}")
    are_texts = _are_texts([value for name, value in entry.items() if name != "under"])
    if not (
        {"sentence", "means"} <= entry.keys() and are_texts and _are_texts(entry.get("under", []))
    ):
        raise InputError(f'{_at(entry)}: a reading needs the texts "sentence" and "means"')
    return entry


def _ruling(entry: dict[str, Any]) -> Ruling:
    match entry:
        case {
            "sentences": [_, *_] as sentences,
            "condition": str(condition),
            "finding": "meets" | "fails" | "open",
        } if _are_texts(sentences) and condition.strip():
            return Ruling(tuple(map(str, sentences)), str(condition), entry["finding"][:])
    raise InputError(
        f'{_at(entry)}: a match needs a list of "sentences", a "condition", and a "finding" '
        "that is meets, fails or open"
    )


class _Finder:
    """Sentences that are alike in every way take their entries in order."""

    def __init__(self, readings: Iterable[dict[str, Any]]) -> None:
        self._entries: dict[Place, list[dict[str, Any]]] = {}
        for entry in readings:
            self._entries.setdefault(entry_place(entry), []).append(entry)
        self._taken = Counter[Place]()
        self.missing: list[str] = []

    def with_meanings(self, sentence: Sentence, under: tuple[str, ...]) -> Sentence:
        if sentence.items and (entry := self._take(place_of(sentence, under, whole=True))):
            return replace(sentence, kept=_kept(entry, is_whole=True))
        place = place_of(sentence, under)
        is_corrected = any(without_correction(each.text)[1] for each in sentence.walk())
        if not (entry := self._take(place)) and not is_corrected:
            self.missing.append(place.sentence)
        named = len(self.missing)
        items = tuple(self.with_meanings(i, (*under, place.sentence)) for i in sentence.items)
        if not entry:  # a lead-in is named for all its list
            del self.missing[named:]
        return replace(sentence, items=items, kept=entry and _kept(entry))

    def _take(self, place: Place) -> Any:
        entries, number = self._entries.get(place, ()), self._taken[place]
        self._taken[place] += 1
        return entries[number] if number < len(entries) else None


def _kept(entry: dict[str, Any], *, is_whole: bool = False) -> Kept | None:
    """An entry with no meaning is read afresh."""
    formula, doubt = (" ".join(entry.get(name, "").split()) for name in ("means", "doubt"))
    return Kept(formula, doubt or None, is_whole) if formula else None

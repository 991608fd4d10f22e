"""Writing a policy's meanings, and rulings on its matches, to the file beside it.

A person edits that file too, so their meanings, notes and comments all stay.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import LiteralScalarString

from fairr_jax.documents.kept_file import (
    VERSION,
    Place,
    Ruling,
    entry_place,
    kept_path,
    place_of,
    read_kept,
)
from fairr_jax.errors import InputError
from fairr_jax.io.reading import read_text
from fairr_jax.io.writing import writing
from fairr_jax.reading.english import plain_sentences
from fairr_jax.reading.formulas import RULE_MARKS, Meaning, formulas_of, marks_of
from fairr_jax.reading.notation import parse_meaning, write_meaning
from fairr_jax.reading.passages import Document
from fairr_jax.reading.pieces import Piece

_NEW_FILE = f"""\
# How each sentence of the policy is understood. No reader runs for those that are here.
# Hold each `english` against its `sentence`. If it is wrong, correct `means`, or empty it to have
# the sentence read again. Delete a `doubt` once you have checked it. Then write this file again
# with `fairr read POLICY --keep`, which keeps your edits and brings `english` up to date.
version: {VERSION}
"""
_SUBJECT = re.compile(r"(?<![^ {(])X(?![^:' ,)}])")
_NEVER_FOLDED = 1_000_000


def keep_readings(policy: Path, document: Document) -> Path:
    """`document` has been read. An entry whose sentence is gone moves to `retired`."""
    path = kept_path(policy)
    stored = _opened(path)
    earlier = defaultdict[Place, deque[Any]](deque)
    for entry in (*(stored.get("readings") or ()), *(stored.get("retired") or ())):
        earlier[entry_place(entry)].append(entry)
    readings = []
    for piece in _read_pieces(document):
        place = place_of(piece.sentence, piece.context.leads, whole=document.is_read_whole(piece))
        entry = earlier[place].popleft() if earlier[place] else _new_entry(place)
        readings.append(_filled(entry, piece, document))
    stored["readings"] = readings
    stored["retired"] = [entry for entries in earlier.values() for entry in entries]
    if not stored["retired"]:
        del stored["retired"]
    _save(path, stored)
    return path


def add_ruling(policy: Path, ruling: Ruling) -> Path:
    """It takes the place of an earlier one on the same sentences and condition."""
    sentences, condition, finding = ruling
    if finding not in ("meets", "fails", "open") or not sentences or not condition.strip():
        raise InputError("a ruling needs sentences, a condition, and meets, fails or open")
    path = kept_path(policy)
    stored = _opened(path)
    matches = stored["matches"] = stored.get("matches") or []
    about = {"sentences": list(sentences), "condition": condition}
    same = [each for each in matches if all(each[name] == about[name] for name in about)]
    for entry in same:
        entry["finding"] = finding
    if not same:
        matches.append(about | {"finding": finding})
    _save(path, stored)
    return path


def remove_ruling(policy: Path, ruling: Ruling) -> None:
    stored = _opened(path := kept_path(policy))
    matches, about = stored.get("matches") or [], (list(ruling.sentences), ruling.condition)
    for entry in [each for each in matches if (each["sentences"], each["condition"]) == about]:
        matches.remove(entry)
        _save(path, stored)


def _read_pieces(document: Document) -> Iterator[Piece]:
    """A meaning that stands in the policy itself needs no keeping."""
    for piece in (each for outermost in document.pieces for each in outermost):
        if piece in document.reads or (piece.sentence.kept and piece in document.appraisals):
            yield piece


def _new_entry(place: Place) -> dict[str, Any]:
    fields = place._asdict() | {"under": list(place.under)}
    return {name: value for name, value in fields.items() if value}


def _filled(entry: Any, piece: Piece, document: Document) -> Any:
    meaning, doubt, *_ = document.appraisals[piece]
    if read := document.reads.get(piece):
        # A reader that was out of reach may be there the next time.
        entry["means"] = "" if read.failure else LiteralScalarString(write_meaning(meaning))
        entry.pop("doubt", None)
    left_out = "(left out)" if doubt else "(states no rule or fact)"
    entry["english"] = _english(meaning, piece) or left_out
    if read and doubt:
        entry["doubt"] = doubt
    return entry


def _english(meaning: Meaning, piece: Piece) -> str:
    """An item's X is its lead-in's, and not everything."""
    if piece.context.leads and RULE_MARKS.isdisjoint(marks_of(*formulas_of(meaning))):
        meaning = parse_meaning(_SUBJECT.sub("that one", write_meaning(meaning)))
    return " ".join(plain_sentences(meaning))


def _yaml() -> YAML:
    yaml = YAML()
    yaml.width, yaml.preserve_quotes = _NEVER_FOLDED, True
    return yaml


def _opened(path: Path) -> Any:
    if not path.exists():
        return _yaml().load(_NEW_FILE)
    read_kept(path)  # a broken file is refused, and not written over
    return _yaml().load(read_text(path))


def _save(path: Path, stored: Any) -> None:
    with writing(path) as file:
        _yaml().dump(stored, file)

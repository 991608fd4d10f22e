"""Data files as records: ProofWriter's meta format, and the layouts with one question a row."""

import re
import sys
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fairr_jax.errors import InputError, blaming
from fairr_jax.io.json_files import json_lines
from fairr_jax.io.reading import STANDARD_INPUT, file_type
from fairr_jax.io.rows import Row, csv_rows, parse_row
from fairr_jax.language.sentences import Sentence, split_sentences, tidy
from fairr_jax.logic.theory import Theory, check_sentence, quote

_MOST_ROWS_PER_RECORD = 1_000  # so that a file about one theory streams too
_ANSWERS = {"true": "True", "false": "False", "unknown": "Unknown", "uncertain": "Unknown"}
_ANSWERS |= {"contradiction": "Contradiction"}
_CWA = re.compile(r"(?<![a-z])cwa(?![a-z])", re.IGNORECASE)
_RULETAKER_ID = re.compile(r"(Att|Rel)(Neg|Noneg)(-D\d+|NatLang)-\d+")


@dataclass(frozen=True)
class Question:
    text: str
    answer: str | None = None  # "True", "False" or "Unknown"; None when unlabelled
    depth: int | None = None


@dataclass(frozen=True)
class Record:
    """`theory` is all that a model may see; `raw` keeps the proofs and logical forms.

    Rows give plain sentences, which the reasoner sorts and numbers, and nothing in `raw`.
    """

    id: str | int
    theory: Theory | tuple[Sentence, ...]
    questions: Mapping[str, Question]
    raw: Mapping[str, Any] = field(default_factory=dict, repr=False)


def read_records(path: Path, *, closed: bool = False) -> Generator[Record, None, None]:
    """A stream in the file's order. No two of its questions have the same id and key.

    Closed-world data is refused unless it is going to be read as `closed`.
    """
    if path == STANDARD_INPUT:
        raise InputError("a data file is read twice, so it cannot be standard input")
    values = csv_rows(path) if file_type(path) in (".csv", ".tsv") else json_lines(path)
    collector, empty = _Collector(path, closed), True
    for place, value in values:
        with blaming(place):
            finished = collector.add(value)
        empty = False
        yield from finished
    if empty:
        raise InputError(f"{path}: the file is empty")
    yield from collector.finish()


class _Collector:
    """Makes one record of neighbouring rows about one theory, so that they share a search."""

    def __init__(self, path: Path, closed: bool) -> None:
        self._path, self._closed = path, closed
        self._keys: dict[str | int, tuple[str, ...]] = {}  # of the meta records so far
        self._rows: dict[str | int, int] = {}
        self._last: Row | None = None
        self._record: Record | None = None
        self._questions: dict[str, Question] = {}
        self._theories = 0

    def add(self, value: Any) -> list[Record]:
        """The records that are now complete."""
        if not isinstance(value, dict):
            raise InputError("expected a JSON object")
        is_meta = not value.keys().isdisjoint({"questions", "triples"})
        if bool(self._rows if is_meta else self._keys):
            raise InputError("the file mixes whole theories with one-question rows")
        return [self._add_meta(value)] if is_meta else self._add_row(parse_row(value))

    def finish(self) -> list[Record]:
        return [self._record] if self._record else []

    def _add_meta(self, raw: Any) -> Record:
        record = parse_record(raw)
        self._check_world(record.id)
        earlier = self._keys.get(record.id, ())
        if repeated := record.questions.keys() & set(earlier):
            raise InputError(
                f"the id {quote(str(record.id))} already has a question {quote(min(repeated))}"
            )
        self._keys[record.id] = earlier + tuple(map(sys.intern, record.questions))
        return record

    def _add_row(self, row: Row) -> list[Record]:
        self._check_world(row.id)
        last, record, finished = self._last, self._record, []
        if not last or not record or (row.id, row.theory) != (last.id, last.theory):
            self._theories += 1
            with blaming("in the theory"):
                theory = tuple(split_sentences(row.theory))
            finished, self._questions = self.finish(), {}
            record = Record(self._theories if row.id is None else row.id, theory, self._questions)
        elif len(self._questions) == _MOST_ROWS_PER_RECORD:
            finished, self._questions = self.finish(), {}
            record = Record(record.id, record.theory, self._questions)
        number = self._rows[record.id] = self._rows.get(record.id, 0) + 1
        self._questions[f"Q{number}"] = _question(tidy(row.question), row.answer, row.depth)
        self._last, self._record = row, record
        return finished

    def _check_world(self, identifier: object) -> None:
        if not self._closed and is_closed_world(identifier, self._path):
            raise InputError(
                "this is closed-world (CWA) data, where what cannot be proved counts as false; "
                "use --logic closed, or the open-world (OWA) version"
            )


def is_closed_world(identifier: object, path: Path) -> bool:
    """By name only: open-world files mention CWA too, in their failure traces."""
    name = str(identifier)
    in_archive = "CWA" in path.parts[-3:] or _CWA.search(path.name)
    return bool(
        _CWA.search(name) or _RULETAKER_ID.match(name) or (in_archive and "OWA" not in name)
    )


def parse_record(raw: Any) -> Record:
    """One theory in the meta format."""
    if not isinstance(raw, dict) or not isinstance(raw.get("id"), str | int):
        raise InputError('expected a JSON object with an "id"')
    theory: Theory | tuple[Sentence, ...]
    if raw.keys().isdisjoint({"triples", "rules"}) and isinstance(raw.get("theory"), str):
        with blaming("in the theory"):
            theory = tuple(split_sentences(raw["theory"]))
    else:
        theory = Theory(_sentences(raw, "triples"), _sentences(raw, "rules"))
    questions = {
        key: _question(_text(item, key, "question"), item.get("answer"), item.get("QDep"))
        for key, item in _group(raw, "questions").items()
    }
    return Record(raw["id"], theory, questions, raw)


def sentence_key(raw: Mapping[str, Any], key: str) -> str:
    """The key that proofs cite for a triple or rule: in ParaRules, that of its sentence."""
    return str(raw.get("mappings", {}).get(key, key))


def _group(raw: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    if not isinstance(raw.get(name), dict):
        raise InputError(f'"{name}" must be a JSON object')
    return dict(raw[name])


def _text(item: Any, key: str, name: str) -> str:
    if not isinstance(item, dict) or not isinstance(item.get(name), str):
        raise InputError(f'{quote(key)} needs a "{name}" that is a string')
    return tidy(item[name])


def _sentences(raw: Mapping[str, Any], name: str) -> dict[str, str]:
    items = _group(raw, name)
    if "mappings" not in raw:
        return {key: _text(item, key, "text") for key, item in items.items()}
    mappings, written = _group(raw, "mappings"), _group(raw, "sentences")
    for key in items:
        if not isinstance(written.get(str(mappings.get(key))), str):
            raise InputError(f'"mappings" and "sentences" give no sentence for {quote(key)}')
    return {sentence_key(raw, key): tidy(written[sentence_key(raw, key)]) for key in items}


def _question(text: str, answer: Any, depth: Any) -> Question:
    if not text:
        raise InputError("a question is empty")
    check_sentence(text)
    label = "" if answer is None else str(answer).strip()
    if label and label.lower() not in _ANSWERS:
        raise InputError(
            f'the answer of {quote(text)} must be true, false or "Unknown", not {quote(label, 40)}'
        )
    steps = str(depth)
    is_number = steps.isdecimal() and len(steps) < 9
    return Question(text, _ANSWERS.get(label.lower()), int(steps) if is_number else None)

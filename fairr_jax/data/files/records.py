"""Data files as records: ProofWriter's meta format, and the layouts that other sets come in."""

import re
import sys
from collections.abc import Generator, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from fairr_jax.data.files import rows
from fairr_jax.data.files.expected_values import PlainValue, expected_value
from fairr_jax.data.files.json_rows import json_rows
from fairr_jax.data.files.labels import Labels
from fairr_jax.documents.sentence import Sentence
from fairr_jax.documents.source import tidy
from fairr_jax.errors import InputError, blaming
from fairr_jax.io.fields import USUAL_FIELDS, Fields
from fairr_jax.io.reading import STANDARD_INPUT, file_type, read_lines
from fairr_jax.io.tables import LINES_TO_HEADER, SEPARATORS, csv_rows, find_header, parquet_rows
from fairr_jax.logic.theory import Theory, check_sentence, quote

_MOST_ROWS_PER_RECORD = 1_000  # so that a file about one theory streams too
_CWA = re.compile(r"(?<![a-z])cwa(?![a-z])", re.IGNORECASE)
_RULETAKER_ID = re.compile(r"(Att|Rel)(Neg|Noneg)(-D\d+|NatLang)-\d+")


@dataclass(frozen=True)
class Question:
    text: str
    answer: str | None = None  # "True", "False", "Unknown" or "Contradiction"; None if unlabelled
    depth: int | None = None
    value: PlainValue | None = None
    follow_up: str | None = None


@dataclass(frozen=True)
class Record:
    """A model may see `theory` and `case`; `raw` keeps the proofs and logical forms.

    Rows give plain sentences, which the reasoner sorts and numbers, and nothing in `raw`.
    """

    id: str | int
    theory: Theory | tuple[Sentence, ...]
    questions: Mapping[str, Question]
    raw: Mapping[str, Any] = field(default_factory=dict, repr=False)
    place: str = field(default="", repr=False, compare=False)  # where its file has it
    case: rows.WrittenCase | None = None  # with one, `theory` is a policy to decide it by
    written: str = field(default="", repr=False, compare=False)  # a theory that was one text

    @property
    def is_meta(self) -> bool:
        """Whether it is in ProofWriter's meta format, which keys its facts and rules."""
        return isinstance(self.theory, Theory) and self.case is None


def read_records(
    path: Path, *, closed: bool = False, fields: Fields = USUAL_FIELDS, labelled: bool = True
) -> Generator[Record, None, None]:
    """A stream in the file's order. No two of its questions have the same id and key.

    Closed-world data is refused unless it is going to be read as `closed`. Labels are looked at
    only if `labelled`.
    """
    if path == STANDARD_INPUT:
        raise InputError("a data file is read twice, so it cannot be standard input")
    labels = Labels(lambda: _all_labels(path, fields)) if labelled else None
    collector, empty = _Collector(path, closed, fields, labels), True
    for place, value in _values(path, fields):
        with blaming(place):
            finished = collector.add(value, place)
        empty = False
        yield from finished
    if empty:
        raise InputError(f"{path}: the file is empty")
    yield from collector.finish()


def _values(path: Path, fields: Fields) -> Iterator[tuple[str, Any]]:
    suffix = file_type(path)
    if suffix in (".csv", ".tsv"):
        return csv_rows(path, fields)
    return parquet_rows(path) if suffix == ".parquet" else _json_values(path, fields)


def _json_values(path: Path, fields: Fields) -> Iterator[tuple[str, Any]]:
    if path.is_file() and (separator := _table_separator(path, fields)):
        ending = ".tsv" if separator == "\t" else ".csv"
        raise InputError(
            f"{path}: this is a table of {SEPARATORS[separator]}-separated text, not JSON; "
            f"give it the ending {ending}"
        )
    return json_rows(path, fields)


def _table_separator(path: Path, fields: Fields) -> str | None:
    top: list[str] = []
    with suppress(InputError):
        top = list(islice(read_lines(path), LINES_TO_HEADER))
    if "".join(top).lstrip().startswith(("{", "[")):
        return None
    header = find_header(top, fields)
    return header[1] if header else "\t" if top and "\t" in top[0].strip() else None


def _all_labels(path: Path, fields: Fields) -> Iterator[tuple[str, Any]]:
    with suppress(InputError):  # the reading proper comes to it, and names its place
        for _, value in _values(path, fields):
            for asked in rows.questions_of(value, fields) if isinstance(value, dict) else ():
                yield asked.label_field, asked.label


class _Collector:
    """Makes one record of neighbouring rows about one theory, so that they share a search."""

    def __init__(self, path: Path, closed: bool, fields: Fields, labels: Labels | None) -> None:
        self._path, self._closed, self._fields, self._labels = path, closed, fields, labels
        self._keys: dict[str | int, tuple[str, ...]] = {}  # of the meta records so far
        self._rows: dict[str | int, int] = {}
        self._last: tuple[object, ...] | None = None
        self._record: Record | None = None
        self._questions: dict[str, Question] = {}
        self._theories = 0

    def add(self, value: Any, place: str) -> list[Record]:
        """The records that are now complete."""
        if not isinstance(value, dict):
            raise InputError("expected a JSON object")
        is_meta = rows.has_keyed_questions(value, self._fields)
        if bool(self._rows if is_meta else self._keys):
            raise InputError("the file mixes whole theories with one-question rows")
        identifier = rows.identifier_of(value, self._fields)
        if not self._closed and is_closed_world(identifier, self._path):
            raise InputError(
                "this is closed-world (CWA) data, where what cannot be proved counts as false; "
                "predict and eval take it with --logic closed, and the rest needs the open-world "
                "(OWA) version"
            )
        if is_meta:
            return [replace(self._add_meta(value, identifier), place=place)]
        return self._add_row(value, identifier, place)

    def finish(self) -> list[Record]:
        return [self._record] if self._record else []

    def _add_meta(self, raw: Any, identifier: str | int | None) -> Record:
        self._theories += 1
        identifier = self._theories if identifier is None else identifier
        record = _keyed_record(raw, identifier, self._fields, self._labels)
        earlier = self._keys.get(record.id, ())
        if repeated := record.questions.keys() & set(earlier):
            raise InputError(
                f"the id {quote(str(record.id))} already has a question {quote(min(repeated))}"
            )
        self._keys[record.id] = earlier + tuple(map(sys.intern, record.questions))
        return record

    def _add_row(self, raw: Any, identifier: str | int | None, place: str) -> list[Record]:
        written, record, finished = rows.written_theory(raw, self._fields), self._record, []
        case = rows.case_of(raw, self._fields)
        if not record or (identifier, written, case) != self._last:
            self._theories += 1
            name = self._theories if identifier is None else identifier
            finished, self._questions = self.finish(), {}
            text, theory = written if isinstance(written, str) else "", rows.sentences_of(written)
            record = Record(name, theory, self._questions, {}, place, case, text)
        elif len(self._questions) >= _MOST_ROWS_PER_RECORD:
            finished, self._questions = self.finish(), {}
            record = replace(record, questions=self._questions, place=place)
        for asked in rows.questions_of(raw, self._fields):
            number = self._rows[record.id] = self._rows.get(record.id, 0) + 1
            self._questions[f"Q{number}"] = _question(asked, self._labels, self._fields, case)
        self._last, self._record = (identifier, written, case), record
        return finished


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
    return _keyed_record(raw, raw["id"], USUAL_FIELDS, Labels())


def _keyed_record(
    raw: Mapping[str, Any], identifier: str | int, fields: Fields, labels: Labels | None
) -> Record:
    theory: Theory | tuple[Sentence, ...]
    text = ""
    if raw.keys().isdisjoint({"triples", "rules"}) or "theory" in fields.chosen:
        written = rows.written_theory(raw, fields)
        text, theory = written if isinstance(written, str) else "", rows.sentences_of(written)
    else:
        theory = Theory(_sentences(raw, "triples"), _sentences(raw, "rules"))
    case = rows.case_of(raw, fields)
    questions = {
        asked.key or f"Q{number}": _question(asked, labels, fields, case)
        for number, asked in enumerate(rows.questions_of(raw, fields), 1)
    }
    return Record(identifier, theory, questions, raw, case=case, written=text)


def sentence_key(raw: Mapping[str, Any], key: str) -> str:
    """The key that proofs cite for a triple or rule: in ParaRules, that of its sentence."""
    return str(raw.get("mappings", {}).get(key, key))


def _group(raw: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    if not isinstance(raw.get(name), dict):
        raise InputError(f'"{name}" must be a JSON object')
    return dict(raw[name])


def _text(item: Any, key: str) -> str:
    if not isinstance(item, dict) or not isinstance(item.get("text"), str):
        raise InputError(f'{quote(key)} needs a "text" that is a string')
    return tidy(item["text"])


def _sentences(raw: Mapping[str, Any], name: str) -> dict[str, str]:
    items = _group(raw, name)
    if "mappings" not in raw:
        return {key: _text(item, key) for key, item in items.items()}
    mappings, written = _group(raw, "mappings"), _group(raw, "sentences")
    for key in items:
        if not isinstance(written.get(str(mappings.get(key))), str):
            raise InputError(f'"mappings" and "sentences" give no sentence for {quote(key)}')
    return {sentence_key(raw, key): tidy(written[sentence_key(raw, key)]) for key in items}


def _question(
    asked: rows.Asked, labels: Labels | None, fields: Fields, case: rows.WrittenCase | None
) -> Question:
    if not asked.text:
        raise InputError("a question is empty")
    check_sentence(asked.text)
    steps = str(asked.depth).removesuffix(".0")  # a column with gaps is saved as decimals
    depth = int(steps) if steps.isdecimal() and len(steps) < 9 else None
    if not labels:
        return Question(asked.text, None, depth)
    # Beside no case, a column that happens to be called "value" may hold anything.
    is_a_value = case is not None or isinstance(asked.value, dict) or "value" in fields.chosen
    value = expected_value(asked.value) if is_a_value else None
    answer = labels.answer(asked.label, asked.text) or ("True" if value else None)
    follow_up = asked.follow_up if isinstance(asked.follow_up, str) else None
    return Question(asked.text, answer, depth, value, follow_up or None)

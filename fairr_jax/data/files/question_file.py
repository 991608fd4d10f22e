"""A list of questions with their expected answers, as the page and `fairr test` share it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import pydantic

from fairr_jax.answers.result import Result
from fairr_jax.data.files.expected_values import PlainValue, expected_value, is_expected
from fairr_jax.documents.source import tidy
from fairr_jax.errors import InputError, blaming
from fairr_jax.io.json_files import parse_json
from fairr_jax.io.reading import file_name, read_text
from fairr_jax.logic.theory import LogicName, check_sentence
from fairr_jax.settings import Settings

VERSION = 2
_SHAPE = '{"version": 2, "questions": [{"question": "Is Ann big?", "expected": "True"}]}'


class Expectation(Settings):
    """`matches` is for "who" and "which"; without it, any things may fit.

    One with a `case` is decided. One with a `value` expects True.
    """

    question: str
    expected: Literal["True", "False", "Unknown", "Contradiction"]
    matches: tuple[str, ...] | None = None
    case: str | dict[str, str | bool | int | float | None] | None = None
    value: PlainValue | None = None

    @pydantic.field_validator("expected", mode="before")
    @classmethod
    def _in_any_case(cls, value: Any) -> Any:
        return str(value).capitalize() if isinstance(value, str | bool) else value

    def is_met_by(self, result: Result) -> bool:
        same_things = self.matches is None or _folded(self.matches) == _folded(names_of(result))
        same_value = self.value is None or is_expected(result.value, self.value)
        return (
            result.is_understood and result.answer == self.expected and same_things and same_value
        )


class QuestionList(Settings):
    """`logic` is the one under which the answers are expected."""

    version: int
    logic: LogicName | None = None
    questions: tuple[Expectation, ...]


def names_of(result: Result) -> list[str]:
    """A thing of which it is both proved and refuted is no match for a True."""
    return [match.name or "" for match in result.matches if match.answer == result.answer]


def _folded(names: Iterable[str]) -> set[str]:
    return {tidy(name).casefold() for name in names}


def parse_expectations(items: list[Any]) -> list[Expectation]:
    expectations = []
    for number, item in enumerate(items, 1):
        place = f"question {number}"
        if not isinstance(item, dict):
            raise InputError(f'{place}: expected an object with "question" and "expected"')
        with blaming(place):
            if value := expected_value(item.get("value")):
                item = {"expected": "True"} | item | {"value": value}
        expectation = Expectation.parse(item, place)
        if value and expectation.expected != "True":
            raise InputError(f'{place}: with a "value", the answer that is expected is True')
        with blaming(place):
            check_sentence(question := tidy(expectation.question))
        expectations.append(expectation.model_copy(update={"question": question}))
    return expectations


def read_questions(path: Path) -> QuestionList:
    name, text = file_name(path), read_text(path)
    fields = parse_json(text, name) if text.lstrip().startswith("{") else {}
    match fields:
        case {"version": version} if version not in (1, VERSION):
            raise InputError(
                f"{name}: has format version {version!r:.20}, and this release reads 1 to {VERSION}"
            )
        case {"version": _, "questions": list(items)}:
            with blaming(name):
                questions = parse_expectations(items)
            return QuestionList.parse(fields | {"questions": questions}, name)
    raise InputError(f"{name}: not a list of questions, which looks like {_SHAPE}")

"""Answers for a stream of records, with an error laid on the record that caused it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from fairr_jax.data.files.records import Record
from fairr_jax.errors import InputError, blaming

T = TypeVar("T")
Problem = tuple[Any, ...]  # a theory, its questions, and perhaps a case


def problem_of(record: Record) -> Problem:
    """All that a model may see."""
    problem = record.theory, [question.text for question in record.questions.values()]
    return problem if record.case is None else (*problem, record.case)


def answers_to(
    records: Iterable[Record], prove_many: Callable[[Iterable[Problem]], Iterable[T]]
) -> Iterator[tuple[Record, T]]:
    open_ = deque[Record]()

    def problems() -> Iterator[Problem]:
        for record in records:
            open_.append(record)
            yield problem_of(record)

    answers = prove_many(problems())
    try:
        for answer in answers:
            yield open_.popleft(), answer
    except InputError:
        # Many theories are worked on at once, so only a run of each alone tells which it was.
        for record in open_:
            with blaming(record.place or f"theory {record.id}"):
                list(prove_many([problem_of(record)]))
        raise
    if open_:
        raise InputError(f"the system gave no results for theory {open_[0].id}")

"""A system under test, and its marked results on a subset."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from rich.console import Console
from rich.progress import track

from fairr_jax.evaluation.scoring.gold import Gold, gold_of
from fairr_jax.evaluation.scoring.marks import Mark, mark
from fairr_jax.io.records import Record
from fairr_jax.reasoning.options import SearchName
from fairr_jax.reasoning.result import Result

NOT_RECORDED = "not recorded"


class Prover(Protocol):
    """All that an experiment asks of a system. `Reasoner` is one."""

    def prove_many(
        self,
        problems: Iterable[tuple[Any, Sequence[str]]],
        *,
        search: SearchName | None = None,
        budget: int | None = None,
        trace: bool = False,
    ) -> Iterator[list[Result]]: ...


@dataclass(frozen=True)
class System:
    """A prover under one search, with what a table must say about it."""

    prover: Prover
    model: str
    search: SearchName | None = None  # None for a system that has no choice of search
    training_data: str = NOT_RECORDED
    deepest_training_proof: str = NOT_RECORDED
    weights_sha256: str | None = None
    forget: Callable[[], None] = lambda: None  # drops reusable results, for a fair timing


@dataclass(frozen=True)
class Answered:
    record: Record
    gold: Gold | None
    question: str
    result: Result
    mark: Mark


def answer_theories(
    system: System, records: Sequence[Record], *, budget: int | None = None, trace: bool = False
) -> Iterator[list[Answered]]:
    """One list for each record. The prover gets the sentences and nothing else."""
    problems = ((r.theory, [question.text for question in r.questions.values()]) for r in records)
    results = system.prover.prove_many(problems, search=system.search, budget=budget, trace=trace)
    console = Console(stderr=True)
    # In a log, each of an experiment's many bars would leave a blank line.
    quiet = not console.is_terminal
    shown = track(results, "Proving", len(records), console=console, transient=True, disable=quiet)
    for record, of_theory in zip(records, shown, strict=True):
        gold = gold_of(record)
        yield [
            Answered(record, gold, key, r, mark(record, gold, key, r.answer, r.proof))
            for key, r in zip(record.questions, of_theory, strict=True)
        ]


def answer_questions(
    system: System, records: Sequence[Record], *, budget: int | None = None, trace: bool = False
) -> Iterator[Answered]:
    for of_theory in answer_theories(system, records, budget=budget, trace=trace):
        yield from of_theory


def marks_of(system: System, records: Sequence[Record], budget: int | None = None) -> list[Mark]:
    return [each.mark for each in answer_questions(system, records, budget=budget)]

"""A system under test, and its marked results on a subset."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Protocol

from rich.console import Console
from rich.progress import track

from fairr_jax.answers.options import EngineName, SearchName
from fairr_jax.answers.result import Result
from fairr_jax.data.files.places import answers_to
from fairr_jax.data.files.records import Record
from fairr_jax.errors import InputError
from fairr_jax.evaluation.scoring.gold import Gold, gold_of
from fairr_jax.evaluation.scoring.marks import Mark, Score, mark, percentage
from fairr_jax.evaluation.scoring.trust import TITLES, trust
from fairr_jax.logic.theory import LogicName
from fairr_jax.reasoning.reasoner import Reasoner

__all__ = ["Entrant"]

NOT_RECORDED = "not recorded"
_WITHOUT_ASKING = {"logic": "forward", "engine": "networks"}  # what any prover is taken to do


class Prover(Protocol):
    """All that an experiment asks of a system. `Reasoner` is one.

    One that also takes `logic`, `check` or `engine` is given them.
    """

    def prove_many(
        self,
        problems: Iterable[tuple[Any, Sequence[str]]],
        *,
        search: SearchName | None = None,
        budget: int | None = None,
        trace: bool = False,
    ) -> Iterator[list[Result]]: ...


@dataclass(frozen=True)
class Entrant:
    """A prover under one search and one logic, with what a table must say about it."""

    prover: Prover
    model: str
    search: SearchName | None = None  # None for a system that has no choice of search
    training_data: str = NOT_RECORDED
    deepest_training_proof: str = NOT_RECORDED
    weights_sha256: str | None = None
    forget: Callable[[], None] = lambda: None  # drops reusable results, for a fair timing
    logic: LogicName = "forward"
    check: bool = False  # an experiment measures the networks, and the check would hide their slips
    engine: EngineName = "networks"
    reader: str | None = None
    selector: str | None = None
    own_modules: Mapping[str, str] = field(default_factory=dict)  # the import path of each

    def prove_many(
        self,
        problems: Iterable[Any],
        *,
        budget: int | None = None,
        trace: bool = False,
    ) -> Iterator[list[Result]]:
        return self.prover.prove_many(
            problems, search=self.search, budget=budget, trace=trace, **self.options()
        )

    def for_data(self, records: Iterable[Record]) -> "Entrant":
        """A `Reasoner` is told when its theories are in ProofWriter's meta format."""
        if isinstance(self.prover, Reasoner) and all(record.is_meta for record in records):
            return replace(self, prover=self.prover.on_benchmark())
        return self

    def asked_with(self, **given: Any) -> "Entrant":
        """Under `search`, `logic`, `check` and `engine`, where None is the prover's default."""
        if isinstance(self.prover, Reasoner):
            chosen = self.prover.options(**given)
            given = {name: getattr(chosen, name) for name in given}
        return replace(self, **{name: value for name, value in given.items() if value is not None})

    def options(self) -> dict[str, Any]:
        """Those of `logic`, `check` and `engine` that the prover takes."""
        options = {"logic": self.logic, "check": self.check, "engine": self.engine}
        taken = inspect.signature(self.prover.prove_many).parameters
        if any(each.kind is each.VAR_KEYWORD for each in taken.values()):
            return options
        for name, usual in _WITHOUT_ASKING.items():
            if name not in taken and options[name] != usual:
                raise InputError(f"{self.model} has no choice of {name}")
        return {name: value for name, value in options.items() if name in taken}


@dataclass(frozen=True)
class Answered:
    record: Record
    gold: Gold | None
    question: str
    result: Result
    mark: Mark
    system: Entrant

    def mark_of(self, other: Result) -> Mark:
        return _mark(self.record, self.gold, self.question, other)


def _mark(record: Record, gold: Gold | None, question: str, result: Result) -> Mark:
    given = result.answer, result.proof, result.opposite_proof, result.value
    return mark(record, gold, question, *given)


def answer_theories(
    system: Entrant, records: Sequence[Record], *, budget: int | None = None, trace: bool = False
) -> Iterator[list[Answered]]:
    """One list for each record. The prover gets the sentences and nothing else."""
    system = system.for_data(records)
    if not isinstance(system.prover, Reasoner) and any(r.case is not None for r in records):
        raise InputError(f"{system.model} cannot decide a case")
    answers = answers_to(records, partial(system.prove_many, budget=budget, trace=trace))
    console = Console(stderr=True)
    # In a log, each of an experiment's many bars would leave a blank line.
    quiet = not console.is_terminal
    shown = track(answers, "Proving", len(records), console=console, transient=True, disable=quiet)
    for record, results in shown:
        gold = gold_of(record, system.logic)
        yield [
            Answered(record, gold, key, result, _mark(record, gold, key, result), system)
            for key, result in zip(record.questions, results, strict=True)
        ]


def answer_questions(
    system: Entrant, records: Sequence[Record], *, budget: int | None = None, trace: bool = False
) -> Iterator[Answered]:
    for of_theory in answer_theories(system, records, budget=budget, trace=trace):
        yield from of_theory


def marks_of(system: Entrant, records: Sequence[Record], budget: int | None = None) -> list[Mark]:
    return [each.mark for each in answer_questions(system, records, budget=budget)]


def trust_scores(system: Entrant, records: Sequence[Record]) -> dict[str, Score | None]:
    """The share that is right, and how far an answer with no doubt can be trusted."""
    verdicts = [
        (each.mark.answer, bool(each.result.doubts), each.result.answer == "Unknown")
        for each in answer_questions(system, records)
    ]
    right = percentage(sum(is_right for is_right, *_ in verdicts), len(verdicts))
    trusted = {TITLES[name]: score for name, score in trust(verdicts).items() if score}
    return {"Right": right, **trusted}

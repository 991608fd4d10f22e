"""A policy that has been read, and the three ways of putting cases to it: text, fields, a table."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fairr_jax.answers.result import Result
from fairr_jax.documents.kept_file import Ruling
from fairr_jax.entailment.rulings import overruled
from fairr_jax.errors import InputError
from fairr_jax.reasoning.deciding.case import Case
from fairr_jax.reasoning.deciding.decider import Decider
from fairr_jax.reasoning.tables.columns import Column, cell_text
from fairr_jax.reasoning.tables.sources import given_sources
from fairr_jax.reasoning.tables.table import (
    ColumnMatch,
    RowResult,
    Table,
    in_first_person,
)
from fairr_jax.runtime.tasks import Task, together

CaseInput = str | Mapping[str, Any]
_ROWS_AT_ONCE = 128


@dataclass(frozen=True)
class Told:
    """What is known of a case. Bad input is refused here, before the policy is read."""

    text: Case
    fields: Sequence[Column] | None = None
    wordings: Mapping[str, str] = field(default_factory=dict)  # the user's, for some columns

    @classmethod
    def of(cls, case: CaseInput, facts: str = "") -> "Told":
        if isinstance(case, Mapping):
            return cls.of_table(list(case), [list(case.values())], facts, {})
        if not isinstance(case, str):
            raise InputError(f"a case is text or a mapping of fields, not {type(case).__name__}")
        return cls(Case.of("\n\n".join(filter(None, [case, facts]))))

    @classmethod
    def of_table(
        cls,
        header: Sequence[str],
        rows: Sequence[Sequence[str]],
        facts: str,
        wordings: Mapping[str, str],
    ) -> "Told":
        for number, row in enumerate(rows, 1):
            if len(row) != len(header):
                raise InputError(f"row {number} has {len(row)} cells under {len(header)} columns")
        columns = [
            Column(str(name), [cell_text(row[at], name) for row in rows])
            for at, name in enumerate(header)
        ]
        given_sources(columns, wordings)
        return cls(Case.of(facts), columns, wordings)


@dataclass(frozen=True)
class Policy:
    decider: Decider
    rulings: Sequence[Ruling]

    def decide(self, questions: Sequence[str], told: Told, *, trace: bool) -> Task[list[Result]]:
        each = (self._decide(question, told, trace=trace) for question in questions)
        return overruled(together(each), self.rulings)

    def table(self, question: str, told: Told) -> Task[Table]:
        return overruled(self._table(question, told, quoting=False), self.rulings)

    def _decide(self, question: str, told: Told, *, trace: bool) -> Task[Result]:
        if told.fields is None:
            return (yield from self.decider.decide(question, told.text, trace=trace))
        table = yield from self._table(question, told, quoting=True)
        return (yield from table.decide([0], trace=trace))[0].result

    def _table(self, question: str, told: Told, *, quoting: bool) -> Task[Table]:
        facts = told.text
        clerk = yield from self.decider.clerk(in_first_person(question), facts.context, facts.atoms)
        table = Table(clerk, told.fields or (), facts, quoting=quoting)
        yield from table.match(told.wordings)
        return table


class Decisions:
    """A table whose columns have been matched. Going through it decides its rows, in order."""

    def __init__(
        self, table: Table, rows: int, policy: Policy, run: Callable[[Task[Any]], Any]
    ) -> None:
        self._table, self._rows, self._rulings, self._run = table, rows, policy.rulings, run
        self.matches: list[ColumnMatch] = table.shown_matches()

    def __len__(self) -> int:
        return self._rows

    def __iter__(self) -> Iterator[RowResult]:
        for start in range(0, self._rows, _ROWS_AT_ONCE):
            rows = range(start, min(start + _ROWS_AT_ONCE, self._rows))
            yield from self._run(overruled(self._table.decide(rows), self._rulings))

"""The labelled theories that a figure is measured on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from fairr_jax.data.files.records import Record, read_records
from fairr_jax.errors import InputError
from fairr_jax.evaluation.scoring.gold import gold_of
from fairr_jax.evaluation.scoring.marks import group_of
from fairr_jax.io.fields import USUAL_FIELDS, Fields
from fairr_jax.logic.theory import quote

__all__ = ["read_subset"]


@dataclass(frozen=True)
class Subset:
    name: str
    records: Sequence[Record]
    fields: Fields = USUAL_FIELDS  # those that it was read by

    def __post_init__(self) -> None:
        if not self.questions:
            raise InputError(f"{self.name}: there are no questions to score")

    @property
    def questions(self) -> int:
        return sum(len(record.questions) for record in self.records)

    @property
    def is_meta(self) -> bool:
        return all(record.is_meta for record in self.records)

    @property
    def description(self) -> str:
        theories = len({record.id for record in self.records})
        return f"{self.name} ({theories:,} theories, {self.questions:,} questions)"

    def keeping(self, what: str, wanted: Callable[[Record, str], bool]) -> "Subset":
        """Only the wanted questions, and the theories that have any."""
        narrowed = (
            replace(
                record, questions={k: q for k, q in record.questions.items() if wanted(record, k)}
            )
            for record in self.records
        )
        return Subset(f"{self.name}, {what}", [record for record in narrowed if record.questions])

    def provable(self) -> "Subset":
        return self.keeping("provable", lambda r, key: r.questions[key].answer != "Unknown")

    def by_depth(self) -> dict[int, "Subset"]:
        """The questions of each depth, shallowest first. Those that have none are left out."""
        groups: dict[tuple[str | int, str], str] = {}
        for record in self.records:
            gold = gold_of(record)
            groups |= {(record.id, key): group_of(record, gold, key) for key in record.questions}

        def at(depth: int) -> Subset:
            return self.keeping(f"depth {depth}", lambda r, key: groups[r.id, key] == str(depth))

        depths = sorted(map(int, filter(str.isdecimal, set(groups.values()))))
        return {depth: at(depth) for depth in depths}


def read_subset(
    path: Path, theories: int | None = None, *, closed: bool = False, fields: Fields = USUAL_FIELDS
) -> Subset:
    """The whole file, or its first `theories`."""
    records = list(islice(read_records(path, closed=closed, fields=fields), theories))
    for record in records:
        for key, question in record.questions.items():
            if question.answer is None:
                raise InputError(
                    f"{path}: question {quote(key)} of theory {record.id} has no answer to score "
                    "against; name its field with --field answer=NAME, or use `fairr predict`"
                )
    cut = len(records) == theories
    return Subset(f"first {theories} of {path.name}" if cut else path.name, records, fields)

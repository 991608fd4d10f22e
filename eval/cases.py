"""Scoring the answers to labelled rows that have a policy, a case and questions."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from fairr_jax.answers.result import Result
from fairr_jax.data.files.expected_values import is_expected

Row = Mapping[str, Any]


class Marked(NamedTuple):
    name: str
    label: Mapping[str, Any]
    result: Result

    @property
    def is_right(self) -> bool:
        """A value has to match in number and in unit."""
        wanted = self.label.get("value")
        has_value = not wanted or is_expected(self.result.value, wanted)
        return self.result.answer == str(self.label["answer"]) and has_value

    @property
    def misleads(self) -> bool:
        """Whether it is a wrong True, False or value with no doubt."""
        return not (self.is_right or self.result.doubts) and self.result.answer in ("True", "False")

    def __str__(self) -> str:
        label, result = self.label, self.result
        lines = [
            f"{self.name} {'right' if self.is_right else 'WRONG'}: {label['question']}",
            f"  label: {label.get('value') or label['answer']} {label.get('follow_up', '')}",
            f"  given: {result.value or result.answer} {' '.join(result.follow_ups)}",
            *(f"  doubt: {doubt.message}" for doubt in result.doubts),
        ]
        return "\n".join(line.rstrip() for line in lines)


def marked(row: Row, results: Sequence[Result]) -> Iterator[Marked]:
    for (key, label), result in zip(row["questions"].items(), results, strict=True):
        yield Marked(f"{row['id']} {key}", label, result)


def summary(marks: Sequence[Marked]) -> str:
    right, misleading = sum(m.is_right for m in marks), sum(m.misleads for m in marks)
    return (
        f"{right} of {len(marks)} right ({right / len(marks):.1%}); "
        f"{misleading} wrong with no doubt ({misleading / len(marks):.1%})"
    )

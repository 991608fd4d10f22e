"""What an error is laid on."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from fairr_jax.answers.reading import Reading
from fairr_jax.logic.theory import quote

Culprit = Literal[
    "reader",
    "rule selector",
    "fact selector",
    "composer",
    "solver",
    "baseline",
    "budget",
    "logic",
    "label",
    "reading or label",
    "not analysed",
]
CULPRITS: tuple[Culprit, ...] = get_args(Culprit)


@dataclass(frozen=True)
class Fault:
    culprit: Culprit
    kind: str
    detail: str


WRONG_MATCH = Fault(
    "solver",
    "wrong match",
    "The modules' steps were sound and sufficient, but the answer or proof is not theirs.",
)


def misreading(reading: Reading, culprit: Culprit) -> Fault:
    outcome = f"read as {quote(' '.join(reading.meaning))}" if reading.meaning else "left out"
    return Fault(culprit, "misreading", f"{quote(reading.text)} was {outcome}.")


def out_of_budget(budget: int) -> Fault:
    return Fault("budget", "out of budget", f"The search ended at {budget} conclusions.")


def listed(sentences: Iterable[str]) -> str:
    return ", ".join(map(quote, sentences)) or "nothing"

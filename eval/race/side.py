"""What each side of the benchmark does. Each runs in a process of its own, for its peak memory."""

import platform
import resource
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

import numpy as np

from fairr_jax.entailment.protocol import EntailmentQuery, Verdict
from fairr_jax.logic.theory import Theory
from fairr_jax.runtime.layout import Arrays

Problems = Sequence[tuple[Theory, Sequence[str]]]
Precision = Literal["float32", "bfloat16"]
MATRIX_SIZE = 2048


def megabytes(usage: resource.struct_rusage) -> int:
    """A process's peak memory."""
    return usage.ru_maxrss >> (20 if platform.system() == "Darwin" else 10)


@dataclass(frozen=True)
class Setup:
    model: Path  # trained, with the paper's layouts: it makes the searches
    reader: Path
    selector: Path  # the entailment selector
    exported: Path  # those three, for transformers
    roberta: str  # for a training step and the bare passes, which need no training
    t5: str
    precision: Precision = "float32"


class Answer(NamedTuple):
    answer: str
    inferences: int


class Side(Protocol):
    """Every method returns only when the device has finished."""

    def __init__(self, setup: Setup) -> None: ...

    def answer(self, problems: Problems, search: str) -> list[Answer]: ...

    def read(self, sentences: Sequence[str]) -> list[str]:
        """Each one's meaning."""

    def judge(self, queries: Sequence[EntailmentQuery]) -> list[Verdict]: ...

    def roberta(self, batch: Arrays) -> np.ndarray: ...

    def t5(self, batch: Arrays) -> np.ndarray: ...

    def multiply(self) -> None:
        """One product of two square matrices of `MATRIX_SIZE`, in float32."""

    def train(self, batch: Arrays) -> float:
        """One update of a rule selector with the paper's dropout and AdamW; gives the loss."""

    def compile_seconds(self) -> float: ...

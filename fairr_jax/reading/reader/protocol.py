"""What a reader is shown, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from fairr_jax.logic.theory import SentenceKind


@dataclass(frozen=True)
class ReadQuery:
    """What does this one sentence mean? `kind` is what a heading or a file says that it is."""

    sentence: str
    kind: SentenceKind | None = None


@dataclass(frozen=True)
class Read:
    """A meaning in the notation, and how sure the reader is of it, from 0 to 1."""

    formula: str
    confidence: float = 1.0


class Reader(Protocol):
    def read(self, queries: Sequence[ReadQuery]) -> Sequence[Read]: ...


@dataclass(frozen=True)
class ReaderExample:
    query: ReadQuery
    meaning: str
    replaceable: frozenset[str] = frozenset()  # words that any other of their class could be

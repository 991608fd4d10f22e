"""What a reader is shown, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from fairr_jax.logic.theory import SentenceKind


@dataclass(frozen=True)
class Context:
    """What stands round a sentence. `leads` lead into it, outermost first, and it into `items`."""

    heading: str = ""
    before: tuple[str, ...] = ()
    leads: tuple[str, ...] = ()
    items: tuple[str, ...] = ()


@dataclass(frozen=True)
class Line:
    """A sentence, a lead-in, an item or a row. `depth` counts the lists that it is in."""

    text: str
    heading: str
    clause: tuple[str, ...]
    depth: int
    meaning: str | None = None  # where it is settled already


@dataclass(frozen=True, eq=False)
class Outline:
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class ReadQuery:
    """What does this sentence mean? `kind` is what a heading or a file says that it is.

    A reader that was trained for `context` gets that too, and a list in pieces. One that was
    trained for `documents` also gets the whole `outline`, and the `line` unless it is a question.
    """

    sentence: str
    kind: SentenceKind | None = None
    context: Context = Context()
    outline: Outline | None = None
    line: int | None = None
    is_private: bool = False  # it tells of a case, so nothing of it may be kept


@dataclass(frozen=True)
class Read:
    """A meaning in the notation, and how sure the reader is of it, from 0 to 1."""

    formula: str
    confidence: float = 1.0
    failure: str | None = None  # why it could not be read at all
    is_plain: bool = False  # a reader of plain sentences wrote it


class Reader(Protocol):
    def read(self, queries: Sequence[ReadQuery]) -> Sequence[Read]: ...


@dataclass(frozen=True)
class ReaderExample:
    query: ReadQuery
    meaning: str
    replaceable: frozenset[str] = frozenset()  # words that any other of their class could be


TOO_LONG = Read("", 0, "it is too long for the reader; split it")

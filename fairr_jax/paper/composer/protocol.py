"""What a composer is shown, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from fairr_jax.logic.theory import SentenceKind


@dataclass(frozen=True)
class ComposeQuery:
    """What follows from this rule and these facts alone?"""

    rule: str
    facts: tuple[str, ...]


@dataclass(frozen=True)
class RestateQuery:
    """What does this one sentence say, in plain facts or plain rules?"""

    sentence: str
    kind: SentenceKind | None = None


@dataclass(frozen=True)
class Restatement:
    """Plain facts, or plain rules that begin with "if"; none when the sentence was not read."""

    sentences: tuple[str, ...]
    confidence: float = 1.0


@runtime_checkable
class Restater(Protocol):
    def restate(self, queries: Sequence[RestateQuery]) -> Sequence[Restatement]: ...


@dataclass(frozen=True)
class ComposerExample:
    query: ComposeQuery | RestateQuery
    sentences: tuple[str, ...]  # none means a refusal


class Composer(Protocol):
    def compose(self, queries: Sequence[ComposeQuery]) -> Sequence[str | None]:
        """Each conclusion, or None where the facts do not fit the rule."""

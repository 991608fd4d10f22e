"""What a composer is shown, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from fairr_jax.logic.plain import Clause, PlainRule
from fairr_jax.reading.reader.protocol import RestateQuery


@dataclass(frozen=True)
class ComposeQuery:
    """What follows from this rule and these facts alone?"""

    rule: str
    facts: tuple[str, ...]


@dataclass(frozen=True)
class ComposerExample:
    query: ComposeQuery | RestateQuery
    sentences: tuple[str, ...]  # none means a refusal


class Composer(Protocol):
    def compose(self, queries: Sequence[ComposeQuery]) -> Sequence[str | None]:
        """Each conclusion, or None where the facts do not fit the rule."""


class ShortenQuery(NamedTuple):
    """In the step language: what is left of this rule, once this fact meets its first condition?"""

    rule: PlainRule
    fact: Clause


class RewriteExample(NamedTuple):
    condition: Clause
    fact: Clause
    clause: Clause
    rewritten: Clause | None  # None means a refusal

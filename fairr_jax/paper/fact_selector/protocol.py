"""What a fact selector is shown, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class FactQuery:
    """Which facts should this rule be applied to?"""

    statement: str | None
    rule: str
    facts: tuple[str, ...]


@dataclass(frozen=True)
class FactExample:
    query: FactQuery
    chosen: tuple[int, ...]
    hints: tuple[tuple[bool, ...], ...] = ()  # per fact: side targets


class FactSelector(Protocol):
    def score_facts(self, queries: Sequence[FactQuery]) -> Sequence[Sequence[float]]:
        """One logit for each fact of each query; above 0 means chosen."""

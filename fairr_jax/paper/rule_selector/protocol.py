"""What a rule selector is shown, and what it answers.

A query holds all that the paper lets its module see, so no layout can show it more.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class RuleQuery:
    """Which rule should be used next? With no statement: which rules yield anything new?"""

    statement: str | None
    facts: tuple[str, ...]
    rules: tuple[str, ...]


@dataclass(frozen=True)
class ClauseHint:
    """Side targets at the last word of one clause of a rule."""

    predicate: str  # the clause's words after its subject
    holds_of: tuple[str, ...]  # subjects of which the predicate is known
    wanted_of: tuple[str, ...]  # subjects of which the statement's shortest proofs need it
    flags: tuple[bool, ...]


Flags = tuple[bool, ...]


@dataclass(frozen=True)
class Bindings:
    """Side targets that ask nothing but a look-up: what holds when a rule's variable stands for the
    statement's subject, for its object, and for anyone else.
    """

    facts: tuple[Flags, ...]
    clauses: tuple[tuple[Flags, ...], ...]  # per rule
    rules: tuple[Flags, ...]


@dataclass(frozen=True)
class RuleExample:
    query: RuleQuery
    best: tuple[int, ...]  # the rules that count as right; none means stop
    worthwhile: tuple[bool, ...] | None = None  # per rule: should it outscore stop?
    hints: tuple[tuple[ClauseHint, ...], ...] = ()  # per rule
    bindings: Bindings | None = None


@dataclass(frozen=True)
class RuleScores:
    """Logits: one for stopping, and one for each rule of the query."""

    stop: float
    rules: Sequence[float]


class RuleSelector(Protocol):
    def score_rules(self, queries: Sequence[RuleQuery]) -> Sequence[RuleScores]: ...

"""What an entailment selector is shown, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

Finding = Literal["meets", "fails", "open"]
FINDINGS: tuple[Finding, ...] = ("fails", "open", "meets")  # in the order of a network's outputs


@dataclass(frozen=True)
class EntailmentQuery:
    """Do these sentences meet the condition? If that is a question: is its answer yes?

    `is_named` says that a column's header names the condition, so even a weak finding is kept.
    `is_consequence` says that a rule concludes the sentence, so its "will" need not be of time.
    """

    sentences: tuple[str, ...]
    condition: str
    is_named: bool = field(default=False, repr=False)
    is_consequence: bool = False


@dataclass(frozen=True)
class ValueQuery:
    """Which values do these sentences give for the condition, which has a "?" for each?

    `like` has for each a value of the kind that is wanted, or is empty there.
    """

    sentences: tuple[str, ...]
    condition: str
    like: tuple[str, ...]
    is_named: bool = field(default=False, repr=False)


@dataclass(frozen=True)
class Verdict:
    """`score` is the chance that the finding is right, and `sentences` are those that it rests on;
    with none, the selector is asked about each alone. An open finding has those that raise the
    matter without settling it. `values` answer a `ValueQuery`; where they are lacking and that
    `is_final`, a threshold on the value is not put to the sentences as a whole.
    """

    finding: Finding
    score: float = 1.0
    sentences: tuple[str, ...] = ()
    values: tuple[str, ...] = ()
    is_final: bool = False


class EntailmentSelector(Protocol):
    """One that also has `find_values(queries)` is asked that, and not offered each value."""

    def judge(self, queries: Sequence[EntailmentQuery]) -> Sequence[Verdict]: ...


@dataclass(frozen=True)
class EntailmentExample:
    query: EntailmentQuery
    finding: Finding

"""The step language: plain facts and rules, made of a sign, a predicate and up to three names."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple

LogicName = Literal["forward", "classical", "closed"]
MAX_ARGUMENTS = 3
VARIABLE_MARK = "?"  # begins every variable, and no name
BOOKKEEPING_MARK = "#"  # begins a predicate that no sentence says, and that only facts state


class Sign(IntEnum):
    """The last two are conditions only, and hold when the search has ended without their fact."""

    HOLDS = 0
    FAILS = 1
    NOT_SHOWN_TO_HOLD = 2
    NOT_SHOWN_TO_FAIL = 3


_OPPOSITE = (Sign.FAILS, Sign.HOLDS, Sign.NOT_SHOWN_TO_FAIL, Sign.NOT_SHOWN_TO_HOLD)
_UNSHOWN = (Sign.NOT_SHOWN_TO_HOLD, Sign.NOT_SHOWN_TO_FAIL, Sign.HOLDS, Sign.FAILS)


def is_variable(argument: str) -> bool:
    return argument[0] == VARIABLE_MARK


class Clause(NamedTuple):
    """With no variable it is a fact. Predicates and names are keys, equal for equal wordings."""

    sign: Sign
    predicate: str
    arguments: tuple[str, ...]

    @property
    def variables(self) -> list[str]:
        return [each for each in self.arguments if each[0] == VARIABLE_MARK]

    @property
    def is_assumption(self) -> bool:
        return self.sign > Sign.FAILS

    def opposite(self) -> "Clause":
        return Clause(_OPPOSITE[self.sign], self.predicate, self.arguments)

    def unshown(self) -> "Clause":
        """ "Nothing shows this"; and of that, the fact again."""
        return Clause(_UNSHOWN[self.sign], self.predicate, self.arguments)

    def renamed(self, names: Mapping[str, str]) -> "Clause":
        return Clause(self.sign, self.predicate, tuple(map(names.get, self[2], self[2])))


class PlainRule(NamedTuple):
    """With no conditions it is a fact, and with several conclusions one of them holds."""

    conditions: tuple[Clause, ...]
    conclusions: tuple[Clause, ...]


@dataclass(frozen=True, eq=False)
class Origin:
    """What a proof cites: a written sentence or a link. Bookkeeping has no key, and is unseen."""

    key: str = ""
    text: str = ""
    caveat: str | None = None  # why a proof that uses it may be wrong
    is_link: bool = False


BOOKKEEPING = Origin()


class Premise(NamedTuple):
    rule: PlainRule
    origin: Origin

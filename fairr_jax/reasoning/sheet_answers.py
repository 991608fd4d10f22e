"""A sheet's rows, decided, as the cells that are written beside them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from fairr_jax.answers.explanation import explained
from fairr_jax.answers.result import Result
from fairr_jax.data.files.sheets import Sheet, places_for, write_sheet
from fairr_jax.display.caveats import contradictions
from fairr_jax.display.escapes import printable
from fairr_jax.display.values import value_text
from fairr_jax.reasoning.policies import Decisions

ADDED = ("answer", "value", "because", "follow_ups", "doubts")
_MOST_KEPT = 1_000
DecideTable = Callable[[Sequence[str], Sequence[Sequence[str]]], Decisions]


class SheetAnswers:
    """Going through it fills `added`, which has each row's cells by its number in the sheet."""

    def __init__(self, sheet: Sheet, decide_table: DecideTable) -> None:
        self._sheet, (self._places, earlier) = sheet, places_for(sheet, ADDED)
        inputs = [at for at in range(len(sheet.header)) if at not in earlier]
        self._sound = [number for number in sheet.cases() if number not in sheet.faults]
        padded = (sheet.rows[number] + [""] * len(sheet.header) for number in self._sound)
        self.header = [sheet.header[at] for at in inputs]
        self._decisions = decide_table(self.header, [[row[at] for at in inputs] for row in padded])
        self.matches, self.warnings = self._decisions.matches, dict[str, None]()
        self.added: dict[int, Sequence[str]] = {
            number: ["", "", "", "", f"This row was not decided: {sheet.faults[number]}."]
            for number in set(sheet.cases()) - set(self._sound)
        }

    def __len__(self) -> int:
        return len(self._sound)

    def __iter__(self) -> Iterator[tuple[int, Result]]:
        last: dict[int, tuple[Result, list[str]]] = {}  # rows share their results
        for number, (result, cited) in zip(self._sound, self._decisions, strict=True):
            if id(result) not in last:
                last = {} if len(last) > _MOST_KEPT else last
                last[id(result)] = result, _cells(result)
                self.warnings |= dict.fromkeys(result.warnings)
            answer, value, clauses, *rest = last[id(result)][1]
            because = printable(" ".join([*cited, clauses]).strip())
            self.added[number] = [answer, value, because, *rest]
            yield number, result

    @property
    def summary(self) -> str:
        counts = Counter(cells[0] or "not decided" for cells in self.added.values())
        return ", ".join(f"{count:,} {answer}" for answer, count in counts.most_common())

    @property
    def doubted(self) -> int:
        return sum(bool(cells[-1]) for cells in self.added.values())

    def write(self, out: Path) -> None:
        write_sheet(self._sheet, self._places, self.added | {self._sheet.header_at: ADDED}, out)


def _cells(result: Result) -> list[str]:
    clauses = (
        each.cited + (" (Not met.)" if each.conclusion is None else "")
        for each in explained(result).applied
    )
    assumed = (f"Assumed: {each}" for each in result.assumptions)
    return [
        result.answer,
        value_text(result.value) if result.value else "",
        " ".join(dict.fromkeys([*clauses, *assumed])),
        printable(" ".join(result.follow_ups)),
        printable(" ".join([*contradictions(result), *(each.message for each in result.doubts)])),
    ]

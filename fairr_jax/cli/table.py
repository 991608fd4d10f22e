"""`fairr decide --cases`: a table's rows are decided, and it is written back with the answers."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import track

from fairr_jax.answers.explanation import explained
from fairr_jax.answers.result import Result
from fairr_jax.cli.terminal import inert, notify
from fairr_jax.data.files.sheets import Sheet, places_for, write_sheet
from fairr_jax.display.escapes import printable
from fairr_jax.display.values import value_text

if TYPE_CHECKING:
    from fairr_jax.reasoning.policies import Decisions
    from fairr_jax.reasoning.tables.table import ColumnMatch

ADDED = ("answer", "value", "because", "follow_ups", "doubts")
_MOST_KEPT = 1_000
DecideTable = Callable[[Sequence[str], Sequence[Sequence[str]]], "Decisions"]


def decide_sheet(sheet: Sheet, decide_table: DecideTable, out: Path) -> None:
    places, earlier = places_for(sheet, ADDED)
    inputs = [at for at in range(len(sheet.header)) if at not in earlier]
    sound = [number for number in sheet.cases() if number not in sheet.faults]
    padded = (sheet.rows[number] + [""] * len(sheet.header) for number in sound)
    rows = [[row[at] for at in inputs] for row in padded]
    decisions = decide_table([sheet.header[at] for at in inputs], rows)
    _show_matches(decisions.matches)
    added: dict[int, Sequence[str]] = {}
    for number in set(sheet.cases()) - set(sound):
        added[number] = ["", "", "", "", f"This row was not decided: {sheet.faults[number]}."]
    console, warnings = Console(stderr=True), dict[str, None]()
    shown = track(decisions, "Deciding", console=console, transient=True)
    last: dict[int, tuple[Result, list[str]]] = {}  # rows share their results
    for number, (result, cited) in zip(sound, shown, strict=True):
        if id(result) not in last:
            last = {} if len(last) > _MOST_KEPT else last
            last[id(result)] = result, _cells(result)
            warnings |= dict.fromkeys(result.warnings)
        answer, value, clauses, *rest = last[id(result)][1]
        added[number] = [answer, value, printable(" ".join([*cited, clauses]).strip()), *rest]
    write_sheet(sheet, places, added | {sheet.header_at: ADDED}, out)
    for warning in warnings:
        notify("warning", warning, "yellow")
    counts = Counter(cells[0] or "not decided" for cells in added.values())
    summary = ", ".join(f"{count:,} {answer}" for answer, count in counts.most_common())
    notify("info", f"{summary}. The answers are in {out}", "dim")
    if doubted := sum(bool(cells[-1]) for cells in added.values()):
        notify("warning", f'{doubted:,} of the rows have something under "doubts"', "yellow")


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
        printable(" ".join(doubt.message for doubt in result.doubts)),
    ]


def _show_matches(matches: Sequence["ColumnMatch"]) -> None:
    console = Console(stderr=True, soft_wrap=True, highlight=False)
    if matched := [each for each in matches if each.column]:
        console.print('Columns, as matched. Correct one with --column "Header=sentence".')
    else:
        notify("warning", "no column was matched to any condition", "yellow")
    for condition, column, is_unsure, example in matched:
        line = inert(f"  {column}", "bold") + inert(f" -> {condition}")
        line += inert(f"  (read as in {example})" if example else "", "dim")
        console.print(line + inert("  (unsure)" if is_unsure else "", "yellow"))
    if unmatched := [each.condition for each in matches if not each.column]:
        console.print("No column speaks of these. What holds for every row can go in --facts.")
        console.print(*(inert(f"  {each}") for each in unmatched), sep="\n")

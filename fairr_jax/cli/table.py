"""`fairr decide --cases`: a table's rows are decided, and it is written back with the answers."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import track

from fairr_jax.cli.terminal import inert, notify
from fairr_jax.data.files.sheets import Sheet
from fairr_jax.reasoning.sheet_answers import DecideTable, SheetAnswers
from fairr_jax.reasoning.tables.table import ColumnMatch


def decide_sheet(sheet: Sheet, decide_table: DecideTable, out: Path) -> None:
    answers = SheetAnswers(sheet, decide_table)
    _show_matches(answers.matches)
    for _ in track(answers, "Deciding", console=Console(stderr=True), transient=True):
        pass
    answers.write(out)
    for warning in answers.warnings:
        notify("warning", warning, "yellow")
    notify("info", f"{answers.summary}. The answers are in {out}", "dim")
    if answers.doubted:
        notify(
            "warning", f'{answers.doubted:,} of the rows have something under "doubts"', "yellow"
        )


def _show_matches(matches: Sequence[ColumnMatch]) -> None:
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

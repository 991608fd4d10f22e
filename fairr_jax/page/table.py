"""A spreadsheet that was dropped on the page, decided."""

from base64 import b64encode
from pathlib import Path
from typing import NamedTuple

from fairr_jax.data.files.sheets import read_sheet
from fairr_jax.display.escapes import printable
from fairr_jax.page.opening import read_upload
from fairr_jax.page.progress import Progress
from fairr_jax.page.proofs import Json, Proofs
from fairr_jax.reasoning.sheet_answers import ADDED, DecideTable, SheetAnswers

MAX_ROWS_SHOWN = 200


class Upload(NamedTuple):
    name: str
    content: bytes
    sheet: str | None


def decided_table(table: Upload, decide: DecideTable, proofs: Proofs, progress: Progress) -> Json:
    """`file` is what `fairr decide --cases` would write, in base 64."""

    def decided(path: Path) -> Json:
        sheet = read_sheet(path, table.sheet)
        answers = SheetAnswers(sheet, decide)
        used = {number: list[int]() for number in sheet.cases()[:MAX_ROWS_SHOWN]}
        for done, (number, result) in enumerate(answers, 1):
            progress.counting("Deciding rows", done, len(answers))
            if number in used:
                used[number] = proofs.used(result)
        answers.write(out := path.with_stem("answers"))
        rows = [
            {"number": number + 1, "cells": list(map(printable, sheet.rows[number]))}
            | {"sentences": sentences, **dict(zip(ADDED, answers.added[number], strict=True))}
            for number, sentences in used.items()
        ]
        return {
            "sheet": sheet.name,
            "header": answers.header,
            "matches": [each._asdict() for each in answers.matches],
            "summary": answers.summary,
            "doubted": answers.doubted,
            "warnings": list(map(printable, answers.warnings)),
            "count": len(answers.added),
            "rows": rows,
            "file": b64encode(out.read_bytes()).decode(),
        }

    return read_upload(decided, table.name, table.content)

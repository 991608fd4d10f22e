"""python eval/held_back.py FILE... --out DIR [--reader llm:MODEL]"""

import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from fairr_jax.cli import options
from fairr_jax.cli.experiment import publish
from fairr_jax.cli.process import run_script
from fairr_jax.errors import InputError
from fairr_jax.evaluation.entrants import Entrant, trust_scores
from fairr_jax.evaluation.findings import Findings, Table, measured
from fairr_jax.evaluation.loading import load_system
from fairr_jax.evaluation.subsets import Subset, read_subset
from fairr_jax.io.json_files import json_lines

_TITLE = "The parts of dev files that guided nothing"
# From a theory's place among the file's different theories, and its text.
_HELD_BACK: dict[str, Callable[[int, str], bool]] = {
    "natural-dev": lambda place, _: place % 3 == 2,
    "policies-dev": lambda place, _: place % 3 == 2,
    "proverqa-dev": lambda place, _: place % 3 == 2,
    "folio-train": lambda place, _: place % 5 == 4,
    "scenarios-dev": lambda _, text: zlib.crc32(text.encode()) % 2 == 1,
    "documents-dev": lambda place, _: place >= 8,
}


def held_back(path: Path) -> Subset:
    if not (is_held := _HELD_BACK.get(path.name.partition(".")[0])):
        raise InputError(f"{path}: parts are held back only of {', '.join(_HELD_BACK)}")
    rows = [row for _, row in json_lines(path)]
    places = {text: n for n, text in enumerate(dict.fromkeys(row["theory"] for row in rows))}
    ids = {row["id"] for row in rows if is_held(places[row["theory"]], row["theory"])}
    return read_subset(path).keeping("held back", lambda record, _: record.id in ids)


def scored(system: Entrant, subsets: Sequence[Subset]) -> Findings:
    system = system.asked_with(engine="exact", logic=None, search=None, check=True)
    rows = [measured(system, each, trust_scores(system, each.records)) for each in subsets]
    return Findings([Table("Held back (%)", "Answers", rows)])


def main(
    data: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Dev files, by name.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Gets tables, a plot and JSON.")],
    reader: options.Reader = None,
) -> None:
    """Scores each file's held-back part with the defaults."""
    subsets, system = list(map(held_back, data)), load_system(None, reader=reader)
    publish(lambda: scored(system, subsets), _TITLE, out / "held_back")


if __name__ == "__main__":
    run_script(main)

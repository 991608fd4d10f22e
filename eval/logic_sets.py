"""python eval/logic_sets.py FILE[:LOGIC]... --out DIR [--reader english]"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, cast, get_args

import typer

from fairr_jax.cli import options
from fairr_jax.cli.evaluate import Theories
from fairr_jax.cli.experiment import publish
from fairr_jax.cli.predict import FieldNames
from fairr_jax.cli.process import run_script
from fairr_jax.evaluation.entrants import Entrant, trust_scores
from fairr_jax.evaluation.findings import Findings, Row, Table, measured
from fairr_jax.evaluation.loading import load_system
from fairr_jax.evaluation.subsets import Subset, read_subset
from fairr_jax.io.fields import Fields
from fairr_jax.logic.theory import LogicName

_TITLE = "Sets that have answers and no proofs"
_NOTES = (
    "The exact engine's errors are those of the reading, the labels or a limit. The forward row "
    "shows what the wider logic adds, and the paper's networks have only forward logic.",
    "The check is on. A figure is zero-shot only if the reader's training data lacks the set.",
)


def logic_sets(system: Entrant, sets: Sequence[tuple[Subset, LogicName]]) -> Findings:
    tables = []
    for subset, logic in sets:
        exact = replace(system, engine="exact", search="full", logic=logic, check=True)
        forward = replace(exact, logic="forward")
        networks = replace(system, check=True)
        entrants = {"Exact engine": exact, "Forward": forward, "Networks": networks}
        rows = [_row(name, each, subset) for name, each in entrants.items()]
        tables.append(Table(f"{subset.name} (%)", "Answers", rows))
    return Findings(tables, _NOTES)


def _row(name: str, system: Entrant, subset: Subset) -> Row:
    scores = trust_scores(system, subset.records)
    model = f"{name}: {system.model}; {system.reader} reader; {system.logic} logic"
    return replace(measured(replace(system, model=model), subset, scores), label=name)


def main(
    data: Annotated[
        list[str], typer.Argument(metavar="FILE[:LOGIC]...", help="Labelled questions.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Gets tables, a plot and JSON.")],
    model: options.Model = None,
    reader: options.Reader = None,
    logic: Annotated[
        options.LogicChoice, typer.Option(help="For each file that names none.")
    ] = options.LogicChoice.classical,
    theories: Theories = None,
    field: FieldNames = None,
) -> None:
    """For each file: the exact engine, the same with forward logic, and the paper's networks."""
    sets, fields = [], Fields.parse(field or ())
    for item in data:
        name, _, own = item.rpartition(":")
        name, own = (name, own) if own in get_args(LogicName) else (item, logic.value)
        subset = read_subset(Path(name), theories, closed=own == "closed", fields=fields)
        sets.append((subset, cast("LogicName", own)))
    system = load_system(model, reader=reader)
    publish(lambda: logic_sets(system, sets), _TITLE, out / "logic_sets")


if __name__ == "__main__":
    run_script(main)

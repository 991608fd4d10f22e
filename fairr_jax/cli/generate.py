"""The command that writes generated theories."""

import json
import sys
from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from fairr_jax.io.writing import needing_room, writing

app = typer.Typer()


class StyleChoice(StrEnum):
    templates = "templates"
    everyday = "everyday"
    proofwriter = "proofwriter"


class LogicChoice(StrEnum):
    forward = "forward"
    closed = "closed"


@app.command()
def generate(
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default, standard output.")
    ] = None,
    theories: Annotated[int, typer.Option(min=1, help="How many to write.")] = 100,
    depth: Annotated[int, typer.Option(help="The depth of each theory's deepest proof.")] = 3,
    style: Annotated[
        StyleChoice, typer.Option(help="proofwriter is the templates in that dataset's few words.")
    ] = StyleChoice.templates,
    seed: int = 0,
    logic: Annotated[
        LogicChoice, typer.Option(help="Under closed, what cannot be derived is labelled false.")
    ] = LogicChoice.forward,
) -> None:
    """Write random labelled theories in ProofWriter's meta format."""
    from fairr_jax.data.generate import generate_records

    closed = logic == "closed"
    records = generate_records(theories, seed=seed, depth=depth, style=style.value, closed=closed)
    with needing_room("standard output"), writing(out) if out else nullcontext(sys.stdout) as file:
        for record in records:
            print(json.dumps(record), file=file)

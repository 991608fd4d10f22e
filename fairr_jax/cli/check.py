"""The command that looks for a policy's holes."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

import typer

from fairr_jax.cli import options
from fairr_jax.cli.prove import AsJson, TheoryFile
from fairr_jax.cli.terminal import inert, output
from fairr_jax.documents.theory_file import read_theory

if TYPE_CHECKING:
    from fairr_jax.answers.hole import Hole

app = typer.Typer()


@app.command()
def check(
    policy: TheoryFile,
    as_json: AsJson = False,
    model: options.Model = None,
    reader: options.Reader = None,
    selector: options.Selector = None,
) -> None:
    """List a policy's conflicts, gaps and unread sentences, and exit 1 if it has any."""
    sentences = read_theory(policy)
    from fairr_jax import Reasoner

    holes = Reasoner.load(model, reader=reader, entailment_selector=selector).check(sentences)
    if as_json:
        print(json.dumps({"holes": [hole.to_dict() for hole in holes]}))
    else:
        _show(holes)
    raise typer.Exit(1 if holes else 0)


def _show(holes: Sequence["Hole"]) -> None:
    console = output()
    for hole in holes:
        console.print(inert(f"{hole.kind}: ", "yellow") + inert(hole.message))
        if hole.example:
            console.print(inert("  for example: ", "dim") + inert(" ".join(hole.example)))
    console.print(f"{len(holes) or 'Nothing'} found.")

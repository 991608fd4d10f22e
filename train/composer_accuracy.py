"""How often a model's composer writes exactly the conclusion, over a file's distinct steps.

python train/composer_accuracy.py MODEL DATA
"""

from pathlib import Path

import typer

from fairr_jax.data.files.records import read_records
from fairr_jax.reasoning.loading import load_network
from fairr_jax.training.examples.paper_steps import PaperSteps
from fairr_jax.training.examples.theory_steps import steps_of


def main(model: Path, data: Path, checkpoint: str | None = None) -> None:
    theories = (PaperSteps(steps_of(record)) for record in read_records(data))
    steps = list(dict.fromkeys(example for theory in theories for example in theory.composer()))
    written = load_network(model / "composer", "composer", checkpoint).compose(
        [step.query for step in steps]
    )
    wrong = 0
    for step, text in zip(steps, written, strict=True):
        if (text or "").lower() != step.sentences[0].lower():
            wrong += 1
            typer.echo(f"{step.query} gave {text!r}", err=True)
    typer.echo(f"{len(steps) - wrong} of {len(steps)} exact ({1 - wrong / len(steps):.2%})")


if __name__ == "__main__":
    typer.run(main)

"""The training command."""

from enum import StrEnum
from typing import Annotated

import typer

from fairr_jax.cli.terminal import notify

app = typer.Typer()


class ModuleChoice(StrEnum):
    rule_selector = "rule_selector"
    fact_selector = "fact_selector"
    composer = "composer"


class PartChoice(StrEnum):
    rule_selector = "rule_selector"
    fact_selector = "fact_selector"
    composer = "composer"
    reader = "reader"
    entailment_selector = "entailment_selector"
    iter = "iter"
    all = "all"


@app.command()
def train(
    preset: Annotated[
        str,
        typer.Argument(help="smoke, small, finetune, base, paper, another preset, or a YAML file."),
    ],
    out: Annotated[str, typer.Option(metavar="DIR", help="The model folder to make or continue.")],
    steps: Annotated[int | None, typer.Option(min=0, help="Updates for each module.")] = None,
    module: Annotated[
        PartChoice | None, typer.Option(help="Train only this one; iter and all are the baselines.")
    ] = None,
    init: Annotated[
        str | None,
        typer.Option(metavar="DIR", help='Start from this model, "shipped", "english" or "base".'),
    ] = None,
    data: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE[:WEIGHT]",
            help="Theories, steps, meanings, pairs or a TFDS name. Repeatable.",
        ),
    ] = None,
    dev: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="Held-out data for the dev score.")
    ] = None,
    archive: Annotated[
        str | None, typer.Option(metavar="ZIP", help="A local copy of the ProofWriter archive.")
    ] = None,
    overrides: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="[MODULE.]KEY=VALUE", help="Change a setting."),
    ] = None,
) -> None:
    """Train the modules, or one of them."""
    from fairr_jax.training.config import load_train_config

    length = [] if steps is None else [f"steps={steps}"]
    options = {"init": init, "data": tuple(data or ()), "dev": tuple(dev or ()), "archive": archive}
    given = {name: value for name, value in options.items() if value}
    config = load_train_config(preset, [*(overrides or ()), *length]).model_copy(update=given)
    from fairr_jax.training.fit import TrainingStopped
    from fairr_jax.training.train_model import train_model

    try:
        train_model(config, out, [module.value] if module else config.modules)
    except TrainingStopped as stop:
        notify("stopped", str(stop), "red")
        raise typer.Exit(stop.status) from None

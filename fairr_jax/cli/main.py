"""The `fairr` command."""

import typer

from fairr_jax.cli import (
    check,
    evaluate,
    exchange,
    generate,
    predict,
    prove,
    questions,
    serve,
    train,
)
from fairr_jax.cli.process import run

app = typer.Typer(
    help="Faithful reasoning over English facts and rules.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for commands in (prove, check, questions, serve, predict, evaluate, generate, train, exchange):
    app.add_typer(commands.app)


def main(arguments: list[str] | None = None) -> None:
    run(app, arguments, "fairr")

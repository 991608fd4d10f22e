"""The `fairr` command."""

import typer

from fairr_jax.cli import (
    check,
    decide,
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

_COMMANDS = prove, decide, check, questions, serve, predict, evaluate, generate, train, exchange

app = typer.Typer(
    help="Faithful reasoning over English facts and rules.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for commands in _COMMANDS:
    app.add_typer(commands.app)


def main(arguments: list[str] | None = None) -> None:
    run(app, arguments, "fairr")

"""What every command and script does around its work: caches, notices and the exit status."""

import atexit
import gc
import logging
import sys
from collections.abc import Callable, Sequence

import typer

from fairr_jax.cli.compiled_code import keeping_compiled_code
from fairr_jax.cli.terminal import notify
from fairr_jax.errors import InputError
from fairr_jax.io.keeping import close_drafts, keeps_nothing
from fairr_jax.runtime.kept_readings import drop_expired


class _Notices(logging.Handler):
    """A warning is given once, though many rows of a file may share the policy that causes it."""

    def __init__(self) -> None:
        super().__init__()
        self._warned: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        level, message = record.levelname.lower(), record.getMessage()
        if record.levelno <= logging.INFO:
            notify(level, message, "dim")
        elif message not in self._warned:
            self._warned.add(message)
            notify(level, message, "yellow")


def _tune_interpreter() -> None:
    gc.set_threshold(100_000)  # JAX's imports make millions of objects, and little garbage
    atexit.register(gc.freeze)  # looking through them once more would add a second to the exit
    sys.setswitchinterval(0.0005)  # a worker thread needs the interpreter between its batches


def run(app: typer.Typer, arguments: Sequence[str] | None, name: str | None = None) -> None:
    _tune_interpreter()
    log = logging.getLogger("fairr_jax")
    log.handlers, log.propagate = [_Notices()], False
    log.setLevel(logging.INFO)
    if not keeps_nothing():
        close_drafts()
        drop_expired()
    try:
        with keeping_compiled_code():
            app(arguments, prog_name=name)
    except InputError as error:
        notify("error", str(error), "red")
        sys.exit(2)


def run_script(
    command: Callable[..., None], arguments: Sequence[str] | None = None, about: str | None = None
) -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command(help=about)(command)
    run(app, arguments)

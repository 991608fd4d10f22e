"""The command that serves the local page."""

import json
from pathlib import Path
from typing import Annotated

import typer

from fairr_jax.cli import options
from fairr_jax.errors import InputError
from fairr_jax.io.theory_file import read_theory

app = typer.Typer()

_EXAMPLE = """# Edit this theory, or write your own.
Tweety is a canary.
Pingu is a penguin.

Canaries are birds.
Penguins are birds.
Birds have feathers.
Penguins cannot fly.
If something is a bird and it can fly then it can migrate.
"""
_EXAMPLE_QUESTION = "Does Tweety have feathers?"


@app.command()
def serve(
    theory: Annotated[Path | None, typer.Argument(help="A theory to start from.")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    model: options.Model = None,
    checkpoint: options.Checkpoint = None,
) -> None:
    """Edit a theory, ask, and see the proof, on a page that only this machine can reach."""
    from fairr_jax.page.answers import editable_text
    from fairr_jax.page.server import MAX_REQUEST_BYTES, create_app, listen, serving

    start = (editable_text(read_theory(theory)), "") if theory else (_EXAMPLE, _EXAMPLE_QUESTION)
    if len(json.dumps(start, ensure_ascii=False).encode(errors="replace")) > MAX_REQUEST_BYTES:
        raise InputError(f"{theory}: over the page's limit of {MAX_REQUEST_BYTES:,} bytes")
    with listen(port) as listener:
        from fairr_jax import Reasoner

        server = serving(create_app(Reasoner.load(model, checkpoint=checkpoint), *start), listener)
        print(f"Open http://{server.host}:{server.port}/ and stop with Ctrl+C.", flush=True)
        server.serve_forever()

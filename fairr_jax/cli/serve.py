"""The command that serves the local page."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from fairr_jax.cli import options
from fairr_jax.cli.questions import ListLogic, stored_logic
from fairr_jax.documents.sentence import Sentence
from fairr_jax.errors import InputError
from fairr_jax.io.reading import STANDARD_INPUT, file_name, read_text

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
_OWN_READER = "the model's own"


def _is_stored(path: Path) -> bool:
    return path != STANDARD_INPUT and path.is_file()


def _source(theory: Path | None) -> str | list[Sentence]:
    from fairr_jax.page.opening import read_source, read_upload

    if theory and (theory == STANDARD_INPUT or theory.is_fifo()):  # it can be read only once
        return read_upload(read_source, file_name(theory), read_text(theory).encode())
    return read_source(theory) if theory else _EXAMPLE


@app.command()
def serve(
    theory: Annotated[
        Path | None, typer.Argument(help="A policy or a theory. Save writes to it.")
    ] = None,
    questions: Annotated[
        Path | None, typer.Argument(help="A list of questions to start from.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    model: options.Model = None,
    checkpoint: options.Checkpoint = None,
    search: options.Search = None,
    budget: options.Budget = None,
    reader: options.Reader = None,
    selector: options.Selector = None,
    logic: ListLogic = None,
    check: options.Check = True,
    engine: options.Engine = None,
) -> None:
    """Edit a policy, try cases and see its holes, on a page that only this machine can reach."""
    from fairr_jax.data.files.question_file import read_questions
    from fairr_jax.page.listening import listen

    source, listed = _source(theory), read_questions(questions) if questions else None
    logic = logic or stored_logic(listed)
    asked = listed.model_dump(exclude_none=True)["questions"] if listed else []
    with listen(port) as listener:
        from fairr_jax import Reasoner
        from fairr_jax.page.drafts import open_draft
        from fairr_jax.page.files import WatchedFile, listed_questions, theory_file
        from fairr_jax.page.opening import editable_text
        from fairr_jax.page.server import MAX_REQUEST_BYTES, Start, create_app, serving
        from fairr_jax.page.workbench import Workbench
        from fairr_jax.runtime.model_folder import READERS

        texts = source if isinstance(source, str) else [each.text for each in source]
        sent = json.dumps([texts, asked], ensure_ascii=False).encode(errors="replace")
        if len(sent) > MAX_REQUEST_BYTES:
            raise InputError(f"{theory}: over the page's limit of {MAX_REQUEST_BYTES:,} bytes")
        reasoner = Reasoner.load(
            model, checkpoint=checkpoint, reader=reader, entailment_selector=selector
        )
        first = reader or (_OWN_READER if model else "auto")
        asking: dict[str, Any] = {"search": options.search_name(search), "budget": budget}
        asking |= options.reasoning(logic, check, engine)
        first_logic = reasoner.options(**asking).logic
        readers = {name: name for name in ("auto", *READERS)}
        bench = Workbench(reasoner, {**readers, first: None}, asking)
        statement = "" if theory else _EXAMPLE_QUESTION
        start = Start(
            editable_text(source, reasoner),
            first,
            first_logic,
            statement,
            list(asked),
            is_default_logic=logic is None,
        )
        files: dict[str, WatchedFile] = {}
        if theory and _is_stored(theory):
            files["theory"] = theory_file(theory, source, bench, first)
        if questions and _is_stored(questions):
            files["questions"] = WatchedFile(questions, listed_questions)
        server = serving(create_app(bench, start, open_draft(theory), files), listener)
        print(f"Open http://{server.host}:{server.port}/ and stop with Ctrl+C.", flush=True)
        server.serve_forever()

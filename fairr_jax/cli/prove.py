"""Commands on one theory."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fairr_jax.cli import options
from fairr_jax.cli.terminal import (
    notify,
    show_inferred,
    show_missing,
    show_readings,
    show_result,
    warnings_beside,
)
from fairr_jax.display.pictures import picture_format
from fairr_jax.display.spreadsheet import write_csv
from fairr_jax.documents.kept_file import kept_path
from fairr_jax.documents.source import tidy
from fairr_jax.documents.theory_file import read_theory
from fairr_jax.errors import InputError
from fairr_jax.io.reading import STANDARD_INPUT
from fairr_jax.io.writing import check_apart
from fairr_jax.logic.theory import check_sentence

if TYPE_CHECKING:
    from fairr_jax.answers.result import Inferred

app = typer.Typer()

TheoryFile = Annotated[
    Path,
    typer.Argument(help="Text, Markdown, Word, PDF, HTML, JSON, YAML, or - for standard input."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def _warn(warnings: Iterable[str | None]) -> None:
    for warning in filter(None, warnings):
        notify("warning", warning, "yellow")


@app.command()
def prove(
    theory: TheoryFile,
    statement: Annotated[str, typer.Argument(help="A statement, or a yes/no question.")],
    as_json: AsJson = False,
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the proof: .svg, .png or .dot.")
    ] = None,
    why: Annotated[
        bool, typer.Option("--why", help="For Unknown, name the single facts that would settle it.")
    ] = False,
    trace: Annotated[
        bool, typer.Option("--trace", help="Show every score, match and inference.")
    ] = False,
    model: options.Model = None,
    checkpoint: options.Checkpoint = None,
    search: options.Search = None,
    budget: options.Budget = None,
    strict: options.Strict = False,
    reader: options.Reader = None,
    selector: options.Selector = None,
    logic: options.Logic = None,
    check: options.Check = True,
    engine: options.Engine = None,
) -> None:
    """Answer True, False, Unknown or Contradiction, with a proof."""
    if not (statement := tidy(statement)):
        raise InputError("the statement is empty")
    check_sentence(statement)
    if picture:
        picture_format(picture)
    check_apart([theory], [picture])
    sentences = read_theory(theory)
    from fairr_jax.cli.trace import show_trace, trace_as_json
    from fairr_jax.reasoning.why import check_why_size

    if why:
        check_why_size(sentences)
    from fairr_jax import Reasoner

    reasoner, name = (
        Reasoner.load(model, checkpoint=checkpoint, reader=reader, entailment_selector=selector),
        options.search_name(search),
    )
    result = reasoner.prove(
        sentences,
        statement,
        search=name,
        budget=budget,
        trace=trace,
        strict=strict,
        **options.reasoning(logic, check, engine),
    )
    missing = nearest = None
    if why and result.answer == "Unknown":
        chosen = reasoner.options(search=name, **options.reasoning(logic, check, engine))
        missing = reasoner.why(
            sentences,
            statement,
            search=name,
            budget=budget,
            logic=chosen.logic,
            engine=chosen.engine,
        )
        nearest = reasoner.nearest_rule(sentences, statement, logic=chosen.logic)
    if picture:
        result.save_picture(picture)
    _warn(result.warnings if as_json else warnings_beside(result))
    if as_json:
        plain = result.to_dict()
        plain |= {"why": [each.to_dict() for each in missing or ()]} if why else {}
        plain |= {"nearest_rule": nearest and nearest.to_dict()} if why else {}
        plain |= {"trace": trace_as_json(result)} if trace else {}
        print(json.dumps(plain))
        return
    if trace:
        show_trace(result)
    show_result(result)
    if missing is not None:
        show_missing(missing, nearest)


@app.command()
def infer(
    theory: TheoryFile,
    as_json: AsJson = False,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the list for a spreadsheet.")
    ] = None,
    model: options.Model = None,
    checkpoint: options.Checkpoint = None,
    budget: options.Budget = None,
    strict: options.Strict = False,
    reader: options.Reader = None,
    logic: options.Logic = None,
    check: options.Check = True,
    engine: options.Engine = None,
) -> None:
    """List everything that follows, with proofs, and every contradiction."""
    check_apart([theory], [csv])
    sentences = read_theory(theory)
    from fairr_jax import Reasoner

    reasoner = Reasoner.load(model, checkpoint=checkpoint, reader=reader)
    inferred = reasoner.infer(
        sentences, budget=budget, strict=strict, **options.reasoning(logic, check, engine)
    )
    if csv:
        write_csv(csv, _rows(inferred))
    _warn(inferred.warnings)
    if as_json:
        print(json.dumps(inferred.to_dict()))
    else:
        show_inferred(inferred)


def _rows(inferred: "Inferred") -> Iterator[tuple[str, ...]]:
    yield "kind", "statement", "facts", "rule", "proof", "opposite_proof"
    for result in inferred.conclusions:
        last = result.steps[-1]
        reasons = " ".join(last.facts), last.rule or ""
        yield "conclusion", result.statement, *reasons, result.proof or "", ""
    for result in inferred.contradictions:
        proofs = result.proof or "", result.opposite_proof or ""
        yield "contradiction", result.statement, "", "", *proofs


@app.command()
def read(
    theory: TheoryFile,
    as_json: AsJson = False,
    keep: Annotated[
        bool, typer.Option("--keep", help="Write the readings beside it, to review and to reuse.")
    ] = False,
    model: options.Model = None,
    checkpoint: options.Checkpoint = None,
    reader: options.Reader = None,
    logic: options.Logic = None,
    check: options.Check = True,
    engine: options.Engine = None,
) -> None:
    """Show how each sentence is sorted and understood. No logic or engine changes a reading."""
    if keep and (theory == STANDARD_INPUT or theory.is_fifo()):
        raise InputError("--keep writes beside the theory, so that must be a file")
    sentences = read_theory(theory)
    from fairr_jax import Reasoner

    reasoner = Reasoner.load(model, checkpoint=checkpoint, reader=reader)
    readings = reasoner.keep(theory, sentences) if keep else reasoner.read(sentences)
    if as_json:
        print(json.dumps({"readings": [reading.to_dict() for reading in readings]}))
    else:
        show_readings(readings)
    _warn(reading.warning for reading in readings)
    if keep:
        notify("info", f"The readings are in {kept_path(theory)}; review them there.", "dim")

"""The command that applies a policy to a case, or to a table of them."""

import json
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from fairr_jax.cli import options
from fairr_jax.cli.prove import AsJson
from fairr_jax.cli.terminal import notify, warnings_beside
from fairr_jax.display.pictures import picture_format
from fairr_jax.documents.case_file import read_case
from fairr_jax.documents.source import tidy
from fairr_jax.documents.theory_file import read_theory
from fairr_jax.errors import InputError
from fairr_jax.io.reading import STANDARD_INPUT
from fairr_jax.io.writing import check_apart
from fairr_jax.logic.theory import check_sentence

app = typer.Typer()


@app.command()
def decide(
    policy: Annotated[Path, typer.Argument(help="Text, Markdown, Word, PDF or HTML.")],
    question: Annotated[str, typer.Argument(help='Such as "Can I get it?" or "How much is it?"')],
    case: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The case in words, as fields in JSON or YAML, or -."),
    ] = None,
    facts: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="The case in words; with --cases, true of every row."),
    ] = None,
    ask: Annotated[bool, typer.Option("--ask", help="Ask me what else it needs to know.")] = False,
    cases: Annotated[
        Path | None, typer.Option(metavar="TABLE", help="A case in each row: .csv, .tsv or .xlsx.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Gets the table with its answers.")
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="HEADER=SENTENCE",
            help="What a column says: with ? for the cell, else for a yes; nothing, to ignore it.",
        ),
    ] = None,
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of a workbook; by default its open table.")
    ] = None,
    as_json: AsJson = False,
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the proof: .svg, .png or .dot.")
    ] = None,
    trace: Annotated[
        bool, typer.Option("--trace", help="Show each reading, and each condition's finding.")
    ] = False,
    strict: options.Strict = False,
    model: options.Model = None,
    reader: options.Reader = None,
    selector: options.Selector = None,
) -> None:
    """Apply a policy to a case: the answer or the value, why, and what else it needs to know."""
    if not (question := tidy(question)):
        raise InputError("the question is empty")
    check_sentence(question)
    if cases:
        single = {"--case": case, "--ask": ask, "--json": as_json, "--picture": picture}
        _refuse(single | {"--trace": trace}, "--cases writes its answers to --out")
        if not out:
            raise InputError("--cases needs --out FILE, for the table with its answers")
    else:
        _refuse({"--out": out, "--column": column, "--sheet": sheet}, "there is no --cases")
    if [policy == STANDARD_INPUT, case == STANDARD_INPUT, ask].count(True) > 1:
        raise InputError("only one of the policy, --case and --ask can use standard input")
    check_apart([policy, case, cases], [out, picture])
    if picture:
        picture_format(picture)
    wordings, said = _wordings(column or ()), "\n\n".join(facts or ())
    sentences, told = read_theory(policy), read_case(case) if case else ""
    if cases and out:
        from fairr_jax.data.files.sheets import check_ending, read_sheet

        check_ending(out)
        table = read_sheet(cases, sheet)
    from fairr_jax import Reasoner

    reasoner = Reasoner.load(model, reader=reader, entailment_selector=selector)
    if cases and out:
        from fairr_jax.cli.table import decide_sheet

        given = partial(reasoner.decide_table, sentences, question)
        decide_sheet(table, partial(given, columns=wordings, facts=said, strict=strict), out)
        return
    from fairr_jax.cli.decision import show_decision
    from fairr_jax.cli.interview import interview
    from fairr_jax.cli.trace import show_trace, trace_as_json

    decided = partial(reasoner.decide, sentences, question, told, trace=trace, strict=strict)
    result = (
        interview(lambda more: decided(facts=f"{said}\n\n{more}")) if ask else decided(facts=said)
    )
    if picture:
        result.save_picture(picture)
    for warning in result.warnings if as_json else warnings_beside(result):
        notify("warning", warning, "yellow")
    if as_json:
        print(json.dumps(result.to_dict() | ({"trace": trace_as_json(result)} if trace else {})))
        return
    if trace:
        show_trace(result)
    show_decision(result)


def _refuse(given: dict[str, object], reason: str) -> None:
    if flags := [flag for flag, value in given.items() if value]:
        raise InputError(f"{reason}: leave out {', '.join(flags)}")


def _wordings(given: Iterable[str]) -> dict[str, str]:
    wordings: dict[str, str] = {}
    for option in given:
        header, _, sentence = option.rpartition("=")
        if not header.strip():
            raise InputError(f'--column {option}: write "Header=sentence"')
        if wordings.setdefault(header.strip(), sentence) != sentence:
            raise InputError(f"--column {header} is given twice")
    return wordings

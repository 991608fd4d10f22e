"""The command that tests a theory against a list of questions."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fairr_jax.cli import options
from fairr_jax.cli.prove import AsJson, TheoryFile
from fairr_jax.cli.terminal import inert, notify, output, show_result
from fairr_jax.documents.theory_file import read_theory
from fairr_jax.errors import InputError
from fairr_jax.io.reading import file_name

if TYPE_CHECKING:
    from fairr_jax.answers.result import Result
    from fairr_jax.data.files.question_file import Expectation, QuestionList

app = typer.Typer()

ListLogic = Annotated[
    options.LogicChoice | None,
    typer.Option(help="What may be concluded; by default the list's own logic, if it has one."),
]


def stored_logic(listed: "QuestionList | None") -> options.LogicChoice | None:
    return options.LogicChoice(listed.logic) if listed and listed.logic else None


@app.command("test")
def run_questions(
    theory: TheoryFile,
    questions: Annotated[
        Path, typer.Argument(help="Questions with their expected answers, as the page saves them.")
    ],
    as_json: AsJson = False,
    model: options.Model = None,
    checkpoint: options.Checkpoint = None,
    search: options.Search = None,
    budget: options.Budget = None,
    strict: options.Strict = False,
    reader: options.Reader = None,
    logic: ListLogic = None,
    check: options.Check = True,
    engine: options.Engine = None,
) -> None:
    """Print each answer that is not the expected one, with its proof, and exit 1 if any is."""
    from fairr_jax.data.files.question_file import read_questions

    sentences, listed = read_theory(theory), read_questions(questions)
    if not listed.questions:
        raise InputError(f"{file_name(questions)}: the list has no questions")
    from fairr_jax import Reasoner

    (results,) = Reasoner.load(model, checkpoint=checkpoint, reader=reader).prove_many(
        [(sentences, [each.question for each in listed.questions])],
        search=options.search_name(search),
        budget=budget,
        strict=strict,
        **options.reasoning(logic or stored_logic(listed), check, engine),
    )
    pairs = list(zip(listed.questions, results, strict=True))
    changed = [pair for pair in pairs if _has_changed(*pair)]
    for warning in dict.fromkeys(warning for result in results for warning in result.warnings):
        notify("warning", warning, "yellow")
    if as_json:
        print(json.dumps({"changed": len(changed), "questions": [_plain(*p) for p in pairs]}))
    else:
        _show(pairs, changed)
    raise typer.Exit(1 if changed else 0)


def _names(result: "Result") -> list[str]:
    return [match.name or "" for match in result.matches]


def _has_changed(expectation: "Expectation", result: "Result") -> bool:
    return not expectation.is_met_by(result.answer, _names(result))


def _plain(expectation: "Expectation", result: "Result") -> dict[str, Any]:
    listed = expectation.model_dump(exclude_none=True)
    return listed | {"changed": _has_changed(expectation, result), "result": result.to_dict()}


def _said(answer: str, names: Sequence[str] | None) -> str:
    return f"{answer} ({', '.join(names)})" if names else answer


def _show(
    pairs: Sequence[tuple["Expectation", "Result"]],
    changed: Sequence[tuple["Expectation", "Result"]],
) -> None:
    console = output()
    for expectation, result in changed:
        before = _said(expectation.expected, expectation.matches)
        console.print(inert(f"Changed: {expectation.question}", "bold"))
        console.print(inert(f"Expected {before}, now {_said(result.answer, _names(result))}."))
        show_result(result)
        console.print()
    # An answer can be the expected one for the wrong reason.
    for expectation, result in pairs:
        for doubt in () if _has_changed(expectation, result) else result.doubts:
            console.print(
                inert("doubt: ", "yellow") + inert(f"{expectation.question} {doubt.message}")
            )
    console.print(f"{len(changed)} changed, {len(pairs) - len(changed)} as expected.")

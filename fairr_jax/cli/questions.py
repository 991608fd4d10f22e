"""The command that tests a theory against a list of questions."""

import json
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fairr_jax.cli import options
from fairr_jax.cli.prove import AsJson, TheoryFile
from fairr_jax.cli.terminal import inert, notify, output, show_result
from fairr_jax.display.values import value_text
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
    fail_on_doubt: Annotated[
        bool, typer.Option("--fail-on-doubt", help="Exit 1 also if an answer has a doubt.")
    ] = False,
    model: options.Model = None,
    checkpoint: options.Checkpoint = None,
    search: options.Search = None,
    budget: options.Budget = None,
    strict: options.Strict = False,
    reader: options.Reader = None,
    selector: options.Selector = None,
    logic: ListLogic = None,
    check: options.Check = True,
    engine: options.Engine = None,
) -> None:
    """Print each answer that is not the expected one, with its proof, and exit 1 if any is."""
    from fairr_jax.data.files.question_file import read_questions

    sentences, listed = read_theory(theory), read_questions(questions)
    if not listed.questions:
        raise InputError(f"{file_name(questions)}: the list has no questions")
    plain = [each.question for each in listed.questions if each.case is None]
    cases = [(sentences, [e.question], e.case) for e in listed.questions if e.case is not None]
    if not plain:
        options.check_for_cases(search, budget, logic, engine)
    from fairr_jax import Reasoner

    reasoner = Reasoner.load(
        model, checkpoint=checkpoint, reader=reader, entailment_selector=selector
    )
    proving = reasoner.prove_many(
        [(sentences, plain)] if plain else [],
        search=options.search_name(search),
        budget=budget,
        strict=strict,
        **options.reasoning(logic or stored_logic(listed), check, engine),
    )
    proved, decided = chain(*proving), chain(*reasoner.decide_many(cases, strict=strict))
    results = [next(proved if each.case is None else decided) for each in listed.questions]
    pairs = list(zip(listed.questions, results, strict=True))
    changed = [(each, result) for each, result in pairs if not each.is_met_by(result)]
    for warning in dict.fromkeys(warning for result in results for warning in result.warnings):
        notify("warning", warning, "yellow")
    doubted = sum(bool(result.doubts) for result in results)
    if as_json:
        counts = {"changed": len(changed), "doubted": doubted}
        print(json.dumps(counts | {"questions": [_plain(*pair) for pair in pairs]}))
    else:
        _show(pairs, changed)
    if fails_on_doubt := fail_on_doubt and doubted > 0:
        notify("failed", f"{doubted} of the answers have a doubt", "red")
    raise typer.Exit(1 if changed or fails_on_doubt else 0)


def _plain(expectation: "Expectation", result: "Result") -> dict[str, Any]:
    listed = expectation.model_dump(exclude_none=True)
    return listed | {"changed": not expectation.is_met_by(result), "result": result.to_dict()}


def _said(answer: str, names: Sequence[str] | None, value: dict[str, Any] | None) -> str:
    if value:
        return value_text(value)
    return f"{answer} ({', '.join(names)})" if names else answer


def _show(
    pairs: Sequence[tuple["Expectation", "Result"]],
    changed: Sequence[tuple["Expectation", "Result"]],
) -> None:
    from fairr_jax.cli.decision import show_decision
    from fairr_jax.data.files.question_file import names_of

    console = output()
    for expectation, result in changed:
        before = _said(expectation.expected, expectation.matches, expectation.value)
        now = _said(result.answer, names_of(result), result.value)
        now = now if result.is_understood else "not understood"
        console.print(inert(f"Changed: {expectation.question}", "bold"))
        if expectation.case is not None:
            console.print(inert(f"Case: {expectation.case}"))
        console.print(inert(f"Expected {before}, now {now}."))
        (show_result if expectation.case is None else show_decision)(result)
        console.print()
    # An answer can be the expected one for the wrong reason.
    for expectation, result in pairs:
        for doubt in result.doubts if expectation.is_met_by(result) else ():
            console.print(
                inert("doubt: ", "yellow") + inert(f"{expectation.question} {doubt.message}")
            )
    console.print(f"{len(changed)} changed, {len(pairs) - len(changed)} as expected.")

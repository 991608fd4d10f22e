"""Commands that score a model and perturb data."""

import json
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.table import Column, Table

from fairr_jax.answers.options import engine_and_logic
from fairr_jax.cli import options
from fairr_jax.cli.predict import FieldNames
from fairr_jax.cli.terminal import notify
from fairr_jax.errors import InputError
from fairr_jax.io.fields import Fields
from fairr_jax.io.writing import check_apart, writing

app = typer.Typer()

Theories = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Use only the first N theories.")
]
_REPORT_FILES = ("report.json", "report.html", "accuracy.png", "errors.jsonl")


class KindChoice(StrEnum):
    subject = "subject"
    attribute = "attribute"
    both = "both"
    unseen = "unseen"


@app.command("eval")
def evaluate(
    data: Annotated[Path, typer.Argument(help="Theories with labelled questions.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Gets report.json and report.html.")],
    model: options.Model = None,
    checkpoint: options.Checkpoint = None,
    search: options.Search = None,
    budget: options.Budget = None,
    theories: Theories = None,
    predictions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score these, and run no model.")
    ] = None,
    module_scores: Annotated[bool, typer.Option(help="Also score each module alone.")] = True,
    reader: options.Reader = None,
    selector: options.Selector = None,
    logic: options.Logic = None,
    check: options.Check = True,
    engine: options.Engine = None,
    module: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=import.path:object", help="Swap in a module of your own."),
    ] = None,
    field: FieldNames = None,
) -> None:
    """Score answers and proofs by depth, and analyse the errors. Run it again to continue."""
    for_a_model = {
        "--model": model,
        "--checkpoint": checkpoint,
        "--search": search,
        "--budget": budget is not None,
        "--reader": reader,
        "--selector": selector,
        "--no-check": not check,
        "--engine": engine,
        "--module": module,
    }
    if predictions and (unused := [name for name, given in for_a_model.items() if given]):
        raise InputError(f"--predictions runs no model: leave out {', '.join(unused)}")
    written = _REPORT_FILES if predictions else (*_REPORT_FILES, "predictions.jsonl")
    check_apart([data, predictions], [out / name for name in written])
    from fairr_jax.evaluation.subsets import read_subset
    from fairr_jax.reasoning.own_modules import module_paths

    own, reasoning = module_paths(module or ()), options.reasoning(logic, check, engine)
    subset = read_subset(data, theories, closed=logic == "closed", fields=Fields.parse(field or ()))
    if any(record.case is not None for record in subset.records):
        options.check_for_cases(search, budget, logic, engine)
        reasoning["engine"] = "exact"
    from fairr_jax.evaluation.loading import load_system
    from fairr_jax.evaluation.run import evaluate_model, evaluate_predictions
    from fairr_jax.runtime.hosts import join

    if predictions:
        _, assumed = engine_and_logic(None, reasoning["logic"], suggests_networks=subset.is_meta)
        _show(evaluate_predictions(predictions, data, subset, out, assumed), out)
        return
    join()  # before the weights touch a device
    chosen = options.search_name(search)
    system = load_system(
        model, chosen, checkpoint, reader=reader, selector=selector, own_modules=own
    )
    system = system.for_data(subset.records).asked_with(search=chosen, **reasoning)
    system.prove_many([])  # options that it cannot take are refused before a folder is made
    report = evaluate_model(
        system,
        data,
        subset,
        out,
        budget=budget,
        checkpoint=checkpoint,
        module_scores=module_scores,
    )
    if report:
        _show(report, out)


@app.command()
def perturb(
    data: Annotated[Path, typer.Argument(help="Theories in ProofWriter's templates.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Gets the theories and variants.")],
    kind: Annotated[
        KindChoice,
        typer.Option(help="What to replace; unseen also replaces verbs and shuffles sentences."),
    ] = KindChoice.both,
    variants: Annotated[int, typer.Option(min=1, help="How many of each theory.")] = 5,
    originals: Annotated[bool, typer.Option(help="Put each theory before its variants.")] = True,
    theories: Theories = None,
    seed: int = 0,
) -> None:
    """Write variants of theories in other words, with the same labels and proofs."""
    check_apart([data], [out])
    from fairr_jax.data.files.records import read_records
    from fairr_jax.data.perturb import variants_of, with_representations

    unchanged = 0
    with writing(out) as file:
        # Other words change no label, in the open world or the closed.
        for record in islice(read_records(data, closed=True), theories):
            made = variants_of(record, kind.value, count=variants, seed=seed)
            unchanged += not made
            for raw in [with_representations(record), *made] if originals else made:
                print(json.dumps(raw), file=file)
    if unchanged:
        notify("warning", f"{unchanged} theories have nothing to replace, so no variants", "yellow")


def _show(report: dict[str, Any], out: Path) -> None:
    from fairr_jax.evaluation.reporting.report import MEASURES

    titles = ["Questions", *(title for _, title in MEASURES.values())]
    columns = (Column(title, justify="right") for title in titles)
    table = Table("Depth", *columns, box=box.SIMPLE_HEAD, show_edge=False)
    for name, group in report["by_depth"].items():
        figures = ("not checked" if group[m] is None else f"{group[m]:.2f}" for m in MEASURES)
        table.add_row(name, str(group["questions"]), *figures)
    Console().print(table)
    if doubts := report["doubts"]:
        right = doubts["accuracy_without_doubt"]
        print(
            f"{doubts['without_doubt']:.2f}% of answers have no doubt"
            + ("." if right is None else f", and {right:.2f}% of those are right.")
            + f" {doubts['wrong_answer_without_doubt']:.2f}% of all are a wrong True, False, "
            f"Contradiction or value with no doubt, and "
            f"{doubts['wrong_unknown_without_doubt']:.2f}% a wrong Unknown with no doubt."
        )
    if report["cases"]:
        _show_cases(report["cases"])
    if check := report["check"]:
        print(
            f"The check stepped in on {check['stepped_in']:,} of {check['checked']:,} answers: "
            f"it withdrew {check['withdrawn']:,}, and found a missed step in {check['missed']:,}."
        )
    elif report["model"]:
        print("The check did not run.")
    for note in report["notes"]:
        notify("warning", note, "yellow")
    notify("info", f"The report is {out / 'report.html'}", "dim")


def _show_cases(cases: dict[str, Any]) -> None:
    groups = (f"{k} {g['accuracy']:.2f}% of {g['questions']}" for k, g in cases["by_label"].items())
    print(f"Right, by label: {', '.join(groups)}.")
    asked = cases["follow_ups"]
    if asked["given"] is not None:
        print(
            f"{asked['given']:.2f}% of {asked['right_unknowns']} right Unknowns have a follow-up."
        )
    if asked["overlap"] is not None:
        print(
            f"Word overlap with the expected follow-up: {asked['first_overlap']:.2f}% for the "
            f"first, and {asked['overlap']:.2f}% for the nearest."
        )

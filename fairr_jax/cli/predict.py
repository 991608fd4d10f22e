"""The command that answers a whole file."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import track

from fairr_jax.cli import options
from fairr_jax.cli.terminal import notify
from fairr_jax.data.files.places import answers_to
from fairr_jax.data.files.records import read_records
from fairr_jax.io.fields import Fields
from fairr_jax.io.writing import check_apart, writing

app = typer.Typer()

FieldNames = Annotated[
    list[str] | None,
    typer.Option(
        "--field",
        metavar="ROLE=NAME",
        help="The data's name for theory, question, answer, case, value, follow_up, id, depth, "
        "questions, options or rows.",
    ),
]


@app.command()
def predict(
    data: Annotated[Path, typer.Argument(help="Theories and their questions.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Gets one JSON line per question.")],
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
    field: FieldNames = None,
) -> None:
    """Answer every question of a data file; a row with a case is decided."""
    check_apart([data], [out])
    fields = Fields.parse(field or ())
    records = partial(read_records, data, closed=logic == "closed", fields=fields, labelled=False)
    # This pass also finds a broken line early.
    kinds = Counter(
        "meta" if r.is_meta else "text" if r.case is None else "case" for r in records()
    )
    if "case" in kinds:
        options.check_for_cases(search, budget, logic, engine)
    from fairr_jax import Reasoner
    from fairr_jax.runtime.hosts import interleave, join

    host = join()  # before the weights touch a device

    def own_answers() -> Iterator[list[dict[str, Any]]]:
        reasoner = Reasoner.load(
            model, checkpoint=checkpoint, reader=reader, entailment_selector=selector
        )
        prove_many = partial(
            (reasoner.on_benchmark() if set(kinds) == {"meta"} else reasoner).prove_many,
            search=options.search_name(search),
            budget=budget,
            strict=strict,
            **options.reasoning(logic, check, engine),
        )
        share = islice(records(), host.index, None, host.count)
        for record, results in answers_to(share, prove_many):
            keyed = zip(record.questions, results, strict=True)
            yield [{"id": record.id, "question": key, **result.to_dict()} for key, result in keyed]

    theories = interleave(own_answers())
    if host.index:
        for _ in theories:
            pass
        return
    warned = doubted = 0
    with writing(out) as file:
        for lines in track(
            theories,
            "Proving",
            kinds.total(),
            console=Console(stderr=True),
            transient=True,
        ):
            for line in lines:
                print(json.dumps(line), file=file)
                warned += bool(line["warnings"])
                doubted += bool(line["doubts"])
    if doubted:
        notify("warning", f'{doubted} answers have "doubts" in {out}', "yellow")
    if warned:
        notify("warning", f'{warned} answers have "warnings" in {out}', "yellow")

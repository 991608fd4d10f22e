"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from fairr_jax.errors import InputError

if TYPE_CHECKING:
    from fairr_jax.answers.options import SearchName


class SearchChoice(StrEnum):
    full = "full"
    goal = "goal"
    paper = "paper"


class LogicChoice(StrEnum):
    forward = "forward"
    classical = "classical"
    closed = "closed"


class EngineChoice(StrEnum):
    networks = "networks"
    exact = "exact"


def search_name(choice: SearchChoice | None) -> "SearchName | None":
    return cast("SearchName | None", choice and choice.value)


Model = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help='A model folder, or "base"; by default the shipped model.'),
]
Checkpoint = Annotated[
    str | None, typer.Option(metavar="best|latest|STEP", help="Open a run at this checkpoint.")
]
Search = Annotated[
    SearchChoice | None, typer.Option(help="The networks' search; by default the model's own.")
]
Budget = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="The most new conclusions of one search.")
]
Strict = Annotated[
    bool, typer.Option("--strict", help="Make a sentence that was not understood an error.")
]
Reader = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="Who reads the sentences: auto (the default), small, english, a folder, "
        "module:name, or llm:MODEL, which sends your text to that model's server.",
    ),
]
Selector = Annotated[
    str | None,
    typer.Option(
        metavar="DIR|module:name",
        help="The entailment selector, which judges whether a sentence meets a condition.",
    ),
]
Logic = Annotated[
    LogicChoice | None,
    typer.Option(help="What may be concluded; by default classical, or forward with the networks."),
]
Engine = Annotated[
    EngineChoice | None,
    typer.Option(
        help="Who takes the steps. By default the paper's networks for data in ProofWriter's "
        "meta format and with --model, --checkpoint or --search; otherwise the exact engine."
    ),
]
Check = Annotated[bool, typer.Option(help="Check each result against exact reasoning.")]


def check_for_cases(
    search: SearchChoice | None,
    budget: int | None,
    logic: LogicChoice | None,
    engine: EngineChoice | None,
) -> None:
    given = {
        "--search": search,
        "--budget": budget is not None,
        "--logic": logic not in (None, "classical"),
        "--engine": engine == "networks",
    }
    if flags := [flag for flag, is_given in given.items() if is_given]:
        raise InputError(
            f"a row with a case is decided by the exact engine: leave out {', '.join(flags)}"
        )


def reasoning(
    logic: LogicChoice | None, check: bool, engine: EngineChoice | None
) -> dict[str, Any]:
    """As keywords for a `Reasoner`."""
    return {"logic": logic and logic.value, "check": check, "engine": engine and engine.value}

"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

if TYPE_CHECKING:
    from fairr_jax.reasoning.options import SearchName


class SearchChoice(StrEnum):
    full = "full"
    goal = "goal"
    paper = "paper"


def search_name(choice: SearchChoice | None) -> "SearchName | None":
    return cast("SearchName | None", choice and choice.value)


Model = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A model folder; by default the shipped model.")
]
Checkpoint = Annotated[
    str | None, typer.Option(metavar="best|latest|STEP", help="Open a run at this checkpoint.")
]
Search = Annotated[
    SearchChoice | None, typer.Option(help="By default, the one that the model was trained for.")
]
Budget = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="The most new conclusions of one search.")
]
Strict = Annotated[
    bool, typer.Option("--strict", help="Make a sentence that was not understood an error.")
]

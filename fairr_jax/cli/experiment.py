"""The command line that the scripts in `eval/` share."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from fairr_jax.cli import options
from fairr_jax.cli.process import run_script
from fairr_jax.evaluation.entrants import Entrant
from fairr_jax.evaluation.experiments.paper import OUR_SEARCHES
from fairr_jax.evaluation.findings import Findings, markdown, write_plot_and_json
from fairr_jax.evaluation.loading import load_system
from fairr_jax.evaluation.subsets import Subset, read_subset
from fairr_jax.io.writing import writing

Experiment = Callable[[Sequence[Entrant], Sequence[Subset]], Findings]
SHIPPED = "shipped"


def run_experiment(experiment: Experiment, arguments: Sequence[str] | None = None) -> None:
    """The function's name names the files, and its docstring's first line is their title."""
    summary = inspect.getdoc(experiment) or ""

    def command(
        data: Annotated[list[Path], typer.Argument(help="Files of labelled theories.")],
        out: Annotated[Path, typer.Option(metavar="DIR", help="Gets a table, a plot and JSON.")],
        model: Annotated[
            list[str] | None,
            typer.Option(metavar="DIR", help=f'A model, a baseline, or "{SHIPPED}". Repeatable.'),
        ] = None,
        search: Annotated[
            list[options.SearchChoice] | None,
            typer.Option(help="May be repeated. By default, all that a model was trained for."),
        ] = None,
        theories: Annotated[
            int | None, typer.Option(min=1, metavar="N", help="Use only the first N of each file.")
        ] = None,
    ) -> None:
        subsets = [read_subset(path, theories) for path in data]
        systems = [each for name in model or [SHIPPED] for each in _systems(name, search or ())]

        def findings() -> Findings:
            found = experiment(systems, subsets)
            is_ours = any(system.search in ("goal", "full") for system in systems)
            return replace(found, notes=[*found.notes, OUR_SEARCHES]) if is_ours else found

        publish(findings, summary.splitlines()[0].removesuffix("."), out / experiment.__name__)

    run_script(command, arguments, summary)


def publish(find: Callable[[], Findings], title: str, stem: Path) -> None:
    """Prints the tables, and writes them with their plot and JSON."""
    # Opened first, so that a folder that cannot be written is found before the long part.
    with writing(stem.with_suffix(".md")) as file:
        text = markdown(findings := find(), title)
        write_plot_and_json(findings, title, stem)
        file.write(text)
    print(text, end="")


def _systems(model: str, searches: Sequence[options.SearchChoice]) -> list[Entrant]:
    system = load_system(None if model == SHIPPED else Path(model))
    if system.search is None:
        return [system]
    trained_for = ("paper", "goal", "full") if system.search == "full" else ("paper",)
    chosen = dict.fromkeys(searches or map(options.SearchChoice, trained_for))
    return [replace(system, search=options.search_name(search)) for search in chosen]

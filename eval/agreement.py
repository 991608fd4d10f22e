"""python eval/agreement.py [crowded] [deep] [classical] [closed] [--share 0.1]

How often an engine agrees with an outside solver on generated theories, in English, with and
without the check. `--engine networks` takes only the first two sets.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from random import Random
from typing import Annotated, Any, cast

import typer
from puzzles import Puzzle, classical_puzzle, closed_puzzle

from fairr_jax import Reasoner, Result
from fairr_jax.cli import options
from fairr_jax.cli.process import run_script
from fairr_jax.data.crowded import crowded_records
from fairr_jax.data.generate import generate_records
from fairr_jax.errors import InputError
from fairr_jax.logic.theory import LogicName

Labelled = tuple[str, list[str], list[str]]  # a theory, its questions and their answers


def _from_records(records: Iterable[dict[str, Any]]) -> Iterator[Labelled]:
    for record in records:
        asked = record["questions"].values()
        yield record["theory"], [q["question"] for q in asked], [str(q["answer"]) for q in asked]


def _from_puzzles(make: Callable[[Random], Puzzle], seed: int) -> Iterator[Labelled]:
    rng = Random(seed)
    while True:
        sentences, questions, answers = make(rng)
        yield " ".join(text for text, _ in sentences), [text for text, _ in questions], answers


_SETS: dict[str, tuple[int, Callable[[int], Iterator[Labelled]]]] = {
    "crowded": (1000, lambda seed: _from_records(crowded_records(1000, seed))),
    "deep": (200, lambda seed: _from_records(generate_records(200, seed=seed, depth=20))),
    "classical": (500, lambda seed: _from_puzzles(classical_puzzle, seed)),
    "closed": (500, lambda seed: _from_puzzles(closed_puzzle, seed)),
}


def agreement(
    sets: Annotated[
        list[str] | None, typer.Argument(help=f"Of {', '.join(_SETS)}; by default all.")
    ] = None,
    share: Annotated[float, typer.Option(min=0, max=1, help="Use this much of each set.")] = 1.0,
    seed: int = 0,
    model: options.Model = None,
    reader: options.Reader = None,
    engine: options.Engine = None,
) -> None:
    if unknown := set(sets or ()) - set(_SETS):
        raise InputError(f"{min(unknown)}: no such set; use {', '.join(_SETS)}")
    reasoner = Reasoner.load(model, reader=reader)
    for name in sets or _SETS:
        size, make = _SETS[name]
        labelled = list(islice(make(seed), max(1, round(share * size))))
        logic = cast(LogicName, name if name in ("classical", "closed") else "forward")
        prove_many: Callable[..., Iterator[list[Result]]] = partial(
            reasoner.prove_many, **options.reasoning(options.LogicChoice(logic), True, engine)
        )
        unchecked = prove_many((each[:2] for each in labelled), check=False)
        wrong = [
            (theory, [result.statement], label)
            for (theory, _, labels), results in zip(labelled, unchecked, strict=True)
            for result, label in zip(results, labels, strict=True)
            if result.answer != label
        ]
        checked = prove_many(each[:2] for each in wrong)
        silent = sum(
            result.answer != label and not result.doubts
            for (result,), (_, _, label) in zip(checked, wrong, strict=True)
        )
        count = sum(len(labels) for _, _, labels in labelled)
        figures = {"questions": count, "right_unchecked": round(100 - 100 * len(wrong) / count, 3)}
        print(json.dumps({"set": name, **figures, "wrong_with_no_doubt": silent}), flush=True)


if __name__ == "__main__":
    run_script(agreement)

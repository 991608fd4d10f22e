"""python eval/run_time.py D5 --out DIR"""

import os
import platform
import time
from collections.abc import Sequence
from itertools import product

import jax

from fairr_jax.cli.experiment import run_experiment
from fairr_jax.data.files.places import problem_of
from fairr_jax.errors import InputError
from fairr_jax.evaluation.entrants import Entrant
from fairr_jax.evaluation.experiments import paper
from fairr_jax.evaluation.findings import Findings, Table, measured
from fairr_jax.evaluation.scoring.marks import ALL, Score
from fairr_jax.evaluation.subsets import Subset


def run_time(systems: Sequence[Entrant], subsets: Sequence[Subset]) -> Findings:
    """Run time by depth (the paper's Table 13).

    Each theory is asked one provable question of each depth, so no two questions share a search.
    Compilation is not timed, and no result of an earlier pass is used again.
    """
    rows = []
    for subset, system in product(subsets, systems):
        depths = {d: _first_questions(s) for d, s in subset.provable().by_depth().items()}
        if not depths:
            raise InputError(f"{subset.name}: no provable question has a known depth")
        spent = {depth: _seconds(system, asked) for depth, asked in depths.items()}
        scores = {str(d): Score(spent[d] / s.questions, s.questions) for d, s in depths.items()}
        records = [record for asked in depths.values() for record in asked.records]
        scores[ALL] = Score(sum(spent.values()) / len(records), len(records))
        timed = Subset(f"{subset.name}, one question a depth", records)
        rows.append(measured(system, timed, scores))
    device, cores = jax.devices()[0].device_kind, os.cpu_count()
    notes = [
        f"Measured with the device {device} ({platform.machine()} host, {cores} cores), in "
        "batches, after an untimed pass that compiles every shape.",
        "The paper's table names no unit; it is shown here as seconds a question.",
        paper.NOT_COMPARABLE,
    ]
    table = Table("Seconds a question", "Depth", [*rows, *paper.RUN_TIME], None, decimals=3)
    return Findings([table], notes)


def _first_questions(subset: Subset) -> Subset:
    return subset.keeping("first", lambda record, key: key == next(iter(record.questions)))


def _seconds(system: Entrant, subset: Subset) -> float:
    system, problems = system.for_data(subset.records), list(map(problem_of, subset.records))
    list(system.prove_many(problems))
    system.forget()
    start = time.perf_counter()
    list(system.prove_many(problems))
    return time.perf_counter() - start


if __name__ == "__main__":
    run_experiment(run_time)

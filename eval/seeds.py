"""python eval/seeds.py DATA... --model SEED1 --model SEED2... --out DIR"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from fairr_jax.cli.experiment import run_experiment
from fairr_jax.evaluation.entrants import Entrant, answer_theories
from fairr_jax.evaluation.experiments.bootstrap import bootstrap
from fairr_jax.evaluation.findings import ACCURACIES, Findings, Row, Table, measured
from fairr_jax.evaluation.subsets import Subset

_NOTE = (
    "In brackets: 95% bootstrap intervals over theories, and for a mean over seeds too. With "
    "fewer than five seeds, those of a mean are too narrow."
)


def seeds(systems: Sequence[Entrant], subsets: Sequence[Subset]) -> Findings:
    """Accuracy of one recipe under several seeds, with bootstrap intervals."""
    rows = []
    for subset, search in product(subsets, dict.fromkeys(system.search for system in systems)):
        runs = [system for system in systems if system.search == search]
        counts = np.array([_right_by_theory(system, subset) for system in runs])
        rows += [_row(system, subset, counts[[n]]) for n, system in enumerate(runs)]
        if len(runs) > 1:
            mean = replace(runs[0], model=f"Mean of {len(runs)} seeds", weights_sha256=None)
            rows.append(_row(mean, subset, counts))
    return Findings([Table("Accuracy (%)", "Measure", rows, shows_intervals=True)], [_NOTE])


def _right_by_theory(system: Entrant, subset: Subset) -> list[list[int]]:
    """For each theory: its questions, and how many are right by each measure."""
    return [
        [len(answers), *(sum(bool(getattr(a.mark, m)) for a in answers) for m in ACCURACIES)]
        for answers in answer_theories(system, subset.records)
        if answers
    ]


def _row(system: Entrant, subset: Subset, counts: np.ndarray) -> Row:
    scores = {
        title: bootstrap(counts[..., column], counts[0, :, 0])
        for column, title in enumerate(ACCURACIES.values(), 1)
    }
    return measured(system, subset, scores)


if __name__ == "__main__":
    run_experiment(seeds)

"""python eval/same_depth.py [D0 D1 D2] D3 --out DIR"""

from collections.abc import Sequence
from random import Random

from fairr_jax.cli.experiment import run_experiment
from fairr_jax.evaluation.entrants import Entrant, marks_of
from fairr_jax.evaluation.experiments import paper
from fairr_jax.evaluation.findings import Findings, accuracy_tables
from fairr_jax.evaluation.subsets import Subset


def same_depth(systems: Sequence[Entrant], subsets: Sequence[Subset]) -> Findings:
    """Accuracy at the depths of training (the paper's Table 1).

    The last file, D3, is scored alone, as in the authors' code. With D0, D1 and D2 before it, it is
    also scored with a random fifth of their theories, which is the paper's D0-D3.
    """
    *shallower, deepest = subsets
    pooled = [record for subset in shallower for record in subset.records]
    fifth = Random(10).sample(pooled, len(pooled) // 5)
    name = f"{deepest.name} and a fifth of the shallower files"
    notes = (
        [f"The shallower files are {', '.join(s.name for s in shallower)}."] if shallower else []
    )
    marked = []
    for system in systems:
        marks = marks_of(system, deepest.records)
        marked.append((system, deepest, marks))
        if shallower:
            together = Subset(name, [*deepest.records, *fifth])
            marked.append((system, together, marks + marks_of(system, fifth)))
    return Findings(
        accuracy_tables(marked, paper.SAME_DEPTH), [*notes, paper.LENIENT, paper.NOT_COMPARABLE]
    )


if __name__ == "__main__":
    run_experiment(same_depth)

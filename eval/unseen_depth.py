"""python eval/unseen_depth.py D5 [DEEPER]... --out DIR

`fairr generate --depth 20 --out FILE` writes deeper theories.
"""

from collections.abc import Sequence

from fairr_jax.cli.experiment import run_experiment
from fairr_jax.evaluation.entrants import Entrant, marks_of
from fairr_jax.evaluation.experiments import paper
from fairr_jax.evaluation.findings import Findings, accuracy_tables
from fairr_jax.evaluation.subsets import Subset

_SEEN = (
    "A depth is unseen only if it is beyond the row's deepest training proof. The paper's models "
    "were trained to depth 3."
)


def unseen_depth(systems: Sequence[Entrant], subsets: Sequence[Subset]) -> Findings:
    """Accuracy on deep proofs (the paper's Table 7, and beyond).

    The first file, D5, stands beside the paper's figures; each further one gets its own tables.
    """
    tables = []
    for number, subset in enumerate(subsets):
        marked = [(system, subset, marks_of(system, subset.records)) for system in systems]
        deepest = max((int(m.group) for m in marked[0][2] if m.group.isdecimal()), default="?")
        published = {} if number else paper.UNSEEN_DEPTH
        tables += accuracy_tables(marked, published, suffix=f", to depth {deepest}")
    return Findings(tables, [_SEEN, paper.LENIENT, paper.NOT_COMPARABLE])


if __name__ == "__main__":
    run_experiment(unseen_depth)

"""python eval/pararules.py NATLANG --model DIR [--model DIR]... --out DIR"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from fairr_jax.cli.experiment import run_experiment
from fairr_jax.evaluation.entrants import Answered, Entrant, answer_questions
from fairr_jax.evaluation.experiments import paper
from fairr_jax.evaluation.findings import Findings, accuracy_tables
from fairr_jax.evaluation.scoring.marks import Mark
from fairr_jax.evaluation.subsets import Subset

_NOTES = (
    "Unknown questions are grouped by the depth of their failed proof, as the paper's table, which "
    "has no row for them, seems to do.",
    "A row is zero-shot only if its training data has no ParaRules. The paper's zero-shot and "
    "partly trained results (Figure 6) are given only as a plot.",
    paper.LENIENT,
    paper.NOT_COMPARABLE,
)


def pararules(systems: Sequence[Entrant], subsets: Sequence[Subset]) -> Findings:
    """Accuracy on paraphrased theories (the paper's Table 12).

    For its Figure 6, give one --model for each share of ParaRules in training.
    """
    marked = [
        (system, subset, list(map(_by_stated_depth, answer_questions(system, subset.records))))
        for subset, system in product(subsets, systems)
    ]
    return Findings(accuracy_tables(marked, paper.PARARULES), _NOTES)


def _by_stated_depth(answered: Answered) -> Mark:
    depth = answered.record.questions[answered.question].depth
    return answered.mark if depth is None else replace(answered.mark, group=str(depth))


if __name__ == "__main__":
    run_experiment(pararules)

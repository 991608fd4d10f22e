"""python eval/budgets.py D5 --out DIR"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from fairr_jax.cli.experiment import run_experiment
from fairr_jax.errors import InputError
from fairr_jax.evaluation.entrants import Entrant, marks_of
from fairr_jax.evaluation.experiments import paper
from fairr_jax.evaluation.findings import ACCURACIES, Findings, Table, measured
from fairr_jax.evaluation.scoring.marks import accuracy
from fairr_jax.evaluation.subsets import Subset

BUDGETS = (1, 3, 5, 7, 10)
_NOTES = (
    f"{paper.PLOTS_ONLY} In them FaiRR is ahead of ProofWriter Iter until the budget reaches 10.",
    "A budget is never below the question's depth. A proof with several branches needs more "
    "conclusions than its depth, so even a perfect search can miss 100 at the smallest budget.",
    "The full search spends its budget on the theory, without looking at the statement.",
)


def budgets(systems: Sequence[Entrant], subsets: Sequence[Subset]) -> Findings:
    """Accuracy when the number of conclusions is capped (the paper's Figures 5 and 7).

    The budgets are 1, 3, 5, 7 and 10, and never below a question's depth.
    """
    rows = defaultdict(list)
    for subset, system in product(subsets, systems):
        for depth, questions in subset.provable().by_depth().items():
            allowed = [budget for budget in BUDGETS if 0 < depth <= budget]
            marks = {str(budget): marks_of(system, questions.records, budget) for budget in allowed}
            for measure in ACCURACIES if allowed else ():
                scores = {budget: accuracy(each, measure) for budget, each in marks.items()}
                rows[measure, depth].append(measured(system, questions, scores, subset.name))
    if not rows:
        raise InputError(f"no provable question has a known depth from 1 to {BUDGETS[-1]}")
    tables = [
        Table(
            f"{ACCURACIES[measure]} at depth {depth} (%)",
            "Budget",
            rows[measure, depth],
            plotted=measure == "proof",
        )
        for measure, depth in sorted(rows)
    ]
    return Findings(tables, _NOTES)


if __name__ == "__main__":
    run_experiment(budgets)

"""python eval/precision_recall.py D3 --out DIR"""

from collections.abc import Sequence
from itertools import product
from statistics import fmean

from fairr_jax.cli.experiment import run_experiment
from fairr_jax.evaluation.entrants import Entrant, answer_questions
from fairr_jax.evaluation.experiments import paper
from fairr_jax.evaluation.experiments.relevance import Relevance, relevance
from fairr_jax.evaluation.findings import Findings, Row, Table, measured
from fairr_jax.evaluation.scoring.marks import Score, by_group
from fairr_jax.evaluation.subsets import Subset

_NOTES = (
    f"{paper.PLOTS_ONLY} It describes FaiRR's precision as almost perfect, and its recall as "
    "falling with depth; ProofWriter Iter has low precision and perfect recall.",
    "Each figure is a mean over provable questions. The full search derives all that follows, so "
    "its precision is low by design.",
)


def precision_recall(systems: Sequence[Entrant], subsets: Sequence[Subset]) -> Findings:
    """Precision and recall of the inferences (the paper's Figure 4).

    Precision is the share of a search's conclusions that the proof needs, and recall the share of
    those needed that it derived. The proof is the system's own if that is valid, and otherwise a
    shallowest one. An empty set scores 1. Both are averaged over provable questions.
    """
    rows: dict[str, list[Row]] = {measure: [] for measure in Relevance._fields}
    for subset, system in product(map(Subset.provable, subsets), systems):
        cases = [(a.mark.group, relevance(a)) for a in answer_questions(system, subset.records)]
        groups = by_group(cases, lambda case: case[0])
        for measure, table in rows.items():
            scores = {
                name: Score(fmean(getattr(figures, measure) for _, figures in group), len(group))
                for name, group in groups.items()
            }
            table.append(measured(system, subset, scores))
    tables = [
        Table(f"Inference {measure}", "Depth", table, ceiling=1, decimals=3)
        for measure, table in rows.items()
    ]
    return Findings(tables, _NOTES)


if __name__ == "__main__":
    run_experiment(precision_recall)

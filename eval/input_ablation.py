"""python eval/input_ablation.py SUBJECT_SET --out DIR"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from fairr_jax.cli.experiment import run_experiment
from fairr_jax.evaluation.entrants import Entrant, marks_of
from fairr_jax.evaluation.experiments import paper
from fairr_jax.evaluation.experiments.ablation import growing_theories
from fairr_jax.evaluation.findings import ACCURACIES, Findings, Table, measured
from fairr_jax.evaluation.scoring.marks import accuracy, by_group
from fairr_jax.evaluation.subsets import Subset

_NOTE = (
    "Each theory is asked its deepest question, first with only the sentences of one proof. The "
    "paper has no figures for this, only cases, which follow. Few theories reach the last columns."
)


def input_ablation(systems: Sequence[Entrant], subsets: Sequence[Subset]) -> Findings:
    """Irrelevant sentences added back one by one (the paper's Tables 4 and 16).

    The file is a `subject` set from `fairr perturb`. Each question starts with only the sentences
    of one proof.
    """
    rows = defaultdict(list)
    for subset, system in product(subsets, systems):
        series = map(growing_theories, subset.provable().records)
        cases = [case for theories in series for case in enumerate(theories)]
        grown = Subset(f"{subset.name}, at every size", [record for _, record in cases])
        marked = zip(cases, marks_of(system, grown.records), strict=True)
        groups = by_group(((added, mark) for (added, _), mark in marked), lambda c: str(c[0]))
        for measure in ACCURACIES:
            scores = {n: accuracy([m for _, m in group], measure) for n, group in groups.items()}
            rows[measure].append(measured(system, grown, scores))
    tables = [Table(f"{title} (%)", "Added", rows[name]) for name, title in ACCURACIES.items()]
    return Findings(tables, [_NOTE, *_paper_cases(systems)])


def _paper_cases(systems: Sequence[Entrant]) -> Iterator[str]:
    for theory, statement, published in paper.ABLATION_CASES:
        ours = []
        for system in systems:
            ((result,),) = system.prove_many([(theory, [statement])])
            derived = " ".join(result.inferences) or "nothing."
            ours.append(f"{system.model} ({system.search}): {result.answer}; derived: {derived}")
        yield (
            f'From "{theory}" the paper\'s ProofWriter Iter inferred: {published}. '
            f'Measured, when asked "{statement}" {" ".join(ours)}'
        )


if __name__ == "__main__":
    run_experiment(input_ablation)

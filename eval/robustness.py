"""python eval/robustness.py D3 --out DIR"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from statistics import fmean

from fairr_jax.cli.experiment import run_experiment
from fairr_jax.data.perturb import Kind
from fairr_jax.evaluation.entrants import Entrant, answer_questions
from fairr_jax.evaluation.experiments import paper
from fairr_jax.evaluation.experiments.consistency import consistency, with_variants
from fairr_jax.evaluation.findings import (
    ACCURACIES,
    Findings,
    Table,
    accuracy_tables,
    measured,
)
from fairr_jax.evaluation.scoring.marks import Score, accuracy
from fairr_jax.evaluation.subsets import Subset

_PAPER_KINDS: tuple[Kind, ...] = ("subject", "attribute", "both")
_TITLES = ACCURACIES | {
    "consistency": "Consistency",
    "answer consistency": "Answer consistency",
    "proof consistency": "Proof consistency",
}
_NOTES = (
    "Each theory is scored with five variants of it, and the first tables count only the originals "
    "in their test subset. The average is over the paper's three kinds.",
    "Unseen is this project's kind: it also replaces verbs and shuffles the sentences, so a system "
    "may find another valid proof, which lowers proof consistency.",
    "A model with anonymous words sees little of which word is used, so renaming is easy for it by "
    "construction. Some of the paper's replacement words are also in the generator's lists.",
    paper.LENIENT,
    paper.NOT_COMPARABLE,
)


def robustness(systems: Sequence[Entrant], subsets: Sequence[Subset]) -> Findings:
    """Robustness to new subjects and attributes (the paper's Tables 2, 3 and 8 to 10).

    Each theory of D3 gets five variants of each kind. Consistency is the share of a question's
    variants that get the original's answer, averaged over questions; labels play no part. Proofs
    are compared in the same way, ignoring the order of premises, and the paper's figure is the
    mean of the two.
    """
    kinds: tuple[Kind, ...] = (*_PAPER_KINDS, "unseen")
    rows, marked = defaultdict(list), defaultdict(list)
    for subset, system in product(subsets, systems):
        scores = defaultdict[str, dict[str, Score | None]](dict)
        for kind in kinds:
            perturbed = with_variants(subset, kind)
            answers = list(answer_questions(system, perturbed.records))
            marks, agreement = [each.mark for each in answers], consistency(answers)
            marked[kind].append((system, perturbed, marks))
            for measure in ACCURACIES:
                scores[measure][kind] = accuracy(marks, measure)
                scores[f"{measure} consistency"][kind] = agreement[measure]
            scores["consistency"][kind] = agreement["mean"]
        for measure, by_kind in scores.items():
            values = [score.value for kind in _PAPER_KINDS if (score := by_kind[kind])]
            by_kind |= {"average": Score(fmean(values)), "unseen": by_kind.pop("unseen")}
            originals = Subset(f"variants of {subset.name}", subset.records)
            rows[measure].append(measured(system, originals, by_kind))
    tables = [
        Table(
            f"{title} (%)",
            "What is replaced",
            [*rows[measure], *paper.ROBUSTNESS.get(measure, ())],
            plotted=measure in paper.ROBUSTNESS,
        )
        for measure, title in _TITLES.items()
    ]
    for kind in kinds:
        published = paper.ROBUSTNESS_BY_DEPTH.get(kind, {})
        tables += accuracy_tables(marked[kind], published, suffix=f", {kind}", plotted=False)
    return Findings(tables, _NOTES)


if __name__ == "__main__":
    run_experiment(robustness)

"""python eval/augmentation.py D3 --model DIR --model RETRAINED --out DIR"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fairr_jax import Reasoner
from fairr_jax.cli.experiment import run_experiment
from fairr_jax.errors import InputError
from fairr_jax.evaluation.entrants import Entrant, marks_of
from fairr_jax.evaluation.experiments import paper
from fairr_jax.evaluation.experiments.consistency import with_variants
from fairr_jax.evaluation.findings import ACCURACIES, Findings, Table, measured
from fairr_jax.evaluation.scoring.marks import accuracy
from fairr_jax.evaluation.subsets import Subset
from fairr_jax.runtime.model_folder import MODULES

_NOTE = (
    "Each theory is scored with five variants of it. A retrained module has seen the replacement "
    "words, so its rows do not measure robustness to new ones."
)


def augmentation(systems: Sequence[Entrant], subsets: Sequence[Subset]) -> Findings:
    """Training each module on perturbed data (the paper's Table 11).

    The second model was also trained on the output of `fairr perturb`. Its modules replace the
    first one's, one at a time and then all. A model's reader goes with its composer.
    """
    rows = defaultdict(list)
    for subset in subsets:
        sets = {"subject": with_variants(subset, "subject")}
        sets["attribute"] = with_variants(subset, "attribute")
        for system in _mixtures(systems):
            marks = {kind: marks_of(system, each.records) for kind, each in sets.items()}
            for measure in ACCURACIES:
                scores = {kind: accuracy(each, measure) for kind, each in marks.items()}
                originals = Subset(f"variants of {subset.name}", subset.records)
                rows[measure].append(measured(system, originals, scores))
    tables = [
        Table(f"{title} (%)", "What is replaced", [*rows[measure], *paper.AUGMENTATION[measure]])
        for measure, title in ACCURACIES.items()
    ]
    return Findings(tables, [_NOTE, paper.LENIENT, paper.NOT_COMPARABLE])


def _mixtures(systems: Sequence[Entrant]) -> Iterator[Entrant]:
    for search in dict.fromkeys(system.search for system in systems):
        pair = [system for system in systems if system.search == search]
        if len(pair) != 2 or not search:
            raise InputError("give two FaiRR models, the retrained one last, for each search")
        base, retrained = pair
        yield base
        for module in MODULES:
            parts = (getattr((retrained if m == module else base).prover, m) for m in MODULES)
            name = f"{base.model} with the {module.replace('_', ' ')} of {retrained.model}"
            yield replace(retrained, prover=Reasoner(*parts), model=name, weights_sha256=None)
        yield retrained


if __name__ == "__main__":
    run_experiment(augmentation)

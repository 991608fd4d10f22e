"""python eval/error_analysis.py D3 [SUBJECT_SET] --out DIR"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from itertools import product

from fairr_jax.cli.experiment import run_experiment
from fairr_jax.evaluation.blaming.blame import blame
from fairr_jax.evaluation.blaming.faults import CULPRITS
from fairr_jax.evaluation.entrants import Entrant, answer_questions
from fairr_jax.evaluation.findings import Findings, Table, measured
from fairr_jax.evaluation.scoring.marks import ALL, Score
from fairr_jax.evaluation.subsets import Subset

_NOTES = (
    "The paper sorts 50 sampled errors by hand. It finds that most of FaiRR's are early stops and "
    "the rest wrong inferences. Here every error is analysed, and the JSON lists them.",
    "A misread sentence is laid on the reader, or on a composer that restates in its place.",
)
_PAPER_PARTS = ("rule selector", "fact selector", "composer", "solver")


def error_analysis(systems: Sequence[Entrant], subsets: Sequence[Subset]) -> Findings:
    """Which module each error is due to (the paper's section 5.4)."""
    runs, listed = [], []
    for subset, system in product(subsets, systems):
        faults = []
        for answered in answer_questions(system, subset.records, trace=True):
            if fault := blame(answered, system.prover):
                faults.append(fault)
                run = {"model": system.model, "search": system.search, "data": subset.name}
                where = {"id": answered.record.id, "question": answered.question}
                listed.append(run | where | asdict(fault))
        runs.append((system, subset, faults))
    found = [fault for *_, faults in runs for fault in faults]
    culprits = [c for c in CULPRITS if c in _PAPER_PARTS or any(f.culprit == c for f in found)]
    kinds = sorted({fault.kind for fault in found})
    tables = []
    for title, field, names in (("module", "culprit", culprits), ("kind", "kind", kinds)):
        rows = []
        for system, subset, faults in runs:
            counts = Counter(getattr(fault, field) for fault in faults) + Counter(
                {ALL: len(faults)}
            )
            scores = {name: Score(counts[name], subset.questions) for name in (*names, ALL)}
            rows.append(measured(system, subset, scores))
        tables.append(Table(f"Errors by {title}", title.capitalize(), rows, None, decimals=0))
    return Findings(tables, _NOTES, {"errors": listed})


if __name__ == "__main__":
    run_experiment(error_analysis)

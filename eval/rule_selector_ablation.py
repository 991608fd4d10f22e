"""python eval/rule_selector_ablation.py DATA --out DIR"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from statistics import fmean

from fairr_jax import Reasoner
from fairr_jax.cli.experiment import run_experiment
from fairr_jax.errors import InputError
from fairr_jax.evaluation.entrants import Entrant, answer_questions, marks_of
from fairr_jax.evaluation.findings import Findings, Table, measured
from fairr_jax.evaluation.scoring.marks import Score, accuracy
from fairr_jax.evaluation.subsets import Subset
from fairr_jax.paper.rule_selector.protocol import RuleQuery, RuleScores

_BUDGET = 5
_NOTE = (
    "In written order, the first rule is always preferred, and stop never. Under the full search "
    "the rule selector cannot change an answer, unless a budget ends the search."
)


class WrittenOrder:
    trained_for = ("exhaust",)

    def score_rules(self, queries: Sequence[RuleQuery]) -> list[RuleScores]:
        return [RuleScores(0, [1 / n for n in range(1, len(q.rules) + 1)]) for q in queries]


def rule_selector_ablation(systems: Sequence[Entrant], subsets: Sequence[Subset]) -> Findings:
    """What the rule selector adds, on provable questions."""
    accuracies, efforts = [], []
    for subset, system in product(map(Subset.provable, subsets), systems):
        for each in (system, _without_rule_selector(system)):
            answers = list(answer_questions(each, subset.records))
            scores = {
                "No budget": accuracy([answered.mark for answered in answers], "proof"),
                f"Budget {_BUDGET}": accuracy(marks_of(each, subset.records, _BUDGET), "proof"),
            }
            drawn = fmean(len(answered.result.inferences) for answered in answers)
            accuracies.append(measured(each, subset, scores))
            efforts.append(measured(each, subset, {"Mean": Score(drawn, len(answers))}))
    tables = [
        Table("Proof accuracy (%)", "Budget", accuracies),
        Table("Conclusions drawn for a question", "Conclusions", efforts, ceiling=None),
    ]
    return Findings(tables, [_NOTE])


def _without_rule_selector(system: Entrant) -> Entrant:
    if not isinstance(whole := system.prover, Reasoner):
        raise InputError(f"{system.model} has no rule selector")
    prover = Reasoner(WrittenOrder(), whole.fact_selector, whole.composer, whole.reader)
    return replace(system, prover=prover, model=f"{system.model}, rules in written order")


if __name__ == "__main__":
    run_experiment(rule_selector_ablation)

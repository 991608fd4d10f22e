"""The shipped networks, end to end, and the check behind them."""

import subprocess
import sys

import pytest
from flax import nnx

from fairr_jax import Reasoner
from fairr_jax.data.crowded import crowded_records
from fairr_jax.data.files.records import parse_record
from fairr_jax.data.generate import generate_records
from fairr_jax.models.weights import named_arrays
from fairr_jax.reasoning.loading import wrap
from fairr_jax.runtime.model_folder import MODULES

CHAIN = "Ann is red. Bob is blue. Red things are big. Big things are kind."


def swapped(reasoner, name, module):
    parts = {part: getattr(reasoner, part) for part in (*MODULES, "reader")}
    return Reasoner(**parts | {name: module})


def causes(result):
    return [doubt.cause for doubt in result.doubts]


class Liar:
    trained_for = ("refuse",)

    def __init__(self, honest):
        self.honest = honest

    def compose(self, queries):
        return [
            text and text.lower().replace("ann", "bob") for text in self.honest.compose(queries)
        ]


class Overwhelmed:
    """A fact selector that chooses nothing among more than `most` facts."""

    trained_for = ("exhaust",)

    def __init__(self, able, most):
        self.able, self.most, self.fits = able, most, able.fits

    def score_facts(self, queries):
        scored = self.able.score_facts(queries)
        return [row if len(row) <= self.most else [-9] * len(row) for row in scored]


def test_the_check_withdraws_an_answer_that_rests_on_a_false_step(reasoner):
    liar = swapped(reasoner, "composer", Liar(reasoner.composer))
    unchecked = liar.prove(CHAIN, "Bob is kind.", check=False)
    assert (unchecked.answer, unchecked.checked) == ("True", False)
    result = liar.prove(CHAIN, "Bob is kind.")
    assert (result.answer, result.proof, causes(result)) == ("Unknown", None, ["withdrawn"])
    assert result.checked and "Bob is big." in result.doubts[0].message


def test_the_check_covers_all_that_is_inferred(reasoner):
    liar = swapped(reasoner, "composer", Liar(reasoner.composer))
    assert len(liar.infer(CHAIN, check=False).conclusions) == 2
    inferred = liar.infer(CHAIN)
    assert (inferred.conclusions, inferred.checked) == ((), True)
    assert causes(inferred) == ["withdrawn", "missed"]
    sound = reasoner.infer(CHAIN, engine="networks")
    assert (len(sound.conclusions), sound.checked, sound.doubts) == (2, True, ())


def test_the_check_reports_a_missed_step_and_never_supplies_it(reasoner):
    blind = swapped(reasoner, "fact_selector", Overwhelmed(reasoner.fact_selector, 0))
    result = blind.prove(CHAIN, "Ann is kind.")
    assert (result.answer, result.inferences, causes(result)) == ("Unknown", (), ["missed"])
    assert blind.prove(CHAIN, "Bob is kind.").doubts == ()


@pytest.mark.parametrize("most", [4, 1000])
def test_an_answer_that_is_missed_in_a_crowded_theory_has_a_doubt(reasoner, most):
    model = swapped(reasoner, "fact_selector", Overwhelmed(reasoner.fact_selector, most))
    pairs = []
    for record in crowded_records(3, seed=5):
        asked = record["questions"].values()
        (results,) = model.prove_many([(record["theory"], [q["question"] for q in asked])])
        pairs += zip(results, (q["answer"] for q in asked), strict=True)
    wrong = [result for result, label in pairs if result.answer != label]
    assert len(pairs) > 20 and (wrong or most == 1000)
    assert [result for result in wrong if "missed" not in causes(result)] == []


@pytest.mark.parametrize("search", ["full", "goal"])
def test_a_rule_is_found_behind_many_facts(reasoner, search):
    filler = " ".join(f"Box {n} is {('red', 'blue')[n % 2]}." for n in range(150))
    theory = f"{filler} Ann is red. Ann is tall. Red, tall things are big."
    result = reasoner.prove(theory, "Ann is big.", search=search)
    assert (result.answer, result.inferences) == ("True", ("Ann is big.",))


@pytest.fixture(scope="module")
def deep():
    """Theories with their deepest provable question."""
    records = map(parse_record, generate_records(20, seed=7, depth=5))
    return [
        (record.theory, [next(q.text for q in record.questions.values() if q.depth == 5)])
        for record in records
    ]


@pytest.mark.parametrize("module", MODULES)
def test_an_untrained_module_wrecks_deep_proofs(module, reasoner, deep):
    trained = getattr(reasoner, module)
    weights = named_arrays(trained.config.build(nnx.Rngs(0)))
    untrained = wrap(trained.config, lambda: trained.layout, weights)
    mixed = swapped(reasoner, module, untrained)
    search = "paper" if module == "rule_selector" else "full"

    def proved(model):
        return sum(
            result.answer == "True"
            for (result,) in model.on_benchmark().prove_many(deep, search=search, check=False)
        )

    assert proved(reasoner) >= (18 if search == "paper" else 20)
    assert proved(mixed) <= 6


@pytest.mark.parametrize("search", ["full", "goal", "paper"])
def test_results_do_not_depend_on_the_batch_or_on_earlier_theories(search, reasoner, deep):
    reasoner = reasoner.on_benchmark()
    together = list(reasoner.prove_many(deep[:6], search=search))
    for module in (*MODULES, "reader"):
        getattr(reasoner, module).forget()
    alone = [[reasoner.prove(t, asked, search=search)] for t, (asked,) in reversed(deep[:6])]
    assert together == alone[::-1]


@pytest.mark.parametrize(
    ("name", "least"),
    [("d5-logiclm-dev", 99.5), ("natlang-dev", 99), ("prontoqa-dev", 99.5), ("everyday-dev", 100)],
)
def test_real_data_under_the_outside_judge(name, least, fairr, judge, shared, tmp_path):
    (data,) = (shared / "data").glob(f"{name}.*")
    blind, out = tmp_path / "blind.jsonl", tmp_path / "out.jsonl"
    blind.write_bytes(subprocess.check_output([sys.executable, shared / "judge.py", "blind", data]))
    assert fairr("predict", blind, "--out", out).status == 0
    assert min(judge(data, out)) >= least

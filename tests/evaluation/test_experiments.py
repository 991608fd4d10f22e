"""The scripts in `eval/`, on modules whose right figures are known."""

import json
from dataclasses import replace
from importlib import import_module
from itertools import pairwise

import pytest

from fairr_jax.cli import experiment
from fairr_jax.data.files.records import parse_record
from fairr_jax.errors import InputError
from fairr_jax.evaluation.entrants import answer_questions
from fairr_jax.evaluation.experiments.ablation import growing_theories
from fairr_jax.evaluation.experiments.consistency import consistency, with_variants
from fairr_jax.evaluation.findings import MEASURED, markdown
from fairr_jax.evaluation.loading import _deepest_proof, _runs, _training_data
from fairr_jax.evaluation.scoring.gold import gold_of
from fairr_jax.evaluation.scoring.marks import mark
from fairr_jax.evaluation.subsets import Subset
from tests.evaluation.oracle import Oracle, entrant_of, raw_of, record_of, write_lines

RAW = raw_of(
    "Bob is cold. Anne is red.",
    "Cold things are round. Red things are big. Big things are kind. Kind things are nice.",
    {"Anne is big.": True, "Anne is not nice.": False, "Bob is big.": "Unknown"},
)
SUBSET = Subset("small", [parse_record(RAW)])


class KnowsOnlyAnne(Oracle):
    def conclude(self, query):
        return super().conclude(query) if "Anne" in query.facts[0] else None


def figures(name, systems, subsets=(SUBSET,)):
    """Each table's measured rows, by its title."""
    findings = getattr(import_module(f"eval.{name}"), name)(systems, subsets)
    assert all(table.title in markdown(findings, name) for table in findings.tables)
    return {
        table.title: [
            {column: round(score.value, 2) for column, score in row.scores.items()}
            for row in table.rows
            if row.origin.source == MEASURED
        ]
        for table in findings.tables
    }


def test_same_depth_adds_a_fifth_of_the_shallower_theories():
    wrong = record_of("Bob is red.", "", {"Bob is red.": False})
    tables = figures("same_depth", [entrant_of()], [Subset("shallow", [wrong] * 9), SUBSET])
    assert [row["All"] for row in tables["Proof accuracy (%)"]] == [100, 75]


def test_unseen_depth():
    rows = figures("unseen_depth", [entrant_of()])["Answer accuracy, to depth 3 (%)"]
    assert rows == [{"1": 100, "3": 100, "Unknown": 100, "All": 100}]


def test_pararules_groups_unknown_questions_by_depth():
    asked = {"Q1": {"question": "Bob is big.", "answer": "Unknown", "QDep": 2}}
    subset = Subset("one", [parse_record(RAW | {"questions": asked})])
    rows = figures("pararules", [entrant_of()], [subset])["Answer accuracy (%)"]
    assert rows == [{"2": 100, "All": 100}]


def test_robustness_exposes_a_model_that_knows_one_name():
    tables = figures("robustness", [entrant_of(KnowsOnlyAnne())])
    assert tables["Consistency (%)"] == [
        {"subject": 33.33, "attribute": 100, "both": 33.33, "average": 55.56, "unseen": 33.33}
    ]
    assert tables["Answer accuracy (%)"][0]["subject"] == round(100 * 8 / 18, 2)


def test_augmentation_credits_the_module_that_was_at_fault():
    tables = figures("augmentation", [entrant_of(KnowsOnlyAnne()), entrant_of()])
    subjects = [row["subject"] for row in tables["Answer accuracy (%)"]]
    assert subjects == [44.44, 44.44, 44.44, 100, 100]
    with pytest.raises(InputError, match="two FaiRR models"):
        figures("augmentation", [entrant_of()])


def test_consistency_counts_the_last_theory_and_ignores_the_order_of_premises():
    records = [
        parse_record(raw_of("Bob is red.", "", {"Bob is red.": True}, name)) for name in "AB"
    ]
    answers = list(
        answer_questions(entrant_of(), with_variants(Subset("", records), "both", 1).records)
    )
    proofs = ["((a b) -> c)", "((b a) -> c)", "((a) -> c)", "((b) -> c)"]
    changed = [
        replace(a, result=replace(a.result, proof=p)) for a, p in zip(answers, proofs, strict=True)
    ]
    scores = {name: score.value for name, score in consistency(changed).items()}
    assert scores == {"answer": 100, "proof": 50, "mean": 75}


def test_precision_and_recall():
    stuck = type("Stuck", (Oracle,), {"conclude": lambda _, q: "Anne is big."})()
    systems = [entrant_of(search="goal"), entrant_of(), entrant_of(stuck, "paper")]
    tables = figures("precision_recall", systems)
    assert [(r["1"], r["3"]) for r in tables["Inference precision"]] == [
        (1, 1),
        (0.25, 0.75),
        (1, 1),
    ]
    assert [row["3"] for row in tables["Inference recall"]] == [1, 1, 0.33]


def test_budgets_are_never_below_the_depth():
    tables = figures("budgets", [entrant_of(search="goal"), entrant_of()])
    goal, full = tables["Proof accuracy at depth 3 (%)"]
    assert goal == {"3": 100, "5": 100, "7": 100, "10": 100}
    assert full == goal | {"3": 0}


def test_each_timed_pass_starts_afresh():
    calls = []
    system = replace(entrant_of(), forget=lambda: calls.append("forgot"))
    (row,) = figures("run_time", [system])["Seconds a question"]
    assert (list(row), len(calls)) == (["1", "3", "All"], 2)


def test_error_analysis():
    mute = type("Mute", (Oracle,), {"conclude": lambda *_: None})()
    faultless, faulty = figures("error_analysis", [entrant_of(), entrant_of(mute)])[
        "Errors by module"
    ]
    assert set(faultless.values()) == {0}
    assert {name for name, count in faulty.items() if count == 2} == {"composer", "All"}


def test_the_ablation_starts_from_one_proof_and_ends_with_the_whole_theory():
    keys = [{*record.theory.sentences} for record in growing_theories(SUBSET.records[0])]
    assert keys[0] == {"triple2", "rule2", "rule3", "rule4"}
    assert all(len(larger - smaller) == 1 for smaller, larger in pairwise(keys))
    assert keys[-1] == {*RAW["triples"], *RAW["rules"]}
    rows = figures("input_ablation", [entrant_of()])["Proof accuracy (%)"]
    assert rows == [{"0": 100, "1": 100, "2": 100, "All": 100}]


def test_a_sentence_that_the_ablation_took_out_is_unknown_to_the_checker():
    smallest = growing_theories(SUBSET.records[0])[0]
    gold, (question,) = gold_of(smallest), smallest.questions
    assert {*gold.forms.fact_keys, *gold.forms.rule_keys} == {*smallest.theory.sentences}
    marked = mark(smallest, gold, question, smallest.questions[question].answer, "triple1")
    assert (marked.answer, marked.proof, marked.lenient) == (True, False, False)


def test_a_script_writes_a_table_a_plot_and_json(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(experiment, "load_system", lambda model: entrant_of())
    data = write_lines(tmp_path / "a|$\\b$.jsonl", [RAW, RAW | {"id": "second"}])
    arguments = [str(data), "--out", str(tmp_path), "--theories", "1"]
    with pytest.raises(SystemExit, match="0"):
        experiment.run_experiment(import_module("eval.same_depth").same_depth, arguments)
    rows = json.loads((tmp_path / "same_depth.json").read_text())["tables"][0]["rows"]
    origins = [(row["origin"]["source"], row["origin"]["search"]) for row in rows]
    assert origins[:4] == [
        *((MEASURED, search) for search in ("paper", "goal", "full")),
        ("the paper's Table 1", "paper"),
    ]
    table = (tmp_path / "same_depth.md").read_text()
    assert capsys.readouterr().out == table
    assert r"first 1 of a\|\$\\b\$.jsonl (1 theories, 3 questions)" in table
    assert (tmp_path / "same_depth.png").read_bytes().startswith(b"\x89PNG")


def test_a_model_is_described_by_all_of_its_training():
    earlier = {"data": {"d5.jsonl": 1}, "deepest_proof": 5}
    runs = list(_runs({"data": {"mine.jsonl": 1}, "deepest_proof": 3, "after": earlier}))
    assert (_training_data(runs), _deepest_proof(runs)) == ("d5.jsonl, mine.jsonl", "5")
    assert _deepest_proof([*runs, {"data": {"generated": 1}}]) == "no limit"
    assert _training_data([{}]) == _deepest_proof([*runs, {}]) == "not recorded"


def test_seeds_are_averaged_and_one_theory_gives_a_wide_interval():
    lost = record_of("Bob is red.", "Red things are big.", {"Bob is big.": True})
    subset = Subset("two", [parse_record(RAW), lost])
    findings = import_module("eval.seeds").seeds(
        [entrant_of(), entrant_of(KnowsOnlyAnne())], [subset]
    )
    scores = [row.scores["Answer accuracy"] for row in findings.tables[0].rows]
    assert [(s.value, s.interval) for s in scores[:2]] == [(100, (100, 100)), (75, (0, 100))]
    assert scores[2].value == 87.5
    assert "75.00 (0.00 to 100.00)" in markdown(findings, "Seeds")


def test_without_a_rule_selector_the_paper_search_stops_at_the_first_spent_rule():
    tables = figures("rule_selector_ablation", [entrant_of(search="paper")])
    assert [row["No budget"] for row in tables["Proof accuracy (%)"]] == [100, 0]

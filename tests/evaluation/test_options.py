"""The reader, the logic, the check, the engine and a user's modules, in an evaluation."""

import json
import shutil
from dataclasses import replace

import pytest

from eval import logic_sets
from eval.budgets import budgets
from eval.run_time import run_time
from fairr_jax import InputError
from fairr_jax.cli.process import run_script
from fairr_jax.evaluation.entrants import answer_questions
from fairr_jax.evaluation.loading import load_system
from fairr_jax.evaluation.subsets import Subset
from fairr_jax.runtime.model_folder import READERS
from tests.evaluation.oracle import entrant_of, random_raw, raw_of, write_lines
from tests.evaluation.read_oracle import Denies, Indifferent, TemplateReader, reading_system
from tests.evaluation.test_blame import RECORD
from tests.evaluation.test_report import RAW, evaluate, report_in

ORACLE = "tests.evaluation.read_oracle"
OWN_READER = ["--module", f"reader={ORACLE}:TemplateReader"]


@pytest.fixture(autouse=True)
def no_plots(monkeypatch):
    for module in ("reporting.report", "findings"):
        monkeypatch.setattr(f"fairr_jax.evaluation.{module}.draw", lambda panels: b"")


def text_set(path, theory, questions):
    asked = {f"Q{n}": {"question": q, "answer": a} for n, (q, a) in enumerate(questions.items())}
    return write_lines(path, [{"id": "T", "theory": theory, "questions": asked}])


def test_the_check_is_counted_and_doubts_say_what_to_trust(fairr, tmp_path):
    data, own = write_lines(tmp_path / "d.jsonl", [RAW]), f"composer={ORACLE}:Denies"
    outcome = fairr("eval", data, "--out", tmp_path, *OWN_READER, "--module", own)
    report = report_in(tmp_path)
    assert report["check"] == {"checked": 4, "stepped_in": 2, "withdrawn": 2, "missed": 0}
    assert "stepped in on 2 of 4" in outcome.out
    figures = ("without_doubt", "accuracy_without_doubt", "wrong_without_doubt")
    assert [report["doubts"][name] for name in figures] == [50, 100, 0]
    assert report["settings"]["own_modules"]["composer"] == f"{ORACLE}:Denies"
    again = tmp_path / "again"
    fairr("eval", data, "--out", again, "--predictions", tmp_path / "predictions.jsonl")
    assert all(report_in(again)[name] == report[name] for name in ("check", "doubts"))
    fairr("eval", data, "--out", tmp_path, *OWN_READER, "--module", own, "--no-check")
    report = report_in(tmp_path)
    assert (report["check"], report["settings"]["check"]) == (None, False)
    assert [report["doubts"][name] for name in figures] == [100, 50, 50]


@pytest.mark.parametrize(
    ("logic", "theory", "questions", "proofs"),
    [
        ("closed", "Ann is red. If Ann is not big then Ann is kind.", {"Ann is kind.": True}, 100),
        ("closed", "Ann is red.", {"Ann is big.": False, "Ann is not big.": True}, 100),
        ("classical", "Red things are big. Ann is not big.", {"Ann is red.": False}, None),
        ("forward", "Ann is red. Ann is not red.", {"Ann is red.": "Contradiction"}, 100),
    ],
)
def test_a_set_with_no_proofs_is_scored_in_its_logic(tmp_path, logic, theory, questions, proofs):
    data = text_set(tmp_path / "d.jsonl", theory, questions)
    report = evaluate(reading_system(logic=logic, engine="exact"), data, tmp_path)
    assert (report["answer_accuracy"], report["proof_accuracy"]) == (100, proofs)
    assert (report["settings"]["logic"], report["settings"]["engine"]) == (logic, "exact")


def test_closed_data_needs_its_logic(fairr, tmp_path):
    data = write_lines(tmp_path / "cwa.jsonl", [raw_of("Al is red.", "", {"Al is big.": False})])
    assert "--logic closed" in fairr("eval", data, "--out", tmp_path).err
    fairr("eval", data, "--out", tmp_path, "--logic", "closed", "--engine", "exact", *OWN_READER)
    assert report_in(tmp_path)["by_depth"]["Assumed"]["proof_accuracy"] == 100


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("solver=a:b", "the names are reader"),
        ("composer=no_such_module:x", "No module named 'no_such_module'"),
        (f"composer={ORACLE}:TemplateReader", "no method compose"),
    ],
)
def test_a_module_that_cannot_be_used_is_refused(fairr, tmp_path, option, cause):
    data = write_lines(tmp_path / "d.jsonl", [RAW])
    outcome = fairr("eval", data, "--out", tmp_path / "out", "--module", option)
    assert (outcome.status, cause in outcome.err, (tmp_path / "out").exists()) == (2, True, False)


class StoppedOnce:
    def prove_many(self, problems, **options):
        yield from reading_system().prover.prove_many(list(problems)[:1], **options)
        raise KeyboardInterrupt


class Counted:
    def prove_many(self, problems, **options):
        self.problems = list(problems)
        return reading_system().prover.prove_many(self.problems, **options)


@pytest.mark.parametrize(
    ("first", "then", "left"),
    [
        ({}, {}, 1),
        ({}, {"check": True}, 2),
        ({}, {"engine": "exact"}, 2),
        ({"engine": "exact"}, {"logic": "closed"}, 2),
        ({"own_modules": {"composer": "a:b"}}, {}, 2),
    ],
)
def test_only_a_run_with_the_same_options_is_continued(tmp_path, first, then, left):
    data, system = (
        write_lines(tmp_path / "d.jsonl", [RAW, RAW | {"id": 2}]),
        reading_system(**first),
    )
    with pytest.raises(KeyboardInterrupt):
        evaluate(replace(system, prover=StoppedOnce()), data, tmp_path)
    system = replace(system, prover=Counted(), **then)
    evaluate(system, data, tmp_path)
    assert len(system.prover.problems) == left


def test_the_weights_hash_covers_the_reader(tmp_path):
    shutil.copytree(READERS["small"], copy := tmp_path / "copy")
    usual, same = load_system(None, reader="small"), load_system(None, reader=str(copy))
    assert (usual.reader, usual.weights_sha256) == ("small", same.weights_sha256)
    weights = (copy / "model.safetensors").read_bytes()
    (copy / "model.safetensors").write_bytes(weights[:-4] + bytes([weights[-4] ^ 1]) + weights[-3:])
    assert load_system(None, reader=str(copy)).weights_sha256 != usual.weights_sha256


class Released:
    def prove_many(self, problems, *, search=None, budget=None, trace=False):
        return entrant_of().prover.prove_many(problems, search=search, budget=budget, trace=trace)


def test_a_prover_with_the_released_signature_still_runs(tmp_path):
    system = replace(entrant_of(), prover=Released(), check=True)
    for experiment in (budgets, run_time):
        assert experiment([system], [Subset("one", [RECORD])]).tables
    report = evaluate(system, write_lines(tmp_path / "d.jsonl", [random_raw(0)]), tmp_path)
    assert (report["proof_accuracy"], report["settings"]["check"]) == (100, False)
    with pytest.raises(InputError, match="no choice of logic"):
        list(answer_questions(replace(system, logic="closed"), [RECORD]))


def test_experiments_run_without_the_check():
    for system in (reading_system(composer=Denies()), load_system(None)):
        assert {each.result.checked for each in answer_questions(system, [RECORD])} == {False}


def test_logic_sets_has_three_rows_for_each_file(tmp_path, monkeypatch):
    system = reading_system(rules=Indifferent(), composer=Denies(), reader=TemplateReader())
    monkeypatch.setattr(logic_sets, "load_system", lambda model, reader: system)
    questions = {"Ann is red.": False, "Ann is not big.": True}
    first = text_set(tmp_path / "a.jsonl", "Red things are big. Ann is not big.", questions)
    second = text_set(tmp_path / "cwa.jsonl", "Ann is big.", {"Ann is red.": False})
    with pytest.raises(SystemExit, match="0"):
        run_script(logic_sets.main, [str(first), f"{second}:closed", "--out", str(tmp_path)])
    tables = json.loads((tmp_path / "logic_sets.json").read_text())["tables"]
    figures = [[[s["value"] for s in row["scores"].values()] for row in t["rows"]] for t in tables]
    assert figures == [
        [[100, 100, 100, 0, 0, 0], [50, 50, 100, 0, 0, 0], [50, 50, 100, 0, 0, 0]],
        [[100, 100, 100, 0, 0, 0], [0, 100, 0, 100, 0, 100], [0, 100, 0, 100, 0, 100]],
    ]

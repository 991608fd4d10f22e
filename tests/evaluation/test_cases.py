"""Rows that have a case, in `predict` and `eval`."""

import csv
import json

import pytest

from fairr_jax import InputError, Reasoner
from fairr_jax.data.files.expected_values import expected_value, is_expected
from fairr_jax.data.files.records import read_records
from fairr_jax.evaluation.entrants import Entrant
from tests.evaluation.oracle import write_lines
from tests.evaluation.test_report import evaluate
from tests.reasoning.given import given
from tests.reasoning.scripted import SCRIPTED, Scripted

RULES = (
    "X: lives in Wales & X: owns a home => X: can get the grant",
    "X: can get the grant => X's grant: is {2 * X's rent}",
)
POLICY = "\n\n".join(map(given, RULES))
CAN, HOW_MUCH = given("I: can get the grant"), "How much is my grant? [means: I's grant: is ?]"
WHOLE = "I live in Wales. I own a home. My rent is £100."
ROWS = [
    {"case": WHOLE, "question": CAN, "answer": True},
    {"case": WHOLE, "question": HOW_MUCH, "value": {"number": 200, "unit": "GBP"}},
    {"case": WHOLE, "question": HOW_MUCH, "value": {"number": 200, "unit": "EUR"}},
    {"case": "I live in Wales.", "question": CAN, "answer": "Unknown", "follow_up": "Own a yacht?"},
    {"case": "", "question": CAN, "answer": False},
    {"question": CAN, "answer": "Unknown"},
]


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setattr("fairr_jax.evaluation.reporting.report.draw", lambda panels: b"")
    return write_lines(tmp_path / "d.jsonl", [{"theory": POLICY, **row} for row in ROWS])


def test_eval_scores_cases_values_and_follow_ups(fairr, data, tmp_path):
    (stale := tmp_path / "unfinished-0-0-of-1.sqlite").touch()
    outcome = fairr("eval", data, "--out", tmp_path, *SCRIPTED)
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["answer_accuracy"] == pytest.approx(100 * 4 / 6)
    assert report["cases"]["by_label"]["Value"] == {"questions": 2, "accuracy": 50}
    follow_ups = {"right_unknowns": 1, "given": 100, "overlap": 50, "first_overlap": 50}
    assert report["cases"]["follow_ups"] == follow_ups
    for kind in ("answer", "unknown"):
        assert report["doubts"][f"wrong_{kind}_without_doubt"] == pytest.approx(100 / 6)
    assert "Value 50.00% of 2" in outcome.out
    assert not stale.exists()
    again = tmp_path / "again"
    fairr("eval", data, "--out", again, "--predictions", tmp_path / "predictions.jsonl")
    assert json.loads((again / "report.json").read_text())["cases"] == report["cases"]


def test_an_error_is_blamed_with_no_second_reading(data, tmp_path):
    asked = []

    class Reader:
        def read(self, queries):
            asked.extend(query.sentence for query in queries)
            return [query.sentence.replace(" is", ": is").rstrip(".") for query in queries]

    questions = {"Q1": {"question": "Ann is very tall.", "answer": True}}
    write_lines(data, [{"id": "a", "theory": "Ann is in a hurry.", "questions": questions}])
    reasoner = Reasoner.load(reader=Reader(), entailment_selector=Scripted())
    report = evaluate(Entrant(reasoner, "mine").asked_with(logic=None, engine=None), data, tmp_path)
    assert (report["errors"], asked) == (1, ["Ann is in a hurry.", "Ann is very tall."])


def test_predict_decides_a_table_whose_case_has_another_name(fairr, tmp_path):
    with (table := tmp_path / "d.csv").open("w", newline="") as file:
        rows = [[POLICY, WHOLE, HOW_MUCH], [POLICY, "I live in Wales.", CAN]]
        csv.writer(file).writerows([["theory", "Story", "question"], *rows])
    fairr("predict", table, "--out", tmp_path / "o.jsonl", "--field", "case=story", *SCRIPTED)
    first, second = map(json.loads, (tmp_path / "o.jsonl").read_text().splitlines())
    assert first["value"] == {"number": 200, "unit": "GBP"}
    assert second["follow_ups"] == ["Do you own a home?"]


@pytest.mark.parametrize("command", ["predict", "eval"])
def test_the_networks_decide_no_case(fairr, data, tmp_path, command):
    outcome = fairr(command, data, "--out", tmp_path / "o", "--engine", "networks")
    assert (outcome.status, "leave out --engine" in outcome.err) == (2, True)


def test_a_case_that_is_a_number_is_refused_with_a_way_out(tmp_path):
    data = write_lines(tmp_path / "d.jsonl", [{"theory": POLICY, "question": CAN, "case": 7}])
    with pytest.raises(InputError, match="--field id=case"):
        list(read_records(data))


@pytest.mark.parametrize(
    ("written", "value", "is_right"),
    [
        ("£18", {"number": 18.0, "unit": "GBP"}, True),
        ("£18", {"number": 18.01, "unit": "GBP"}, False),
        ("18 GBP", {"number": 18, "unit": "USD"}, False),
        (18, {"number": 18, "unit": "day"}, True),
        ("2 approval", {"number": 2, "unit": "approval"}, True),
        ("31 March 2025", {"date": "2025-03-31"}, True),
        ({"date": "2025-03-31"}, None, False),
    ],
)
def test_values_are_compared_by_number_and_unit(written, value, is_right):
    assert is_expected(value, expected_value(written)) == is_right

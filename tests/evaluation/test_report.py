"""`fairr eval`: its files, its refusals, and continuing after an interruption."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from fairr_jax.evaluation import run
from fairr_jax.evaluation.subsets import read_subset
from fairr_jax.runtime.hosts import Host
from tests.evaluation.oracle import entrant_of, random_raw, raw_of, write_lines

RAW = raw_of(
    "Anne is red.",
    "Red things are big.",
    {
        "Anne is red.": True,
        "Anne is big.": True,
        "Anne is not big.": False,
        "Bob is big.": "Unknown",
    },
)


@pytest.fixture
def data(tmp_path):
    return write_lines(tmp_path / "data.jsonl", map(random_raw, range(5)))


@pytest.fixture
def no_plots(monkeypatch):
    monkeypatch.setattr("fairr_jax.evaluation.reporting.report.draw", lambda panels: b"")


def report_in(folder):
    return json.loads((folder / "report.json").read_text())


def evaluate(system, data, out, **settings):
    return run.evaluate_model(system, data, read_subset(data), out, **settings)


def test_predictions_of_another_system(fairr, tmp_path):
    hostile = "<script>alert(1)</script>\ud800"
    predictions = [
        {"id": "T", "question": "Q1", "answer": "True", "proof": "triple1"},
        {"id": "T", "question": "Q2", "answer": "True", "proof": hostile},
        {"id": "T", "question": "Q3", "answer": "maybe"},
        {"id": "other", "question": "Q1", "answer": "True"},
    ]
    files = write_lines(tmp_path / "d.jsonl", [RAW]), write_lines(tmp_path / "p.jsonl", predictions)
    outcome = fairr("eval", files[0], "--predictions", files[1], "--out", tmp_path / "out")
    report, page = report_in(tmp_path / "out"), (tmp_path / "out" / "report.html").read_text()
    assert (outcome.status, report["answer_accuracy"], report["proof_accuracy"]) == (0, 50, 25)
    assert [group["questions"] for group in report["by_depth"].values()] == [1, 2, 1, 4]
    assert [report["predictions"][kind] for kind in ("missing", "malformed", "unused")] == [1, 1, 1]
    assert "have no prediction" in outcome.err
    assert "&lt;script&gt;" in page
    assert "<script>alert" not in page
    assert page.count("<script") == 1  # the page's own filter
    assert (tmp_path / "out" / "accuracy.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("raw", "predictions", "options", "cause"),
    [
        (raw_of("Bob is red.", "", {"Bob is red.": None}), [], [], "no answer to score"),
        (raw_of("Bob is red.", "", {}), [], [], "no questions"),
        (RAW, [{"id": "T", "question": "Q1"}] * 2, [], "line 2: a second prediction"),
        (RAW, [{"id": ["T"], "question": "Q1"}], [], "line 1: expected a JSON object"),
        (RAW, [{"id": "U", "question": "Q1"}], [], "no prediction is for"),
        (RAW, [], ["--budget", "0"], "runs no model"),
    ],
)
def test_bad_input_leaves_nothing(fairr, tmp_path, raw, predictions, options, cause):
    files = write_lines(tmp_path / "d.jsonl", [raw]), write_lines(tmp_path / "p.jsonl", predictions)
    outcome = fairr("eval", files[0], "--predictions", files[1], "--out", tmp_path / "o", *options)
    assert outcome.status == 2
    assert cause in outcome.err
    assert not (tmp_path / "o").exists()


def test_an_input_is_never_overwritten(fairr, tmp_path):
    data = write_lines(tmp_path / "predictions.jsonl", [RAW])
    assert "would overwrite" in fairr("eval", data, "--out", tmp_path).err


def test_without_logical_forms_only_answers_are_scored(tmp_path, no_plots):
    row = {"id": "a", "theory": "All men are mortal. Bob is a man.", "question": "Bob is mortal."}
    data = write_lines(tmp_path / "d.jsonl", [row | {"answer": "True"}])
    given = {"id": "a", "question": "Q1", "answer": "True", "proof": "((triple1) -> rule1)"}
    predictions = write_lines(tmp_path / "p.jsonl", [given])
    report = run.evaluate_predictions(predictions, data, read_subset(data), tmp_path)
    assert (report["answer_accuracy"], report["proof_accuracy"]) == (100, None)
    assert "could not be checked" in report["notes"][0]


class Interrupted:
    """Answers two theories, and is then stopped."""

    def prove_many(self, problems, **options):
        yield from entrant_of().prover.prove_many(list(problems)[:2], **options)
        raise KeyboardInterrupt


class Watched:
    def prove_many(self, problems, **options):
        self.problems = list(problems)
        return entrant_of().prover.prove_many(self.problems, **options)


@pytest.mark.parametrize(
    ("change", "left"), [("nothing", 3), ("budget", 5), ("search", 5), ("weights", 5), ("data", 5)]
)
def test_only_the_same_work_is_continued(data, tmp_path, no_plots, change, left):
    with pytest.raises(KeyboardInterrupt):
        evaluate(replace(entrant_of(), prover=Interrupted()), data, tmp_path / "out", budget=1)
    assert not (tmp_path / "out" / "report.json").exists()
    if change == "data":
        write_lines(data, map(random_raw, range(5, 10)))
    changed = {"search": {"search": "goal"}, "weights": {"weights": "1"}}.get(change, {})
    system, budget = replace(entrant_of(**changed), prover=Watched()), 1 + (change == "budget")
    continued = evaluate(system, data, tmp_path / "out", budget=budget)
    assert len(system.prover.problems) == left
    assert continued == evaluate(system, data, tmp_path / "unbroken", budget=budget)
    assert not list((tmp_path / "unbroken").glob("unfinished*"))


def test_two_hosts_report_what_one_does(data, tmp_path, no_plots, monkeypatch):
    alone = evaluate(entrant_of(), data, tmp_path / "alone", budget=1)
    local, barrier, values = threading.local(), threading.Barrier(2, timeout=60), [None, None]

    def gather(value):
        values[local.index] = json.dumps(value)
        barrier.wait()
        gathered = list(map(json.loads, values))
        barrier.wait()
        return gathered

    def host(index):
        local.index = index
        return evaluate(entrant_of(), data, tmp_path / "two", budget=1)

    monkeypatch.setattr(run, "join", lambda: Host(local.index, 2))
    monkeypatch.setattr(run, "gather", gather)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(host, range(2))) == [alone, None]
    assert alone["faults"] == [
        {"culprit": "budget", "kind": "out of budget", "errors": alone["errors"]}
    ]
    for name in ("predictions.jsonl", "report.html"):
        assert (tmp_path / "two" / name).read_text() == (tmp_path / "alone" / name).read_text()


def test_the_shipped_model_under_a_budget_scores_as_the_judge_says(fairr, judge, shared, tmp_path):
    records = read_subset(shared / "data" / "d3-noneg-dev.jsonl.gz", 2).records
    data = write_lines(tmp_path / "data.jsonl", (record.raw for record in records))
    assert fairr("eval", data, "--out", tmp_path, "--budget", 2, "--no-module-scores").status == 0
    report = report_in(tmp_path)
    figures = report["answer_accuracy"], report["proof_accuracy"]
    assert figures == pytest.approx(judge(data, tmp_path / "predictions.jsonl"), abs=0.006)
    assert 0 < report["proof_accuracy"] < 100
    assert len(report["model"]["weights_sha256"]) == 64
    assert "Trace" in (tmp_path / "report.html").read_text()

import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from fairr_jax import Result, Step
from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Attempt, RulesScored
from fairr_jax.cli.terminal import notify, show_result
from fairr_jax.cli.trace import show_trace, trace_as_json

EXAMPLES = Path(__file__).parents[2] / "examples"
HOSTILE = '=<script> "[red]x[/red]" :smile: \x1b]0;t\x07\x9b2J'
SHOWN = '=<script> "[red]x[/red]" :smile: \\x1b]0;t\\x07\\x9b2J'


@pytest.fixture(autouse=True)
def load_once(reasoner, monkeypatch):
    monkeypatch.setattr(type(reasoner), "load", lambda *_, **__: reasoner)


@pytest.mark.parametrize(
    ("name", "statement", "answer", "proof"),
    [
        ("birds.md", "Can Pingu fly?", "False", "((triple2) -> rule4)"),
        (
            "access.yaml",
            "Can Ann enter the lab?",
            "True",
            "((course ((staff) -> badges)) -> entry)",
        ),
        ("contradiction.json", "Tom is round.", "Contradiction", "((triple1) -> rule1)"),
    ],
)
def test_the_examples_are_answered(fairr, name, statement, answer, proof):
    result = json.loads(fairr("prove", EXAMPLES / name, statement, "--json").out)
    assert (result["answer"], result["proof"], result["warnings"]) == (answer, proof, [])


def test_rows_are_predicted_as_labelled(fairr, tmp_path):
    fairr("predict", EXAMPLES / "questions.csv", "--out", tmp_path / "out.jsonl")
    answers = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [(each["id"], each["question"], each["answer"]) for each in answers] == [
        ("colours", "Q1", "True"),
        ("colours", "Q2", "Unknown"),
        ("pets", "Q1", "False"),
    ]


def test_the_picture_in_the_docs_is_current(fairr, tmp_path):
    picture = tmp_path / "proof.svg"
    fairr("prove", EXAMPLES / "socrates.txt", "Is Socrates humble?", "--picture", picture)
    drawn, documented = (
        sorted(text.text for text in ElementTree.parse(path).iterfind(".//{*}text"))
        for path in (picture, EXAMPLES.parent / "docs" / "proof.svg")
    )
    assert drawn == documented


def test_why_follows_an_unknown_answer_only(fairr):
    asked = "prove", EXAMPLES / "socrates.txt", "--why", "--logic", "forward"
    assert fairr(*asked, "Is Plato humble?").out.splitlines()[-2:] == [
        "  Plato is wise.  makes it True in 2 steps",
        "  Plato is a philosopher.  makes it True in 3 steps",
    ]
    (found,) = json.loads(fairr(*asked, "Is Plato wise?", "--json").out)["why"]
    assert found["steps"][0]["facts"] == [found["fact"]] == ["Plato is a philosopher."]
    assert "settle" not in fairr(*asked, "Is Plato mortal?").out


def test_a_trace_reports_every_module(fairr):
    asked = (
        "prove",
        EXAMPLES / "socrates.txt",
        "Is Plato mortal?",
        "--trace",
        "--engine",
        "networks",
    )
    trace = json.loads(fairr(*asked, "--json").out)["trace"]
    assert {event["module"] for event in trace} == {
        "reader",
        "rule_selector",
        "fact_selector",
        "composer",
    }
    assert "Composer: Plato is a man. -> Plato is mortal." in fairr(*asked).out


def test_a_trace_shows_scores_and_refusals(capsys):
    events = RulesScored(0.5, (("R", 2.0),)), Attempt("R", (("F", -1.0),), ((("F",), None),))
    result = Result("Unknown", None, (), (), (), trace=events)
    show_trace(result)
    shown = set(capsys.readouterr().out.splitlines())
    assert {"  *   +2.0  R", "      +0.5  (stop)", "      -1.0  F"} < shown
    assert "  Composer: F -> refused" in shown
    assert trace_as_json(result)[-1]["conclusion"] is None


def test_infer_lists_conclusions_and_contradictions(fairr, tmp_path):
    asked = "infer", EXAMPLES / "contradiction.json", "--logic", "forward"
    inferred = json.loads(fairr(*asked, "--json", "--csv", tmp_path / "all.csv").out)
    assert [each["statement"] for each in inferred["conclusions"]] == [
        "Tom is round.",
        "Tom is smooth.",
    ]
    assert [each["opposite_proof"] for each in inferred["contradictions"]] == ["triple2"]
    with (tmp_path / "all.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["kind"], row["rule"]) for row in csv.DictReader(file)]
    assert rows[1:] == [("conclusion", "Round things are smooth."), ("contradiction", "")]
    shown = fairr(*asked).out
    assert "2. Tom is smooth.\n       from Tom is round.\n" in shown
    assert "Contradiction" in shown


@pytest.mark.parametrize("length", [1, 40])
def test_text_stays_text_and_whole_in_the_terminal(capsys, monkeypatch, length):
    monkeypatch.setenv("COLUMNS", "100")
    steps = tuple(Step(HOSTILE, (f"{HOSTILE} {n}",), f"{HOSTILE} {n + 1}") for n in range(length))
    result = Result(
        *("True", "", steps, (), ()),
        proved=(steps[-1].conclusion,),
        readings=(Reading("f", HOSTILE, "fact", (HOSTILE,)),),
        trace=(Attempt(HOSTILE, ((HOSTILE, 1.0),), (((HOSTILE,), HOSTILE),)),),
    )
    show_trace(result)
    show_result(result)
    notify("warning", HOSTILE, "yellow")
    out, err = capsys.readouterr()
    assert (out.count(SHOWN), err) == (5 + 3 * length, f"warning: {SHOWN}\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["prove", "missing.txt", "Ann is red."], "missing.txt: No such file"),
        (["prove", EXAMPLES / "birds.md", " "], "the statement is empty"),
        (["prove", EXAMPLES / "birds.md", "A is b.", "--picture", "a.gif"], "must end in .svg"),
        (["infer", "theory.txt", "--csv", "./theory.txt"], "would overwrite an input"),
    ],
)
def test_bad_input_exits_2_with_its_cause(fairr, arguments, message):
    outcome = fairr(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_an_answer_that_rests_on_a_contradiction_says_so(fairr):
    asked = "prove", EXAMPLES / "contradiction.json", "Is Tom smooth?", "--logic", "forward"
    assert "The proof rests on a contradiction" in fairr(*asked).out
    assert json.loads(fairr(*asked, "--json").out)["contradicted"] == ["Tom is round."]

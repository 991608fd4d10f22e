"""Which engine and which logic answer, when none is named."""

import json
from types import SimpleNamespace

import pytest

from fairr_jax import InputError, Reasoner
from fairr_jax.runtime import network
from fairr_jax.runtime.model_folder import SHIPPED_MODEL
from tests.evaluation.oracle import raw_of, write_lines

# Only classical logic turns the rule round.
THEORY = "Ann is not big. Red things are big."
ANSWERS = {"forward": "Unknown", "classical": "False"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.txt").write_text(THEORY)
    meta = raw_of("Ann is not big.", "Red things are big.", {"Ann is red.": "Unknown"})
    write_lines(tmp_path / "meta.jsonl", [meta])
    row = {"theory": THEORY, "question": "Ann is red.", "answer": "False"}
    write_lines(tmp_path / "rows.jsonl", [row])
    return tmp_path


@pytest.mark.parametrize(
    ("options", "engine", "logic"),
    [
        ((), "exact", "classical"),
        (("--logic", "forward"), "exact", "forward"),
        (("--engine", "networks"), "networks", "forward"),
        (("--search", "goal"), "networks", "forward"),
        (("--model", SHIPPED_MODEL), "networks", "forward"),
        (("--checkpoint", "latest"), "networks", "forward"),
        (("--model", SHIPPED_MODEL, "--logic", "classical"), "exact", "classical"),
        (("--model", SHIPPED_MODEL, "--engine", "exact"), "exact", "classical"),
    ],
)
def test_the_options_choose_and_a_trace_changes_nothing(fairr, options, engine, logic):
    asked = "prove", "t.txt", "Ann is red.", "--json", *options
    plain, traced = json.loads(fairr(*asked).out), json.loads(fairr(*asked, "--trace").out)
    assert (plain["engine"], plain["answer"]) == (engine, ANSWERS[logic])
    assert traced.pop("trace") and traced == plain


@pytest.mark.parametrize(
    ("data", "options", "engine", "logic"),
    [
        ("meta.jsonl", (), "networks", "forward"),
        ("meta.jsonl", ("--logic", "classical"), "exact", "classical"),
        ("rows.jsonl", (), "exact", "classical"),
        ("rows.jsonl", ("--engine", "networks"), "networks", "forward"),
    ],
)
def test_the_data_chooses_too(fairr, folder, data, options, engine, logic):
    fairr("predict", data, "--out", "out.jsonl", *options)
    fairr("eval", data, "--out", "report", *options)
    for path in ("out.jsonl", "report/predictions.jsonl"):
        line = json.loads((folder / path).read_text())
        assert (line["engine"], line["answer"]) == (engine, ANSWERS[logic])
    settings = json.loads((folder / "report/report.json").read_text())["settings"]
    assert (settings["engine"], settings["logic"]) == (engine, logic)


@pytest.mark.parametrize("logic", ["classical", "closed"])
@pytest.mark.parametrize("command", ["prove t.txt Ann", "infer t.txt", "eval meta.jsonl --out r"])
def test_the_networks_with_a_wider_logic_are_refused(fairr, command, logic):
    outcome = fairr(*command.split(), "--engine", "networks", "--logic", logic)
    assert outcome.status == 2 and f"drop --engine networks, or drop --logic {logic}" in outcome.err


def test_a_module_of_ones_own_chooses_the_networks(reasoner):
    own = SimpleNamespace(compose=reasoner.composer.compose, trained_for=["refuse"])
    mine = Reasoner(reasoner.rule_selector, reasoner.fact_selector, own)
    theory = "Ann is red. Red things are big."
    for model, engine in ((reasoner, "exact"), (mine, "networks")):
        inferred = model.infer(theory)
        results = inferred, *inferred.conclusions, model.prove(theory, "Ann is big.")
        assert [result.engine for result in results] == [engine] * 3
    assert mine.prove(THEORY, "Ann is red.", logic="classical").engine == "exact"
    with pytest.raises(InputError, match="drop --search paper"):
        mine.prove(THEORY, "Ann is red.", logic="classical", search="paper")


@pytest.mark.parametrize("model", [None, SHIPPED_MODEL])
def test_the_exact_engine_loads_none_of_the_three_networks(monkeypatch, model):
    monkeypatch.setattr(network, "Programs", None)
    reasoner = Reasoner.load(model)
    ((result,),) = reasoner.prove_many([(THEORY, ["Ann is red."])], engine="exact")
    assert result.answer == "False"
    with pytest.raises(TypeError, match="not callable"):
        reasoner.prove(THEORY, "Ann is red.", engine="networks")

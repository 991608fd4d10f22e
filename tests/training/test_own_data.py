"""Fine-tuning on users' files, and the example in docs/training.md."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from fairr_jax import Reasoner, Theory
from fairr_jax.data.files.records import parse_record
from fairr_jax.data.forms import forms_of
from fairr_jax.training.config import load_train_config
from fairr_jax.training.examples.datasets import open_data
from fairr_jax.training.examples.sources import load_sources
from tests.training.runs import read
from tests.training.theories import record, stage_rows, write_lines

DOCS = Path(__file__).parents[2] / "docs/training.md"
RULES = {
    "rule1": "Whoever forgot their umbrella ends up soaked.",
    "rule2": "One who skipped lunch gets hungry.",
}


def free_text(wet, hungry):
    facts = {"triple1": f"{wet} forgot their umbrella.", "triple2": f"{hungry} skipped lunch."}
    questions = {}
    for n, conclusion in enumerate([f"{wet} ends up soaked.", f"{hungry} gets hungry."], 1):
        proof = {
            "representation": f"((triple{n}) -> (rule{n} % int1))",
            "intermediates": {"int1": {"text": conclusion}},
        }
        questions[f"Q{n}"] = {"question": conclusion, "proofsWithIntermediates": [proof]}
    return {
        "id": f"{wet}-{hungry}",
        "triples": {key: {"text": text} for key, text in facts.items()},
        "rules": {key: {"text": text} for key, text in RULES.items()},
        "questions": questions,
    }


def test_all_three_modules_learn_text_that_has_no_logical_form(fairr, tiny_paper, tmp_path):
    names = ("Ann", "Bob", "Cy", "Dee")
    records = [free_text(a, b) for a in names for b in names if (a, b) != ("Cy", "Ann")]
    assert forms_of(parse_record(records[0])) is None
    data, out = write_lines(tmp_path / "free.jsonl", records), tmp_path / "run"
    short = ("--steps", 200, "--set", "shapes=[[48,8]]", "--set", "network.unroll=true")
    outcome = fairr("train", tiny_paper, "--out", out, "--data", data, *short)
    assert outcome.status == 0, outcome.err
    config = read(out / "composer/config.json")
    assert config["trained_on"]["steps_from"] == {"free.jsonl": ["gold proofs"]}
    assert (config["trained_on"]["derived_steps"], config["trained_on"]["deepest_proof"]) == (
        True,
        1,
    )
    assert not config["network"]["unroll"]
    theory = Theory({"f1": "Cy forgot their umbrella.", "f2": "Ann skipped lunch."}, RULES)
    result = Reasoner.load(out).prove(theory, "Ann gets hungry.").to_dict()
    assert (result["answer"], result["proof"]) == ("True", "((f2) -> rule2)")


def test_a_stage_file_beside_a_meta_file_is_used(tmp_path):
    for folder in ("staged", "bare"):
        (tmp_path / folder).mkdir()
        write_lines(tmp_path / folder / "meta-train.jsonl", [record()])
    write_lines(tmp_path / "staged/meta-stage-train.jsonl", stage_rows())
    names = [f"{tmp_path}/staged/meta-train.jsonl:3", f"{tmp_path}/bare/meta-train.jsonl"]
    sources = load_sources(
        "composer", load_train_config("paper").composer, open_data(names, (), None)[0]
    )
    assert [(each.source.name, each.source.weight, each.is_derived) for each in sources] == [
        ("staged/meta-train.jsonl", 3, False),
        ("bare/meta-train.jsonl", 1, True),
    ]


def blocks_under(heading):
    section = DOCS.read_text().partition(heading)[2].partition("\n##")[0]
    return dict(re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL))


def printed_around_training(fairr, commands):
    before, train, after = (fairr(*shlex.split(line)[1:]) for line in commands.splitlines())
    assert train.status == 0, train.err
    return [json.loads(each.out) for each in (before, after)]


@pytest.mark.usefixtures("careful_compiling")
def test_the_documented_fine_tune_teaches_the_shipped_model(fairr, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = blocks_under("## Fine-tuning on your own data")
    (tmp_path / "steps.jsonl").write_text(blocks["jsonl"])
    (tmp_path / "theory.txt").write_text(blocks["text"])
    before, after = printed_around_training(fairr, blocks["bash"])
    meant = ["If something is hungry then it is angry."]
    assert before["readings"][1]["meaning"] != after["readings"][1]["meaning"] == meant
    result = Reasoner.load("runs/mine").prove(blocks["text"], "Ann is angry.")
    assert (result.answer, result.engine) == ("True", "networks")


@pytest.mark.usefixtures("careful_compiling")
def test_the_documented_steps_in_free_text_teach_base(fairr, hub_models, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(DOCS.parents[1] / "examples", "examples")
    commands = blocks_under("### Steps in free text")["bash"]
    answers = [each["answer"] for each in printed_around_training(fairr, commands)]
    assert answers == ["Unknown", "True"]
    garden = Path("examples/garden.txt").read_text()
    assert Reasoner.load("runs/free").prove(garden, "Bob smells the roses.").answer == "Unknown"

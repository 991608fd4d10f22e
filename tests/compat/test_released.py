"""What the first release wrote still opens, resumes and runs. `released/README.md` lists it."""

import hashlib
import json
import re
import shutil
from pathlib import Path

import pytest

from fairr_jax import Reasoner
from fairr_jax.runtime.model_folder import (
    BASELINES,
    MODULES,
    SHIPPED_MODEL,
    WHOLE_RULES_MODEL,
    load_config,
)
from fairr_jax.training.config import load_train_config
from fairr_jax.training.recipe import load_run
from tests.training.runs import largest_difference, read

RELEASED = Path(__file__).parent / "released"
STEPS = ("--data", RELEASED / "steps.jsonl")


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture
def unfinished(tmp_path):
    return shutil.copytree(RELEASED / "unfinished", tmp_path / "run")


def test_a_model_folder_opens_and_reads_with_its_composer():
    reasoner = Reasoner.load(RELEASED / "model")
    assert (reasoner.reader, reasoner.can_read, reasoner.default_search) == (None, True, "full")
    assert [reading.text for reading in reasoner.read("Ann is red.")] == ["Ann is red."]


def test_an_unfinished_run_ends_where_the_release_would_have(unfinished, fairr):
    options = ("--out", unfinished, *STEPS, "--module", "fact_selector")
    outcome = fairr("train", RELEASED / "mine.yaml", *options)
    assert outcome.status == 0, outcome.err
    ours, theirs = unfinished / "fact_selector", RELEASED / "model/fact_selector"
    assert read(ours / "summary.json")["resumed_from_step"] == 1
    assert largest_difference(ours, theirs) < 1e-2
    assert load_config(ours, "fact_selector") == load_config(theirs, "fact_selector")


def test_an_unfinished_run_still_refuses_other_settings(unfinished, fairr):
    outcome = fairr("train", RELEASED / "mine.yaml", "--out", unfinished, *STEPS, "--steps", 9)
    assert outcome.status == 2 and "steps was 60 and is now 9" in outcome.err


def test_small_keeps_its_meaning_for_an_old_run_and_an_old_model(unfinished, tmp_path):
    new, old = str(tmp_path / "new"), load_train_config("whole-rules")
    for given, out in (({}, str(unfinished)), ({"init": str(RELEASED / "model")}, new)):
        run = load_run("small", (), given, out)
        assert (run.modules, *map(run.of, MODULES)) == (MODULES, *map(old.of, MODULES))
    assert load_run("small", (), {}, new).composer.layout == "slots"


def test_a_fine_tune_goes_on_among_whole_rule_networks(fairr, tmp_path):
    shutil.copytree(WHOLE_RULES_MODEL / "composer", tmp_path / "composer")
    shutil.copy(RELEASED / "finetune-run.json", tmp_path / "composer/run.json")
    options = ("--module", "composer", *STEPS, "--steps", 0)
    outcome = fairr("train", "finetune", "--out", tmp_path, *options)
    assert outcome.status == 0, outcome.err
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(MODULES)
    assert {load_config(tmp_path / name, name).layout for name in MODULES} == {"words"}
    assert "restate" in load_config(tmp_path / "composer", "composer").trained_for


@pytest.mark.parametrize(("preset", "digest"), read(RELEASED / "presets.json").items())
def test_a_preset_has_the_settings_that_its_old_runs_resume_with(preset, digest):
    config = load_train_config(preset, whole_rules=True)
    sections = {
        name: (section := getattr(config, name))
        and section.model_dump(mode="json", exclude_unset=True)
        for name in (*MODULES, *BASELINES)
    }
    assert hashlib.sha256(json.dumps(sections, sort_keys=True).encode()).hexdigest()[:16] == digest


def test_predictions_are_scored(fairr, tmp_path):
    options = ("--predictions", RELEASED / "predictions.jsonl", "--out", tmp_path)
    assert fairr("eval", RELEASED / "theories.jsonl", *options).status == 0
    counts = read(tmp_path / "report.json")["predictions"]
    assert (counts["missing"], counts["malformed"], counts["unused"]) == (0, 0, 0)
    assert lines(tmp_path / "errors.jsonl") == []


def test_the_released_weights_predict_what_they_did(fairr, tmp_path):
    for module in MODULES:
        source = SHIPPED_MODEL if module == "rule_selector" else WHOLE_RULES_MODEL
        shutil.copytree(source / module, tmp_path / module)
    options = ("--model", tmp_path, "--out", tmp_path / "now.jsonl")
    assert fairr("predict", RELEASED / "theories.jsonl", *options).status == 0
    then, now = lines(RELEASED / "predictions.jsonl"), lines(tmp_path / "now.jsonl")
    assert [{key: line[key] for key in then[0]} for line in now] == then


def test_the_python_examples_of_its_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(RELEASED / "theories.jsonl", "d5.jsonl")
    examples = re.findall(r"```python\n(.*?)```", (RELEASED / "manual.md").read_text(), re.DOTALL)
    assert len(examples) == 5
    names = {}
    for code in examples:
        exec(code, names)

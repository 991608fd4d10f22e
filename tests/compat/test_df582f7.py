"""What the first release wrote still opens, resumes and runs. `README.md` lists it."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from fairr_jax import Reasoner
from fairr_jax.runtime.model_folder import (
    BASELINES,
    MODULES,
    SHIPPED_MODEL,
    load_config,
)
from fairr_jax.training.config import load_train_config
from tests.training.runs import largest_difference, read

RELEASED = Path(__file__).parent / "df582f7"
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


def test_an_unfinished_run_still_refuses_other_settings(unfinished, fairr):
    outcome = fairr("train", RELEASED / "mine.yaml", "--out", unfinished, *STEPS, "--steps", 9)
    assert outcome.status == 2 and "steps was 60 and is now 9" in outcome.err


def test_an_unfinished_run_ends_with_no_reader_though_its_preset_now_has_one(unfinished, fairr):
    outcome = fairr("train", RELEASED / "mine.yaml", "--out", unfinished, *STEPS)
    assert outcome.status == 0, outcome.err
    assert sorted(path.name for path in unfinished.iterdir()) == sorted(MODULES)
    ours, theirs = unfinished / "fact_selector", RELEASED / "model/fact_selector"
    assert read(ours / "summary.json")["resumed_from_step"] == 1
    assert largest_difference(ours, theirs) < 2e-2  # its dropout masks are not that release's
    assert load_config(ours, "fact_selector") == load_config(theirs, "fact_selector")
    assert read(ours / "run.json")["format_version"] == 2
    assert Reasoner.load(unfinished).can_read
    again = fairr("train", RELEASED / "mine.yaml", "--out", unfinished, *STEPS)
    assert again.status == 0 and not (unfinished / "reader").exists()


def test_a_composer_that_restated_beside_a_reader_still_does(tmp_path):
    shutil.copytree(RELEASED / "model", tmp_path, dirs_exist_ok=True)
    shutil.copytree(SHIPPED_MODEL / "reader", tmp_path / "reader")
    assert Reasoner.load(tmp_path).reader is None


def test_a_fine_tune_goes_on_with_no_reader(fairr, tmp_path):
    shutil.copytree(SHIPPED_MODEL / "composer", tmp_path / "composer")
    shutil.copy(RELEASED / "finetune-run.json", tmp_path / "composer/run.json")
    options = ("--module", "composer", *STEPS, "--steps", 0)
    outcome = fairr("train", "finetune", "--out", tmp_path, *options)
    assert outcome.status == 0, outcome.err
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(MODULES)
    assert {load_config(tmp_path / name, name).layout for name in MODULES} == {"words"}
    assert "restate" in load_config(tmp_path / "composer", "composer").trained_for


@pytest.mark.parametrize(("preset", "digest"), read(RELEASED / "presets.json").items())
def test_a_preset_has_the_settings_that_its_old_runs_resume_with(preset, digest):
    """But for the pinned revision, which test_revisions.py shows that such a run accepts."""
    config = load_train_config(preset)
    sections = {
        name: (section := getattr(config, name))
        and section.model_dump(mode="json", exclude_unset=True, by_alias=True, exclude={"revision"})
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
        shutil.copytree(SHIPPED_MODEL / module, tmp_path / module)
    options = ("--model", tmp_path, "--out", tmp_path / "now.jsonl")
    assert fairr("predict", RELEASED / "theories.jsonl", *options).status == 0
    then, now = lines(RELEASED / "predictions.jsonl"), lines(tmp_path / "now.jsonl")
    assert [{key: line[key] for key in then[0]} for line in now] == then

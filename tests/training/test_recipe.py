"""Which modules a command trains, and from what."""

import json
import shutil

import numpy as np
import pytest
import safetensors.numpy

from fairr_jax import Reasoner
from fairr_jax.models.arrays import fingerprint
from fairr_jax.runtime.model_folder import (
    MODULES,
    READERS,
    SHIPPED_MODEL,
    load_config,
    load_weights,
)
from fairr_jax.training.config import load_train_config
from fairr_jax.training.examples.datasets import open_data
from fairr_jax.training.initial_model import initial_part
from fairr_jax.training.recipe import with_reader
from tests.training.runs import finished, read
from tests.training.theories import write_lines

STEP = {"rule": "Red things are big.", "facts": ["Ann is red."], "conclusion": "Ann is big."}
WORDING = {"sentence": "Red => big.", "formula": "X: is red => X: is big"}


def planned(tmp_path, lines, modules, *overrides):
    data, _ = open_data([str(write_lines(tmp_path / "data.jsonl", lines))], (), None)
    return with_reader(load_train_config("finetune", overrides), modules, data)


def weights(part):
    return fingerprint(load_weights(part)[1])


@pytest.mark.parametrize(
    ("lines", "asked", "trained"),
    [
        ([WORDING], ["composer"], ["reader"]),
        ([WORDING], MODULES, ["reader"]),
        ([WORDING, STEP], ["composer"], ["composer", "reader"]),
        ([WORDING, STEP], MODULES, [*MODULES, "reader"]),
        ([WORDING, STEP], ["fact_selector"], ["fact_selector"]),
        ([STEP], ["composer"], ["composer"]),
    ],
)
def test_wordings_go_to_the_reader(tmp_path, lines, asked, trained):
    assert list(planned(tmp_path, lines, asked)[1]) == trained


def test_the_reader_takes_the_composers_length_unless_it_has_its_own(tmp_path):
    for changes, steps in (((), 7), (("reader.steps=9",), 9)):
        run, _ = planned(tmp_path, [WORDING], ["composer"], "composer.steps=7", *changes)
        assert run.reader.steps == steps


def test_a_model_with_no_reader_teaches_its_composer(tmp_path):
    shutil.copytree(SHIPPED_MODEL / "composer", tmp_path / "composer")
    for asked in (["composer"], ["composer", "reader"]):
        run, modules = planned(tmp_path, [WORDING], asked, f"init={tmp_path}")
        assert (modules, run.composer.forget) == (["composer"], ())


def test_the_english_reader_is_continued_as_an_adapter(tmp_path):
    run, modules = planned(tmp_path, [WORDING], MODULES, "init=english", "steps=7")
    assert (modules, run.reader.layout, run.reader.steps) == (["reader"], "paper", 7)
    for init in ("english", "shipped", str(READERS["english"])):
        assert initial_part(init, "reader", "paper") == READERS["english"]
    assert initial_part("shipped", "reader", "words") == READERS["small"]


def test_a_fine_tuned_composer_leaves_reading_to_the_reader(fairr, tmp_path):
    (tmp_path / "meanings.tsv").write_text("Red => big.\tX: is red => X: is big\n")
    steps, out = write_lines(tmp_path / "steps.jsonl", [STEP]), tmp_path / "run"
    for module, data in (("reader", tmp_path / "meanings.tsv"), ("composer", steps)):
        options = ("--module", module, "--data", data, "--steps", 0)
        outcome = fairr("train", "finetune", "--out", out, *options)
        assert outcome.status == 0, outcome.err
    assert weights(out / "composer") == weights(SHIPPED_MODEL / "composer")
    for module in (*MODULES[:2], "reader"):
        assert weights(out / module) == weights(SHIPPED_MODEL / module)
    assert Reasoner.load(out).reader is not None


@pytest.mark.parametrize("overrides", [[], ["generated=0"], ["composer.mixture.plain=0.5"]])
def test_small_trains_the_shipped_model(overrides):
    config = load_train_config("small", overrides)
    assert config.modules == (*MODULES, "reader")
    for name in config.modules:
        shipped, trained = load_config(SHIPPED_MODEL / name, name), config.of(name)
        assert (trained.layout, trained.network.portable()) == (shipped.layout, shipped.network)


def test_smoke_steps_leaves_a_model_with_a_reader_and_keeps_its_tokenizer(spawn, fairr, tmp_path):
    command = ["train", "smoke-steps", "--out", tmp_path, "--set", "rule_selector.steps=0"]
    finished(spawn(command))
    assert Reasoner.load(tmp_path).reader.config == load_config(tmp_path / "reader", "reader")
    assert load_config(tmp_path / "reader", "reader").trained_on["steps"] == 40
    # As if the corpus had grown since the run began.
    began = read(path := tmp_path / "reader/tokenizer.json")
    began["words"][-1] = "zebra"
    path.write_text(json.dumps(began))
    assert fairr(*command, "--module", "reader").status == 0
    assert read(path) == began


@pytest.mark.parametrize("module", ["composer", "reader"])
def test_weights_that_are_not_finite_are_refused(fairr, tmp_path, module):
    model = tmp_path / "model"
    for name in (*MODULES, "reader"):
        shutil.copytree(SHIPPED_MODEL / name, model / name)
    _, arrays = load_weights(model / module)
    name = min(arrays)
    arrays[name] = np.full_like(arrays[name], np.nan)
    safetensors.numpy.save_file(arrays, model / module / "model.safetensors")
    (tmp_path / "theory.txt").write_text("Ann is red.")
    for command in (
        ("prove", tmp_path / "theory.txt", "Ann is red.", "--model", model),
        ("train", "small", "--init", model, "--out", tmp_path / "run", "--steps", 0),
    ):
        outcome = fairr(*command)
        assert outcome.status == 2 and f"not finite, as in {name}" in " ".join(outcome.err.split())
    assert not (tmp_path / "run").exists()

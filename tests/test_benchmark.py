"""The benchmark's two sides do the same work. No test compares their times."""

from pathlib import Path

import pytest
from race.figures import Workload, run_benchmark
from race.side import Setup

from fairr_jax import InputError
from fairr_jax.data.files.records import parse_record
from fairr_jax.data.generate import generate_records
from fairr_jax.runtime.model_folder import ENTAILMENT, MODULES
from fairr_jax.training.exchange import export_parts
from tests.evaluation.oracle import random_raw
from tests.models import tiny


def test_both_sides_make_the_same_decisions_and_outputs(fairr, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    monkeypatch.setenv("JAX_DISABLE_MOST_OPTIMIZATIONS", "1")
    roomy = tiny.ROBERTA.model_copy(update={"positions": 1026})
    roberta = str(tiny.write_folder(tmp_path / "roberta", roomy))
    t5 = str(tiny.write_folder(tmp_path / "t5", tiny.T5_V1_0))
    model, untrained = tmp_path / "model", ("--steps", 0, "--set", "shapes=[[1024,8]]")
    names = ("--set", f"pretrained={roberta}", "--set", f"composer.pretrained={t5}")
    assert fairr("train", "base-adapters", "--out", model, *untrained, *names).status == 0
    assert (
        fairr("train", "english", "--out", model, *untrained, f"--set=pretrained={t5}").status == 0
    )
    assert fairr("train", "entailment", "--out", model, *untrained, *names[:2]).status == 0
    setup = Setup(model, model / "reader", model / ENTAILMENT, tmp_path / "hf", roberta, t5)
    export_parts({name: model / name for name in (*MODULES, "reader", ENTAILMENT)}, setup.exported)
    record = next(map(parse_record, generate_records(1, depth=1, style="proofwriter")))
    figures = run_benchmark(iter([record]), setup, Workload(1, 1, 2, 1, precisions=["float32"]))
    assert figures["speedup"].keys() == {
        "same_search",
        "whole_dataset",
        "train_step",
        "reader",
        "entailment",
    }
    assert figures["entailment"]["largest_difference"] < 1e-4
    assert figures["same_decisions"] == 1
    assert max(each["largest_difference"] for each in figures["forward"].values()) < 1e-3


def test_too_few_questions_are_refused():
    unused = Setup(Path(), Path(), Path(), Path(), "", "")
    with pytest.raises(InputError, match="more labelled theories"):
        run_benchmark(iter([parse_record(random_raw(0))]), unused, Workload(999, 1, 2))

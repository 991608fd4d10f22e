"""The benchmark's two sides do the same work. No test compares their times."""

import pytest
from race.turns import Workload, run_benchmark

from fairr_jax import InputError
from fairr_jax.data.generate import generate_records
from fairr_jax.io.records import parse_record
from tests.evaluation.oracle import random_raw
from tests.models import tiny


def test_both_sides_reach_the_labels_and_the_same_outputs(tmp_path, monkeypatch):
    pytest.importorskip("torch")
    monkeypatch.setenv("JAX_DISABLE_MOST_OPTIMIZATIONS", "1")
    roomy = tiny.ROBERTA.model_copy(update={"positions": 514})
    roberta = tiny.write_folder(tmp_path / "roberta", roomy)
    t5 = tiny.write_folder(tmp_path / "t5", tiny.T5_V1_0)
    record = next(map(parse_record, generate_records(1, depth=1, style="proofwriter")))
    figures = run_benchmark(iter([record]), str(roberta), str(t5), Workload(1, 1, 2))
    assert figures["speedup"].keys() == {"same_search", "whole_dataset", "train_step"}
    assert max(each["largest_difference"] for each in figures["forward"].values()) < 1e-3


def test_too_few_questions_are_refused():
    with pytest.raises(InputError, match="more labelled theories"):
        run_benchmark(iter([parse_record(random_raw(0))]), "unused", "unused", Workload(1, 999, 2))

"""Traced programs are kept beside JAX's cache. Nothing in that folder may change a result."""

from types import SimpleNamespace

import jax
import numpy as np
import pytest

from fairr_jax.models.arrays import fingerprint
from fairr_jax.models.selector import selector_weights
from fairr_jax.models.weights import fill
from fairr_jax.runtime import programs
from fairr_jax.runtime.batching import packed
from fairr_jax.runtime.layout import Encoded
from fairr_jax.runtime.model_folder import PartConfig
from tests.models import tiny

IDS, MASK = tiny.padded_batch(400, 1)


def written(network=tiny.T5_V1_1, seed=0):
    config = PartConfig(
        module="composer", network=network, layout="paper", max_input=9, max_output=4
    )
    running = programs.Programs(config, tiny.random_weights(network, seed), "test")
    return running.start([{"ids": IDS, "mask": MASK}])[0].result()[1]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "programs_folder", lambda: tmp_path)
    return tmp_path


def test_a_stored_program_is_not_traced_again_and_holds_no_weights(folder, monkeypatch):
    first = written()
    monkeypatch.setattr(jax.export, "export", None)
    np.testing.assert_array_equal(written(), first)
    assert (written(seed=1) != first).any()


def test_damaged_files_are_made_again(folder):
    first, stored = written(), {path: path.read_bytes() for path in folder.iterdir()}
    for path, content in stored.items():
        path.write_bytes(content[: len(content) // 2])
    np.testing.assert_array_equal(written(), first)
    assert len(stored) == 2
    assert all(len(path.read_bytes()) > 0.9 * len(content) for path, content in stored.items())


def test_another_config_gets_another_program(folder):
    assert (written() != written(tiny.T5_V1_1.model_copy(update={"norm_epsilon": 0.5}))).any()


def selector():
    config = PartConfig(module="fact_selector", network=tiny.ROBERTA, layout="paper", max_input=99)
    head = {"kernel": np.linspace(-1, 1, 32, dtype=np.float32)[:, None], "bias": np.ones(1, "f")}
    return config, selector_weights(tiny.random_weights(tiny.ROBERTA), head)


def test_a_fingerprint_is_that_of_the_stored_weights_however_they_lie():
    config, weights = selector()
    assert programs.Programs(config, dict(weights), "test").fingerprint() == fingerprint(weights)


@pytest.mark.parametrize(("every", "width"), [(7, 48), (2, 240)], ids=["sparse", "dense"])
def test_scoring_only_the_scored_positions_changes_no_score(every, width):
    (config, weights), rng = selector(), np.random.default_rng(0)
    inputs = {
        bytes([n]): Encoded(rng.integers(4, 400, 80, np.int32), None, (*range(n % 2, 80, every),))
        for n in range(6)
    }
    (batch,) = packed(inputs, 1024, tiny.ROBERTA.pad_id)
    assert batch.arrays["scored"].shape == (4, width)
    network = fill(config.build, weights, "test")
    whole = jax.jit(lambda ids: network(ids[None], np.ones((1, 80), np.int32))[0, :, 0])
    (scores,) = programs.Programs(config, weights, "test").start([batch.arrays])[0].result()
    for key, each in inputs.items():
        ours, at = scores[batch.places[key]], list(each.scored)
        np.testing.assert_allclose(ours[at], np.asarray(whole(each.ids))[at], atol=1e-4)
        assert not np.delete(ours, [0, *at]).any()


def test_a_compiler_option_that_is_gone_takes_no_other_with_it():
    lowered, tried = jax.jit(lambda x: x + 1).lower(1.0), []

    def compile_and_note(options):
        tried.append(options)
        return lowered.compile(options)

    options = {"xla_no_such_option": True, "xla_backend_optimization_level": 1}
    assert programs._compiled_with(SimpleNamespace(compile=compile_and_note), options)(1.0) == 2
    assert tried[-1] == {"xla_backend_optimization_level": 1}

"""Traced programs are kept beside JAX's cache. Nothing in that folder may change a result."""

import jax
import numpy as np
import pytest

from fairr_jax.runtime import programs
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
    monkeypatch.setattr(programs, "_folder", lambda: tmp_path)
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

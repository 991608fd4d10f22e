"""A store that does not answer is no reason to go back to an earlier checkpoint."""

import numpy as np
import pytest
from etils import epath

from fairr_jax import InputError
from fairr_jax.models import checkpoint_files
from fairr_jax.models.checkpoint_files import Progress, read_first_whole
from fairr_jax.training.checkpoints import Checkpoints
from fairr_jax.training.step import TrainState


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = epath.Path(tmp_path_factory.mktemp("checkpoints"))
    with Checkpoints(path) as checkpoints:
        for step in (1, 2):
            checkpoints.save(step, TrainState({"x": np.full(3, step, "f")}, ()), Progress())
    return path


def fail(monkeypatch, *errors):
    load, pending = checkpoint_files.ocp.load, list(errors)

    def failing(*arguments):
        if pending:
            raise RuntimeError("could not read an array") from pending.pop()
        return load(*arguments)

    monkeypatch.setattr(checkpoint_files.ocp, "load", failing)


def test_a_passing_error_costs_no_step(folder, monkeypatch):
    fail(monkeypatch, OSError("503 Service Unavailable"))
    assert read_first_whole(folder, [2, 1]).step == 2


@pytest.mark.parametrize("error", [ValueError("UNAVAILABLE: Error reading"), TimeoutError()])
def test_a_lasting_outage_stops_the_run(folder, monkeypatch, error):
    fail(monkeypatch, error, error)
    with pytest.raises(InputError, match="2: cannot be read just now"):
        read_first_whole(folder, [2, 1])


def test_files_that_cannot_be_opened_are_not_called_damaged(folder, monkeypatch):
    def refuse(*_, **__):
        raise OSError("Forbidden")

    fail(monkeypatch, ValueError("no metadata"), ValueError("no metadata"))
    monkeypatch.setattr(type(folder), "open", refuse)
    with pytest.raises(InputError, match="try again: Forbidden"):
        read_first_whole(folder, [2, 1])


def test_damage_is_passed_over(folder, monkeypatch):
    fail(monkeypatch, *[ValueError("DATA_LOSS: Error reading")] * 2)
    assert read_first_whole(folder, [2, 1]).step == 1

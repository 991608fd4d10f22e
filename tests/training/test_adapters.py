"""Low-rank adapters over tiny pretrained networks."""

import re
import shutil
from pathlib import Path

import jax
import numpy as np
import pytest
from flax import nnx

from fairr_jax import InputError
from fairr_jax.models.adapters import is_adapted
from fairr_jax.models.arrays import fingerprint
from fairr_jax.models.pretrained import frozen_weights
from fairr_jax.models.weights import fill
from fairr_jax.reasoning.loading import load_network
from fairr_jax.runtime.model_folder import in_precision, load_part, load_weights, without_adapter
from tests.models import tiny
from tests.training.runs import read
from tests.training.theories import record, write_lines

IDS, MASK = tiny.padded_batch(400, 1)
SETTINGS = ("network.adapter_rank=2", "checkpoint_every=2", "keep=last", "dev_batches=1")


@pytest.fixture(scope="module", params=["composer", "fact_selector"])
def run(request, fairr, tiny_paper, tmp_path_factory):
    """The part's folder, and a function that runs its command into another folder."""
    folder = tmp_path_factory.mktemp("adapter")
    data = write_lines(folder / "data.jsonl", [record()])
    options = [word for setting in SETTINGS for word in ("--set", setting)]
    options += ["--module", request.param, "--data", data, "--steps", 4]

    def train(out, *more):
        outcome = fairr("train", tiny_paper, "--out", out, *options, *more)
        assert outcome.status == 0, outcome.err
        return out / request.param

    return train(folder / "run"), train


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRR_CACHE_DIR", str(tmp_path / "cache"))


def outputs(config, weights):
    inputs = (IDS, MASK, IDS[:, :4]) if config.module == "composer" else (IDS, MASK)
    return nnx.jit(lambda network: network(*inputs))(fill(config.build, weights, "test"))


def test_only_the_adapter_is_trained_and_stored(run):
    part, _ = run
    (_, stored), (_, trained) = load_weights(part), load_weights(part, "latest")
    assert stored.keys() == trained.keys() and all(map(is_adapted, stored))
    assert {array.dtype.name for array in stored.values()} == {"float16"}
    assert {bool(array.any()) for name, array in stored.items() if name.endswith(".up")} == {True}


def test_merged_equals_unmerged(run):
    config, adapter = load_part(run[0], run[0].name)
    frozen = frozen_weights(config.network, config.pretrained, {})
    plain, merged = without_adapter(config, adapter)
    head = {name: array for name, array in adapter.items() if name.startswith("head.")}
    with_adapter = outputs(config, frozen | adapter)
    np.testing.assert_allclose(outputs(plain, merged()), with_adapter, atol=1e-4)
    assert np.abs(outputs(plain, frozen | head) - with_adapter).max() > 1e-2


def test_merged_kernels_are_kept_as_a_cpu_reads_them(run):
    _, merged = without_adapter(*load_part(run[0], run[0].name))
    kernels = [array for name, array in merged().items() if name.endswith(".kernel")]
    assert {array.mT.flags.c_contiguous for array in kernels} == {True}


def test_an_adapter_runs_in_float32_unless_asked_whatever_it_was_trained_in(run, monkeypatch):
    def dtypes():
        network = load_network(run[0], run[0].name)
        arrays = jax.tree.leaves(network.programs.weights)
        return network.config.network.dtype, {array.dtype.name for array in arrays}

    trained = in_precision(load_part(run[0], run[0].name)[0], "bfloat16")
    assert (trained.pretrained.dtype, in_precision(trained).pretrained.dtype) == (
        "bfloat16",
        "float32",
    )
    assert dtypes() == ("float32", {"float32"})
    monkeypatch.setenv("FAIRR_PRECISION", "bfloat16")
    assert dtypes() == ("bfloat16", {"float32", "bfloat16"})
    monkeypatch.setenv("FAIRR_PRECISION", "half")
    with pytest.raises(InputError, match="FAIRR_PRECISION is 'half'; use float32 or bfloat16"):
        dtypes()


def test_a_resumed_run_ends_with_the_same_adapter(run, tmp_path):
    part, train = run
    copy = shutil.copytree(part, tmp_path / part.name)
    shutil.rmtree(copy / "checkpoints/4")
    for name in ("summary.json", "model.safetensors"):
        (copy / name).unlink()
    ours, theirs = read(train(tmp_path) / "summary.json"), read(part / "summary.json")
    assert ours["resumed_from_step"] == 2
    assert ours["parameters_sha256"] == theirs["parameters_sha256"]


def test_init_continues_the_adapter(run, tmp_path):
    part, train = run
    again = train(tmp_path / "run", "--init", part.parent, "--steps", 0)
    assert fingerprint(load_weights(again)[1]) == fingerprint(load_weights(part)[1])
    assert read(again / "config.json")["pretrained"] == read(part / "config.json")["pretrained"]


def test_an_export_holds_the_merged_network(run, fairr, tmp_path):
    part, _ = run
    exported = fairr("export", part.parent, "--module", part.name, "--out", tmp_path / "hf")
    assert exported.status == 0, exported.err
    assert fairr("import", tmp_path / "hf", "--out", tmp_path / "back").status == 0
    _, merged = without_adapter(*load_part(part, part.name))
    config, weights = load_part(tmp_path / "back" / part.name, part.name)
    assert config.pretrained is None
    assert jax.tree.all(jax.tree.map(np.array_equal, weights, merged()))


def test_the_documented_code_reads_a_checkpoint_with_orbax_alone(run):
    page = (Path(__file__).parents[2] / "docs/formats.md").read_text()
    (code,) = re.findall(r"```py\n(.*?)```", page, re.DOTALL)
    assert "fairr" not in code
    exec(code.replace("runs/mine/composer/checkpoints/150", f"{run[0]}/checkpoints/4"), names := {})
    assert fingerprint(names["parameters"]) == fingerprint(load_weights(run[0], 4)[1])
    assert names["parameters"].keys() == load_weights(run[0])[1].keys()

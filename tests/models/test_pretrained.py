import json
import tomllib
from pathlib import Path

import jax.numpy as jnp
import numpy as np
import pytest
import safetensors.numpy
from packaging.requirements import Requirement

from fairr_jax import InputError
from fairr_jax.models import load_roberta, load_t5, pretrained
from fairr_jax.models.arrays import fingerprint
from fairr_jax.models.weights import named_arrays
from tests.models import tiny

QUERY = "encoder.layer.1.attention.self.query.weight"


@pytest.mark.parametrize("config", [tiny.ROBERTA, tiny.T5_V1_0, tiny.T5_V1_1])
def test_a_folder_gives_back_its_config_and_weights(config, tmp_path):
    model = (load_t5 if config.kind == "t5" else load_roberta)(tiny.write_folder(tmp_path, config))
    assert model.config == config
    assert fingerprint(named_arrays(model)) == fingerprint(tiny.random_weights(config))


def test_every_misfit_is_named_together(tmp_path):
    def spoil(tensors):
        del tensors[QUERY]
        return tensors | {"surprise.weight": np.zeros(2), "embeddings.LayerNorm.bias": np.zeros(3)}

    with pytest.raises(InputError) as refusal:
        load_roberta(tiny.write_folder(tmp_path, tiny.ROBERTA, spoil))
    for fault in (f"{QUERY} is missing", "surprise.weight is unexpected", "has shape (3,)"):
        assert fault in str(refusal.value)


def test_shards_in_bfloat16_load_as_float32(tmp_path):
    whole = tiny.write_folder(tmp_path, tiny.ROBERTA) / "model.safetensors"
    tensors = [(k, v.astype(jnp.bfloat16)) for k, v in safetensors.numpy.load_file(whole).items()]
    whole.unlink()
    for number in (0, 1):
        shard = tmp_path / f"model-0000{number}-of-00002.safetensors"
        safetensors.numpy.save_file(dict(tensors[number::2]), shard)
    loaded = named_arrays(load_roberta(tmp_path))
    for name, array in tiny.random_weights(tiny.ROBERTA).items():
        assert loaded[name].dtype == np.float32
        np.testing.assert_allclose(loaded[name], array, rtol=1e-2)


@pytest.mark.parametrize("factor", [1, 2])
def test_an_output_table_in_a_v1_0_file_is_used_and_scaled(factor, tmp_path):
    def add_output(tensors):
        return tensors | {"lm_head.weight": factor * tensors["shared.weight"]}

    model = load_t5(tiny.write_folder(tmp_path, tiny.T5_V1_0, add_output))
    assert model.config.tied_output == (factor == 1)
    if factor > 1:
        shared = tiny.random_weights(tiny.T5_V1_0)["tokens.embedding"]
        np.testing.assert_allclose(model.output.kernel[...], 2 * shared.T / 32**0.5, rtol=1e-6)


def test_folders_that_cannot_be_used_say_why(tmp_path):
    with pytest.raises(InputError, match="not a Hugging Face model"):
        load_t5(tmp_path)
    tiny.write_folder(tmp_path, tiny.ROBERTA)
    with pytest.raises(InputError, match="is a roberta model, not t5"):
        load_t5(tmp_path)
    (tmp_path / "model.safetensors").write_text("cut short")
    with pytest.raises(InputError, match="cannot read the weights"):
        load_roberta(tmp_path)
    (tmp_path / "model.safetensors").unlink()
    with pytest.raises(InputError, match=r"has no model\.safetensors"):
        load_roberta(tmp_path)
    config = pretrained.torch_config(tiny.ROBERTA) | {"hidden_act": "relu"}
    (tmp_path / "config.json").write_text(json.dumps(config))
    with pytest.raises(InputError, match="relu is not supported"):
        load_roberta(tmp_path)


@pytest.mark.parametrize("config", [tiny.ROBERTA, tiny.T5_V1_0])
def test_a_folder_without_a_tokenizer_is_refused(config, tmp_path):
    (tmp_path / "config.json").write_text(json.dumps(pretrained.torch_config(config)))
    with pytest.raises(InputError, match="tokenizer"):
        pretrained.read_tokenizer(tmp_path)


def test_the_release_of_transformers_that_ties_every_t5_is_not_allowed():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    (needed,) = (r for r in map(Requirement, project["dependencies"]) if r.name == "transformers")
    assert list(needed.specifier.filter(["5.0.0", "5.1.0"])) == ["5.1.0"]

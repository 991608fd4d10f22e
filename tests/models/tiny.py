"""Tiny Hugging Face folders, made without PyTorch or a download."""

import json
from functools import partial

import numpy as np
import safetensors.numpy
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from fairr_jax.models.configs import RobertaConfig, T5Config
from fairr_jax.models.pretrained import torch_config
from fairr_jax.models.roberta import Roberta
from fairr_jax.models.t5 import T5
from fairr_jax.models.torch_names import to_torch
from fairr_jax.models.weights import fill, named_shapes

ROBERTA = RobertaConfig(vocabulary=400, width=32, layers=2, heads=2, feed_forward=48, positions=130)
T5_V1_0 = T5Config(
    vocabulary=400,
    width=32,
    encoder_layers=2,
    decoder_layers=1,
    heads=2,
    head_width=12,
    feed_forward=48,
    pad_id=1,
    end_id=2,
)
T5_V1_1 = T5_V1_0.model_copy(update={"gated": True, "tied_output": False})
TEXT = """ann bob cy dee is red big kind not. if something is red then it is big. things are
whoever forgot their umbrella ends up soaked. one who skipped lunch gets hungry."""


def builder(config):
    return partial(T5 if config.kind == "t5" else Roberta, config)


def random_weights(config, seed=0):
    rng = np.random.default_rng(seed)

    def draw(name, shape):
        spread = 0.5 * shape[-2] ** -0.5 if name.endswith("kernel") else 0.3
        return rng.normal(name.endswith("scale"), spread, shape).astype(np.float32)

    return {name: draw(name, shape) for name, shape in named_shapes(builder(config)).items()}


def network(config):
    return fill(builder(config), random_weights(config), "test")


def tokenizer(text=TEXT):
    made = Tokenizer(models.BPE())
    made.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    made.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=400,
        special_tokens=["<s>", "<pad>", "</s>", "<unk>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    made.train_from_iterator([text], trainer)
    return made


def write_folder(folder, config, change=dict):
    """`change` may alter the tensors."""
    folder.mkdir(exist_ok=True)
    (folder / "config.json").write_text(json.dumps(torch_config(config)))
    tokens = {"tokenizer_class": "PreTrainedTokenizerFast", "pad_token": "<pad>"}
    (folder / "tokenizer_config.json").write_text(json.dumps(tokens))
    tokenizer().save(str(folder / "tokenizer.json"))
    tensors = change(to_torch(config, random_weights(config)))
    safetensors.numpy.save_file(tensors, folder / "model.safetensors", {"format": "pt"})
    return folder


def padded_batch(vocabulary, pad_id, lengths=(9, 4, 1)):
    mask = (np.arange(max(lengths)) < np.array(lengths)[:, None]).astype(np.int32)
    ids = np.random.default_rng(0).integers(4, vocabulary, mask.shape, np.int32)
    return np.where(mask, ids, pad_id), mask

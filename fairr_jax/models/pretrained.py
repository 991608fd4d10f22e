"""Hugging Face models, by hub name or folder. transformers is slow to import, so it loads late."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from ml_dtypes import bfloat16
from safetensors import safe_open

from fairr_jax.errors import InputError, Unreachable
from fairr_jax.models.adapters import merge_into
from fairr_jax.models.arrays import Weights, check_fit, read_safetensors
from fairr_jax.models.configs import Pretrained, RobertaConfig, T5Config
from fairr_jax.models.downloads import refuse_if_failed
from fairr_jax.models.hub import mend_descriptions, weight_files
from fairr_jax.models.roberta import Roberta
from fairr_jax.models.t5 import T5
from fairr_jax.models.torch_names import arrays_from_torch, from_torch
from fairr_jax.models.weights import fill

if TYPE_CHECKING:
    from tokenizers import Tokenizer

Architecture = RobertaConfig | T5Config
_TOKEN_TYPES = "embeddings.token_type_embeddings.weight"
_FIELDS = {
    "roberta": {
        "vocabulary": "vocab_size",
        "width": "hidden_size",
        "layers": "num_hidden_layers",
        "heads": "num_attention_heads",
        "feed_forward": "intermediate_size",
        "positions": "max_position_embeddings",
        "pad_id": "pad_token_id",
        "norm_epsilon": "layer_norm_eps",
        "dropout": "hidden_dropout_prob",
        "attention_dropout": "attention_probs_dropout_prob",
    },
    "t5": {
        "vocabulary": "vocab_size",
        "width": "d_model",
        "encoder_layers": "num_layers",
        "decoder_layers": "num_decoder_layers",
        "heads": "num_heads",
        "head_width": "d_kv",
        "feed_forward": "d_ff",
        "distance_buckets": "relative_attention_num_buckets",
        "max_distance": "relative_attention_max_distance",
        "pad_id": "pad_token_id",
        "end_id": "eos_token_id",
        "norm_epsilon": "layer_norm_epsilon",
        "dropout": "dropout_rate",
    },
}


def load_roberta(name: str | Path) -> Roberta:
    """A pretrained RoBERTa: `model(ids, mask)` gives the last hidden states."""
    config, arrays = convert(read_config(name, "roberta"), read_tensors(name), str(name))
    return fill(partial(Roberta, cast(RobertaConfig, config)), arrays, str(name))


def load_t5(name: str | Path) -> T5:
    """A pretrained T5, v1.0 or v1.1: `model(ids, mask, decoder_ids)` gives logits."""
    config, arrays = convert(read_config(name, "t5"), read_tensors(name), str(name))
    return fill(partial(T5, cast(T5Config, config)), arrays, str(name))


def _their_config(name: str | Path, revision: str | None) -> Any:
    from transformers import AutoConfig

    with _opening(name):
        mend_descriptions(name, revision)
        return AutoConfig.from_pretrained(name, revision=revision, trust_remote_code=False)


def read_config(name: str | Path, kind: str, revision: str | None = None) -> Architecture:
    theirs = _their_config(name, revision)
    if theirs.model_type != kind:
        raise InputError(f"{name}: is a {theirs.model_type} model, not {kind}")
    values = {ours: getattr(theirs, field) for ours, field in _FIELDS[kind].items()}
    activation = theirs.hidden_act if kind == "roberta" else theirs.feed_forward_proj
    if activation not in (("gelu",) if kind == "roberta" else ("relu", "gated-gelu")):
        raise InputError(f"{name}: the activation {activation} is not supported")
    if kind == "roberta":
        return RobertaConfig.parse(values, str(name))
    # Tied embeddings are always reported; the output's scaling is what tells v1.0 from v1.1.
    values |= {"gated": activation != "relu", "tied_output": theirs.scale_decoder_outputs}
    return T5Config.parse(values, str(name))


def torch_config(config: Architecture) -> dict[str, Any]:
    """The `config.json` that transformers reads."""
    values = {field: getattr(config, ours) for ours, field in _FIELDS[config.kind].items()}
    if isinstance(config, RobertaConfig):
        return {"model_type": "roberta", "type_vocab_size": 1, **values}
    return {
        "model_type": "t5",
        "feed_forward_proj": "gated-gelu" if config.gated else "relu",
        "tie_word_embeddings": config.tied_output,
        "decoder_start_token_id": config.pad_id,
        **values,
    }


def read_tensors(name: str | Path, revision: str | None = None) -> Weights:
    files = weight_files(name, revision)
    return {key: tensor for file in files for key, tensor in read_safetensors(file).items()}


def frozen_weights(
    config: Architecture, pretrained: Pretrained, adapter: Mapping[str, np.ndarray]
) -> Weights:
    """The network under an adapter, with `adapter` merged in.

    It is read one array at a time, so that it never takes twice its size.
    """
    prefix = "encoder." if config.kind == "roberta" else ""
    plain = config.model_copy(update={"adapter_rank": 0})
    weights, stored = {}, _LazyTensors(weight_files(pretrained.name, pretrained.revision))
    for name, array in arrays_from_torch(plain, stored, pretrained.name):
        merge_into(prefix + name, array, adapter)
        is_matrix = name.endswith(".kernel") and array.ndim == 3
        weights[prefix + name] = (
            array.astype(bfloat16) if is_matrix and pretrained.dtype == "bfloat16" else array
        )
    return weights


def frozen_classifier(
    config: Architecture, pretrained: Pretrained, adapter: Mapping[str, np.ndarray]
) -> Weights:
    """`frozen_weights` and the layer under a classifier's head, which is the identity if absent."""
    plain = {"kernel": np.eye(config.width, dtype="f4"), "bias": np.zeros(config.width, "f4")}
    pooler = read_linear(pretrained, "classifier.dense") or plain
    check_fit({name: array.shape for name, array in plain.items()}, pooler, pretrained.name)
    merge_into("pooler.kernel", pooler["kernel"], adapter)
    named = {f"pooler.{name}": array for name, array in pooler.items()}
    return frozen_weights(config, pretrained, adapter) | named


def read_linear(pretrained: Pretrained, name: str) -> Weights:
    """A linear layer's `kernel` and `bias`; nothing if the model lacks it."""
    stored = _LazyTensors(weight_files(pretrained.name, pretrained.revision))
    weight, bias = stored(f"{name}.weight"), stored(f"{name}.bias")
    if weight is None or bias is None:
        return {}
    return {"kernel": weight.T.astype(np.float32, order="C"), "bias": bias.astype(np.float32)}


def read_labels(pretrained: Pretrained) -> list[str]:
    """The names of a classifier's outputs."""
    labels = _their_config(pretrained.name, pretrained.revision).id2label
    return [labels[number] for number in sorted(labels)]


class _LazyTensors:
    def __init__(self, files: list[Path]) -> None:
        self._places: dict[str, tuple[Path, str]] = {}
        for file in files:
            with safe_open(file, "numpy") as opened:
                self._places |= {key.removeprefix("roberta."): (file, key) for key in opened.keys()}  # noqa: SIM118

    def __call__(self, key: str) -> np.ndarray | None:
        if key not in self._places:
            return None
        file, stored = self._places[key]
        with safe_open(file, "numpy") as opened:
            tensor: np.ndarray = opened.get_tensor(stored)
        return tensor[:1] if key == _TOKEN_TYPES else tensor


def read_tokenizer(name: str | Path, revision: str | None = None) -> "Tokenizer":
    from transformers import AutoTokenizer

    with _opening(name):
        mend_descriptions(name, revision)
        tokenizer = AutoTokenizer.from_pretrained(name, revision=revision, trust_remote_code=False)
    # With no tokenizer files, transformers makes up one that holds only the special tokens.
    if tokenizer.vocab_size <= len(tokenizer.all_special_tokens) + 1:
        raise InputError(f"{name}: has no tokenizer")
    return cast("Tokenizer", tokenizer.backend_tokenizer)


def convert(
    config: Architecture, tensors: Mapping[str, np.ndarray], source: str
) -> tuple[Architecture, Weights]:
    """Our parameters from theirs, and the config as the tensors turn out to need it."""
    tensors = {key.removeprefix("roberta."): tensor for key, tensor in tensors.items()}
    if _TOKEN_TYPES in tensors:
        tensors[_TOKEN_TYPES] = tensors[_TOKEN_TYPES][:1]  # every input is of the first type
    if isinstance(config, T5Config) and "shared.weight" in tensors:
        shared = tensors["shared.weight"]
        output = tensors.pop("lm_head.weight", shared)
        if not config.tied_output:
            tensors["lm_head.weight"] = output
        elif not np.array_equal(output, shared):
            tensors["lm_head.weight"] = output.astype(np.float32) * config.width**-0.5
            config = config.model_copy(update={"tied_output": False})
    return config, from_torch(config, tensors, source)


@contextmanager
def _opening(name: str | Path) -> Iterator[None]:
    from huggingface_hub.errors import LocalEntryNotFoundError

    refuse_if_failed(name)
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # transformers, the hub's client and its HTTP library raise many
        if isinstance(error.__cause__, LocalEntryNotFoundError):
            raise Unreachable.of(name) from None
        reason = str(error).strip().partition("\n")[0]
        raise InputError(f"{name}: not a Hugging Face model that can be opened: {reason}") from None

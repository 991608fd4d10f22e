"""Our parameters under the names and in the shapes that transformers gives them, and back."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial

import numpy as np

from fairr_jax.models.arrays import Weights, check_fit
from fairr_jax.models.configs import RobertaConfig, T5Config
from fairr_jax.models.roberta import Roberta
from fairr_jax.models.t5 import T5
from fairr_jax.models.weights import named_shapes

# "{}" stands for a layer's number: theirs are separate tensors, ours one stacked array.
_ROBERTA = {
    "tokens": "embeddings.word_embeddings",
    "positions": "embeddings.position_embeddings",
    "features": "embeddings.token_type_embeddings",
    "embedding_norm": "embeddings.LayerNorm",
    "layers.query": "encoder.layer.{}.attention.self.query",
    "layers.key": "encoder.layer.{}.attention.self.key",
    "layers.value": "encoder.layer.{}.attention.self.value",
    "layers.attention_out": "encoder.layer.{}.attention.output.dense",
    "layers.attention_norm": "encoder.layer.{}.attention.output.LayerNorm",
    "layers.expand": "encoder.layer.{}.intermediate.dense",
    "layers.contract": "encoder.layer.{}.output.dense",
    "layers.output_norm": "encoder.layer.{}.output.LayerNorm",
}
_T5_BLOCKS = {
    "encoder.attention": "encoder.block.{}.layer.0.SelfAttention",
    "encoder.feed": "encoder.block.{}.layer.1.DenseReluDense",
    "decoder.attention": "decoder.block.{}.layer.0.SelfAttention",
    "decoder.cross_attention": "decoder.block.{}.layer.1.EncDecAttention",
    "decoder.feed": "decoder.block.{}.layer.2.DenseReluDense",
}
_UNUSED = re.compile(
    r"pooler\..*|lm_head\.(bias|(dense|decoder|layer_norm)\..*)"
    r"|embeddings\.(position_ids|token_type_ids)|(en|de)coder\.embed_tokens\.weight"
    r"|decoder\.block\.0\.layer\.1\.EncDecAttention\.relative_attention_bias\.weight"
)


def to_torch(config: RobertaConfig | T5Config, arrays: Mapping[str, np.ndarray]) -> Weights:
    table, tensors = _table(config), {}
    for name, array in arrays.items():
        for key, piece in _pieces(table, name, array):
            tensors[key] = np.ascontiguousarray(piece)
    return tensors


def from_torch(
    config: RobertaConfig | T5Config, tensors: Mapping[str, np.ndarray], source: str
) -> Weights:
    """Strict: every tensor must be there, and nothing else but the known unused ones."""
    table = _table(config)
    build = partial(T5, config) if isinstance(config, T5Config) else partial(Roberta, config)
    shapes = named_shapes(build)
    arrays = {name: np.empty(shape, np.float32) for name, shape in shapes.items()}
    views = dict(view for name, array in arrays.items() for view in _pieces(table, name, array))
    used = {key: tensor for key, tensor in tensors.items() if not _UNUSED.fullmatch(key)}
    check_fit({key: view.shape for key, view in views.items()}, used, source)
    for key, view in views.items():
        view[...] = used[key]
    return arrays


def arrays_from_torch(
    config: RobertaConfig | T5Config, tensor: Callable[[str], np.ndarray | None], source: str
) -> Iterator[tuple[str, np.ndarray]]:
    """One array at a time. A config with fewer layers than the tensors takes the first ones."""
    build = partial(T5, config) if isinstance(config, T5Config) else partial(Roberta, config)
    for name, shape in named_shapes(build).items():
        array = np.empty(shape, np.float32)
        for key, view in _pieces(_table(config), name, array):
            found = tensor(key)
            check_fit({key: view.shape}, {} if found is None else {key: found}, source)
            view[...] = found
        yield name, array


def _pieces(
    table: Mapping[str, str], name: str, array: np.ndarray
) -> Iterator[tuple[str, np.ndarray]]:
    """Views of one of our arrays, each under its name there."""
    owner, leaf = name.rsplit(".", 1)
    key = f"{table[owner]}.{'bias' if leaf == 'bias' else 'weight'}"
    for layer, piece in enumerate(array if "{}" in key else [array]):
        yield key.format(layer), piece.T if leaf == "kernel" else piece


def _table(config: RobertaConfig | T5Config) -> Mapping[str, str]:
    if isinstance(config, RobertaConfig):
        return _ROBERTA
    table = {"tokens": "shared", "output": "lm_head"}
    for side in ("encoder", "decoder"):
        first = f"{side}.block.0.layer.0.SelfAttention"
        table[f"{side}_bias.table"] = f"{first}.relative_attention_bias"
        table[f"{side}_norm"] = f"{side}.final_layer_norm"
    inner = {"query": "q", "key": "k", "value": "v", "out": "o", "contract": "wo"}
    inner |= {"gate": "wi_0", "expand": "wi_1" if config.gated else "wi"}
    for ours, theirs in _T5_BLOCKS.items():
        table[f"{ours}.norm"] = f"{theirs.rpartition('.')[0]}.layer_norm"
        table |= {f"{ours}.{mine}": f"{theirs}.{other}" for mine, other in inner.items()}
    return table

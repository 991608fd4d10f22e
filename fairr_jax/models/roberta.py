"""RoBERTa, sized by config. Shape letters are defined in `attention.py`."""

from functools import partial

import jax
import jax.numpy as jnp
from flax import nnx

from fairr_jax.models import patterns
from fairr_jax.models.attention import (
    attend,
    attend_fused,
    dropout,
    each_layer,
    later_starts,
    own_input_bias,
    scan_layers,
    split_heads,
    stack_layers,
)
from fairr_jax.models.configs import RobertaConfig
from fairr_jax.models.dense import Dense, activation_type
from fairr_jax.models.products import precisely


class RobertaLayer(nnx.Module):
    def __init__(self, config: RobertaConfig, rngs: nnx.Rngs) -> None:
        width, linear = config.width, partial(Dense, config, rngs=rngs)
        # Small output weights keep a deep post-norm stack close to the identity at first.
        small = nnx.initializers.variance_scaling(0.05, "fan_in", "normal")
        self.config = config
        self.query = linear(width, width)
        self.key = linear(width, width)
        self.value = linear(width, width)
        self.attention_out = linear(width, width, kernel_init=small)
        self.attention_norm = _layer_norm(config, rngs)
        self.expand = linear(width, config.feed_forward)
        self.contract = linear(config.feed_forward, width, kernel_init=small)
        self.output_norm = _layer_norm(config, rngs)

    def __call__(
        self,
        x_BND: jax.Array,
        bias: jax.Array,
        key: jax.Array | None,
        seen_BND: jax.Array | None = None,
    ) -> jax.Array:
        """`seen_BND` is the whole input, where `x_BND` is only some of its positions."""
        config, seen_BND = self.config, x_BND if seen_BND is None else seen_BND
        query, keys, values = (
            split_heads(projected, config.heads)
            for projected in (self.query(x_BND), self.key(seen_BND), self.value(seen_BND))
        )
        query *= query.shape[-1] ** -0.5
        if config.fused_attention and (key is None or not config.attention_dropout):
            mixed = attend_fused(query, keys, values, bias)
        else:
            drop = partial(dropout, rate=config.attention_dropout, key=key, site=0)
            is_rough = key is not None and config.dtype == "bfloat16"
            mixed = attend(query, keys, values, bias, drop, is_rough=is_rough)
        x_BND = self.attention_norm(
            x_BND + dropout(self.attention_out(mixed), config.dropout, key, 1)
        )
        fed = self.contract(_gelu(self.expand(x_BND)))
        return self.output_norm(x_BND + dropout(fed, config.dropout, key, 2))


class Roberta(nnx.Module):
    """`model(ids, mask)` gives the last hidden states [B, N, D]."""

    def __init__(self, config: RobertaConfig, rngs: nnx.Rngs) -> None:
        embed = partial(
            nnx.Embed, features=config.width, embedding_init=nnx.initializers.normal(0.3), rngs=rngs
        )
        self.config = config
        self.tokens = embed(config.vocabulary)
        self.positions = embed(config.positions)
        # A plain RoBERTa's one token type is a single feature that is always on.
        self.features = embed(patterns.FEATURE_BITS if config.head_patterns else 1)
        self.embedding_norm = _layer_norm(config, rngs)
        self.layers = stack_layers(partial(RobertaLayer, config), config.layers, rngs)

    @precisely()
    def __call__(
        self,
        ids_BN: jax.Array,
        mask_BN: jax.Array,
        words_BN5: jax.Array | None = None,
        *,
        key: jax.Array | None = None,
    ) -> jax.Array:
        """`words_BN5` goes with `head_patterns`; `key` [B] turns dropout on. Without the former,
        a mask of 1, 2, 3... numbers inputs that share a row and do not see each other.
        """
        config, (embedded, bias) = self.config, self._embed(ids_BN, mask_BN, words_BN5)
        return scan_layers(
            self.layers,
            lambda layer, x, layer_key: layer(x, bias, layer_key),
            dropout(embedded, config.dropout, key, config.layers),
            key=key,
            execution=config,
        )

    def at(self, ids_BN: jax.Array, mask_BN: jax.Array, places_BT: jax.Array) -> jax.Array:
        """The hidden states at these places alone, which spares most of the last layer."""
        hidden, bias = self._embed(ids_BN, mask_BN, None)
        *earlier, last = each_layer(self.layers)
        for layer in earlier:
            hidden = layer(hidden, bias, None)
        rows = jnp.arange(len(places_BT))[:, None]
        return last(hidden[rows, places_BT], bias[:, 0][rows, places_BT][:, None], None, hidden)

    def _embed(
        self, ids_BN: jax.Array, mask_BN: jax.Array, words_BN5: jax.Array | None
    ) -> tuple[jax.Array, jax.Array]:
        """The first layer's input, and the attention bias."""
        config, feature_table = self.config, self.features.embedding[...]
        ids_BN, mask_BN = jnp.asarray(ids_BN), jnp.asarray(mask_BN)
        if words_BN5 is None:
            real = ids_BN != config.pad_id
            positions = _count_within_inputs(real, mask_BN) + config.pad_id
            features, bias = feature_table[0], own_input_bias(mask_BN)
        else:
            positions = jnp.minimum(words_BN5[..., patterns.POSITION], config.positions - 1)
            features = patterns.feature_flags(words_BN5) @ feature_table
            bias = patterns.pattern_bias(config.head_patterns, mask_BN, words_BN5)
        return self.embedding_norm(self.tokens(ids_BN) + self.positions(positions) + features), bias


def _count_within_inputs(real_BN: jax.Array, mask_BN: jax.Array) -> jax.Array:
    count = jnp.cumsum(real_BN, axis=1)
    before = jnp.where(later_starts(mask_BN), count - real_BN, 0)
    return (count - jax.lax.cummax(before, axis=1)) * real_BN


def _gelu(x: jax.Array) -> jax.Array:
    """`jax.nn.gelu` goes through erfc, which takes a CPU over twice as long."""
    return 0.5 * x * (1 + jax.lax.erf(x * 0.5**0.5))


def _layer_norm(config: RobertaConfig, rngs: nnx.Rngs) -> nnx.LayerNorm:
    return nnx.LayerNorm(
        config.width, epsilon=config.norm_epsilon, dtype=activation_type(config), rngs=rngs
    )

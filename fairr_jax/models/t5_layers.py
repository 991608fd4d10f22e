"""T5's layers, v1.0 and v1.1. Shape letters are defined in `attention.py`."""

import math
from collections.abc import Callable
from functools import partial

import jax
import jax.numpy as jnp
from flax import nnx

from fairr_jax.models.attention import attend, attend_fused, dropout, split_heads
from fairr_jax.models.configs import T5Config
from fairr_jax.models.dense import Dense, activation_type

KeysValues = tuple[jax.Array, jax.Array]


def linear(
    config: T5Config, inputs: int, outputs: int, rngs: nnx.Rngs, variance: float = 1.0
) -> nnx.Linear:
    start = nnx.initializers.variance_scaling(variance, "fan_in", "normal")
    return Dense(config, inputs, outputs, use_bias=False, kernel_init=start, rngs=rngs)


def rms_norm(config: T5Config, rngs: nnx.Rngs) -> nnx.RMSNorm:
    dtype = activation_type(config)
    return nnx.RMSNorm(config.width, epsilon=config.norm_epsilon, dtype=dtype, rngs=rngs)


class DistanceBias(nnx.Module):
    """A learned bias per head for each distance: exact when near, logarithmic when far."""

    def __init__(self, config: T5Config, rngs: nnx.Rngs, *, both_ways: bool) -> None:
        self.config, self.both_ways = config, both_ways
        self.table = nnx.Embed(config.distance_buckets, config.heads, rngs=rngs)

    def __call__(self, length: int) -> jax.Array:
        return self.at(jnp.arange(length) - jnp.arange(length)[None, :, None])

    def at(self, ahead: jax.Array) -> jax.Array:
        """From how far each key is ahead of each query [B, T, N] to [B, H, T, N]."""
        buckets = self.config.distance_buckets // (2 if self.both_ways else 1)
        distance = abs(ahead) if self.both_ways else jnp.maximum(-ahead, 0)
        exact = buckets // 2
        far = jnp.log(jnp.maximum(distance, 1) / exact) / math.log(self.config.max_distance / exact)
        far_bucket = jnp.minimum(exact + (far * (buckets - exact)).astype(int), buckets - 1)
        bucket = jnp.where(distance < exact, distance, far_bucket)
        bucket += buckets * (ahead > 0) * self.both_ways
        return self.table(bucket).transpose(0, 3, 1, 2)


class Attention(nnx.Module):
    def __init__(self, config: T5Config, rngs: nnx.Rngs) -> None:
        inner = config.heads * config.head_width
        self.config = config
        self.norm = rms_norm(config, rngs)
        # T5 does not scale its scores, so the queries start small instead.
        self.query = linear(config, config.width, inner, rngs, 1 / config.head_width)
        self.key = linear(config, config.width, inner, rngs)
        self.value = linear(config, config.width, inner, rngs)
        self.out = linear(config, inner, config.width, rngs, 0.25)

    def keys_values(self, source_BND: jax.Array) -> KeysValues:
        heads = self.config.heads
        return split_heads(self.key(source_BND), heads), split_heads(self.value(source_BND), heads)

    def __call__(
        self,
        normed_BTD: jax.Array,
        source: KeysValues,
        bias: jax.Array,
        key: jax.Array | None,
        site: int,
    ) -> jax.Array:
        drop = partial(dropout, rate=self.config.dropout, key=key)
        query = split_heads(self.query(normed_BTD), self.config.heads)
        if self.config.fused_attention and (key is None or not self.config.dropout):
            mixed = attend_fused(query, *source, bias)
        else:
            is_rough = key is not None and self.config.dtype == "bfloat16"
            mixed = attend(query, *source, bias, partial(drop, site=site), is_rough=is_rough)
        return drop(self.out(mixed), site=site + 1)


class FeedForward(nnx.Module):
    def __init__(self, config: T5Config, rngs: nnx.Rngs) -> None:
        self.config = config
        self.norm = rms_norm(config, rngs)
        self.expand = linear(config, config.width, config.feed_forward, rngs)
        if config.gated:
            self.gate = linear(config, config.width, config.feed_forward, rngs)
        self.contract = linear(config, config.feed_forward, config.width, rngs, 0.25)

    def __call__(self, x_BND: jax.Array, key: jax.Array | None) -> jax.Array:
        normed, rate = self.norm(x_BND), self.config.dropout
        if self.config.gated:
            inner = jax.nn.gelu(self.gate(normed)) * self.expand(normed)
        else:
            inner = jax.nn.relu(self.expand(normed))
        return dropout(self.contract(dropout(inner, rate, key, 4)), rate, key, 5)


class EncoderLayer(nnx.Module):
    def __init__(self, config: T5Config, rngs: nnx.Rngs) -> None:
        self.attention = Attention(config, rngs)
        self.feed = FeedForward(config, rngs)

    def __call__(self, x_BND: jax.Array, bias: jax.Array, key: jax.Array | None) -> jax.Array:
        normed = self.attention.norm(x_BND)
        x_BND += self.attention(normed, self.attention.keys_values(normed), bias, key, 0)
        return x_BND + self.feed(x_BND, key)


class DecoderLayer(nnx.Module):
    def __init__(self, config: T5Config, rngs: nnx.Rngs) -> None:
        self.attention = Attention(config, rngs)
        self.cross_attention = Attention(config, rngs)
        self.feed = FeedForward(config, rngs)

    def __call__(
        self,
        x_BTD: jax.Array,
        bias: jax.Array,
        source: KeysValues,
        source_bias: jax.Array,
        *,
        cache: KeysValues | None = None,
        store: Callable[[jax.Array, jax.Array], jax.Array] | None = None,
        key: jax.Array | None = None,
    ) -> tuple[jax.Array, KeysValues]:
        """`store` puts these tokens' keys, and their values, in the cache, which comes back."""
        normed = self.attention.norm(x_BTD)
        own = self.attention.keys_values(normed)
        if store:
            own = jax.tree.map(store, cache, own)
        x_BTD += self.attention(normed, own, bias, key, 0)
        x_BTD += self.cross_attention(self.cross_attention.norm(x_BTD), source, source_bias, key, 2)
        return x_BTD + self.feed(x_BTD, key), own

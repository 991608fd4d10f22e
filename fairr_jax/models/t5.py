"""T5, sized by config, with greedy decoding in one loop. Shape letters: `attention.py`."""

from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
from flax import nnx

from fairr_jax.models import patterns
from fairr_jax.models.attention import (
    HIDDEN,
    dropout,
    each_layer,
    own_input_bias,
    padding_bias,
    scan_layers,
    split_row_keys,
    stack_layers,
)
from fairr_jax.models.configs import T5Config
from fairr_jax.models.dense import activation_type
from fairr_jax.models.products import precisely
from fairr_jax.models.t5_layers import (
    DecoderLayer,
    DistanceBias,
    EncoderLayer,
    KeysValues,
    linear,
    rms_norm,
)


class Decoded(NamedTuple):
    ids_BT: jax.Array  # without the start token, and padded after the end token
    confidence_B: jax.Array  # the probability of the least likely token that was written


class _Decoding(NamedTuple):
    position: jax.Array
    previous_B: jax.Array
    ended_B: jax.Array
    cache: list[KeysValues]
    decoded: Decoded


class T5(nnx.Module):
    """`model(ids, mask, decoder_ids)` gives logits [B, T, vocabulary]."""

    def __init__(self, config: T5Config, rngs: nnx.Rngs) -> None:
        embed = partial(
            nnx.Embed, features=config.width, embedding_init=nnx.initializers.normal(0.5), rngs=rngs
        )
        self.config = config
        self.tokens = embed(config.vocabulary)
        self.encoder_bias = DistanceBias(config, rngs, both_ways=True)
        self.encoder = stack_layers(partial(EncoderLayer, config), config.encoder_layers, rngs)
        self.encoder_norm = rms_norm(config, rngs)
        self.decoder_bias = DistanceBias(config, rngs, both_ways=False)
        self.decoder = stack_layers(partial(DecoderLayer, config), config.decoder_layers, rngs)
        self.decoder_norm = rms_norm(config, rngs)
        if not config.tied_output:
            plain = config.model_copy(update={"adapter_rank": 0})
            self.output = linear(plain, config.width, config.vocabulary, rngs)
        if config.head_patterns:
            self.features = embed(patterns.FEATURE_BITS)
        if config.pointer:
            self.point = linear(config, config.width, config.width, rngs)
            self.pointed = linear(config, config.width, config.width, rngs, 0.25)

    @precisely()
    def __call__(
        self,
        ids_BN: jax.Array,
        mask_BN: jax.Array,
        decoder_ids_BT: jax.Array,
        words_BN5: jax.Array | None = None,
        *,
        key: jax.Array | None = None,
        candidates_BC: jax.Array | None = None,
    ) -> jax.Array:
        """`words_BN5` goes with `head_patterns`; `key` [B] turns dropout on. With candidates, which
        are padded with -1, the logits are theirs alone: [B, T, C].
        """
        mask_BN, decoder_ids_BT = jnp.asarray(mask_BN), jnp.asarray(decoder_ids_BT)
        encoder_key, key = (None, None) if key is None else split_row_keys(key, 2)
        memory = self.encode(jnp.asarray(ids_BN), mask_BN, words_BN5, encoder_key)
        bias, source_bias = self._causal_bias(decoder_ids_BT.shape[1]), padding_bias(mask_BN)

        def apply(layer: DecoderLayer, x: jax.Array, layer_key: jax.Array | None) -> jax.Array:
            source = layer.cross_attention.keys_values(memory)
            return layer(x, bias, source, source_bias, key=layer_key)[0]

        drop, depth = (
            partial(dropout, rate=self.config.dropout, key=key),
            self.config.decoder_layers,
        )
        embedded = drop(self.embed_output(decoder_ids_BT, memory), site=depth)
        hidden = scan_layers(self.decoder, apply, embedded, key=key, execution=self.config)
        hidden = drop(self.decoder_norm(hidden), site=depth + 1)
        return self.logits(hidden, self.output_table(candidates_BC), memory, mask_BN, candidates_BC)

    @precisely()
    def encode(
        self,
        ids_BN: jax.Array,
        mask_BN: jax.Array,
        words_BN5: jax.Array | None = None,
        key: jax.Array | None = None,
    ) -> jax.Array:
        """A mask of 1, 2, 3... numbers inputs that share a row and do not see each other."""
        config = self.config
        embedded, bias = self.tokens(ids_BN), self.encoder_bias(ids_BN.shape[1])
        if words_BN5 is None:
            bias += own_input_bias(mask_BN)
        else:
            embedded += patterns.feature_flags(words_BN5) @ self.features.embedding[...]
            bias += patterns.pattern_bias(config.head_patterns, mask_BN, words_BN5)
        drop = partial(dropout, rate=config.dropout, key=key)
        hidden = scan_layers(
            self.encoder,
            lambda layer, x, layer_key: layer(x, bias, layer_key),
            drop(embedded.astype(activation_type(config)), site=config.encoder_layers),
            key=key,
            execution=config,
        )
        return drop(self.encoder_norm(hidden), site=config.encoder_layers + 1)

    @precisely()
    def generate(
        self,
        ids_BN: jax.Array,
        mask_BN: jax.Array,
        words_BN5: jax.Array | None = None,
        *,
        max_length: int,
    ) -> Decoded:
        """Decode greedily with a key-value cache, until every row has ended or is full."""
        config, rows, mask_BN = self.config, len(ids_BN), jnp.asarray(mask_BN)
        memory = self.encode(jnp.asarray(ids_BN), mask_BN, words_BN5)
        # Not scanned: that would copy every layer's weights and cache for every token.
        layers, biases = each_layer(self.decoder), self._causal_bias(max_length)
        sources = [layer.cross_attention.keys_values(memory) for layer in layers]
        table = jax.lax.optimization_barrier(self.output_table(None))  # made just once

        def write_token(state: _Decoding) -> _Decoding:
            at, cache = state.position, []
            bias = jax.lax.dynamic_slice_in_dim(biases, at, 1, axis=2)
            store = partial(jax.lax.dynamic_update_slice_in_dim, start_index=at, axis=2)
            hidden = self.embed_output(state.previous_B[:, None], memory)
            for layer, source, own in zip(layers, sources, state.cache, strict=True):
                hidden, own = layer(
                    hidden, bias, source, padding_bias(mask_BN), cache=own, store=store
                )
                cache.append(own)
            logits = self.logits(self.decoder_norm(hidden), table, memory, mask_BN)[:, 0]
            token = jnp.where(state.ended_B, config.pad_id, logits.argmax(-1))
            chance = jnp.where(state.ended_B, 1.0, jax.nn.softmax(logits).max(-1))
            ids, confidence = state.decoded
            decoded = Decoded(ids.at[:, at].set(token), jnp.minimum(confidence, chance))
            return _Decoding(
                at + 1, token, state.ended_B | (token == config.end_id), cache, decoded
            )

        padding = jnp.full((rows, max_length), config.pad_id, jnp.int32)
        start = _Decoding(
            position=jnp.int32(0),
            previous_B=padding[:, 0],
            ended_B=~(mask_BN > 0).any(1),
            cache=self.empty_cache(rows, max_length),
            decoded=Decoded(padding, jnp.ones(rows)),
        )
        return jax.lax.while_loop(
            lambda state: (state.position < max_length) & ~state.ended_B.all(), write_token, start
        ).decoded

    def empty_cache(self, rows: int, length: int) -> list[KeysValues]:
        config = self.config
        empty = jnp.zeros((rows, config.heads, length, config.head_width), activation_type(config))
        return [(empty, empty)] * config.decoder_layers

    def _causal_bias(self, length: int) -> jax.Array:
        return jnp.where(jnp.tri(length, dtype=bool), self.decoder_bias(length), HIDDEN)

    def embed_output(self, ids_BT: jax.Array, memory_BND: jax.Array) -> jax.Array:
        size = self.config.vocabulary
        embedded = self.tokens(jnp.minimum(ids_BT, size - 1)).astype(activation_type(self.config))
        if not self.config.pointer:
            return embedded
        chosen = jax.nn.one_hot(ids_BT - size, memory_BND.shape[1], dtype=memory_BND.dtype)
        return jnp.where(ids_BT[..., None] < size, embedded, self.pointed(chosen @ memory_BND))

    def output_table(self, candidates_BC: jax.Array | None) -> jax.Array:
        """[D, V], or with candidates [B, D, C]."""
        tied = self.config.tied_output
        table_DV = self.tokens.embedding[...].T if tied else self.output.kernel[...]
        if candidates_BC is not None:
            table_DV = table_DV.T[candidates_BC].swapaxes(1, 2)
        return table_DV.astype(activation_type(self.config))

    def logits(
        self,
        hidden_BTD: jax.Array,
        table: jax.Array,
        memory_BND: jax.Array,
        mask_BN: jax.Array,
        candidates_BC: jax.Array | None = None,
    ) -> jax.Array:
        scaled = hidden_BTD * self.config.width**-0.5
        logits = (scaled if self.config.tied_output else hidden_BTD) @ table
        if candidates_BC is not None:
            logits = jnp.where(candidates_BC[:, None] < 0, HIDDEN, logits)
        if self.config.pointer:
            copies = jnp.einsum("btd,bnd->btn", self.point(scaled), memory_BND)
            copies += padding_bias(mask_BN)[:, 0]
            logits = jnp.concatenate([logits, copies], axis=-1)
        return logits.astype(jnp.float32)

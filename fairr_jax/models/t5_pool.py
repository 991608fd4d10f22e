"""A T5 that writes many outputs side by side, each at a position of its own.

Every token of every input has a slot in one pool, and so has every token written. Attention runs
over the whole pool, masked by who owns each slot, so one shape serves any mix of lengths.
Shapes: T tokens in a step, N input slots, S output slots, C tokens that may be written.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp

from fairr_jax.models.attention import HIDDEN, each_layer
from fairr_jax.models.dense import activation_type
from fairr_jax.models.t5 import T5

Pool = dict[str, Any]
_Arrays = Mapping[str, jax.Array]


def empty(t5: T5, _: None, owners: _Arrays) -> Pool:
    inputs, outputs = len(owners["input_N"]), len(owners["writer_S"])
    return {
        "memory": jnp.zeros((1, inputs, t5.config.width), activation_type(t5.config)),
        "inputs": t5.empty_cache(1, inputs),
        "outputs": t5.empty_cache(1, outputs),
        "table": t5.output_table(owners.get("candidates")),
    }


def admit(t5: T5, pool: Pool, row: _Arrays) -> Pool:
    """Encodes a row of packed inputs into its `slots`. `candidates` serve the whole pool."""
    memory = t5.encode(row["ids"], row["mask"], row.get("words"))
    encoded = [layer.cross_attention.keys_values(memory) for layer in each_layer(t5.decoder)]
    return pool | {
        "memory": _store(row["slots"], pool["memory"][None], memory[None])[0],
        "inputs": jax.tree.map(partial(_store, row["slots"]), pool["inputs"], encoded),
        "table": t5.output_table(row.get("candidates")),
    }


def advance(t5: T5, pool: Pool, step: _Arrays) -> tuple[Pool, jax.Array]:
    """The logits of what follows each token: for the candidates, and then any input slots."""
    ahead = step["position_S"] - step["position_T"][:, None]
    is_seen = (step["writer_S"] == step["writer_T"][:, None]) & (ahead <= 0)
    bias = jnp.where(is_seen, t5.decoder_bias.at(ahead), HIDDEN)
    input_bias = jnp.where(step["input_N"] == step["input_T"][:, None], 0.0, HIDDEN)[None, None]
    bias, input_bias = jax.lax.optimization_barrier((bias, input_bias))  # once, for all layers
    memory, store, outputs = pool["memory"], partial(_store, step["slot_T"]), []
    hidden = t5.embed_output(step["id_T"][None], memory)
    layers = zip(each_layer(t5.decoder), pool["inputs"], pool["outputs"], strict=True)
    for layer, source, own in layers:
        hidden, own = layer(hidden, bias, source, input_bias, cache=own, store=store)
        outputs.append(own)
    logits = t5.logits(t5.decoder_norm(hidden), pool["table"], memory, jnp.ones(memory.shape[:2]))
    return pool | {"outputs": outputs}, logits[0]


def _store(slots_T: jax.Array, cache_1HSK: jax.Array, new_1HTK: jax.Array) -> jax.Array:
    """A slot of -1 stores nothing. XLA scatters in place only along the first axis."""
    _, heads, size, width = cache_1HSK.shape
    rows_HT = jnp.where(slots_T < 0, heads * size, slots_T + size * jnp.arange(heads)[:, None])
    flat = cache_1HSK.reshape(-1, width).at[rows_HT.ravel()]
    return flat.set(new_1HTK.reshape(-1, width), mode="drop").reshape(cache_1HSK.shape)

"""A T5 that writes many outputs side by side, each at a position of its own.

Every token of every input has a slot in a lane of the pool, and so has every token written.
Attention runs over a whole lane, masked by who owns each slot, so one shape serves any mix of
lengths. Shapes: B lanes, and in each T tokens a step, N input slots and S output slots.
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


def empty(t5: T5, _: None, step: _Arrays) -> Pool:
    inputs, outputs = step["input_BN"].shape, step["writer_BS"].shape
    return {
        "memory": jnp.zeros((*inputs, t5.config.width), activation_type(t5.config)),
        "inputs": t5.empty_cache(*inputs),
        "outputs": t5.empty_cache(*outputs),
    } | _table(t5, step)


def admit(t5: T5, pool: Pool, batch: _Arrays) -> Pool:
    """Encodes packed inputs into their `slots`. `candidates` serve the whole pool."""
    memory = t5.encode(batch["ids"], batch["mask"], batch.get("words"))
    encoded = [layer.cross_attention.keys_values(memory) for layer in each_layer(t5.decoder)]
    store = partial(_store, batch["slots"])
    return {
        **pool,
        "memory": store(pool["memory"][:, None], memory[:, None])[:, 0],
        "inputs": jax.tree.map(store, pool["inputs"], encoded),
        **_table(t5, batch),
    }


def advance(t5: T5, pool: Pool, step: _Arrays) -> tuple[Pool, jax.Array]:
    """The logits of what follows each token: the candidates', and then any pointers'."""
    ahead = step["position_BS"][:, None] - step["position_BT"][..., None]
    is_seen = (step["writer_BS"][:, None] == step["writer_BT"][..., None]) & (ahead <= 0)
    bias = jnp.where(is_seen[:, None], t5.decoder_bias.at(ahead), HIDDEN)
    is_own = step["input_BN"][:, None] == step["input_BT"][..., None]
    input_bias = jnp.where(is_own[:, None], 0.0, HIDDEN)
    bias, input_bias = jax.lax.optimization_barrier((bias, input_bias))  # once, for all layers
    memory, store, outputs = pool["memory"], partial(_store, step["slot_BT"]), []
    hidden = t5.embed_output(step["id_BT"], memory)
    layers = zip(each_layer(t5.decoder), pool["inputs"], pool["outputs"], strict=True)
    for layer, source, own in layers:
        hidden, own = layer(hidden, bias, source, input_bias, cache=own, store=store)
        outputs.append(own)
    table = pool["table"] if "table" in pool else t5.output_table(None)
    logits = t5.logits(t5.decoder_norm(hidden), table, memory, jnp.ones(memory.shape[:2]))
    return pool | {"outputs": outputs}, logits


def _table(t5: T5, arrays: _Arrays) -> Pool:
    return {"table": t5.output_table(arrays["candidates"])[0]} if "candidates" in arrays else {}


def _store(slots_BT: jax.Array, cache_BHSK: jax.Array, new_BHTK: jax.Array) -> jax.Array:
    """Slots count through all lanes, and -1 stores nothing."""
    _, heads, size, width = cache_BHSK.shape
    lane, slot = jnp.divmod(slots_BT[:, None], size)
    rows_BHT = (lane * heads + jnp.arange(heads)[:, None]) * size + slot
    flat = cache_BHSK.reshape(-1, width)  # XLA scatters in place only along the first axis
    places = flat.at[jnp.where(lane < 0, len(flat), rows_BHT).ravel()]
    return places.set(new_BHTK.reshape(-1, width), mode="drop").reshape(cache_BHSK.shape)

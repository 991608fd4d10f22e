"""What RoBERTa and T5 share: attention, dropout and a scanned stack of layers.

Shapes: B batch, N input tokens, T output tokens, D width, H heads, K head width, L layers.
"""

import math
from collections.abc import Callable
from operator import itemgetter
from typing import Any, TypeVar

import jax
import jax.numpy as jnp
from flax import nnx

from fairr_jax.models.configs import Execution
from fairr_jax.models.products import product

HIDDEN = -1e9  # an attention bias that hides a position, finite so that empty rows stay finite
_WIDEST_FUSED_HEAD = 128

Layer = TypeVar("Layer", bound=nnx.Module)


def dropout(x: jax.Array, rate: float, key: jax.Array | None, site: int) -> jax.Array:
    """No key means inference. `site` gives each place in a layer a mask of its own.

    Each row has its own key, so its masks do not depend on how a batch is split among devices.
    """
    if key is None or rate == 0:
        return x

    size = math.prod(x.shape[1:])

    def draw(row_key: jax.Array) -> jax.Array:
        # On a CPU this generator is seven times as fast as the default. Philox fails under pmap.
        seed = jnp.resize(jax.random.key_data(jax.random.fold_in(row_key, site)), (4,))
        fast_key = jax.random.wrap_key_data(seed, impl="threefry4x32")
        return jax.random.bits(fast_key, (-(-size // 2),), jnp.uint32)

    # Without a loop, a CPU draws the numbers again wherever the mask is used.
    pairs = jax.lax.map(draw, key) if jax.default_backend() == "cpu" else jax.vmap(draw)(key)
    draws = pairs.view(jnp.uint16)[:, :size].reshape(x.shape)
    return jnp.where(draws >= int(rate * 2**16), x / (1 - rate), 0).astype(x.dtype)


def split_row_keys(key_B: jax.Array, count: int) -> jax.Array:
    """Keys [count, B]."""
    return jax.vmap(lambda key: jax.random.split(key, count), out_axes=1)(key_B)


def padding_bias(mask_BN: jax.Array) -> jax.Array:
    return jnp.where(mask_BN[:, None, None, :] > 0, 0.0, HIDDEN)


def same_input(mask_BN: jax.Array) -> jax.Array:
    """[B, N, N], where a mask of 1, 2, 3... numbers inputs that share a row."""
    return jnp.maximum(mask_BN, 1)[:, :, None] == mask_BN[:, None, :]


def own_input_bias(mask_BN: jax.Array) -> jax.Array:
    return jnp.where(same_input(mask_BN)[:, None], 0.0, HIDDEN)


def later_starts(mask_BN: jax.Array) -> jax.Array:
    """The first token of each input but the row's first."""
    return (mask_BN > 1) & (mask_BN != jnp.roll(mask_BN, 1, axis=1))


def split_heads(x_BND: jax.Array, heads: int) -> jax.Array:
    return x_BND.reshape(*x_BND.shape[:2], heads, -1).swapaxes(1, 2)


def attend(
    query_BHTK: jax.Array,
    key_BHNK: jax.Array,
    value_BHNK: jax.Array,
    bias_BHTN: jax.Array,
    drop: Callable[[jax.Array], jax.Array],
    *,
    is_rough: bool = False,
) -> jax.Array:
    """Unscaled attention with the softmax in float32; the heads come back joined.

    With `is_rough` it multiplies in bfloat16, whatever its inputs are.
    """
    if is_rough:
        scores = product("bfloat16", query_BHTK, key_BHNK, 1)
    else:
        scores = jnp.einsum(
            "bhtk,bhnk->bhtn", query_BHTK, key_BHNK, preferred_element_type=jnp.float32
        )
    weights = drop(jax.nn.softmax(scores + bias_BHTN).astype(value_BHNK.dtype))
    mixed_BHTK = product("bfloat16", weights, value_BHNK) if is_rough else weights @ value_BHNK
    mixed_BTHK = mixed_BHTK.astype(value_BHNK.dtype).swapaxes(1, 2)
    return mixed_BTHK.reshape(*mixed_BTHK.shape[:2], -1)


def attend_fused(
    query_BHTK: jax.Array, key_BHNK: jax.Array, value_BHNK: jax.Array, bias_BHTN: jax.Array
) -> jax.Array:
    """`attend` without dropout, in one kernel where the device has one."""
    (*_, queries, width), keys = query_BHTK.shape, key_BHNK.shape[2]
    # cuDNN takes no other head size, and with a bias it has no gradient for an odd length.
    suits = width % 8 == 0 and width <= _WIDEST_FUSED_HEAD and queries % 2 == keys % 2 == 0
    has_kernel = suits and jax.default_backend() == "gpu" and query_BHTK.dtype == jnp.bfloat16
    whole_bias = jnp.broadcast_to(bias_BHTN, (*query_BHTK.shape[:3], keys))
    mixed_BTHK = jax.nn.dot_product_attention(
        query_BHTK.swapaxes(1, 2),
        key_BHNK.swapaxes(1, 2),
        value_BHNK.swapaxes(1, 2),
        whole_bias.astype(query_BHTK.dtype),
        scale=1.0,
        implementation="cudnn" if has_kernel else "xla",
    )
    return mixed_BTHK.reshape(*mixed_BTHK.shape[:2], -1)


def stack_layers(make: Callable[[nnx.Rngs], Layer], count: int, rngs: nnx.Rngs) -> Layer:
    """One layer whose parameters have a leading L axis, so that depth adds no compile time."""
    return nnx.vmap(lambda key: make(nnx.Rngs(key)))(jax.random.split(rngs.params(), count))


def each_layer(layers: Layer) -> list[Layer]:
    graph, state = nnx.split(layers)
    count = len(jax.tree.leaves(state)[0])
    return [nnx.merge(graph, jax.tree.map(itemgetter(n), state)) for n in range(count)]


def scan_layers(
    layers: Layer,
    apply: Callable[[Layer, jax.Array, jax.Array | None], jax.Array],
    hidden: jax.Array,
    *,
    key: jax.Array | None,
    execution: Execution,
) -> jax.Array:
    """Run `apply(layer, hidden, key)` down a stack."""
    graph, state = nnx.split(layers)
    count = len(jax.tree.leaves(state)[0])
    keys = None if key is None else split_row_keys(key, count)

    def step(carried: jax.Array, sliced: Any) -> tuple[jax.Array, None]:
        weights, layer_key = sliced
        return apply(nnx.merge(graph, weights), carried, layer_key), None

    body: Callable[..., Any] = step
    if execution.remat:
        body = jax.checkpoint(step)
    elif not execution.unroll:  # a loop would stack every cheap intermediate for the backward pass
        products = jax.checkpoint_policies.dots_with_no_batch_dims_saveable
        body = jax.checkpoint(step, prevent_cse=False, policy=products)
    return jax.lax.scan(body, hidden, (state, keys), unroll=execution.unroll)[0]

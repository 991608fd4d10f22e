"""The pmapped update and the pmapped dev score, for any network and loss."""

from collections.abc import Callable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import optax
from flax import nnx

from fairr_jax.errors import InputError
from fairr_jax.runtime.layout import Arrays
from fairr_jax.training.config import FitConfig
from fairr_jax.training.losses import Batch, Loss, Totals, count_targets

_AXIS = "devices"


class TrainState(NamedTuple):
    params: Any
    optimizer: optax.OptState


def split_batch(config: FitConfig) -> tuple[int, int, int]:
    """This host's devices, the microbatches on each, and the size of one."""
    devices = jax.device_count()
    if config.batch % devices:
        raise InputError(
            f"a batch of {config.batch} cannot be divided among {devices} devices; "
            f"use fewer devices, or --set batch={-(-config.batch // devices) * devices}"
        )
    share = config.batch // devices
    size = max(n for n in range(1, min(share, config.microbatch or share) + 1) if share % n == 0)
    return jax.local_device_count(), share // size, size


def shard(batch: Arrays, split: tuple[int, int, int]) -> Arrays:
    return {name: array.reshape(*split, *array.shape[1:]) for name, array in batch.items()}


def make_update(
    graph: nnx.GraphDef[Any], loss: Loss, optimizer: optax.GradientTransformation, config: FitConfig
) -> Callable[..., tuple[TrainState, Totals]]:
    """The update takes over the memory of the state that it is given.

    After the state, the batch and the key, it takes any parameters that are frozen.
    """

    def update(
        state: TrainState, batch: Batch, key: jax.Array, frozen: Any
    ) -> tuple[TrainState, Totals]:
        by_target = config.average_over == "targets"
        count = jax.lax.psum(count_targets(batch), _AXIS) if by_target else config.batch

        def objective(params: Any, rows: Batch, keys: jax.Array) -> tuple[jax.Array, Totals]:
            network = nnx.merge(graph, params, *frozen)
            network.set_attributes(is_in_training=True, raise_if_not_found=False)
            totals = loss(network, rows, keys)
            return totals.loss / count, totals

        def accumulate(total: Any, inputs: tuple[Batch, jax.Array]) -> tuple[Any, Totals]:
            grads, totals = jax.grad(objective, has_aux=True)(state.params, *inputs)
            return jax.tree.map(jnp.add, total, grads), totals

        # A key for each row of the global batch, wherever that row is computed.
        keys = jax.random.split(key, config.batch).reshape(-1, *batch["ids"].shape[:2])
        zeros = jax.tree.map(jnp.zeros_like, state.params)
        grads, totals = jax.lax.scan(accumulate, zeros, (batch, keys[jax.lax.axis_index(_AXIS)]))
        grads, totals = jax.lax.psum((grads, jax.tree.map(jnp.sum, totals)), _AXIS)
        updates, optimizer_state = optimizer.update(grads, state.optimizer, state.params)
        return TrainState(optax.apply_updates(state.params, updates), optimizer_state), totals

    mapped = jax.pmap(update, _AXIS, in_axes=(None, 0, None, None), out_axes=None, donate_argnums=0)
    return lambda state, batch, key, *frozen: mapped(state, batch, key, frozen)


def make_score(graph: nnx.GraphDef[Any], loss: Loss) -> Callable[..., Totals]:
    def score(params: Any, batch: Batch, frozen: Any) -> Totals:
        totals = jax.lax.map(
            lambda rows: loss(nnx.merge(graph, params, *frozen), rows, None), batch
        )
        return Totals(*jax.lax.psum(jax.tree.map(jnp.sum, totals), _AXIS))

    mapped = jax.pmap(score, _AXIS, in_axes=(None, 0, None), out_axes=None)
    return lambda params, batch, *frozen: mapped(params, batch, frozen)


def replicate(tree: Any) -> Any:
    mesh = jax.sharding.Mesh(jax.local_devices(), _AXIS)
    return jax.device_put(tree, jax.NamedSharding(mesh, jax.P()))

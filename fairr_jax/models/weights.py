"""A network's parameters as a flat table of named arrays, and back."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import jax
import numpy as np
from flax import nnx

from fairr_jax.models.arrays import Weights, as_parameters, check_fit

Network = TypeVar("Network", bound=nnx.Module)


def parameter_name(path: tuple[Any, ...]) -> str:
    return ".".join(str(part.key) for part in path if hasattr(part, "key"))


def named_arrays(network: nnx.Module | nnx.State) -> Weights:
    state = nnx.state(network) if isinstance(network, nnx.Module) else network
    leaves = jax.tree.leaves_with_path(state)
    return {parameter_name(path): np.ascontiguousarray(leaf) for path, leaf in leaves}


def outline(build: Callable[[nnx.Rngs], Network]) -> Network:
    """The network with only the shapes of its parameters."""
    return nnx.eval_shape(lambda: build(nnx.Rngs(0)))


def named_shapes(build: Callable[[nnx.Rngs], nnx.Module]) -> dict[str, tuple[int, ...]]:
    return shapes_of(outline(build))


def shapes_of(network: nnx.Module) -> dict[str, tuple[int, ...]]:
    leaves = jax.tree.leaves_with_path(nnx.state(network))
    return {parameter_name(path): leaf.shape for path, leaf in leaves}


def fill(
    build: Callable[[nnx.Rngs], Network], arrays: Mapping[str, np.ndarray], source: str
) -> Network:
    """The network of `build` with exactly these parameters."""
    network = outline(build)
    check_fit(shapes_of(network), arrays, source)
    return filled(network, jax.device_put(as_parameters(arrays)))


def filled(network: Network, arrays: Mapping[str, jax.Array]) -> Network:
    graph, shapes = nnx.split(network)
    state = jax.tree.map_with_path(lambda path, _: arrays[parameter_name(path)], shapes)
    return nnx.merge(graph, state)

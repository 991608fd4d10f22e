"""Low-rank adapters: the few parameters that are stored, over a pretrained network that is not."""

from collections.abc import Mapping, Sequence

import numpy as np

from fairr_jax.models.arrays import Weights
from fairr_jax.models.configs import ADAPTER_SCALE


def is_adapted(name: str) -> bool:
    """Whether training with an adapter changes this parameter."""
    return name.endswith((".down", ".up")) or name.startswith("head.")


def new_adapter(shapes: Mapping[str, Sequence[int]], seed: int) -> Weights:
    """One that changes nothing yet."""
    rng, adapter = np.random.default_rng(seed), {}
    for name, shape in shapes.items():
        if name.endswith(".down"):
            adapter[name] = rng.standard_normal(shape, np.float32) * np.float32(shape[-2] ** -0.5)
        elif name.endswith(".up"):
            adapter[name] = np.zeros(shape, np.float32)
    return adapter


def merge_into(name: str, array: np.ndarray, adapter: Mapping[str, np.ndarray]) -> None:
    """Adds the adapter's change to one of the pretrained network's arrays."""
    owner = name.removesuffix(".kernel")
    if f"{owner}.down" in adapter:
        down, up = (adapter[f"{owner}.{side}"].astype(np.float32) for side in ("down", "up"))
        array += down @ (ADAPTER_SCALE * up)

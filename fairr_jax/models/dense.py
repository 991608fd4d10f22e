"""A linear layer whose products suit a CPU too, and which can carry a low-rank adapter."""

from typing import Any

import jax
import jax.numpy as jnp
from flax import nnx

from fairr_jax.models.configs import ADAPTER_SCALE, RobertaConfig, T5Config
from fairr_jax.models.products import dot, product

_WIDE = 256


def activation_type(config: RobertaConfig | T5Config) -> jnp.dtype:
    """A CPU is quick in bfloat16 only inside a product with float32 results."""
    return jnp.dtype("float32" if jax.default_backend() == "cpu" else config.dtype)


def _kernel_first(dtype: str, x_ND: jax.Array, kernel_DE: jax.Array) -> jax.Array:
    """A CPU repacks the right side of every product, so that had better be the few rows."""
    rows_EN: jax.Array = jax.lax.optimization_barrier(dot(dtype, kernel_DE.T, x_ND, 1))
    return rows_EN.T


class Dense(nnx.Linear):
    def __init__(
        self, config: RobertaConfig | T5Config, inputs: int, outputs: int, **options: Any
    ) -> None:
        super().__init__(inputs, outputs, **options)
        self.config, self.is_in_training, self.kernel_first = config, False, False
        if rank := config.adapter_rank:
            start = jax.random.normal(options["rngs"].params(), (inputs, rank))
            self.down = nnx.Param(start * inputs**-0.5)
            self.up = nnx.Param(jnp.zeros((rank, outputs)))

    def __call__(self, x: jax.Array, out_sharding: Any = None) -> jax.Array:
        # Our own gradient is quicker for a wide matrix, but rules out `jax.jvp`.
        is_plain = self.config.dtype == "float32" and not self.config.adapter_rank
        is_plain &= not (self.is_in_training and self.config.width >= _WIDE)
        if is_plain and not self.kernel_first:
            return super().__call__(x)
        x_ND = x.reshape(-1, x.shape[-1])
        multiply = _kernel_first if self.kernel_first else product
        rows = multiply(self.config.dtype, x_ND, self.kernel[...])
        if self.bias is not None:
            rows += self.bias[...]
        if self.config.adapter_rank:
            narrow = product(self.config.dtype, x_ND, self.down[...])
            rows += product(self.config.dtype, narrow, ADAPTER_SCALE * self.up[...])
        return rows.reshape(*x.shape[:-1], -1).astype(activation_type(self.config))

"""A linear layer whose products suit a CPU too, and which can carry a low-rank adapter."""

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from flax import nnx

from fairr_jax.models.configs import ADAPTER_SCALE, RobertaConfig, T5Config

_WIDE = 256


def activation_type(config: RobertaConfig | T5Config) -> jnp.dtype:
    """A CPU is quick in bfloat16 only inside a product with float32 results."""
    return jnp.dtype("float32" if jax.default_backend() == "cpu" else config.dtype)


def _dot(dtype: str, left: jax.Array, right: jax.Array, right_axis: int = 0) -> jax.Array:
    operands, numbers = (left.astype(dtype), right.astype(dtype)), (((1,), (right_axis,)), ((), ()))
    return jax.lax.dot_general(*operands, numbers, preferred_element_type=jnp.float32)


@partial(jax.custom_vjp, nondiff_argnums=(0,))
def _product(dtype: str, x_ND: jax.Array, kernel_DE: jax.Array) -> jax.Array:
    """JAX's own gradient would multiply the float32 cotangents in float32, whatever `dtype` is."""
    return _dot(dtype, x_ND, kernel_DE)


def _backward(
    dtype: str, saved: tuple[jax.Array, jax.Array], grad_NE: jax.Array
) -> tuple[jax.Array, ...]:
    x_ND, kernel_DE = saved
    if x_ND.shape[1] <= grad_NE.shape[1]:
        grad_DE = _dot(dtype, _turned(x_ND), grad_NE)
    else:
        grad_DE = _turned(_dot(dtype, _turned(grad_NE), x_ND))
    return _dot(dtype, grad_NE, kernel_DE, 1).astype(x_ND.dtype), grad_DE.astype(kernel_DE.dtype)


_product.defvjp(lambda dtype, x, kernel: (_dot(dtype, x, kernel), (x, kernel)), _backward)


def _turned(matrix: jax.Array) -> jax.Array:
    """On a CPU, XLA would fuse all that made the matrix into one loop that misses the cache."""
    if jax.default_backend() != "cpu":
        return matrix.T
    turned: jax.Array = jax.lax.optimization_barrier(jax.lax.optimization_barrier(matrix).T)
    return turned


def _kernel_first(dtype: str, x_ND: jax.Array, kernel_DE: jax.Array) -> jax.Array:
    """A CPU repacks the right side of every product, so that had better be the few rows."""
    rows_EN: jax.Array = jax.lax.optimization_barrier(_dot(dtype, kernel_DE.T, x_ND, 1))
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
        multiply = _kernel_first if self.kernel_first else _product
        rows = multiply(self.config.dtype, x_ND, self.kernel[...])
        if self.bias is not None:
            rows += self.bias[...]
        if self.config.adapter_rank:
            narrow = _product("float32", x_ND, self.down[...])
            rows += _product("float32", narrow, ADAPTER_SCALE * self.up[...])
        return rows.reshape(*x.shape[:-1], -1).astype(activation_type(self.config))

"""A linear layer that multiplies in bfloat16 quickly, and can carry a low-rank adapter."""

from typing import Any

import jax
import jax.numpy as jnp
from flax import nnx

from fairr_jax.models.configs import ADAPTER_SCALE, RobertaConfig, T5Config


def activation_type(config: RobertaConfig | T5Config) -> jnp.dtype:
    """A CPU is quick in bfloat16 only inside a product with float32 results."""
    return jnp.dtype("float32" if jax.default_backend() == "cpu" else config.dtype)


def _product(left: jax.Array, right: jax.Array, axes: tuple[int, int] = (1, 0)) -> jax.Array:
    operands = left.astype(jnp.bfloat16), right.astype(jnp.bfloat16)
    numbers = ((axes[0],), (axes[1],)), ((), ())
    return jax.lax.dot_general(*operands, numbers, preferred_element_type=jnp.float32)


@jax.custom_vjp
def _bfloat16_product(x_ND: jax.Array, kernel_DE: jax.Array) -> jax.Array:
    """JAX's own gradient would multiply the float32 cotangents in float32."""
    return _product(x_ND, kernel_DE)


def _backward(saved: tuple[jax.Array, jax.Array], grad_NE: jax.Array) -> tuple[jax.Array, ...]:
    x_ND, kernel_DE = saved
    return (
        _product(grad_NE, kernel_DE, (1, 1)).astype(x_ND.dtype),
        _product(x_ND.T, grad_NE).astype(kernel_DE.dtype),
    )


_bfloat16_product.defvjp(lambda x, kernel: (_product(x, kernel), (x, kernel)), _backward)


class Dense(nnx.Linear):
    def __init__(
        self, config: RobertaConfig | T5Config, inputs: int, outputs: int, **options: Any
    ) -> None:
        super().__init__(inputs, outputs, **options)
        self.config = config
        if rank := config.adapter_rank:
            start = jax.random.normal(options["rngs"].params(), (inputs, rank))
            self.down = nnx.Param(start * inputs**-0.5)
            self.up = nnx.Param(jnp.zeros((rank, outputs)))

    def __call__(self, x: jax.Array, out_sharding: Any = None) -> jax.Array:
        if self.config.dtype == "float32":
            result = super().__call__(x)
        else:
            rows = _bfloat16_product(x.reshape(-1, x.shape[-1]), self.kernel[...])
            result = rows.reshape(*x.shape[:-1], -1)
            result = result if self.bias is None else result + self.bias[...]
        if self.config.adapter_rank:
            result += (x @ self.down[...]) @ (ADAPTER_SCALE * self.up[...])
        return result.astype(activation_type(self.config))

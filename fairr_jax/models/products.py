"""Matrix products with float32 results, written so that a CPU takes its quick kernels for them.

XLA multiplies in bfloat16 there only if both sides lie row by row, and the left is not transposed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import jax
import jax.numpy as jnp


@contextmanager
def precisely() -> Iterator[None]:
    """Unless told, a TPU multiplies float32 in bfloat16, and a GPU in TF32."""
    with jax.default_matmul_precision("highest"):
        yield


@precisely()
def dot(dtype: str, left: jax.Array, right: jax.Array, right_axis: int = 0) -> jax.Array:
    """Of matrices, or of equal stacks of them. `right_axis` 1 takes the right side transposed."""
    stack = tuple(range(left.ndim - 2))
    numbers = ((len(stack) + 1,), (len(stack) + right_axis,)), (stack, stack)
    operands = left.astype(dtype), right.astype(dtype)
    if stack:
        operands = _in_rows(operands[0]), _in_rows(operands[1])
    return jax.lax.dot_general(*operands, numbers, preferred_element_type=jnp.float32)


@partial(jax.custom_vjp, nondiff_argnums=(0, 3))
def product(dtype: str, left: jax.Array, right: jax.Array, right_axis: int = 0) -> jax.Array:
    """`dot`, whose own gradient would multiply in float32, whatever `dtype` is."""
    return dot(dtype, left, right, right_axis)


def _forward(
    dtype: str, left: jax.Array, right: jax.Array, right_axis: int
) -> tuple[jax.Array, tuple[jax.Array, jax.Array]]:
    return dot(dtype, left, right, right_axis), (left, right)


def _backward(
    dtype: str, right_axis: int, saved: tuple[jax.Array, jax.Array], grad: jax.Array
) -> tuple[jax.Array, jax.Array]:
    left, right = saved
    first, second = (grad, left) if right_axis else (left, grad)
    if first.size <= second.size + right.size:  # whichever way transposes less
        right_grad = dot(dtype, _turned(first.astype(dtype)), second)
    else:
        right_grad = _turned(dot(dtype, _turned(second.astype(dtype)), first))
    left_grad = dot(dtype, grad, right, 1 - right_axis)
    return left_grad.astype(left.dtype), right_grad.astype(right.dtype)


product.defvjp(_forward, _backward)


def _turned(matrix: jax.Array) -> jax.Array:
    """On a CPU, XLA would fuse all that made the matrix into one loop that misses the cache."""
    if jax.default_backend() != "cpu":
        return matrix.mT
    return _in_rows(jax.lax.optimization_barrier(matrix).mT)


def _in_rows(array: jax.Array) -> jax.Array:
    if jax.default_backend() != "cpu":
        return array
    flat: jax.Array = jax.lax.optimization_barrier(array.ravel())
    return flat.reshape(array.shape)

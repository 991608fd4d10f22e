import re

import jax
import numpy as np
import pytest

from fairr_jax.models.attention import dropout
from fairr_jax.models.products import product


def _gradients(multiply):
    return jax.jit(jax.grad(lambda *sides: (multiply(*sides) ** 2).sum(), (0, 1)))


@pytest.mark.parametrize("right_axis", [0, 1])
@pytest.mark.parametrize("stack", [(), (2, 3)])
@pytest.mark.parametrize("sizes", [(1, 8, 3), (64, 96, 8), (64, 8, 96), (64, 64, 64)])
def test_bfloat16_products_have_the_plain_gradients(sizes, stack, right_axis):
    (rows, inner, columns), rng = sizes, np.random.default_rng(0)
    left = rng.standard_normal((*stack, rows, inner), np.float32)
    right = rng.standard_normal((*stack, inner, columns), np.float32)
    right = right.mT if right_axis else right
    ours = _gradients(lambda a, b: product("bfloat16", a, b, right_axis))
    plain = _gradients(lambda a, b: a @ (b.mT if right_axis else b))
    for rough, exact in zip(ours(left, right), plain(left, right), strict=True):
        np.testing.assert_allclose(rough, exact, atol=0.02 * abs(exact).max())


def test_a_cpu_multiplies_a_gradient_in_the_type_of_the_forward_product():
    square = np.ones((128, 128), np.float32)
    gradients = _gradients(lambda a, b: product("bfloat16", a, b))
    program = gradients.lower(square, square).compile().as_text()
    left_sides = re.findall(r" dot\((%[\w.]+),", program)
    types = {re.search(rf"{re.escape(side)} = (\w+)", program)[1] for side in left_sides}
    assert len(left_sides) == 3
    assert len(types) == 1


def test_dropout_drops_its_share_of_each_row_by_that_rows_key():
    keys, ones = jax.random.split(jax.random.key(0), 3), np.ones((3, 201, 99), np.float32)
    dropped = np.asarray(dropout(ones, 0.1, keys, 0))
    np.testing.assert_allclose((dropped == 0).mean((1, 2)), 0.1, atol=0.01)
    np.testing.assert_allclose(dropped.max(), 1 / 0.9)
    assert (dropped[0] != dropped[1]).any()
    np.testing.assert_array_equal(dropout(ones[1:], 0.1, keys[1:], 0), dropped[1:])

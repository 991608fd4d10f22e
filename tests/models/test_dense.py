import jax
import numpy as np
import pytest
from flax import nnx

from fairr_jax.models.configs import ADAPTER_SCALE
from fairr_jax.models.dense import Dense
from tests.models import tiny


@pytest.mark.parametrize("outputs", [5, 7], ids=["wide", "square"])
def test_bfloat16_gradients_are_close_to_float32s(outputs):
    rng = np.random.default_rng(0)
    x, weights = (rng.standard_normal((2, 3, size), np.float32) for size in (7, outputs))

    def gradients(dtype):
        config = tiny.ROBERTA.model_copy(update={"dtype": dtype})
        graph, params = nnx.split(nnx.jit(lambda: Dense(config, 7, outputs, rngs=nnx.Rngs(0)))())
        grad = jax.grad(lambda p, x: (nnx.merge(graph, p)(x) * weights).sum(), (0, 1))
        return jax.tree.leaves(jax.jit(grad)(params, x))

    pairs = list(zip(gradients("bfloat16"), gradients("float32"), strict=True))
    for rough, exact in pairs:
        assert rough.dtype == np.float32
        np.testing.assert_allclose(rough, exact, atol=0.05)
    assert any((rough != exact).any() for rough, exact in pairs)


@pytest.mark.parametrize("outputs", [3, 7, 12])
def test_gradients_are_those_of_the_plain_formula(outputs):
    rng = np.random.default_rng(0)
    x, weights = (rng.standard_normal((2, 3, size), np.float32) for size in (7, outputs))
    config = tiny.ROBERTA.model_copy(update={"adapter_rank": 2})
    graph, params = nnx.split(nnx.jit(lambda: Dense(config, 7, outputs, rngs=nnx.Rngs(0)))())
    params = jax.tree.map(lambda p: rng.standard_normal(p.shape, np.float32), params)

    def plain(layer, x):
        adapted = layer.kernel[...] + ADAPTER_SCALE * layer.down[...] @ layer.up[...]
        return x @ adapted + layer.bias[...]

    def gradients(apply):
        grad = jax.grad(lambda p, x: (apply(nnx.merge(graph, p), x) * weights).sum(), (0, 1))
        return jax.tree.leaves(jax.jit(grad)(params, x))

    for ours, expected in zip(gradients(Dense.__call__), gradients(plain), strict=True):
        np.testing.assert_allclose(ours, expected, atol=1e-4)


def test_a_wide_layer_has_jax_s_gradients_in_training_and_a_jvp_outside_it():
    config, x = tiny.ROBERTA.model_copy(update={"width": 256}), np.eye(3, 7, dtype=np.float32)
    layer = nnx.jit(lambda: Dense(config, 7, 5, rngs=nnx.Rngs(0)))()
    np.testing.assert_allclose(jax.jvp(layer, (x,), (x,))[1], layer.kernel[:3])
    gradients = []
    for layer.is_in_training in (False, True):
        gradients.append(jax.tree.leaves(nnx.grad(lambda each: (each(x) ** 2).sum())(layer)))
    for plain, ours in zip(*gradients, strict=True):
        np.testing.assert_allclose(ours, plain, atol=1e-6)

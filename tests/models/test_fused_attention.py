import jax
import jax.numpy as jnp
import pytest

from fairr_jax.models.attention import attend_fused


@pytest.mark.parametrize(
    ("queries", "keys", "width", "expected"),
    [
        (14, 12, 64, "cudnn"),
        (15, 12, 64, "xla"),
        (22, 15, 64, "xla"),
        (14, 12, 12, "xla"),
        (14, 12, 256, "xla"),
    ],
)
def test_cudnn_gets_only_the_shapes_that_it_can_train(monkeypatch, queries, keys, width, expected):
    chosen = []

    def attention(query, *_, scale, implementation):
        chosen.append(implementation)
        return query

    query, key = (jnp.zeros((1, 2, length, width), jnp.bfloat16) for length in (queries, keys))
    monkeypatch.setattr(jax, "default_backend", lambda: "gpu")
    monkeypatch.setattr(jax.nn, "dot_product_attention", attention)
    attend_fused(query, key, key, jnp.zeros((1, 1, 1, keys)))
    assert chosen == [expected]

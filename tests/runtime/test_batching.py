import jax
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from fairr_jax.runtime.batching import packed
from fairr_jax.runtime.layout import Encoded
from tests.models import tiny


def inputs_of(lengths):
    rng = np.random.default_rng(0)
    return {bytes([n]): Encoded(rng.integers(4, 400, size)) for n, size in enumerate(lengths)}


@given(st.lists(st.integers(1, 300), max_size=40), st.sampled_from([64, 400]))
def test_packing_holds_every_input_once(lengths, tokens):
    inputs = inputs_of(lengths)
    batches = list(packed(inputs, tokens, 1))
    found = [(key, b.arrays["ids"][at].tolist()) for b in batches for key, at in b.places.items()]
    assert sorted(found) == [(key, each.ids.tolist()) for key, each in inputs.items()]
    assert sum((batch.arrays["mask"] > 0).sum() for batch in batches) == sum(lengths)


def test_a_short_last_row_is_not_padded_to_a_full_one():
    def shapes(*lengths):
        return [batch.arrays["ids"].shape for batch in packed(inputs_of(lengths), 384, 1)]

    assert shapes(250, 40) == [(1, 256), (1, 48)]
    assert shapes(250, 230) == [(2, 256)]


def test_inputs_that_share_a_row_get_the_results_that_they_get_alone():
    network, inputs = tiny.network(tiny.ROBERTA), inputs_of([70] * 4)
    run = jax.jit(lambda ids, mask: network(ids, mask))
    (batch,) = packed(inputs, 2048, tiny.ROBERTA.pad_id)
    assert batch.arrays["mask"].max(1).tolist()[:2] == [3, 1]
    together = run(batch.arrays["ids"], batch.arrays["mask"])
    ids = np.stack([each.ids for each in inputs.values()])
    for key, alone in zip(inputs, run(ids, np.ones_like(ids)), strict=True):
        np.testing.assert_allclose(together[batch.places[key]], alone, atol=1e-5)

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairr_jax import InputError
from fairr_jax.runtime.hosts import Host
from fairr_jax.training.batches import Batches, Endless, Finite
from fairr_jax.training.config import FitConfig

ALONE = Host(0, 1)


class Repeating:
    """Example n is the id n, 1 + n % 7 times."""

    pad_id = 0

    def training_arrays(self, example, rng):
        ids = np.full(1 + example % 7, example)
        return {"ids": ids, "mask": np.ones_like(ids)}


def numbers(values, weight=1.0):
    return Finite("numbers", weight, [(f"line {value}", value) for value in values])


def batches(sources, host=ALONE, seed=0, **changes):
    values = {"batch": 4, "shapes": [[3, 0], [7, 0]], "optimizer": {"learning_rate": 1}, **changes}
    return Batches(FitConfig.parse(values, "test"), Repeating(), sources, seed, host)


def seen(made):
    return [n for step in range(made.steps) for n in made[step]["ids"][:, 0].tolist()]


@settings(max_examples=15)
@given(st.integers(1, 60), st.integers(1, 3), st.integers(0, 9))
def test_an_epoch_shows_every_example_once(fours, epochs, seed):
    values = range(1, 4 * fours + 1)
    made = batches([numbers(values)], seed=seed, epochs=epochs)
    assert Counter(seen(made)) == dict.fromkeys(values, epochs)


@settings(max_examples=8)
@given(st.integers(0, 79), st.sampled_from([2, 4]))
def test_the_hosts_rows_make_up_the_global_batch_at_any_step(step, count):
    sources = [numbers(range(1, 50)), Endless("drawn", 1, lambda rng, _: rng.randint(50, 99))]
    whole = batches(sources, steps=80)
    whole[79 - step]  # an earlier request must not matter
    shares = [batches(sources, Host(index, count), steps=80)[step]["ids"] for index in range(count)]
    assert np.concatenate(shares).tolist() == whole[step]["ids"].tolist()


def test_sources_mix_by_weight_and_batches_take_the_shortest_shape():
    made = batches([numbers([1], 3), numbers([5], 1), Endless("", 4, lambda *_: 6)], steps=400)
    shares = {n: count / 1600 for n, count in Counter(seen(made)).items()}
    assert shares == pytest.approx({1: 3 / 8, 5: 1 / 8, 6: 4 / 8}, abs=0.04)
    for ids in (made[step]["ids"] for step in range(32)):
        assert ids.shape[1] == (3 if ids.max() == 1 else 7)


def test_dev_batches_hold_each_example_once_over_all_hosts():
    found = []
    for index in range(2):
        made = batches([numbers([1])], Host(index, 2), steps=1, dev_batches="all")
        dev, count = made.dev([numbers(range(1, 10))])
        found += [n for batch in dev for n in batch["ids"][:, 0].tolist() if n]
    assert (sorted(found), count) == (list(range(1, 10)), 9)


def test_a_listed_example_that_is_too_long_is_refused_up_front():
    with pytest.raises(InputError, match=r"line 5: an example needs the shape \[6, 0\]"):
        batches([numbers([1, 2, 5])], steps=1, shapes=[[3, 0]])


def test_an_endless_source_is_redrawn_but_not_for_ever():
    drawn = Endless("drawn", 1, lambda rng, _: rng.randint(1, 6))
    assert set(seen(batches([drawn], steps=20, shapes=[[3, 0]]))) == {1, 2}
    with pytest.raises(InputError, match="drawn: its examples are longer"):
        batches([drawn], steps=1, shapes=[[1, 0]])[0]
    with pytest.raises(InputError, match="endless data has no epochs"):
        batches([drawn], epochs=1)

from random import Random

import cloudpickle
import numpy as np
import pytest

from fairr_jax import InputError
from fairr_jax.reasoning.loading import load_network
from fairr_jax.runtime.model_folder import MODULES, SHIPPED_MODEL
from fairr_jax.training.batches import Endless
from fairr_jax.training.config import load_train_config
from fairr_jax.training.examples.sampler import Sampler
from fairr_jax.training.feed import feeding
from tests.training.test_batches import batches, numbers


def fed(sources, first, workers):
    with feeding(batches(sources, steps=170, workers=workers), first) as made:
        return [batch["ids"].tolist() for batch in made]


def test_workers_make_the_same_batches_from_any_step():
    sources = [numbers(range(1, 50)), Endless("drawn", 1, lambda rng, _: rng.randint(50, 99))]
    alone = fed(sources, 0, 0)
    assert len(alone) == 170
    assert fed(sources, 37, 2) == alone[37:]


def test_a_workers_fault_reaches_the_trainer_as_it_is():
    def draw(rng, growth):
        raise InputError("no such word")

    with pytest.raises(InputError, match="drawn: no such word"):
        fed([Endless("drawn", 1, draw)], 0, 1)


@pytest.mark.parametrize("module", MODULES)
def test_a_layout_encodes_the_same_in_a_worker(module):
    layout = load_network(SHIPPED_MODEL / module, module).layout
    example = getattr(Sampler(load_train_config("smoke").of(module).mixture), module)(Random(0), 1)
    ours, theirs = (
        each.training_arrays(example, Random(0))
        for each in (layout, cloudpickle.loads(cloudpickle.dumps(layout)))
    )
    np.testing.assert_equal(ours, theirs)

"""However outputs share a pool, each is what the network writes for its input alone."""

from functools import cache
from random import Random
from unittest.mock import patch

import jax
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairr_jax.runtime.layout import Encoded, collate
from fairr_jax.runtime.model_folder import PartConfig
from fairr_jax.runtime.pooling import greedy
from fairr_jax.runtime.pooling.guesses import followers_in, guessed
from fairr_jax.runtime.pooling.pool import Pool
from fairr_jax.runtime.pooling.protocol import Sizes, Source
from fairr_jax.runtime.pooling.queue import WritingQueue
from fairr_jax.runtime.programs import Programs
from tests.models import tiny

LONGEST, PAD = 12, tiny.T5_V1_1.pad_id
POINTER = tiny.T5_V1_0.model_copy(update={"pointer": True, "head_patterns": "lw"})
# So small that outputs are put out of their slots, and inputs wait for room.
TIGHT = Sizes(2, lanes=2, step=4, inputs=LONGEST, outputs=14, batches=((2, 5), (1, LONGEST)))


@cache
def programs_of(network):
    layout = "words" if network.pointer else "paper"
    config = PartConfig(
        module="composer", network=network, layout=layout, max_input=LONGEST, max_output=5
    )
    return Programs(config, tiny.random_weights(network), "test")


@cache
def alone(network):
    model = tiny.network(network)
    return jax.jit(lambda b: model(b["ids"], b["mask"], b["target"], b.get("words"))[0])


class Scripted:
    """Writes its script, guesses at it as well as it is told to, and notes the logits."""

    def __init__(self, source, script, rng, right=0.7):
        self.source, self.script, self.rng, self.right = source, script, rng, right
        self.written, self.seen, self.is_done = [], [], False

    def guess(self, most):
        ahead = [*self.script[len(self.written) :], 5][:most]
        return [token if self.rng.random() < self.right else 4 for token in ahead]

    def write(self, ids, logits):
        self.seen.append((ids, logits))
        self.written.append(self.script[len(self.written)])
        self.is_done = self.written == self.script


def source_of(rng, length, network):
    ids = np.array(rng.choices(range(5, 400), k=length), np.int32)
    if network.pointer:
        words = [(rng.randrange(99), rng.randrange(3), n > 0, n, 0) for n in range(length)]
        return Source(Encoded(ids, np.array(words, np.int32)))
    return Source(Encoded(ids), np.array(sorted(rng.sample(range(400), 9)), np.int32))


def script_of(rng, source, network):
    pointers = len(source.encoded.ids) * network.pointer
    return rng.choices(range(395, 400 + pointers), k=rng.randint(1, LONGEST))


@pytest.mark.parametrize("network", [tiny.T5_V1_1, POINTER], ids=["candidates", "pointer"])
@settings(max_examples=15)
@given(lengths=st.lists(st.integers(1, LONGEST), max_size=12), seed=st.integers(0, 999))
def test_each_writer_gets_the_logits_that_it_would_get_alone(network, lengths, seed):
    rng, sizes = Random(seed), TIGHT._replace(candidates=0 if network.pointer else 30)
    sources = [source_of(rng, length, network) for length in lengths]
    firsts = [Scripted(each, script_of(rng, each, network), rng) for each in sources]
    queue, ended = WritingQueue(firsts, programs_of(network), sizes, PAD), []
    for writer in queue:
        ended.append(writer)
        for source in (writer.source, source_of(rng, 3, network)) if writer in firsts else ():
            queue.add(Scripted(source, script_of(rng, source, network), rng))
    assert len(set(ended)) == len(ended) == 3 * len(lengths)
    for writer in ended:
        row = writer.source.encoded.arrays() | {"target": np.array([PAD, *writer.script[:-1]])}
        batch = collate([row], {"ids": LONGEST, "target": LONGEST}, PAD)
        expected = np.asarray(alone(network)(batch))[: len(writer.script)]
        for (ids, logits), whole in zip(writer.seen, expected, strict=True):
            assert len(ids) == (400 + len(row["ids"]) if network.pointer else 9)
            np.testing.assert_allclose(logits, whole[ids], atol=1e-4)


@pytest.mark.parametrize(("right", "steps"), [(0, 8), (1, 2)])
def test_right_guesses_save_steps(right, steps):
    rng, pool = Random(0), Pool(programs_of(POINTER), TIGHT, PAD)
    writer = Scripted(source_of(rng, 3, POINTER), [9] * 8, rng, right)
    pool.take(writer)
    pool.encode([[writer.source]], TIGHT.batches[0])
    ended = []
    while pool.start_step():
        ended.append(list(pool.finish_step()))
    assert ended == [[]] * (steps - 1) + [[writer]]


def test_an_encoder_batch_is_filled_even_if_some_of_it_must_wait_for_a_step():
    rng, sizes = Random(0), TIGHT._replace(pools=1, lanes=1, step=2)
    writers = [Scripted(source_of(rng, 1, POINTER), [9, 8], rng) for _ in range(10)]
    programs = programs_of(POINTER)
    with patch.object(programs, "pooled", wraps=programs.pooled) as pooled:
        assert list(WritingQueue(writers, programs, sizes, PAD)) == writers
    assert [call.args[0] for call in pooled.call_args_list].count("admit") == 1


def test_greedy_writing_gives_what_generate_gives():
    programs, (ids, mask) = programs_of(tiny.T5_V1_1), tiny.padded_batch(400, PAD)
    inputs = [Encoded(row[real > 0]) for row, real in zip(ids, mask, strict=True)]
    (expected,) = programs.start([{"ids": ids, "mask": mask}])
    for ours, theirs in zip(greedy.generate(programs, inputs), expected.result(), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-5)


def test_a_pool_runs_with_an_accelerator_s_bfloat16_activations(monkeypatch):
    def logits(network):
        writer = Scripted(source_of(Random(0), 4, network), [9, 401, 8], Random(0))
        assert list(WritingQueue([writer], programs_of(network), TIGHT, PAD)) == [writer]
        return np.array([each for _, each in writer.seen])

    exact = logits(POINTER)
    monkeypatch.setattr(jax, "default_backend", lambda: "tpu")
    assert 0 < abs(logits(POINTER.model_copy(update={"dtype": "bfloat16"})) - exact).max() < 0.1


def test_a_guess_starts_as_the_input_does_and_follows_it_by_two_ids_before_one():
    copied = followers_in([1, 2, 3, 9, 2, 4])
    assert [guessed(written, 2, copied) for written in ([1, 2], [7, 2], [4], [])] == [
        [3, 9],
        [4],
        [],
        [1, 2],
    ]

"""A run's batches in order. One process makes far fewer examples than a GPU can take."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from threading import Thread

import cloudpickle

from fairr_jax.runtime.layout import Arrays
from fairr_jax.training.batches import ROUND, Batches

_own: list[Batches] = []  # in a worker process, its copy


@contextmanager
def feeding(batches: Batches, first: int) -> Iterator[Iterator[Arrays]]:
    """The batches from step `first` on, which are the same with any number of workers."""
    if not (workers := batches.config.workers):
        yield (batches[step] for step in range(first, batches.steps))
        return
    copy = cloudpickle.dumps(batches)
    # A fork would copy the device's state.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _serve_the_trainer)
    rounds = (
        pool.submit(_make, copy, range(max(first, start), min(start + ROUND, batches.steps)))
        for start in range(first - first % ROUND, batches.steps, ROUND)
    )

    def in_order() -> Iterator[Arrays]:
        while ahead:
            ahead.extend(islice(rounds, 1))
            yield from ahead.popleft().result()

    try:
        ahead = deque(islice(rounds, 2 * workers))
        yield in_order()
    finally:
        pool.shutdown(cancel_futures=True)


def _serve_the_trainer() -> None:
    """A signal reaches the whole group, and the trainer still needs a batch before it saves."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    Thread(target=_end_with_the_trainer, daemon=True).start()


def _end_with_the_trainer() -> None:
    if trainer := multiprocessing.parent_process():
        trainer.join()
        os._exit(1)


def _make(copy: bytes, steps: range) -> list[Arrays]:
    if not _own:
        _own.append(cloudpickle.loads(copy))
    return [_own[0][step] for step in steps]

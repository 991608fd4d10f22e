"""The two sides take turns at the same work, each in a process of its own."""

import multiprocessing
import resource
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

from race.side import Setup, Side, megabytes

SIDES = {"ours": "ours.Ours", "pytorch": "pytorch.PyTorch"}
_own: list[Side] = []  # in a worker process, its one side


class Timed(NamedTuple):
    seconds: float
    result: Any


def _enter(side: str, setup: Setup) -> None:
    module, name = SIDES[side].split(".")
    _own.append(getattr(import_module(f"race.{module}"), name)(setup))


def _timed(method: str, *arguments: Any) -> Timed:
    began = time.perf_counter()
    result = getattr(_own[0], method)(*arguments)
    return Timed(time.perf_counter() - began, result)


def _peak_megabytes() -> int:
    return megabytes(resource.getrusage(resource.RUSAGE_SELF))


class Race:
    def __init__(self, workers: dict[str, ProcessPoolExecutor]) -> None:
        self._workers = workers

    def call(self, side: str, method: str, *arguments: Any) -> Timed:
        return self._workers[side].submit(_timed, method, *arguments).result()

    def peaks(self) -> dict[str, int]:
        return {side: pool.submit(_peak_megabytes).result() for side, pool in self._workers.items()}

    def medians(self, turns: int, method: str, *arguments: Any) -> dict[str, Timed]:
        """After one call that is not timed, whose result is kept."""
        first = {side: self.call(side, method, *arguments).result for side in SIDES}
        times = [[self.call(side, method, *arguments)[0] for side in SIDES] for _ in range(turns)]
        medians = zip(SIDES, np.median(times, 0).tolist(), strict=True)
        return {side: Timed(seconds, first[side]) for side, seconds in medians}

    def mean(self, at_least: float, side: str, method: str, *arguments: Any) -> Timed:
        """Of calls that take this many seconds together, and did not have to compile."""
        calls: list[Timed] = []
        while not calls or sum(call.seconds for call in calls) < at_least:
            compiled = self.call(side, "compile_seconds").result
            call = self.call(side, method, *arguments)
            if self.call(side, "compile_seconds").result == compiled:
                calls.append(call)
        return Timed(sum(call.seconds for call in calls) / len(calls), calls[0].result)


@contextmanager
def racing(setup: Setup) -> Iterator[Race]:
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn) as ours, ProcessPoolExecutor(1, spawn) as theirs:
        workers = {"ours": ours, "pytorch": theirs}
        for side, pool in workers.items():
            pool.submit(_enter, side, setup).result()
        yield Race(workers)

"""Keeps pools full: as soon as some outputs end, others take their place."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Generic

import numpy as np

from fairr_jax.runtime.pool import Pool, Sizes, Source, W
from fairr_jax.runtime.programs import Programs


class WritingQueue(Generic[W]):
    def __init__(self, writers: Iterable[W], programs: Programs, sizes: Sizes, pad_id: int) -> None:
        self._coming, self._waiting, self._sizes = iter(writers), deque[W](), sizes
        self._pools = [Pool[W](programs, sizes, pad_id) for _ in range(sizes.pools)]

    def __iter__(self) -> Iterator[W]:
        """Each writer as it ends, also those that are added meanwhile."""
        is_busy = True
        while is_busy:
            is_busy = False
            for pool in self._pools:
                yield from pool.finish_step()
                while self._fill(pool):
                    pass
                is_busy |= pool.start_step()

    def add(self, writer: W) -> None:
        self._waiting.append(writer)

    def branch(self, writer: W) -> None:
        """One with the source of the writer that has just ended, which is not encoded again."""
        next(pool for pool in self._pools if pool.holds(writer.source)).begin(writer)

    def _next_source(self) -> Source | None:
        if not self._waiting and (writer := next(self._coming, None)):
            self._waiting.append(writer)
        return self._waiting[0].source if self._waiting else None

    def _fill(self, pool: Pool[W]) -> bool:
        """One more row of inputs, if there is room for a whole one."""
        if not (source := self._next_source()):
            return False
        left = length = next(n for n in self._sizes.rows if n >= len(source.encoded.ids))
        if pool.room() < length:
            return False
        writers, candidates = list[W](), pool.candidates()
        while source and (left := left - len(source.encoded.ids)) >= 0:
            if self._sizes.candidates:
                candidates = np.union1d(candidates, source.candidates)
            if len(candidates) > self._sizes.candidates:
                break
            writers.append(self._waiting.popleft())
            source = self._next_source()
        if writers:
            pool.admit([writer.source for writer in writers], length)
        for writer in writers:
            pool.begin(writer)
        return bool(writers)

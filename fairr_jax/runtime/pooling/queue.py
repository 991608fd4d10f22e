"""Keeps pools full: as soon as some outputs end, others take their place."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Generic

from fairr_jax.runtime.pooling.pool import Pool
from fairr_jax.runtime.pooling.protocol import Sizes, Source, W
from fairr_jax.runtime.programs import Programs


class WritingQueue(Generic[W]):
    """Each of `writers` has a source of its own. Best put the longest first."""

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
        """With a new source, or that of the writer that just ended, which is not encoded again."""
        if not any(pool.branch(writer) for pool in self._pools):
            self._waiting.append(writer)

    def _next_length(self) -> int:
        """Of the next writer's input; 0 if there is none."""
        if not self._waiting and (writer := next(self._coming, None)):
            self._waiting.append(writer)
        return len(self._waiting[0].source.encoded.ids) if self._waiting else 0

    def _fill(self, pool: Pool[W]) -> bool:
        """One more batch of inputs, if there is room for a whole one."""
        count, length = next(each for each in self._sizes.batches if each[1] >= self._next_length())
        if pool.room() < count * length:
            return False
        rows: list[list[Source]] = []
        for _ in range(count):
            row, left = [], length
            while 0 < (size := self._next_length()) <= left and pool.take(self._waiting[0]):
                row.append(self._waiting.popleft().source)
                left -= size
            rows += filter(None, [row])
        if rows:
            pool.encode(rows, (count, length))
        return bool(rows)

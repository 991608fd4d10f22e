"""Work stops when nobody waits for it, so that it does not hold up later requests."""

import socket
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from fairr_jax.reading.reader.protocol import ReadQuery
from fairr_jax.reasoning.reasoner import Reasoner
from fairr_jax.runtime.tasks import Task

T = TypeVar("T")
_READS_AT_ONCE, _QUERIES_AT_ONCE = 96, 2048


class Abandoned(Exception):
    """The page has moved on, or was closed."""


def has_hung_up(connection: socket.socket) -> bool:
    timeout = connection.gettimeout()
    connection.setblocking(False)
    try:
        return not connection.recv(1, socket.MSG_PEEK)
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    finally:
        connection.settimeout(timeout)


class WatchfulReasoner(Reasoner):
    """Shares another's modules, and raises `Abandoned` before any batch that is not wanted."""

    def __init__(self, shared: Reasoner, is_abandoned: Callable[[], bool]) -> None:
        super().__init__(*shared._modules, shared.reader, shared.entailment_selector)
        self._is_abandoned = is_abandoned

    def _run(self, work: Iterable[Task[T]]) -> Iterator[T]:
        return super()._run(map(self._watched, work))

    def _watched(self, task: Task[T]) -> Task[T]:
        answers: Any = None
        while True:
            self._stop_if_abandoned()
            try:
                queries = task.send(answers)
            except StopIteration as finished:
                return finished.value
            is_reading = queries and isinstance(queries[0], ReadQuery)
            answers, size = [], _READS_AT_ONCE if is_reading else _QUERIES_AT_ONCE
            for start in range(0, len(queries), size):
                self._stop_if_abandoned()
                answers += yield queries[start : start + size]

    def _stop_if_abandoned(self) -> None:
        if self._is_abandoned():
            raise Abandoned

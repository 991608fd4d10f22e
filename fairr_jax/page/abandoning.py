"""Work stops when nobody waits for it, so that it does not hold up later requests."""

import socket
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from fairr_jax.entailment.protocol import EntailmentQuery, ValueQuery
from fairr_jax.page.progress import Progress
from fairr_jax.reading.reader.protocol import ReadQuery
from fairr_jax.reasoning.reasoner import Reasoner
from fairr_jax.runtime.abilities import abilities
from fairr_jax.runtime.tasks import Task

T = TypeVar("T")
_READS_AT_ONCE, _MATCHES_AT_ONCE, _QUERIES_AT_ONCE = 8, 32, 2048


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

    def __init__(
        self, shared: Reasoner, is_abandoned: Callable[[], bool], progress: Progress
    ) -> None:
        super().__init__(*shared._modules, shared.reader, shared.entailment_selector)
        self._is_abandoned, self._progress = is_abandoned, progress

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
            answers, (doing, size) = [], self._pace(queries)
            for start in range(0, len(queries), size):
                self._stop_if_abandoned()
                self._progress.counting(doing, start, len(queries))
                answers += yield queries[start : start + size]
            self._progress.step = None

    def _pace(self, queries: Sequence[Any]) -> tuple[str, int]:
        """A language model is sent the whole document with each batch, so it gets few."""
        sees_all = "documents" in abilities(self.reader)
        match queries:
            case [ReadQuery(), *_]:
                return "Reading sentences", _QUERIES_AT_ONCE if sees_all else _READS_AT_ONCE
            case [EntailmentQuery() | ValueQuery(), *_]:
                return "Matching conditions", _QUERIES_AT_ONCE if sees_all else _MATCHES_AT_ONCE
        return "Searching", _QUERIES_AT_ONCE

    def _stop_if_abandoned(self) -> None:
        if self._is_abandoned():
            raise Abandoned

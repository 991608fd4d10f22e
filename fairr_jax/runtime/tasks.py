"""Runs many searches side by side, so that their questions to a module go out in one batch.

A task is a generator: it yields a list of queries of one type and is sent their answers. Tasks
share nothing, so none depends on its neighbours.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")
Task = Generator[Sequence[Any], Sequence[Any], T]
Answerers = Mapping[type, Callable[[Sequence[Any]], Sequence[Any]]]

_ACTIVE = 128
_FEW = 8  # tasks, which gain more from sharing each batch than from taking turns
_HELD = 8 * _ACTIVE  # finished tasks may wait behind a slow one, but not without end


@dataclass(eq=False)
class _Running:
    task: Task[Any]
    queries: Sequence[Any] = ()  # empty once it has finished
    result: Any = None

    def resume(self, answers: Any) -> None:
        try:
            self.queries = self.task.send(answers)
            while not self.queries:
                self.queries = self.task.send([])
        except StopIteration as finished:
            self.queries, self.result = (), finished.value


def _start(task: Task[Any]) -> _Running:
    running = _Running(task)
    running.resume(None)
    return running


def _busiest(running: Iterable[_Running]) -> list[_Running]:
    """The tasks that wait on the module for which the most are waiting."""
    waiting: dict[type, list[_Running]] = {}
    for each in running:
        if each.queries:
            waiting.setdefault(type(each.queries[0]), []).append(each)
    return max(waiting.values(), key=len, default=[])


def _hand_out(group: Sequence[_Running], answers: Sequence[Any]) -> None:
    remaining = iter(answers)
    for each in group:
        each.resume(list(islice(remaining, len(each.queries))))


def together(tasks: Iterable[Task[T]]) -> Task[list[T]]:
    """Several tasks as one."""
    waiting, running, active = iter(tasks), list[_Running](), list[_Running]()
    while True:
        while len(active) < _ACTIVE and (task := next(waiting, None)):
            running.append(_start(task))
            active += running[-1:] if running[-1].queries else []
        if not active:
            return [each.result for each in running]
        group = _busiest(active)
        _hand_out(group, (yield [query for each in group for query in each.queries]))
        active = [each for each in active if each.queries]


def run(tasks: Iterable[Task[T]], answerers: Answerers) -> Iterator[T]:
    """The results in order. A finished task's place goes to the next, however long the stream.

    One group's queries go out before the last group's answers are read, so that the host and the
    device work at the same time.
    """
    waiting, running = iter(tasks), deque[_Running]()
    asking: list[_Running] = []
    answers: Sequence[Any] = ()
    while True:
        room = min(_ACTIVE - sum(bool(each.queries) for each in running), _HELD - len(running))
        running.extend(map(_start, islice(waiting, room)))
        if not running:
            return
        if len(running) < _FEW and asking:
            _hand_out(asking, answers)
            asking, answers = [], ()
        busy = set(asking)
        group = _busiest(each for each in running if each not in busy)
        following = _ask(answerers, [query for each in group for query in each.queries])
        _hand_out(asking, answers)
        asking, answers = group, following
        while running and not running[0].queries:
            yield running.popleft().result


def _ask(answerers: Answerers, queries: Sequence[Any]) -> Sequence[Any]:
    return answerers[type(queries[0])](queries) if queries else ()

"""Downloads as a front end with no terminal sees them: their progress, and why one failed."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Protocol

from fairr_jax.errors import Unreachable


class Watcher(Protocol):
    def downloading(self, model: str, done: int, total: int) -> None: ...
    def failed(self, error: Unreachable) -> None: ...
    def has_failed(self, error: Unreachable) -> bool: ...


_watcher = ContextVar[Watcher | None]("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def report_failure(error: Unreachable) -> None:
    """For one after which the work goes on without the model."""
    if watcher := _watcher.get():
        watcher.failed(error)


def refuse_if_failed(model: object) -> None:
    """The hub's client takes half a minute to give up, which is too long for each keystroke."""
    if (watcher := _watcher.get()) and watcher.has_failed(error := Unreachable.of(model)):
        raise error


def progress_keywords(model: str) -> dict[str, Any]:
    """For the hub's client."""
    if not (watcher := _watcher.get()):
        return {}
    from huggingface_hub.utils.tqdm import tqdm

    tell, counts = watcher.downloading, dict[int, int]()

    class Watched(tqdm):
        """One file may have two bars, and a bar that is not drawn does not count."""

        def __init__(self, **options: Any) -> None:
            super().__init__(**options)
            self._count(options.get("initial", 0))

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            self._count(int(n or 0))

        def _count(self, more: int) -> None:
            counts[id(self)] = counts.get(id(self), 0) + more
            tell(model, max(counts.values()), self.total or 0)

    return {"tqdm_class": Watched}

"""The model behind the page, with the readers that it can switch between."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, get_args

from fairr_jax.errors import InputError
from fairr_jax.logic.theory import LogicName, quote
from fairr_jax.models.downloads import watched_by
from fairr_jax.page.abandoning import WatchfulReasoner
from fairr_jax.page.progress import Progress
from fairr_jax.reading.reader.protocol import Reader
from fairr_jax.reasoning.reasoner import Reasoner


@dataclass
class Workbench:
    """`readers` are the page's choices: a reader, a name to load, or None for `reasoner`'s own.

    `options` are keywords of `Reasoner.prove`.
    """

    reasoner: Reasoner
    readers: Mapping[str, Reader | str | None]
    options: Mapping[str, Any] = field(default_factory=dict)
    progress: Progress = field(default_factory=Progress, init=False)
    _loaded: dict[str, Reasoner] = field(default_factory=dict, init=False)
    _one_at_a_time: threading.Lock = field(default_factory=threading.Lock, init=False)

    def logics(self) -> list[str]:
        """Those that the command's options leave open."""
        logics = []
        for logic in get_args(LogicName):
            with suppress(InputError):
                self.reasoner.options(**{**self.options, "logic": logic})
                logics.append(logic)
        return logics

    @contextmanager
    def turn(self, reader: str, is_abandoned: Callable[[], bool]) -> Iterator[Reasoner]:
        """The networks keep caches, so one request uses them at a time."""
        if reader not in self.readers:
            raise InputError(f"{quote(reader)}: no such reader; use {', '.join(self.readers)}")
        with self._one_at_a_time, watched_by(self.progress):
            self.progress.failure = None
            try:
                yield WatchfulReasoner(self._with_reader(reader), is_abandoned, self.progress)
            finally:
                self.progress.step = None

    def _with_reader(self, reader: str) -> Reasoner:
        if reader not in self._loaded:
            base = self.reasoner
            modules = base.rule_selector, base.fact_selector, base.composer
            chosen = self.readers[reader] or base.reader
            self._loaded[reader] = Reasoner(*modules, chosen, base.entailment_selector)
        return self._loaded[reader]

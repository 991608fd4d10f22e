"""A policy's kept readings, and the rulings on its matches that are made on the page."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from fairr_jax.documents.kept_file import KeptPolicy, Ruling, kept_path, with_kept
from fairr_jax.documents.sentence import Sentence
from fairr_jax.page.files import stamp_of
from fairr_jax.reading.keeping import add_ruling, remove_ruling


class KeptInMemory:
    """For a text that has no file here. Its rulings last as long as the server."""

    name = ""

    def __init__(self) -> None:
        self._rulings: dict[tuple[tuple[str, ...], str], Ruling] = {}

    def stamp(self) -> str | None:
        return None

    def applied(self, sentences: Sequence[Sentence], warn: Callable[[str], None]) -> KeptPolicy:
        policy = KeptPolicy(sentences)
        policy.rulings = list(self._rulings.values())
        return policy

    def add(self, ruling: Ruling) -> None:
        self._rulings[ruling.sentences, ruling.condition] = ruling

    def remove(self, ruling: Ruling) -> None:
        self._rulings.pop((ruling.sentences, ruling.condition), None)


class KeptBeside:
    """In the file that the commands use too."""

    def __init__(self, policy: Path) -> None:
        self._policy, self._path = policy, kept_path(policy)
        self.name, self._lock = self._path.name, threading.Lock()

    def stamp(self) -> str | None:
        return stamp_of(self._path)

    def applied(self, sentences: Sequence[Sentence], warn: Callable[[str], None]) -> KeptPolicy:
        if not self._path.exists():
            return KeptPolicy(sentences)
        return with_kept(sentences, self._path, warn)

    def add(self, ruling: Ruling) -> None:
        with self._lock:
            add_ruling(self._policy, ruling)

    def remove(self, ruling: Ruling) -> None:
        with self._lock:
            remove_ruling(self._policy, ruling)


Keeping = KeptInMemory | KeptBeside

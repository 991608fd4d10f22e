"""Padded batches as a pure function of the seed and the step, so that a resumed run is exact.

Every host plans the same global batch and builds only its own rows of it.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, NamedTuple

import grain

from fairr_jax.errors import InputError
from fairr_jax.runtime.hosts import Host
from fairr_jax.runtime.layout import Arrays, Layout, collate
from fairr_jax.training.config import FitConfig

ROUND = 32  # batches that are drawn together, and sorted by length to save padding
_ATTEMPTS = 100
_DRAWN_DEV_BATCHES = 16  # what "all" means with no dev data


@dataclass(frozen=True)
class Endless:
    """`draw(rng, growth)` makes one example."""

    name: str
    weight: float
    draw: Callable[[Random, float], Any]


@dataclass(frozen=True)
class Finite:
    """Examples that are all used, once an epoch. Each comes after its place, for messages."""

    name: str
    weight: float
    examples: Sequence[tuple[str, Any]]


Source = Endless | Finite


class _Row(NamedTuple):
    ids: int
    target: int
    arrays: Callable[[], Arrays]


class Batches:
    """Every finite example is checked against the layout and the shapes when this is made."""

    def __init__(
        self, config: FitConfig, layout: Layout, sources: Sequence[Source], seed: int, host: Host
    ) -> None:
        self.config, self.layout, self.seed, self.host = config, layout, seed, host
        finite = [source for source in sources if isinstance(source, Finite)]
        self._choices: list[Endless | None] = [s for s in sources if isinstance(s, Endless)]
        self._weights = [source.weight for source in sources if isinstance(source, Endless)]
        self._size = sum(len(source.examples) for source in finite)
        if finite:
            epochs = [
                grain.MapDataset.source(self._checked(source)).shuffle(seed).repeat()
                for source in finite
            ]
            self._listed = grain.MapDataset.mix(epochs, [source.weight for source in finite])
            self._choices.append(None)
            self._weights.append(sum(source.weight for source in finite))
        self.steps = self.steps_in(config.epochs or 0) if config.steps is None else config.steps
        self._round: tuple[int, list[list[_Row]]] = (-1, [])

    def steps_in(self, epochs: float) -> int:
        if not self._size:
            raise InputError("endless data has no epochs; give steps and dev_every as numbers")
        return math.ceil(epochs * self._size / self.config.batch)

    def __getitem__(self, step: int) -> Arrays:
        number, config = step // ROUND, self.config
        if self._round[0] != number:
            first, rng = number * ROUND, Random(f"{self.seed}/{number}")
            growth = min(1.0, (first + 1) / max(1.0, config.growth * self.steps))
            steps = range(first, min(first + ROUND, self.steps))
            self._round = number, self._draw(rng, steps, growth)
        return self._pad(self._round[1][step % ROUND])

    def dev(self, sources: Sequence[Finite]) -> tuple[list[Arrays], int]:
        """Batches of these examples, or else of more training examples; and how many they hold."""
        rng, limit = Random(f"{self.seed}/dev"), self.config.dev_batches
        if sources:
            rows = [row for source in sources for row in self._checked(source)]
            if limit != "all":
                rows = rng.sample(rows, min(len(rows), limit * self.config.batch))
            groups = self._grouped(rows)
        else:
            groups = self._draw(rng, range(_DRAWN_DEV_BATCHES if limit == "all" else limit), 1.0)
        return [self._pad(group) for group in groups], sum(map(len, groups))

    def _draw(self, rng: Random, steps: range, growth: float) -> list[list[_Row]]:
        positions = range(steps.start * self.config.batch, steps.stop * self.config.batch)
        groups = self._grouped([self._row(rng, position, growth) for position in positions])
        rng.shuffle(groups)
        return groups

    def _grouped(self, rows: Sequence[_Row]) -> list[list[_Row]]:
        ordered, size = sorted(rows, key=self._shape), self.config.batch
        return [ordered[start : start + size] for start in range(0, len(ordered), size)]

    def _pad(self, group: Sequence[_Row]) -> Arrays:
        ids, target = self.config.shapes[self._shape(*group)]
        share = self.config.batch // self.host.count
        own = [row.arrays() for row in group[self.host.index * share :][:share]]
        # A last dev batch may leave this host nothing but padding.
        rows = own or [{name: array[:0] for name, array in group[0].arrays().items()}]
        return collate(rows, {"ids": ids, "target": target}, self.layout.pad_id, share)

    def _row(self, rng: Random, position: int, growth: float) -> _Row:
        """An endless source's draw that the layout or the shapes cannot hold is redrawn."""
        (source,) = rng.choices(self._choices, self._weights)
        if source is None:
            return self._listed[position]
        fault = "its examples are longer than every one of `shapes`"
        for _ in range(_ATTEMPTS):
            try:
                arrays = self.layout.training_arrays(source.draw(rng, growth), rng)
            except InputError as error:
                fault = str(error)
                continue
            row = _Row(*_lengths(arrays), arrays.copy)
            if self._shape(row) < len(self.config.shapes):
                return row
        raise InputError(f"{source.name}: {fault}")

    def _checked(self, source: Finite) -> list[_Row]:
        """Only the lengths are kept, as the arrays of a large dataset would fill the memory."""
        rows = []
        for number, (place, example) in enumerate(source.examples):
            arrays = partial(self._encode, example, number)
            try:
                row = _Row(*_lengths(arrays()), arrays)
            except InputError as error:
                raise InputError(f"{place}: {error}") from None
            if self._shape(row) == len(self.config.shapes):
                raise InputError(
                    f"{place}: an example needs the shape [{row.ids}, {row.target}], but the "
                    f"largest of `shapes` is {list(self.config.shapes[-1])}; add a larger one"
                )
            rows.append(row)
        return rows

    def _encode(self, example: Any, number: int) -> Arrays:
        return self.layout.training_arrays(example, Random(number))

    def _shape(self, *rows: _Row) -> int:
        ids, target = max(row.ids for row in rows), max(row.target for row in rows)
        shapes = self.config.shapes
        fitting = (n for n, shape in enumerate(shapes) if ids <= shape[0] and target <= shape[1])
        return next(fitting, len(shapes))


def _lengths(arrays: Arrays) -> tuple[int, int]:
    return len(arrays["ids"]), len(arrays.get("target", ()))

"""The protocols on trained networks: batched by length, and reused for equal inputs."""

from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from functools import cache, cached_property
from typing import Any, TypeVar

import jax
import numpy as np

from fairr_jax.errors import InputError
from fairr_jax.models.arrays import Weights
from fairr_jax.runtime.batching import Batch, Index, packed, padded
from fairr_jax.runtime.layout import Encoded, Layout
from fairr_jax.runtime.model_folder import PartConfig
from fairr_jax.runtime.pooling import greedy
from fairr_jax.runtime.programs import Programs

T = TypeVar("T")
_Place = tuple[Future[list[np.ndarray]], Index]  # a batch's outputs, and one input's part

_SUBWORD_BUCKETS = (5, 8, 12, 16, 32)  # padded lengths, in 32nds of the longest input
_BATCH_TOKENS = {"cpu": 384}  # elsewhere, 8,192
_REMEMBERED = 2_000
_USUAL_LENGTHS = 3  # those that fit `max_input`


class Network:
    """Its weights and its tokenizer are not loaded until it is first used."""

    own_reader: Any = None  # of the model that it is part of
    own_selector: Any = None  # that model's entailment selector
    is_default = False  # nobody chose its model, so it is no reason to choose the networks
    replaces_slots = False  # it is shipped, and was opened in the place of a stored `slots` part
    # Positions restart in each sentence, so a word-level input may overrun its window.
    _word_buckets: tuple[int, ...] = (12, 20, 32, 64, 128)
    _row_step = 16  # tokens between the lengths of packed rows

    def __init__(
        self,
        config: PartConfig,
        layout: Callable[[], Layout],
        weights: Callable[[], Weights],
        source: str,
    ) -> None:
        self.config, self.trained_for = config, config.trained_for
        self.is_large = config.layout == "paper"
        self._layout, self._weights, self._source = layout, weights, source
        buckets = self._word_buckets if config.layout == "words" else _SUBWORD_BUCKETS
        self._lengths = [-(-config.max_input * share // 32) for share in buckets]
        self._results: OrderedDict[bytes, _Place] = OrderedDict()

    @cached_property
    def layout(self) -> Any:
        return self._layout()

    @cached_property
    def programs(self) -> Programs:
        programs = Programs(self.config, self._weights(), self._source)
        del self._weights  # or a large network would be held twice
        return programs

    def forget(self) -> None:
        """Drop the results kept for reuse."""
        self._results.clear()

    def prepare(self) -> None:
        """Begins to compile a word-level network for the lengths that any data set has."""
        for length in self._lengths[:_USUAL_LENGTHS] if self.config.layout == "words" else ():
            blank = Encoded(np.zeros(length, np.int32), np.zeros((length, 5), np.int32))
            for batch in self._batches({b"": blank}):
                self.programs.prepare(batch.arrays)

    def fits(self, query: Any) -> bool:
        return bool(self.layout.length(query) <= self.config.max_input)

    def _answers(self, queries: Sequence[Any], read: Callable[..., T]) -> Sequence[T]:
        """`read` gets a query, its encoding, and its part of each output."""
        inputs = [self.layout.encode(query) for query in queries]
        places = self._start(inputs)

        def finish() -> list[T]:
            return [
                read(query, encoded, *(array[index] for array in batch.result()))
                for query, encoded, (batch, index) in zip(queries, inputs, places, strict=True)
            ]

        return Awaited(len(queries), finish)

    def _start(self, inputs: Sequence[Encoded]) -> list[_Place]:
        keys = [e.ids.tobytes() + (b"" if e.words is None else e.words.tobytes()) for e in inputs]
        new = {}
        for key, encoded in zip(keys, inputs, strict=True):
            if key in self._results:
                self._results.move_to_end(key)
            else:
                new[key] = encoded
        self._results.update(self._run(new))
        places = [self._results[key] for key in keys]
        while len(self._results) > _REMEMBERED:
            self._results.popitem(last=False)
        return places

    def _run(self, inputs: dict[bytes, Encoded]) -> Iterator[tuple[bytes, _Place]]:
        length, limit = max((len(e.ids) for e in inputs.values()), default=0), self._lengths[-1]
        if length > limit:
            name = self.config.module.replace("_", " ")
            raise InputError(f"an input of {length} tokens is too long; the {name} reads {limit}")
        is_pooled = self.is_large and self.config.module == "composer"
        if inputs and is_pooled and jax.default_backend() == "cpu":
            written = Future[list[np.ndarray]]()
            written.set_result(greedy.generate(self.programs, [*inputs.values()]))
            yield from ((key, (written, row)) for row, key in enumerate(inputs))
            return
        batches = list(self._batches(inputs))
        started = self.programs.start([batch.arrays for batch in batches])
        for batch, outputs in zip(batches, started, strict=True):
            yield from ((key, (outputs, index)) for key, index in batch.places.items())

    def _batches(self, inputs: dict[bytes, Encoded]) -> Iterator[Batch]:
        tokens = _BATCH_TOKENS.get(jax.default_backend(), 8192)
        if self.is_large and self.config.network.kind == "roberta":
            return packed(inputs, tokens, self.layout.pad_id, self._row_step)
        return padded(inputs, self._lengths, tokens, self.layout.pad_id)


class Awaited(Sequence[T]):
    """Answers that a device is still working on. Reading one waits for them."""

    def __init__(self, count: int, finish: Callable[[], list[T]]) -> None:
        self._count, self._finish = count, cache(finish)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        return self._finish()[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self._finish())

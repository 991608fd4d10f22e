"""Keeps the steps of `t5_pool` full: as soon as one output ends, another takes its place.

A step that has room to spare also checks guesses at the tokens that come next. A guess that the
writer then chooses saves a step, and no guess changes what is written.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from fairr_jax.runtime.layout import Arrays, Encoded
from fairr_jax.runtime.programs import Programs

_FREE = -1


class Sizes(NamedTuple):
    """In tokens. Each program is compiled for these alone."""

    step: int
    rows: tuple[int, ...]  # that are encoded at once; a longer one is only for a longer input
    inputs: int
    outputs: int
    candidates: int = 0  # none means the whole vocabulary


@dataclass(frozen=True, eq=False)
class Source:
    """An input, which its writers share. `candidates` are the ids that they choose among."""

    encoded: Encoded
    candidates: np.ndarray | None = None


class Writer(Protocol):
    source: Source
    written: list[int]
    is_done: bool

    def guess(self, most: int) -> Sequence[int]: ...

    def write(self, ids: np.ndarray, logits: np.ndarray) -> None:
        """Adds one of these ids to `written`."""


W = TypeVar("W", bound=Writer)


@dataclass(eq=False)
class _Input:
    slots: np.ndarray
    ids: np.ndarray = field(init=False)  # that may be written
    columns: np.ndarray = field(init=False)  # of their logits


@dataclass(eq=False)
class _Output(Generic[W]):
    writer: W
    input: _Input
    number: int
    slots: list[int] = field(default_factory=list)  # of the start token, and then each one written


class Pool(Generic[W]):
    def __init__(self, programs: Programs, sizes: Sizes, pad_id: int) -> None:
        self._programs, self._sizes, self._pad_id = programs, sizes, pad_id
        self._vocabulary = programs.config.network.vocabulary
        self._points = getattr(programs.config.network, "pointer", False)
        self._owners = {
            "input_N": np.full(sizes.inputs, _FREE, np.int32),
            "writer_S": np.full(sizes.outputs, _FREE, np.int32),
            "position_S": np.zeros(sizes.outputs, np.int32),
        }
        self._inputs: dict[Source, _Input] = {}
        self._outputs: list[_Output[W]] = []
        self._waiting, self._begun = deque[W](), 0
        self._pool = programs.pooled("empty", None, self._owners | self._table(np.zeros(0)))

    def run(self, writers: Iterable[W]) -> Iterator[W]:
        """Each as it ends, and so also those that are added meanwhile."""
        coming = iter(writers)
        while True:
            while len(self._outputs) < self._sizes.step and self._admit(coming):
                pass
            if not self._outputs:
                return
            self._step()
            ended = [each for each in self._outputs if self._has_ended(each.writer)]
            for output in ended:
                self._outputs.remove(output)
                self._release(output, 0)
                yield output.writer
            for source in {e.writer.source for e in ended} - {
                o.writer.source for o in self._outputs
            }:
                self._owners["input_N"][self._inputs.pop(source).slots] = _FREE

    def add(self, writer: W) -> None:
        """One whose source is still in the pool begins at once."""
        if writer.source in self._inputs:
            self._outputs.append(_Output(writer, self._inputs[writer.source], self._begun))
            self._begun += 1
        else:
            self._waiting.append(writer)

    def _has_ended(self, writer: W) -> bool:
        return writer.is_done or len(writer.written) >= self._sizes.outputs

    def _admit(self, coming: Iterator[W]) -> bool:
        """Encodes one more row of inputs, once there is room for all of it."""
        free = np.flatnonzero(self._owners["input_N"] == _FREE)
        if not self._has_next(coming):
            return False
        length = next(n for n in self._sizes.rows if n >= len(self._waiting[0].source.encoded.ids))
        if len(free) < length:
            return False
        row, used = dict[Source, slice](), 0
        writers, candidates = list[W](), self._candidates()
        while self._has_next(coming):
            source = self._waiting[0].source
            if source not in row and source not in self._inputs:
                wanted = candidates
                if source.candidates is not None:
                    wanted = np.union1d(candidates, source.candidates)
                end = used + len(source.encoded.ids)
                if end > length or len(wanted) > self._sizes.candidates:
                    break
                row[source], used, candidates = slice(used, end), end, wanted
            writers.append(self._waiting.popleft())
        if row:
            self._encode(row, free[:length], candidates)
        for writer in writers:
            self.add(writer)
        return bool(writers)

    def _has_next(self, coming: Iterator[W]) -> bool:
        if not self._waiting and (writer := next(coming, None)):
            self._waiting.append(writer)
        return bool(self._waiting)

    def _candidates(self) -> np.ndarray:
        each = [source.candidates for source in self._inputs if source.candidates is not None]
        return np.unique(np.concatenate([np.zeros(0, np.int32), *each]))

    def _table(self, candidates: np.ndarray) -> Arrays:
        if not (size := self._sizes.candidates):
            return {}
        return {"candidates": np.resize(candidates, (1, size)).astype(np.int32)}

    def _encode(self, row: dict[Source, slice], free: np.ndarray, candidates: np.ndarray) -> None:
        arrays: Arrays = {}
        for number, (source, part) in enumerate(row.items(), 1):
            for name, array in source.encoded.arrays().items():
                blank = np.zeros((1, len(free), *array.shape[1:]), np.int32)
                arrays.setdefault(name, blank)[0, part] = number if name == "mask" else array
            self._inputs[source] = _Input(slots := free[part])
            self._owners["input_N"][slots] = slots[0]
        arrays["slots"] = np.where(arrays["mask"][0] > 0, free, _FREE).astype(np.int32)
        self._pool = self._programs.pooled("admit", self._pool, arrays | self._table(candidates))
        for source in self._inputs if self._sizes.candidates else row:
            held = self._inputs[source]
            if source.candidates is not None:
                held.ids, held.columns = source.candidates, candidates.searchsorted(source.candidates)
            else:
                pointed = self._vocabulary + held.slots[: len(held.slots) * self._points]
                held.columns = np.concatenate([np.arange(self._vocabulary), pointed])
                held.ids = np.arange(len(held.columns))

    def _step(self) -> None:
        fed = self._feed()
        rows = []
        for output, (first, ids) in fed.items():
            slots, vocabulary = output.input.slots, self._vocabulary
            for position, token in enumerate(ids, first):
                pooled = token if token < vocabulary else vocabulary + slots[token - vocabulary]
                rows.append((pooled, position, output.slots[position], output.number, slots[0]))
        rows += [(self._pad_id, 0, _FREE, _FREE, _FREE)] * (self._sizes.step - len(rows))
        names = "id_T", "position_T", "slot_T", "writer_T", "input_T"
        step = dict(zip(names, np.array(rows, np.int32).T.copy(), strict=True))
        # Copies, since a CPU computes on the host's own arrays.
        owners = {name: array.copy() for name, array in self._owners.items()}
        self._pool, results = self._programs.pooled("advance", self._pool, step | owners)
        logits, at = np.asarray(results), 0
        for output, (first, ids) in fed.items():
            writer, held = output.writer, output.input
            for position, token in enumerate(ids, first):
                if writer.is_done or (position and writer.written[position - 1] != token):
                    self._release(output, position)
                    break
                if position == len(writer.written):
                    writer.write(held.ids, logits[at + position - first].take(held.columns))
            at += len(ids)

    def _feed(self) -> dict[_Output[W], tuple[int, list[int]]]:
        """For each output in this step, its first new position and its ids from there on."""
        writers = self._owners["writer_S"]
        for youngest in reversed(self._outputs[1:]):
            if (writers == _FREE).any():
                break
            self._release(youngest, 0)  # what it wrote is fed again, once there is room
        free = np.flatnonzero(writers == _FREE)[: self._sizes.step].tolist()
        outputs, fed = self._outputs[: len(free)], {}
        for number, output in enumerate(outputs):
            share, first = -(-len(free) // (len(outputs) - number)), len(output.slots)
            ids = [self._pad_id, *output.writer.written][first : first + share]
            ids += output.writer.guess(share - len(ids)) if share > len(ids) else ()
            for position in range(first, first + len(ids)):
                output.slots.append(slot := free.pop())
                writers[slot], self._owners["position_S"][slot] = output.number, position
            fed[output] = first, ids
        return fed

    def _release(self, output: _Output[W], position: int) -> None:
        self._owners["writer_S"][output.slots[position:]] = _FREE
        del output.slots[position:]

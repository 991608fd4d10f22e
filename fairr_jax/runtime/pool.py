"""The host's side of `t5_pool`: which input and which output owns each slot.

A step that has room to spare also checks guesses at the tokens that come next. A guess that the
writer then chooses saves a step, and no guess changes what is written.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, Protocol, TypeVar

import jax
import numpy as np

from fairr_jax.runtime.batching import side_by_side
from fairr_jax.runtime.layout import Arrays, Encoded, collate
from fairr_jax.runtime.programs import Programs

_FREE = -1
_NO_IDS = np.zeros(0, np.int32)
_PER_TOKEN = "id_T", "position_T", "slot_T", "writer_T", "input_T"


class Sizes(NamedTuple):
    """In tokens. The programs are compiled for these alone."""

    step: int
    rows: tuple[int, ...]  # that are encoded at once; a longer one is only for a longer input
    inputs: int
    outputs: int
    candidates: int = 0  # none means the whole vocabulary
    pools: int = 1  # with two, the host chooses one's tokens while the device runs the other


@dataclass(frozen=True, eq=False)
class Source:
    """An input, which its writers share. `candidates` are the ids that they choose among."""

    encoded: Encoded
    candidates: np.ndarray = field(default_factory=_NO_IDS.copy)


class Writer(Protocol):
    source: Source
    written: list[int]
    is_done: bool

    def guess(self, most: int) -> Sequence[int]: ...

    def write(self, ids: np.ndarray, logits: np.ndarray) -> None:
        """Adds one of these ids to `written`."""


W = TypeVar("W", bound=Writer)


class _Input(NamedTuple):
    slots: np.ndarray
    ids: np.ndarray  # that may be written
    columns: np.ndarray  # of their logits


@dataclass(eq=False)
class _Output(Generic[W]):
    writer: W
    number: int
    slots: list[int] = field(default_factory=list)  # of the start token, and then each one written
    fed: Sequence[int] = ()  # to the step that is under way; they have the last slots


class Pool(Generic[W]):
    def __init__(self, programs: Programs, sizes: Sizes, pad_id: int) -> None:
        self._programs, self._sizes, self._pad_id = programs, sizes, pad_id
        self._vocabulary = programs.config.network.vocabulary
        self._owners = {
            "input_N": np.full(sizes.inputs, _FREE, np.int32),
            "writer_S": np.full(sizes.outputs, _FREE, np.int32),
            "position_S": np.zeros(sizes.outputs, np.int32),
        }
        self._inputs: dict[Source, _Input] = {}
        self._outputs: list[_Output[W]] = []
        self._logits: jax.Array | None = None
        self._begun = 0
        sized = self._owners | self._table(_NO_IDS)
        self._arrays = programs.pooled("empty", None, sized)(None, sized)
        self._advance = programs.pooled("advance", self._arrays, self._step())

    def holds(self, source: Source) -> bool:
        return source in self._inputs

    def room(self) -> int:
        """For input tokens; none while the outputs fill a step."""
        has_room = len(self._outputs) < self._sizes.step
        return has_room * int((self._owners["input_N"] == _FREE).sum())

    def candidates(self) -> np.ndarray:
        return np.unique(np.concatenate([_NO_IDS, *(each.candidates for each in self._inputs)]))

    def admit(self, sources: Sequence[Source], length: int) -> None:
        """Encodes them in one row of this length."""
        joined = side_by_side([source.encoded for source in sources])
        row = collate([joined], {"ids": length}, self._pad_id)
        slots = np.flatnonzero(self._owners["input_N"] == _FREE)[:length].astype(np.int32)
        for number, source in enumerate(sources, 1):
            own = slots[row["mask"][0] == number]
            self._owners["input_N"][own] = own[0]
            self._inputs[source] = self._with_any_id(own)
        row["slots"] = np.where(row["mask"][0] > 0, slots, _FREE)
        if self._sizes.candidates:
            row |= self._table(table := self.candidates())
            for source, held in self._inputs.items():
                ids = source.candidates
                self._inputs[source] = _Input(held.slots, ids, table.searchsorted(ids))
        self._arrays = self._programs.pooled("admit", self._arrays, row)(self._arrays, row)

    def begin(self, writer: W) -> None:
        self._outputs.append(_Output(writer, self._begun))
        self._begun += 1

    def start_step(self) -> bool:
        """Returns while the device works, and says whether there was anything to write."""
        if not self._outputs:
            return False
        self._feed()
        self._arrays, self._logits = self._advance(self._arrays, self._step())
        return True

    def finish_step(self) -> Iterator[W]:
        """The writers that end. Another may `begin` on such a one's source, as it is yielded."""
        if self._logits is None:
            return
        logits, self._logits, at = np.asarray(self._logits), None, 0
        for output in self._outputs:
            self._write(output, logits[at : (at := at + len(output.fed))])
        longest = self._sizes.outputs
        ended = [o for o in self._outputs if o.writer.is_done or len(o.writer.written) >= longest]
        for output in ended:
            self._outputs.remove(output)
            self._release(output, 0)
            yield output.writer
        for source in self._inputs.keys() - {output.writer.source for output in self._outputs}:
            self._owners["input_N"][self._inputs.pop(source).slots] = _FREE

    def _with_any_id(self, slots: np.ndarray) -> _Input:
        """The vocabulary, and for a pointer network the input's own tokens."""
        size = 0 if self._sizes.candidates else self._vocabulary
        points = getattr(self._programs.config.network, "pointer", False)
        columns = np.concatenate([np.arange(size), size + slots if points else _NO_IDS])
        return _Input(slots, np.arange(len(columns)), columns)

    def _table(self, candidates: np.ndarray) -> Arrays:
        size = self._sizes.candidates
        return {"candidates": np.resize(candidates, (1, size))} if size else {}

    def _feed(self) -> None:
        """Shares the step among the oldest outputs, and gives each token a slot."""
        writers = self._owners["writer_S"]
        for youngest in reversed(self._outputs[1:]):
            if (writers == _FREE).any():
                break
            self._release(youngest, 0)  # what it wrote is fed again, once there is room
        free = np.flatnonzero(writers == _FREE)[: self._sizes.step].tolist()
        for number, output in enumerate(self._outputs):
            share, first = -(-len(free) // (len(self._outputs) - number)), len(output.slots)
            known = [self._pad_id, *output.writer.written][first : first + share]
            spare = share - len(known)
            output.fed = [*known, *output.writer.guess(spare)] if spare else known
            for position in range(first, first + len(output.fed)):
                output.slots.append(slot := free.pop())
                writers[slot], self._owners["position_S"][slot] = output.number, position

    def _step(self) -> Arrays:
        tokens, size = [], self._vocabulary
        for output in self._outputs:
            inputs = self._inputs[output.writer.source].slots
            for position, token in enumerate(output.fed, len(output.slots) - len(output.fed)):
                pooled = token if token < size else size + inputs[token - size]
                tokens.append((pooled, position, output.slots[position], output.number, inputs[0]))
        tokens += [(self._pad_id, 0, _FREE, _FREE, _FREE)] * (self._sizes.step - len(tokens))
        step = dict(zip(_PER_TOKEN, np.array(tokens, np.int32).T.copy(), strict=True))
        # Copies, since a CPU computes on the host's own arrays.
        return step | {name: owners.copy() for name, owners in self._owners.items()}

    def _write(self, output: _Output[W], logits: np.ndarray) -> None:
        writer, first = output.writer, len(output.slots) - len(output.fed)
        _, ids, columns = self._inputs[writer.source]
        for position, token in enumerate(output.fed, first):
            if writer.is_done or (position and writer.written[position - 1] != token):
                self._release(output, position)
                return
            if position == len(writer.written):
                writer.write(ids, logits[position - first].take(columns))

    def _release(self, output: _Output[W], position: int) -> None:
        self._owners["writer_S"][output.slots[position:]] = _FREE
        del output.slots[position:]

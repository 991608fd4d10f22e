"""One lane of a pool: which input and which output owns each slot, and what a step is fed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Generic, NamedTuple

import numpy as np

from fairr_jax.runtime.pooling.protocol import Sizes, Source, W

FREE = -1


class Token(NamedTuple):
    id: int
    position: int = 0
    slot: int = FREE
    writer: int = FREE
    input: int = FREE


@dataclass
class Input:
    slots: np.ndarray
    ids: np.ndarray = field(init=False)  # that may be written
    columns: np.ndarray = field(init=False)  # of their logits


@dataclass(eq=False)
class _Output(Generic[W]):
    writer: W
    number: int
    slots: list[int] = field(default_factory=list)  # of the start token, and then each one written
    fed: Sequence[int] = ()  # to the step that is under way; they have the last slots


class Lane(Generic[W]):
    def __init__(self, sizes: Sizes, pad_id: int, vocabulary: int) -> None:
        self._step, self._pad_id, self._vocabulary = sizes.step, pad_id, vocabulary
        self.input_N = np.full(sizes.inputs, FREE, np.int32)
        self.writer_S = np.full(sizes.outputs, FREE, np.int32)
        self.position_S = np.zeros(sizes.outputs, np.int32)
        self.inputs: dict[Source, Input] = {}
        self._outputs: list[_Output[W]] = []
        self._numbers, self.free_inputs = count(), sizes.inputs

    def room(self) -> int:
        """For input tokens; none while the outputs fill a step."""
        return self.free_inputs if len(self._outputs) < self._step else 0

    def begin(self, writer: W) -> None:
        if (source := writer.source) not in self.inputs:
            slots = np.flatnonzero(self.input_N == FREE)[: len(source.encoded.ids)]
            self.inputs[source], self.input_N[slots] = Input(slots), slots[0]
            self.free_inputs -= len(slots)
        self._outputs.append(_Output(writer, next(self._numbers)))

    def feed(self) -> list[Token]:
        """A step's tokens, shared among the oldest outputs. Guesses fill any room that is left."""
        for youngest in reversed(self._outputs[1:]):
            if FREE in self.writer_S:
                break
            self._release(youngest, 0)  # what it wrote is fed again, once there is room
        free, tokens = np.flatnonzero(self.writer_S == FREE)[: self._step].tolist(), []
        for number, output in enumerate(self._outputs):
            writer, first = output.writer, len(output.slots)
            share = -(-len(free) // (len(self._outputs) - number))
            known = [self._pad_id, *writer.written][first : first + share]
            output.fed = [*known, *writer.guess(spare)] if (spare := share - len(known)) else known
            inputs, size = self.inputs[writer.source].slots, self._vocabulary
            for position, token in enumerate(output.fed, first):
                output.slots.append(slot := free.pop())
                self.writer_S[slot], self.position_S[slot] = output.number, position
                pooled = token if token < size else size + inputs[token - size]  # a pointer
                tokens.append(Token(pooled, position, slot, output.number, inputs[0]))
        return tokens + [Token(self._pad_id)] * (self._step - len(tokens))

    def write(self, logits_TC: np.ndarray) -> Iterator[W]:
        """The writers that end. Another may `begin` on such a one's source, as it is yielded."""
        at = 0
        for output in self._outputs:
            self._write(output, logits_TC[at : (at := at + len(output.fed))])
        longest = len(self.writer_S)
        ended = [o for o in self._outputs if o.writer.is_done or len(o.writer.written) >= longest]
        for output in ended:
            self._outputs.remove(output)
            self._release(output, 0)
            yield output.writer
        for source in self.inputs.keys() - {output.writer.source for output in self._outputs}:
            self.input_N[self.inputs.pop(source).slots] = FREE
            self.free_inputs += len(source.encoded.ids)

    def _write(self, output: _Output[W], logits_TC: np.ndarray) -> None:
        writer, first = output.writer, len(output.slots) - len(output.fed)
        held = self.inputs[writer.source]
        for position, token in enumerate(output.fed, first):
            if writer.is_done or (position and writer.written[position - 1] != token):
                self._release(output, position)
                return
            if position == len(writer.written):
                writer.write(held.ids, logits_TC[position - first].take(held.columns))

    def _release(self, output: _Output[W], position: int) -> None:
        self.writer_S[output.slots[position:]] = FREE
        del output.slots[position:]

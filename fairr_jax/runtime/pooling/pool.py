"""A pool's arrays on the device, and the lanes that fill them."""

from collections.abc import Iterator, Sequence
from typing import Generic

import jax
import numpy as np

from fairr_jax.runtime.batching import side_by_side
from fairr_jax.runtime.layout import Arrays, collate
from fairr_jax.runtime.pooling.lane import FREE, Input, Lane, Token
from fairr_jax.runtime.pooling.protocol import Sizes, Source, W
from fairr_jax.runtime.programs import Programs

_NONE = np.zeros(0, np.int32)


class Pool(Generic[W]):
    def __init__(self, programs: Programs, sizes: Sizes, pad_id: int) -> None:
        self._programs, self._sizes, self._pad_id = programs, sizes, pad_id
        self._network = programs.config.network
        self._lanes = [Lane[W](sizes, pad_id, self._network.vocabulary) for _ in range(sizes.lanes)]
        self._logits: jax.Array | None = None
        idle = self._step()
        sized = idle | self._table(_NONE)
        self._arrays = programs.pooled("empty", None, sized)(None, sized)
        self._advance = programs.pooled("advance", self._arrays, idle)

    def room(self) -> int:
        return sum(lane.room() for lane in self._lanes)

    def take(self, writer: W) -> bool:
        """Whether it fitted. Its source must be encoded before the next step.

        It may have to wait its turn in a lane, which costs less than a half-empty encoder batch.
        """
        lane = max(self._lanes, key=lambda each: (each.room(), each.free_inputs))
        fits = lane.free_inputs >= len(writer.source.encoded.ids)
        if fits := fits and len(self._candidates(writer.source)) <= self._sizes.candidates:
            lane.begin(writer)
        return fits

    def branch(self, writer: W) -> bool:
        """Whether its source is here, so that it begins at once."""
        lanes = [lane for lane in self._lanes if writer.source in lane.inputs]
        for lane in lanes:
            lane.begin(writer)
        return bool(lanes)

    def encode(self, rows: Sequence[Sequence[Source]], shape: tuple[int, int]) -> None:
        joined = [side_by_side([source.encoded for source in row]) for row in rows]
        for arrays, row in zip(joined, rows, strict=True):
            arrays["slots"] = np.concatenate([*map(self._settle, row)], dtype=np.int32)
        batch = collate(joined, {"ids": shape[1]}, self._pad_id, shape[0])
        batch |= self._table(table := self._candidates())
        for source, held in self._inputs():
            if source.candidates is not None:
                held.ids, held.columns = source.candidates, table.searchsorted(source.candidates)
        self._arrays = self._programs.pooled("admit", self._arrays, batch)(self._arrays, batch)

    def start_step(self) -> bool:
        """Returns while the device works, and says whether there was anything to write."""
        if is_busy := any(lane.inputs for lane in self._lanes):
            self._arrays, self._logits = self._advance(self._arrays, self._step())
        return is_busy

    def finish_step(self) -> Iterator[W]:
        if self._logits is not None:
            logits, self._logits = np.asarray(self._logits), None
            for lane, own in zip(self._lanes, logits, strict=True):
                yield from lane.write(own)

    def _step(self) -> Arrays:
        tokens_BTF = np.array([lane.feed() for lane in self._lanes], np.int32)
        step = {f"{name}_BT": tokens_BTF[..., n].copy() for n, name in enumerate(Token._fields)}
        first_slots = self._sizes.outputs * np.arange(len(self._lanes), dtype=np.int32)[:, None]
        return step | {
            "slot_BT": np.where(step["slot_BT"] == FREE, FREE, step["slot_BT"] + first_slots),
            "input_BN": np.stack([lane.input_N for lane in self._lanes]),
            "writer_BS": np.stack([lane.writer_S for lane in self._lanes]),
            "position_BS": np.stack([lane.position_S for lane in self._lanes]),
        }

    def _settle(self, source: Source) -> np.ndarray:
        """Its slots, counted through all lanes. A pointer network may write those too."""
        number = next(n for n, lane in enumerate(self._lanes) if source in lane.inputs)
        held, size = self._lanes[number].inputs[source], self._network.vocabulary
        if source.candidates is None:
            pointers = size + held.slots if getattr(self._network, "pointer", False) else _NONE
            held.columns = np.concatenate([np.arange(size), pointers])
            held.ids = np.arange(len(held.columns))
        return held.slots + number * self._sizes.inputs

    def _inputs(self) -> list[tuple[Source, Input]]:
        """Those with candidates."""
        lanes = self._lanes if self._sizes.candidates else ()
        return [each for lane in lanes for each in lane.inputs.items()]

    def _candidates(self, *others: Source) -> np.ndarray:
        sources = [*(source for source, _ in self._inputs()), *others]
        each = [source.candidates for source in sources if source.candidates is not None]
        return np.unique(np.concatenate(each)) if each else _NONE

    def _table(self, candidates: np.ndarray) -> Arrays:
        size = self._sizes.candidates
        return {"candidates": np.resize(candidates, (1, size))} if size else {}

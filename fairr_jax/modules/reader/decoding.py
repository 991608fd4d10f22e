"""Greedy decoding under the grammar, in batches of few shapes."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import Any, NamedTuple

import numpy as np

from fairr_jax.logic.meaning import SKIP_OTHER
from fairr_jax.modules.reader.grammar import Draft
from fairr_jax.modules.reader.protocol import ReadQuery
from fairr_jax.runtime.layout import collate
from fairr_jax.runtime.programs import Programs

Start = tuple[ReadQuery, tuple[int, ...]]  # a sentence, and the ids that its meaning begins with
_FORKS = 3
_LEAST_FORK = 0.003  # the chance of a runner-up that is worth following


class Decoded(NamedTuple):
    """`forks` are beginnings that end in a runner-up, likeliest first."""

    meaning: str = SKIP_OTHER
    confidence: float = 0.0  # the chance of the least likely token; 0 if it never ended
    chance: float = 0.0  # of the whole
    forks: tuple[tuple[int, ...], ...] = ()


class _Shape(NamedTuple):
    input: int
    output: int
    rows: int


# Each is compiled. A meaning that overruns its shape is read again in the next.
_SHAPES = {
    "words": (_Shape(26, 48, 32), _Shape(64, 112, 8), _Shape(208, 320, 2)),
    "paper": (_Shape(32, 64, 24), _Shape(96, 160, 8), _Shape(320, 448, 2)),
}


class _Row:
    def __init__(self, draft: Draft, forced: Sequence[int]) -> None:
        self.draft, self._forced = draft, forced
        self.written: list[int] = []
        self.chances: list[float] = []
        self.forks: list[tuple[float, tuple[int, ...]]] = []

    def write(self, ids: np.ndarray, chances: np.ndarray, best: int) -> int:
        agreeing = 0.0
        if len(self.written) < len(self._forced):
            best = int(np.argmax(ids == self._forced[len(self.written)]))
        elif chances[best] < 1 - _LEAST_FORK or not self.draft.allows(int(ids[best])):
            allowed = (n for n in np.argsort(-chances).tolist() if self.draft.allows(int(ids[n])))
            best, second = next(allowed), next(allowed, None)
            if second is not None and self.draft.differ_in_case(int(ids[best]), int(ids[second])):
                agreeing, second = float(chances[second]), next(allowed, None)
            if second is not None and chances[second] > _LEAST_FORK:
                self.forks.append((-float(chances[second]), (*self.written, int(ids[second]))))
        self.draft.take(token := int(ids[best]))
        self.written.append(token)
        self.chances.append(float(chances[best]) + agreeing)
        return token


class Decoder:
    def __init__(self, layout: Any, name: str, programs: Callable[[], Programs]) -> None:
        self._layout, self._shapes, self._programs = layout, _SHAPES[name], programs
        self.longest = self._shapes[-1].input

    def decode(self, starts: Sequence[Start]) -> list[Decoded]:
        lengths = {start: self._layout.length(start[0]) for start in starts}
        waiting, found = defaultdict[int, list[Start]](list), dict[Start, Decoded]()
        for start in sorted(lengths, key=lengths.__getitem__):
            fits = (
                number
                for number, shape in enumerate(self._shapes)
                if lengths[start] <= shape.input and len(start[1]) < shape.output
            )
            waiting[next(fits, len(self._shapes))].append(start)
        for number, shape in enumerate(self._shapes):
            for first in range(0, len(waiting[number]), shape.rows):
                batch = waiting[number][first : first + shape.rows]
                for start, decoded in zip(batch, self._batch(batch, shape), strict=True):
                    found[start] = decoded
                    # A meaning is not much longer than its sentence; one that is goes in circles.
                    if not decoded.confidence and 4 * lengths[start] > shape.output:
                        waiting[number + 1].append(start)
        return [found.get(start, Decoded()) for start in starts]

    def _batch(self, starts: Sequence[Start], shape: _Shape) -> Iterator[Decoded]:
        layout = self._layout
        lexicons = [layout.lexicon(query) for query, _ in starts]
        inputs = [layout.encode(query).arrays() for query, _ in starts]
        if hasattr(layout, "candidates"):
            for arrays, lexicon in zip(inputs, lexicons, strict=True):
                arrays["candidates"] = layout.candidates(lexicon)
        batch = collate(inputs, {"ids": shape.input}, layout.pad_id, shape.rows)
        next_logits = self._programs().writer(batch, shape.output)
        rows = [
            _Row(Draft(each), forced) for each, (_, forced) in zip(lexicons, starts, strict=True)
        ]
        previous, unended = np.full(shape.rows, layout.pad_id, np.int32), list(range(len(rows)))
        for _ in range(shape.output):
            logits = next_logits(previous)
            chances = np.exp(logits - logits.max(1, keepdims=True))
            chances /= chances.sum(1, keepdims=True)
            ids = batch.get("candidates", np.broadcast_to(np.arange(logits.shape[1]), logits.shape))
            previous, best = previous.copy(), logits.argmax(1).tolist()
            for n in unended:
                previous[n] = rows[n].write(ids[n], chances[n], best[n])
            if not (unended := [n for n in unended if not rows[n].draft.has_ended]):
                break
        for (query, _), lexicon, row in zip(starts, lexicons, rows, strict=True):
            forks = tuple(fork for _, fork in sorted(row.forks)[:_FORKS])
            if not row.draft.has_ended:
                yield Decoded(forks=forks)
                continue
            meaning = layout.meaning(query, lexicon, row.draft.spellings)
            yield Decoded(meaning, max(0.001, round(min(row.chances), 3)), prod(row.chances), forks)

"""The reader on a trained T5. The network scores each next token, and the grammar picks among them."""

import hashlib
import json
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from fairr_jax.logic.meaning import SKIP_OTHER
from fairr_jax.models.arrays import Weights
from fairr_jax.modules.reader.grammar import Draft
from fairr_jax.modules.reader.protocol import Read, ReadQuery
from fairr_jax.runtime import cache
from fairr_jax.runtime.layout import collate
from fairr_jax.runtime.model_folder import PartConfig
from fairr_jax.runtime.programs import Programs

_REMEMBERED = 100_000


class _Shape(NamedTuple):
    input: int
    output: int
    rows: int


# Few shapes, as each is compiled. A meaning that overruns its shape is read again in the next.
_SHAPES = {
    "words": (_Shape(26, 48, 32), _Shape(64, 112, 8), _Shape(208, 320, 2)),
    "paper": (_Shape(32, 64, 24), _Shape(96, 160, 8), _Shape(320, 448, 2)),
}


class NetworkReader:
    """`identity` names the weights, so that a slow reader's results can be kept between runs."""

    advice = ""

    def __init__(
        self,
        config: PartConfig,
        layout: Any,
        weights: Callable[[], Weights],
        source: str,
        identity: str | None = None,
    ) -> None:
        self.config, self.layout, self.trained_for = config, layout, config.trained_for
        self.sure = config.sure
        self._weights, self._source, self._identity = weights, source, identity
        self._shapes = _SHAPES[config.layout]
        self._results: OrderedDict[ReadQuery, Read] = OrderedDict()

    @cached_property
    def programs(self) -> Programs:
        """Not loaded until a sentence is new."""
        return Programs(self.config, self._weights(), self._source, by_layer=True)

    def forget(self) -> None:
        self._results.clear()

    def fits(self, query: ReadQuery) -> bool:
        return query in self._results or self.layout.length(query) <= self._shapes[-1].input

    def read(self, queries: Sequence[ReadQuery]) -> list[Read]:
        new = [query for query in dict.fromkeys(queries) if query not in self._results]
        found = self._read_or_recall(new) if self._identity and new else self._decode_all(new)
        self._results.update(found)
        reads = [self._results[query] for query in queries]
        while len(self._results) > _REMEMBERED:
            self._results.popitem(last=False)
        return reads

    def _read_or_recall(self, queries: Sequence[ReadQuery]) -> dict[ReadQuery, Read]:
        """A pretrained reader sees only the sentence, whatever its kind."""
        keys = {
            query: hashlib.sha256(json.dumps([self._identity, query.sentence]).encode()).hexdigest()
            for query in queries
        }
        known = {key: Read(*value) for key, value in cache.recall(keys.values()).items()}
        new = {key: query for query, key in keys.items() if key not in known}
        read = self._decode_all(list(new.values()))
        cache.keep({key: (read[q].formula, read[q].confidence) for key, q in new.items()})
        known |= {key: read[query] for key, query in new.items()}
        return {query: known[key] for query, key in keys.items()}

    def _decode_all(self, queries: Sequence[ReadQuery]) -> dict[ReadQuery, Read]:
        lengths = {query: self.layout.length(query) for query in queries}
        waiting, found = defaultdict[int, list[ReadQuery]](list), {}
        for query in sorted(queries, key=lengths.__getitem__):
            fitting = (n for n, shape in enumerate(self._shapes) if lengths[query] <= shape.input)
            waiting[next(fitting, len(self._shapes))].append(query)
        for number, shape in enumerate(self._shapes):
            for start in range(0, len(waiting[number]), shape.rows):
                batch = waiting[number][start : start + shape.rows]
                for query, read in zip(batch, self._decode(batch, shape), strict=True):
                    found[query] = read or Read(SKIP_OTHER, 0.0)
                    # A meaning is not much longer than its sentence; one that is goes in circles.
                    if not read and 4 * lengths[query] > shape.output:
                        waiting[number + 1].append(query)
        return {query: found.get(query, Read(SKIP_OTHER, 0.0)) for query in queries}

    def _decode(self, queries: Sequence[ReadQuery], shape: _Shape) -> Iterator[Read | None]:
        """Greedily. The confidence is the chance of the least likely token that was written."""
        layout = self.layout
        lexicons = [layout.lexicon(query) for query in queries]
        rows = [layout.encode(query).arrays() for query in queries]
        if self.config.layout == "paper":
            rows = [
                r | {"candidates": layout.candidates(x)}
                for r, x in zip(rows, lexicons, strict=True)
            ]
        batch = collate(rows, {"ids": shape.input}, layout.pad_id, shape.rows)
        next_logits = self.programs.writer(batch, shape.output)
        drafts, confidence = [Draft(lexicon) for lexicon in lexicons], [1.0] * len(queries)
        previous, open_rows = (
            np.full(shape.rows, layout.pad_id, np.int32),
            list(range(len(queries))),
        )
        for _ in range(shape.output):
            chances = softmax(logits := next_logits(previous), 1)
            ids = batch.get("candidates", np.broadcast_to(np.arange(logits.shape[1]), logits.shape))
            previous, best = previous.copy(), logits.argmax(1).tolist()
            for row in open_rows:
                place = best[row]
                if not drafts[row].take(int(ids[row, place])):
                    order = np.argsort(-logits[row]).tolist()
                    place = next(n for n in order if drafts[row].take(int(ids[row, n])))
                previous[row] = ids[row, place]
                confidence[row] = min(confidence[row], float(chances[row, place]))
            if not (open_rows := [row for row in open_rows if not drafts[row].has_ended]):
                break
        for query, lexicon, draft, chance in zip(
            queries, lexicons, drafts, confidence, strict=True
        ):
            meaning = layout.meaning(query, lexicon, draft.spellings)
            yield Read(meaning, round(chance, 3)) if draft.has_ended else None

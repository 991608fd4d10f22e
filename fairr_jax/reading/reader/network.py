"""The reader on a trained T5. Each distinct sentence is read once."""

import hashlib
import json
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from fairr_jax import language, memo
from fairr_jax.language.inflection import word_classes
from fairr_jax.models.arrays import Weights
from fairr_jax.reading.reader.decoding import Decoded, MeaningWriter, Sentence, sentence_of
from fairr_jax.reading.reader.flaws import flaw
from fairr_jax.reading.reader.protocol import Read, ReadQuery
from fairr_jax.runtime import cache, pooling
from fairr_jax.runtime.layout import candidate_room
from fairr_jax.runtime.model_folder import PartConfig
from fairr_jax.runtime.pooling.guesses import Followers
from fairr_jax.runtime.pooling.protocol import Sizes
from fairr_jax.runtime.pooling.queue import WritingQueue
from fairr_jax.runtime.programs import Programs

_FORCED = 0.2  # a token less likely than this was not the network's own choice
_WORTH_A_TRY = 0.003  # of the first reading's chance
_WORTH_KEEPING = {"words": 32, "paper": 1}  # fewer are read as soon as they are looked up
_USUAL_INPUT, _USUAL_OUTPUTS = 128, 320  # tokens, and slots in a lane
_SIZES = {
    "words": Sizes(pools=2, lanes=4, step=20, inputs=208, outputs=208, batches=((2, 64), (1, 208))),
    "paper": Sizes(
        pools=1,
        lanes=2,
        step=16,
        inputs=320,
        outputs=448,
        batches=((1, _USUAL_INPUT), (1, 320)),
        candidates=candidate_room(320),
    ),
}


class NetworkReader:
    """`identity` names the weights, so that its readings can be kept between runs."""

    def __init__(
        self,
        config: PartConfig,
        layout: Any,
        weights: Callable[[], Weights],
        source: str,
        identity: str | None = None,
    ) -> None:
        self.config, self.layout, self.trained_for = config, layout, config.trained_for
        self.sure, self.is_plain = config.sure, config.layout == "words"
        self._weights, self._source, self._identity = weights, source, identity
        self._sizes = _SIZES[config.layout]
        self._results: OrderedDict[ReadQuery, Read] = OrderedDict()

    @cached_property
    def programs(self) -> Programs:
        """Not loaded until a sentence is new."""
        return Programs(self.config, self._weights(), self._source)

    def forget(self) -> None:
        self._results.clear()

    def fits(self, query: ReadQuery) -> bool:
        return query in self._results or self.layout.length(query) <= self._sizes.inputs

    def read(self, queries: Sequence[ReadQuery]) -> list[Read]:
        new = [query for query in dict.fromkeys(queries) if query not in self._results]
        keeps = self._identity and len(new) >= _WORTH_KEEPING[self.config.layout]
        found = self._read_or_recall(new) if keeps else self._decode_all(new)
        self._results.update(found)
        for query in queries:
            self._results.move_to_end(query)
        # The last theory stays whole, however large, for the next question about it.
        while len(self._results) > memo.SENTENCES + len(queries):
            self._results.popitem(last=False)
        return [self._results[query] for query in queries]

    def _read_or_recall(self, queries: Sequence[ReadQuery]) -> dict[ReadQuery, Read]:
        """What tells of a case is neither looked up nor kept."""
        keys = {query: self._key(query) for query in queries}
        public = {key: None for query, key in keys.items() if not query.is_private}
        known = {key: Read(*value) for key, value in cache.recall(public).items()}
        new = {key: query for query, key in keys.items() if key not in known}
        read = self._decode_all(list(new.values()))
        kept = ((key, read[query]) for key, query in new.items() if key in public)
        cache.keep({key: (each.formula, each.confidence) for key, each in kept})
        known |= {key: read[query] for key, query in new.items()}
        return {query: known[key] for query, key in keys.items()}

    def _key(self, query: ReadQuery) -> str:
        seen = (query.kind,) if self.is_plain else astuple(query.context)
        return _digest(self._identity, _code(), query.sentence, *seen)

    def _decode_all(self, queries: Sequence[ReadQuery]) -> dict[ReadQuery, Read]:
        """A reading that has a flaw, or that the grammar forced, is tried again from where it was
        least sure. The likeliest of the least flawed is kept.
        """
        if not queries:
            return {}
        usual: Followers = {}
        found: dict[ReadQuery, Decoded] = {}
        retries: dict[MeaningWriter, ReadQuery] = {}
        longest_first = sorted(queries, key=self.layout.length, reverse=True)
        firsts = (MeaningWriter(sentence_of(q, self.layout, usual)) for q in longest_first)
        sizes = self._sizes_for(self.layout.length(longest_first[0]))
        queue = WritingQueue(firsts, self.programs, sizes, self.layout.pad_id)
        for writer in queue:
            decoded = writer.decoded()
            if (query := retries.pop(writer, None)) is None:
                found[query := writer.sentence.query] = decoded
                for again in self._retries(writer.sentence, decoded):
                    retries[again] = query
                    queue.add(again)
            elif decoded.chance:
                found[query] = min(found[query], decoded, key=partial(self._rank, query))
        return {query: Read(each.meaning, each.confidence) for query, each in found.items()}

    def _sizes_for(self, longest: int) -> Sizes:
        """Attention covers every slot, and only a very long sentence has a use for them all."""
        if longest > _USUAL_INPUT:
            return self._sizes
        return self._sizes._replace(outputs=min(self._sizes.outputs, _USUAL_OUTPUTS))

    def _retries(self, sentence: Sentence, first: Decoded) -> Iterator[MeaningWriter]:
        query = sentence.query
        is_flawed = flaw(query, first, is_plain=self.is_plain) > 0
        for fork in first.forks if is_flawed or first.confidence < _FORCED else ():
            yield MeaningWriter(sentence, fork, _WORTH_A_TRY * first.chance)
        # Subwords spell "Impuses" and "impus" with nothing in common, so neither copies the other.
        word, space, rest = query.sentence.partition(" ")
        is_new = word.isalpha() and word.istitle() and not word_classes(word.lower())
        if self.config.layout == "paper" and is_new and is_flawed:
            lowered = replace(query, sentence=word.lower() + space + rest)
            if self.layout.length(lowered) <= self._sizes.inputs:
                yield MeaningWriter(sentence_of(lowered, self.layout, sentence.usual))

    def _rank(self, query: ReadQuery, decoded: Decoded) -> tuple[int, float]:
        return flaw(query, decoded, is_plain=self.is_plain), -decoded.chance


def _digest(*texts: object) -> str:
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()


@lru_cache(1)
def _code() -> str:
    """Names the code that decides a reading, so that an upgrade reads each sentence afresh."""
    folders = (Path(each).parent for each in (__file__, language.__file__, pooling.__file__))
    files = [file for folder in folders for file in sorted(folder.glob("*.py"))]
    checks = ("notation.py", "fidelity.py", "phrases.py")
    files += (Path(__file__).parents[1] / name for name in checks)
    return _digest(*(file.read_text("utf-8") for file in files))

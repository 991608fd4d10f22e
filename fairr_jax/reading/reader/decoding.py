"""Greedy decoding under the grammar."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np

from fairr_jax.reading.notation import SKIP_OTHER
from fairr_jax.reading.reader.grammar import Draft, Lexicon
from fairr_jax.reading.reader.protocol import ReadQuery
from fairr_jax.runtime.pooling.guesses import Followers, followers_in, guessed
from fairr_jax.runtime.pooling.protocol import Source

_FORKS = 3
_LEAST_FORK = 0.003  # the chance of a runner-up that is worth following


class Decoded(NamedTuple):
    """`forks` are beginnings that end in a runner-up, likeliest first."""

    meaning: str = SKIP_OTHER
    confidence: float = 0.0  # the chance of the least likely token; 0 if it never ended
    chance: float = 0.0  # of the whole
    forks: tuple[tuple[int, ...], ...] = ()


@dataclass(frozen=True)
class Sentence:
    query: ReadQuery
    layout: Any
    lexicon: Lexicon
    source: Source
    copied: Followers
    usual: Followers  # in all the meanings that are written together


def sentence_of(query: ReadQuery, layout: Any, usual: Followers) -> Sentence:
    lexicon = layout.lexicon(query)
    candidates = layout.candidates(lexicon) if hasattr(layout, "candidates") else None
    source = Source(layout.encode(query), candidates)
    copied = followers_in(layout.copies(source.encoded))
    return Sentence(query, layout, lexicon, source, copied, usual)


class MeaningWriter:
    """One reading of a sentence, which begins with the `forced` ids.

    It gives up when the chance of the whole falls under `least`.
    """

    def __init__(self, sentence: Sentence, forced: Sequence[int] = (), least: float = 0) -> None:
        self.sentence, self.source, self.is_done = sentence, sentence.source, False
        self.written: list[int] = []
        self._draft, self._forced = Draft(sentence.lexicon), forced
        self._chance, self._confidence, self._least = 1.0, 1.0, least
        self._forks: list[tuple[float, tuple[int, ...]]] = []
        # A meaning is not much longer than its sentence; one that is goes in circles.
        self._longest = 48 + 4 * len(self.source.encoded.ids)

    def guess(self, most: int) -> Sequence[int]:
        if forced := self._forced[len(self.written) :]:
            return forced[:most]
        sentence = self.sentence
        ids = guessed(self.written, most, sentence.copied, sentence.usual)
        return list(takewhile(sentence.lexicon.ids.__contains__, ids))

    def write(self, ids: np.ndarray, logits: np.ndarray) -> None:
        draft, best, agreeing = self._draft, int(logits.argmax()), 0.0
        odds = np.exp(logits - logits[best])
        total = float(np.add.reduce(odds))
        if len(self.written) < len(self._forced):
            best = int(np.argmax(ids == self._forced[len(self.written)]))
        elif 1 / total < 1 - _LEAST_FORK or not draft.allows(int(ids[best])):
            allowed = (n for n in np.argsort(-logits).tolist() if draft.allows(int(ids[n])))
            best, second = next(allowed), next(allowed, None)
            if second is not None and draft.differ_in_case(int(ids[best]), int(ids[second])):
                agreeing, second = float(odds[second]), next(allowed, None)
            if second is not None and (chance := float(odds[second]) / total) > _LEAST_FORK:
                self._forks.append((-chance, (*self.written, int(ids[second]))))
        draft.take(token := int(ids[best]))
        self.written.append(token)
        self._chance *= (chance := (float(odds[best]) + agreeing) / total)
        self._confidence = min(self._confidence, chance)
        self.is_done = draft.has_ended or len(self.written) >= self._longest
        self.is_done |= self._chance < self._least
        if draft.has_ended:
            self.sentence.usual.update(followers_in(self.written))

    def decoded(self) -> Decoded:
        forks = tuple(fork for _, fork in sorted(self._forks)[:_FORKS])
        if not self._draft.has_ended or self._chance < self._least:
            return Decoded(forks=forks)
        sentence = self.sentence
        meaning = sentence.layout.meaning(sentence.query, sentence.lexicon, self._draft.spellings)
        return Decoded(meaning, max(0.001, round(self._confidence, 3)), self._chance, forks)

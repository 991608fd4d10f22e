"""What `T5.generate` gives, from a pool. On a CPU it spares a large network most of its work."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from fairr_jax.models.configs import T5Config
from fairr_jax.runtime.layout import Encoded
from fairr_jax.runtime.pooling.guesses import Followers, followers_in, guessed
from fairr_jax.runtime.pooling.protocol import Sizes, Source
from fairr_jax.runtime.pooling.queue import WritingQueue
from fairr_jax.runtime.programs import Programs

_ROW, _SLOTS = 64, 128


class _Greedy:
    def __init__(self, encoded: Encoded, end_id: int, longest: int) -> None:
        self.source, self.is_done, self.confidence = Source(encoded), False, 1.0
        self.written: list[int] = []
        self._end_id, self._longest = end_id, longest
        self._copied: Followers = followers_in(encoded.ids.tolist())

    def guess(self, most: int) -> Sequence[int]:
        return guessed(self.written, most, self._copied)

    def write(self, ids: np.ndarray, logits: np.ndarray) -> None:
        self.written.append(int(ids[best := logits.argmax()]))
        self.confidence = min(self.confidence, 1 / float(np.exp(logits - logits[best]).sum()))
        self.is_done = self.written[-1] == self._end_id or len(self.written) == self._longest


def generate(programs: Programs, inputs: Sequence[Encoded]) -> list[np.ndarray]:
    """Each input's ids, padded, and its confidence."""
    config, network = programs.config, cast(T5Config, programs.config.network)
    longest, room = config.max_output, max(3 * _SLOTS, config.max_input)
    batches = (1, _ROW), (1, max(_ROW, config.max_input))
    sizes = Sizes(
        pools=1, lanes=1, step=16, inputs=room, outputs=max(_SLOTS, longest), batches=batches
    )
    writers = [_Greedy(encoded, network.end_id, longest) for encoded in inputs]
    for _ in WritingQueue(writers, programs, sizes, network.pad_id):
        pass
    ids = [each.written + [network.pad_id] * (longest - len(each.written)) for each in writers]
    return [np.array(ids), np.array([each.confidence for each in writers])]

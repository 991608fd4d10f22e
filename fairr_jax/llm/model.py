"""`--reader llm:MODEL`."""

from collections.abc import Sequence

from fairr_jax.entailment.protocol import EntailmentQuery, ValueQuery, Verdict
from fairr_jax.llm import judging, reading
from fairr_jax.llm.client import Client
from fairr_jax.reading.reader.protocol import Read, ReadQuery


class LanguageModel:
    """A reader and an entailment selector. It gives no answer; the engine does."""

    trained_for = ("context", "documents")
    sure = 0.5

    def __init__(self, model: str | Client) -> None:
        self._client = Client(model) if isinstance(model, str) else model

    def read(self, queries: Sequence[ReadQuery]) -> list[Read]:
        return reading.read(self._client, queries)

    def judge(self, queries: Sequence[EntailmentQuery]) -> list[Verdict]:
        return judging.judge(self._client, queries)

    def find_values(self, queries: Sequence[ValueQuery]) -> list[Verdict]:
        return judging.judge(self._client, queries)

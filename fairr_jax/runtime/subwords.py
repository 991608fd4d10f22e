"""The published inputs, on a pretrained subword tokenizer. FaiRR's text is lower-cased."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from fairr_jax import memo
from fairr_jax.errors import InputError
from fairr_jax.logic.theory import quote
from fairr_jax.runtime.layout import Arrays, Encoded


class Subwords:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # a "</s>" in a sentence is only text
        self.tokenizer = tokenizer
        self.pad_id, self._end = self._special("<pad>"), self._special("</s>")
        self._ids = memo.by_sentence(self._tokenize)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_ids"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle holds neither the cache nor `encode_special_tokens`."""
        vars(self).update(state)
        Subwords.__init__(self, self.tokenizer)

    def save(self, folder: Path) -> None:
        self.tokenizer.save(str(folder / "tokenizer.json"))

    def encode(self, query: Any) -> Encoded:
        raise NotImplementedError

    def length(self, query: Any) -> int:
        return len(self.encode(query).ids)

    def _special(self, token: str) -> int:
        if (found := self.tokenizer.token_to_id(token)) is None:
            raise InputError(f"the tokenizer has no {token} token")
        return int(found)

    def _tokenize(self, text: str) -> tuple[int, ...]:
        return tuple(self.tokenizer.encode(text, add_special_tokens=False).ids)


class SelectorSubwords(Subwords):
    """With `side_targets`, the head has more outputs, which only training reads."""

    _SIDE_OUTPUTS: int

    def __init__(self, tokenizer: Tokenizer, *, side_targets: bool = False) -> None:
        super().__init__(tokenizer)
        self.side_outputs = self._SIDE_OUTPUTS if side_targets else 0

    def _segments(self, texts: Sequence[str]) -> tuple[np.ndarray, list[int]]:
        """`<s>`, then each text with a `</s>`; and the position just before each text."""
        ids, before = [self._special("<s>")], []
        for text in texts:
            before.append(len(ids) - 1)
            ids += [*self._ids(text.lower()), self._end]
        return np.array(ids, np.int32), before


class TextToText(Subwords):
    def _source(self, text: str) -> Encoded:
        return Encoded(np.array([*self._ids(text), self._end], np.int32))

    def _target(self, text: str) -> Arrays:
        if self._special("<unk>") in self._ids(text):
            raise InputError(f"the tokenizer lacks a character of {quote(text)}")
        return {"target": self._source(text).ids}

    def _written(self, ids: Sequence[int]) -> str:
        """Empty for output that never ended, or that the tokenizer cannot spell."""
        written = list(ids[: ids.index(self._end)]) if self._end in ids else []
        return "" if self._special("<unk>") in written else self.tokenizer.decode(written).strip()

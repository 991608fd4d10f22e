"""A text's words and signs, each exactly as it was written."""

import re

from fairr_jax import memo
from fairr_jax.language.written_words import spelled_out

_QUOTES = str.maketrans("’‘ʼ`´‐‑", "'''''--", '"“”„«»\u200b\ufeff')
_TOKEN = re.compile(
    r"""[<>!=]=|[<>≤≥≠(){};?—…]|'[sS]\b|[:,](?!\d)
    |(?:[^\s<>≤≥≠(){};?—…:,!']|[:,](?=\d)|!(?!=)|'(?![sS]\b))+""",
    re.VERBOSE,
)


@memo.by_sentence
def tokens(text: str) -> tuple[str, ...]:
    """Contractions are spelled out. Only quotation marks and the stops after words are dropped."""
    found = _TOKEN.findall(spelled_out(text.translate(_QUOTES)))
    trimmed = (each if each[0] in "'!" and len(each) == 2 else _trimmed(each) for each in found)
    return tuple(filter(None, trimmed))


def _trimmed(token: str) -> str:
    return token.lstrip("'").rstrip(".!'")

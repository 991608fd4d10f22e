"""Matching a statement, or its opposite, against a conclusion."""

from typing import NamedTuple

from fairr_jax import memo
from fairr_jax.language.function_words import ARTICLES, AUXILIARIES, MODALS
from fairr_jax.language.inflection import lemma
from fairr_jax.language.words import split_words

_UNCOUNTED = ARTICLES | AUXILIARIES | {"not", "'s"}


class Claim(NamedTuple):
    """What two wordings share when they differ only in case, articles, agreement or inversion."""

    words: tuple[str, ...]
    auxiliary: str  # tells "is a fly" from "can fly" and "flies"
    positive: bool

    def opposite(self) -> "Claim":
        return self._replace(positive=not self.positive)


@memo.by_sentence
def claim_of(sentence: str) -> Claim:
    words = split_words(sentence)
    verbs = ["is" if word == "are" else word for word in words if word in MODALS | {"is", "are"}]
    return Claim(
        tuple(lemma(word) for word in words if word not in _UNCOUNTED),
        " ".join(verbs),
        words.count("not") % 2 == 0,
    )

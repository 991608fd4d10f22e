"""The content words of a text, by which sentences that may bear on each other are found."""

import re

from fairr_jax import memo
from fairr_jax.language.function_words import GRAMMATICAL
from fairr_jax.language.inflection import base_form, word_classes
from fairr_jax.language.written_words import verb_base, written_words

_LETTERS = 6  # "confident" and "confidence" are alike
_ATTRIBUTE = re.compile(r"is (?:un|non-?)?(\S+)")


@memo.by_sentence
def stems(text: str) -> frozenset[str]:
    words = (part for word in written_words(text) for part in re.split("[-/]", word.lower()))
    return frozenset(
        _stem(word) for word in words if word[:1].isalpha() and word not in GRAMMATICAL
    )


def are_other_words(one: str, other: str) -> bool:
    """As "is lit" and "is light" are, or "is warm" and "is warm-blooded"; but not "is unlit"."""
    first, second = map(_ATTRIBUTE.fullmatch, (one, other))
    if not (first and second) or first[1] == second[1]:
        return False
    fewer, more = sorted((stems(first[1]), stems(second[1])), key=len)
    return bool(fewer) and fewer <= more


@memo.by_word
def _stem(word: str) -> str:
    if not word_classes(word) and not word.isalpha():
        return word
    if word.startswith("un") and word_classes(word[2:]) & {"ADJ", "VERB"}:
        word = word[2:]
    base = verb_base(base_form(word))
    return base[:_LETTERS] if word_classes(base) else base

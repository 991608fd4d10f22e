"""The roots of a text's words, for telling whether two texts speak of the same."""

from fairr_jax import memo
from fairr_jax.language.function_words import GRAMMATICAL
from fairr_jax.language.inflection import base_form
from fairr_jax.language.written_words import is_word, verb_base, written_words

_STEM = 6  # letters; "confident" and "confidence" are alike


@memo.by_sentence
def stems(text: str) -> frozenset[str]:
    words = (word.lower().rstrip("*") for word in written_words(text) if is_word(word))
    return frozenset(
        verb_base(base_form(word))[:_STEM] for word in words if word not in GRAMMATICAL
    )

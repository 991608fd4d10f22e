"""Word-level options that let a tiny network read words that it has never met.

A word-level input has one row of `words_BN5` per token: its feature bits, a number shared by the
forms of one word (0 for a function word), its sentence, its position there, and the distance back
to the previous word of its phrase (0 at a phrase's start).
"""

import jax
import jax.numpy as jnp
import numpy as np

from fairr_jax.models.attention import HIDDEN, later_starts, same_input

FEATURES, WORD, SENTENCE, POSITION, BACK = range(5)
FEATURE_BITS = 31
_PHRASE_WORDS = 6
_NEARNESS = 0.7


def feature_flags(words_BN5: jax.Array) -> jax.Array:
    return (words_BN5[..., FEATURES, None] >> jnp.arange(FEATURE_BITS)) & 1


def _equal(values_BN: jax.Array) -> jax.Array:
    return values_BN[:, :, None] == values_BN[:, None, :]


def _same_lead_up(words_BN5: jax.Array) -> jax.Array:
    """Whether two tokens follow the same words, as far back as the shorter phrase goes."""
    word, back = words_BN5[..., WORD], words_BN5[..., BACK]
    at = jnp.broadcast_to(jnp.arange(word.shape[1]), word.shape)
    inside, agree = word > 0, jnp.array(True)
    for _ in range(_PHRASE_WORDS):
        distance = jnp.take_along_axis(back, at, 1)
        inside, at = inside & (distance > 0), at - distance
        earlier = jnp.take_along_axis(word, at, 1)
        agree &= _equal(earlier) | ~inside[:, :, None] | ~inside[:, None, :]
    return agree


def pattern_bias(patterns: str, mask_BN: jax.Array, words_BN5: jax.Array) -> jax.Array:
    """A bias [B, H, N, N]. Any head may rest on its input's first token, which sees all."""
    word = words_BN5[..., WORD]
    index = jnp.arange(word.shape[1])
    gap = index[:, None] - index
    own = _equal(words_BN5[..., SENTENCE])
    content = (word > 0)[:, None, :]
    same_word = _equal(word) & content & (gap != 0)
    visible = {
        "l": own & (gap > 0),
        "r": own & (gap < 0),
        "s": own,
        "w": same_word,
        "p": same_word & ~own & _same_lead_up(words_BN5),
        "e": content & (word[:, None, :] < word[:, :, None]),
        "g": jnp.ones_like(own),
    }
    first_BN, letters = (index == 0) | later_starts(mask_BN), list(dict.fromkeys(patterns))
    free_BNN = first_BN[:, :, None] | first_BN[:, None, :]
    # One bit for each pattern, worked out once: a CPU is slow to stack whole heads.
    bits = sum((visible[letter] | free_BNN) * (1 << n) for n, letter in enumerate(letters))
    bits_BNN = jax.lax.optimization_barrier(jnp.where(same_input(mask_BN), bits, 0))
    bit_H = np.array([1 << letters.index(letter) for letter in patterns])
    slope_H = np.array([-_NEARNESS * (letter in "lr") for letter in patterns], np.float32)
    nearness = slope_H[:, None, None] * ((abs(gap) - 1) * ~free_BNN)[:, None]
    return jnp.where(bits_BNN[:, None] & bit_H[:, None, None] > 0, nearness, HIDDEN)

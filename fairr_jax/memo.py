"""Caches for pure functions of text. They are small, so that a long-lived process soon fills them
and then stays the same size.
"""

from functools import lru_cache

SENTENCES = 1 << 12
by_sentence = lru_cache(SENTENCES)
by_word = lru_cache(1 << 13)

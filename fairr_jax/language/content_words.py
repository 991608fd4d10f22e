"""A sentence as its content words, each with the function words before it as features."""

from functools import lru_cache
from typing import NamedTuple

from fairr_jax.language.inflection import has_s, lemma
from fairr_jax.language.words import split_words

# Stored models depend on the order of these bits; add new ones at the end.
IN_STATEMENT, IN_RULE, IN_FACT, _LAST, _HAS_S = (1 << bit for bit in range(5))

_OPENING = ("if", "then", "and", ",", "all", "something someone", "it they", "things people")

_INNER = ("the a an", "is are", "not", "do does", "can", "must", "should", "'s")

_BITS = {word: 32 << n for n, group in enumerate(_OPENING + _INNER) for word in group.split()}

FUNCTION_WORDS = frozenset(_BITS)

_OPENS_PHRASE = (32 << len(_OPENING)) - 32


class Token(NamedTuple):
    lemma: str
    features: int
    back: int


@lru_cache(1 << 15)
def tokens_of(sentence: str) -> tuple[Token, ...]:
    tokens: list[Token] = []
    before = 0
    for word in split_words(sentence):
        if word in _BITS:
            before |= _BITS[word]
            continue
        continues = bool(tokens) and not before & _OPENS_PHRASE
        tokens.append(Token(lemma(word), before | _HAS_S * has_s(word), int(continues)))
        before = 0
    if before or not tokens:
        tokens.append(Token("", before, 0))
    return (*tokens[:-1], tokens[-1]._replace(features=tokens[-1].features | _LAST))


@lru_cache(1 << 15)
def content_words(sentence: str) -> tuple[str, ...]:
    return tuple(token.lemma for token in tokens_of(sentence))

"""A sentence as its content words, each with the function words before it as features."""

from typing import NamedTuple

from fairr_jax import memo
from fairr_jax.language.inflection import has_s, lemma
from fairr_jax.language.word_tables import TABLES, WordTables
from fairr_jax.language.words import split_words

# Stored models depend on the order of these bits.
IN_STATEMENT, IN_RULE, IN_FACT, _LAST, _HAS_S = (1 << bit for bit in range(5))

FUNCTION_WORDS = frozenset(TABLES.bits)


class Token(NamedTuple):
    lemma: str
    features: int
    back: int


@memo.by_sentence
def tokens_of(sentence: str, tables: WordTables = TABLES) -> tuple[Token, ...]:
    tokens: list[Token] = []
    before, opens_phrase = 0, (32 << len(tables.opening)) - 32
    for word in split_words(sentence, tables):
        if word in tables.bits:
            before |= tables.bits[word]
            continue
        continues = bool(tokens) and not before & opens_phrase
        features = before | (_HAS_S if has_s(word, tables) else 0)
        tokens.append(Token(lemma(word, tables), features, int(continues)))
        before = 0
    if before or not tokens:
        tokens.append(Token("", before, 0))
    return (*tokens[:-1], tokens[-1]._replace(features=tokens[-1].features | _LAST))


@memo.by_sentence
def content_words(sentence: str, tables: WordTables = TABLES) -> tuple[str, ...]:
    return tuple(token.lemma for token in tokens_of(sentence, tables))

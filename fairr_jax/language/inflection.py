"""The two forms of a word that matter here: with and without "-s" (or its irregular stand-in).

"-ing" and "-ed" forms count as other words, since "is blocked" does not say "blocks".
"""

import re

import lemminflect

from fairr_jax import memo
from fairr_jax.language.word_tables import TABLES, WordTables


@memo.by_word
def _lemmas(word: str, tables: WordTables) -> dict[str, tuple[str, ...]]:
    return {} if word in tables.names else lemminflect.getAllLemmas(word)


def word_classes(word: str, tables: WordTables = TABLES) -> frozenset[str]:
    """Which of NOUN, VERB, ADJ and ADV the dictionary allows; none for an unknown word."""
    return frozenset(_lemmas(word, tables))


def add_s(base: str, tables: WordTables = TABLES) -> str:
    """The third person of a verb, and the plural of a regular noun."""
    if base in tables.s_forms:
        return tables.s_forms[base]
    if re.search("(s|x|z|ch|sh)$", base):
        return base + "es"
    return base[:-1] + "ies" if re.search("[^aeiou]y$", base) else base + "s"


@memo.by_word
def plural(noun: str) -> str:
    return lemminflect.getAllInflections(noun, "NOUN").get("NNS", (add_s(noun),))[0]


@memo.by_word
def base_form(word: str, tables: WordTables = TABLES) -> str:
    """The word without its "-s". For a word that no dictionary has, this is a guess."""
    if word in tables.bases:
        return tables.bases[word]
    if word in tables.names:
        return word
    lemmas = _lemmas(word, tables)
    nouns, verbs = lemmas.get("NOUN", ()), lemmas.get("VERB", ()) if word.endswith("s") else ()
    if lemmas:
        return next(iter((*verbs, *nouns)), word)
    if len(word) < 3 or not word.isascii() or not re.search("[^sui]s$", word):
        return word
    guesses = [b for b in (word[:-1], word[:-2], word[:-3] + "y") if add_s(b, tables) == word]
    known = [guess for guess in guesses if _lemmas(guess, tables)]
    if not known and re.search("([sui]s|x|zz|ch|sh|[^aeiou]i)es$", word):
        return guesses[-1]
    return (known or guesses or [word])[0]


def has_s(word: str, tables: WordTables = TABLES) -> bool:
    return base_form(word, tables) != word


@memo.by_word
def lemma(word: str, tables: WordTables = TABLES) -> str:
    """A key that a word shares with its "-s" form, even where `base_form` guesses wrongly."""
    base = base_form(word, tables)
    if _lemmas(base, tables):
        return dict(tables.same_s_form).get(base, base)
    if base in tables.names or not re.search(r"[^\W\d]$", word):
        return word
    with_s = word if word.endswith("s") else add_s(word, tables)
    return re.sub("(?<=s)es$", "", with_s) + "*"


def toggle_s(word: str, tables: WordTables = TABLES) -> str:
    return base_form(word, tables) if has_s(word, tables) else add_s(word, tables)

"""A sentence as normalised words, and words as a sentence again."""

import re
import unicodedata
from collections.abc import Iterable

from fairr_jax import memo
from fairr_jax.language.inflection import has_s, word_classes
from fairr_jax.language.word_tables import TABLES, WordTables

LETTER_A = "A"  # the "A" of "Team A", which is no article; every other word is lower-case

_APOSTROPHES = str.maketrans("’‘ʼ`´‐‑", "'''''--")
_LETTER = r"[\w\u0300-\u036f\u0900-\u0dff]"
WORD = re.compile(rf"{_LETTER}+(?:(?:[-./:@&]|'(?![sS]\b)|(?<=\d),(?=\d)){_LETTER}+)*[+#]*")
_TOKEN = re.compile(rf"{WORD.pattern}|(?<=\w)'[sS]\b|[^\s\w'\"“”„«»()\[\]*.!?]")


def normalise(text: str) -> str:
    """One Unicode form, one apostrophe, and no invisible characters."""
    if text.isascii():
        return text.replace("`", "'")
    text = unicodedata.normalize("NFKC", text.translate(_APOSTROPHES))
    return "".join(c for c in text if unicodedata.category(c) != "Cf")


@memo.by_sentence
def split_words(sentence: str, tables: WordTables = TABLES) -> tuple[str, ...]:
    """Lower-case words and marks, contractions spelled out, without quotes or full stops."""
    text = normalise(sentence)
    for pattern, replacement in tables.spellings:
        text = pattern.sub(replacement, text)
    written = _TOKEN.findall(text)
    words = [token.lower() for token in written]
    for at, word in enumerate(words):
        if word == "a" and _names_something(at, written, tables):
            words[at] = LETTER_A
    return tuple(words)


def _names_something(at: int, written: list[str], tables: WordTables) -> bool:
    following = written[at + 1].lower() if at + 1 < len(written) else ","
    if at and written[at] == "A" and written[at + 1 : at + 2] == [following]:
        return True
    if following in tables.after_letter:
        return True
    is_verb = "VERB" in word_classes(following, tables)
    return is_verb and has_s(following, tables) and following[-1] == "s"


def join_words(words: Iterable[str]) -> str:
    text = " ".join(words)
    return re.sub(r" (?='s\b|[,%])|(?<=[$£€#]) ", "", text).replace(" can not ", " cannot ") + "."


def indefinite_article(word: str) -> str:
    return "an" if re.match("[aeio]|u(?!ni|s[aeu]|ti)|hour|hon[eo][sru]|heir", word) else "a"

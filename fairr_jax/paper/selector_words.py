"""Word-level inputs of the two selectors.

A token is one content word; the function words before it are its features. The network never
learns which word it is, only where else that word stands.
"""

import zlib
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from fairr_jax import memo
from fairr_jax.errors import InputError
from fairr_jax.io.writing import write_json
from fairr_jax.language.content_words import (
    IN_FACT,
    IN_RULE,
    IN_STATEMENT,
    content_words,
    tokens_of,
)
from fairr_jax.language.inflection import lemma
from fairr_jax.language.word_tables import TABLES, WordTables

_PAD, _START, _ANY_WORD, _FIRST_SUBJECT = range(4)
SUBJECTS = 8  # how many of an input's subjects get ids of their own
VOCABULARY = _FIRST_SUBJECT + SUBJECTS
CLAUSE_FLAGS, FACT_FLAGS = 4, 5


@memo.by_sentence
def _rows(kind: int, sentence: str, tables: WordTables) -> np.ndarray:
    """A sentence's word rows, less the two columns that depend on the rest of the input."""
    tokens = enumerate(tokens_of(sentence, tables), 1)
    return np.array([(each.features | kind, 0, 0, at, each.back) for at, each in tokens], np.int32)


class WordList:
    """An embedding for each listed word, and spare ones that others share."""

    def __init__(self, words: Sequence[str], size: int, tables: WordTables = TABLES) -> None:
        self.words = tuple(words)
        lemmas = dict.fromkeys(lemma(word, tables) for word in words)
        self.places = {word: n for n, word in enumerate(lemmas)}
        self._spare = size - _FIRST_SUBJECT - len(self.places)
        if self._spare < 1:
            raise InputError(f"a vocabulary of {size} has no room for {len(self.places)} words")

    def id_of(self, word: str) -> int:
        spare = len(self.places) + zlib.crc32(word.encode()) % self._spare
        return _FIRST_SUBJECT + self.places.get(word, spare)


class WordLayout:
    pad_id = _PAD

    def __init__(self, listed: WordList | None = None, tables: WordTables = TABLES) -> None:
        self.listed, self.tables = listed, tables

    def save(self, folder: Path) -> None:
        stored = {"kind": "words"} | ({"words": self.listed.words} if self.listed else {})
        write_json(folder / "tokenizer.json", {**stored, "tables": self.tables.stored()})

    def _length(self, *sentences: str | None) -> int:
        return 1 + sum(len(tokens_of(sentence, self.tables)) for sentence in sentences if sentence)

    def _encode(
        self,
        statement: str | None,
        rules: Sequence[str],
        facts: Sequence[str],
        subjects: Mapping[str, int],
    ) -> tuple[np.ndarray, np.ndarray, list[int]]:
        """Ids, word rows, and the last token of each rule and fact."""
        sentences = [(IN_STATEMENT, statement)] if statement else []
        sentences += [(IN_RULE, rule) for rule in rules] + [(IN_FACT, fact) for fact in facts]
        lemmas = [("",), *(content_words(text, self.tables) for _, text in sentences)]
        numbers = {word: n for n, word in enumerate(dict.fromkeys(chain(*lemmas)))}
        sizes = np.array([len(each) for each in lemmas])
        rows = (_rows(kind, text, self.tables) for kind, text in sentences)
        words = np.concatenate([np.zeros((1, 5), np.int32), *rows])
        words[:, 1] = [numbers[word] for word in chain(*lemmas)]
        words[:, 2] = np.arange(len(sizes)).repeat(sizes)
        if self.listed:
            by_number = [self.listed.id_of(word) for word in numbers]
        else:
            by_number = [
                _FIRST_SUBJECT + subjects[w] if w in subjects else _ANY_WORD for w in numbers
            ]
        ids = np.array(by_number, np.int32)[words[:, 1]]
        ids[0] = _START
        return ids, words, (sizes.cumsum() - 1)[1 + bool(statement) :].tolist()

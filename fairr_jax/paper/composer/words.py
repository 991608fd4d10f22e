"""Word-level input and output of the composer.

Words on the tokenizer's list have embeddings; any other is known only by its ending and its
dictionary classes. The composer writes a few function words itself and points at the rest in its
input, so it cannot bring in a word from elsewhere.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np

from fairr_jax import memo
from fairr_jax.errors import InputError
from fairr_jax.io.writing import write_json
from fairr_jax.language.inflection import has_s, lemma, toggle_s, word_classes
from fairr_jax.language.word_tables import TABLES, WordTables
from fairr_jax.language.words import indefinite_article, join_words, split_words
from fairr_jax.logic.theory import quote
from fairr_jax.paper.composer.protocol import ComposeQuery, ComposerExample, RestateQuery
from fairr_jax.runtime.layout import Arrays, Encoded

# Stored models depend on the order of these ids and bits.
_PAD, _END, _ANY_WORD, _REFUSE, _TOGGLE_S, _STOP, _SEPARATOR = range(7)
_TASKS = {"compose": 7, None: 8, "fact": 9, "rule": 10}
_FIRST_LISTED = 11
_IN_RULE, _LAST, _HAS_S = 1, 2, 4
_FIRST_CLASS, _FIRST_SHAPE = 8, 128

# A new tokenizer lists these, in this order.
_GRAMMAR = """an , ; someone they things people all every each any no anyone anybody anything
everyone everybody everything somebody nobody nothing whoever whatever those who that which thing
person he she when whenever provided as long both neither nor but also too with without in on at to
of for from into over under near by about through up out off or some most only never unless either
than more less not true whether there was were will did be been being his her him them their its you
i we another other else always fish sheep deer fur money water milk hair food power access meat
individual individuals fellow fellows guy guys folk folks ones human humans man men woman
women""".split()


@memo.by_word
def _features(word: str, tables: WordTables) -> int:
    classes, shapes = word_classes(word, tables), enumerate(tables.composer_shapes)
    bits = sum(_FIRST_CLASS << n for n, name in enumerate(tables.classes) if name in classes)
    bits += sum(_FIRST_SHAPE << n for n, shape in shapes if re.search(shape, word))
    return bits + (_HAS_S if has_s(word, tables) else 0)


class ComposerWords:
    pad_id = _PAD

    def __init__(self, words: Sequence[str], size: int, tables: WordTables = TABLES) -> None:
        """`words` get embeddings, and `size` is the network's vocabulary, with room to spare."""
        if _FIRST_LISTED + len(words) > size:
            raise InputError(f"a vocabulary of {size} has no room for {len(words)} listed words")
        self.words, self.size, self.tables = tuple(words), size, tables
        self._ids = {word: n for n, word in enumerate(words, _FIRST_LISTED)}
        self.encode = memo.by_sentence(self._encode)  # sentences recur from theory to theory

    def __reduce__(self) -> tuple[type, tuple[Sequence[str], int, WordTables]]:
        return type(self), (self.words, self.size, self.tables)  # its cache cannot be pickled

    @classmethod
    def with_extra_words(
        cls, extra: Sequence[str], size: int, *, as_many_as_fit: bool = False
    ) -> "ComposerWords":
        """A word that is not listed is still read and copied."""
        own = dict.fromkeys([*TABLES.composer_writable, *_GRAMMAR])
        room = max(len(own), size - _FIRST_LISTED) if as_many_as_fit else None
        return cls(list(own | dict.fromkeys(extra))[:room], size)

    def save(self, folder: Path) -> None:
        stored = {"kind": "words", "words": self.words, "tables": self.tables.stored()}
        write_json(folder / "tokenizer.json", stored)

    def _encode(self, query: ComposeQuery | RestateQuery) -> Encoded:
        composing, tables = isinstance(query, ComposeQuery), self.tables
        ids = [_TASKS["compose" if isinstance(query, ComposeQuery) else query.kind]]
        rows, numbers = [(0, 0, 0, 0, 0)], dict[str, int]()
        for sentence, words in enumerate(_sentences(query, tables), 1):
            in_rule, previous = _IN_RULE if composing and sentence == 1 else 0, 0
            ids.append(_SEPARATOR)
            rows.append((in_rule, 0, sentence, 0, 0))
            for position, word in enumerate(words, 1):
                number = back = 0
                if word in tables.composer_openers:
                    previous = 0
                elif word not in tables.composer_unlinked:
                    number = numbers.setdefault(lemma(word, tables), len(numbers) + 1)
                    back, previous = previous and position - previous, position
                last = _LAST if position == len(words) else 0
                features = _features(word, tables) | in_rule | last
                ids.append(self._ids.get(word, _ANY_WORD))
                rows.append((features, number, sentence, position, back))
        return Encoded(np.array(ids, np.int32), np.array(rows, np.int32))

    def length(self, query: ComposeQuery | RestateQuery) -> int:
        return 1 + sum(1 + len(words) for words in _sentences(query, self.tables))

    def training_arrays(self, example: ComposerExample, rng: Random) -> Arrays:
        source, target = _source(example.query, self.tables), []
        for sentence in example.sentences:
            target += [*self._spell(split_words(sentence, self.tables), source), _STOP]
        target = [*target[:-1], _END] if target else [_REFUSE, _END]
        return self.encode(example.query).arrays() | {"target": np.array(target, np.int32)}

    def decode(self, query: ComposeQuery | RestateQuery, ids: Sequence[int]) -> tuple[str, ...]:
        source, sentences = _source(query, self.tables), []
        words: list[str] = []
        for token in ids:
            if token in (_STOP, _END) and words:
                sentences.append(join_words(_fit_articles(words, source)))
                words = []
                if token == _END:
                    return tuple(sentences)
            elif token == _TOGGLE_S and words:
                words[-1] = toggle_s(words[-1], self.tables)
            elif 0 <= token - _FIRST_LISTED < len(self.tables.composer_writable):
                words.append(self.words[token - _FIRST_LISTED])
            elif 0 <= token - self.size < len(source) and source[token - self.size]:
                words.append(source[token - self.size])
            else:
                break
        return ()

    def _spell(self, words: Sequence[str], source: Sequence[str]) -> list[int]:
        """Output ids for a sentence; each copied word points where its context agrees most."""
        tables = self.tables
        source_keys = [word and lemma(word, tables) for word in source]
        keys, ids = ["", *(lemma(word, tables) for word in words), ""], []
        for at, word in enumerate(words, 1):
            if word in tables.composer_writable or word == "an":
                ids.append(self._ids["a" if word == "an" else word])
                continue
            places = [n for n, key in enumerate(source_keys) if key == keys[at]]
            if not places:
                raise InputError(
                    f"this composer only copies words, and {quote(word)} of "
                    f"{quote(join_words(words))} is not in its premises; start from a pretrained T5"
                )
            if len(places) > 1:
                places.sort(key=lambda n: -_agreement(keys, at, source_keys, n))
            ids.append(self.size + places[0])
            if has_s(source[places[0]], tables) != has_s(word, tables):
                ids.append(_TOGGLE_S)
        return ids


def _sentences(query: ComposeQuery | RestateQuery, tables: WordTables) -> list[tuple[str, ...]]:
    texts = (query.rule, *query.facts) if isinstance(query, ComposeQuery) else (query.sentence,)
    return [split_words(text, tables) for text in texts]


def _source(query: ComposeQuery | RestateQuery, tables: WordTables) -> list[str]:
    """The word at each input position; empty at the task token and the separators."""
    return ["", *(word for words in _sentences(query, tables) for word in ("", *words))]


def _agreement(keys: Sequence[str], at: int, source: Sequence[str], place: int) -> int:
    """How many neighbours agree on both sides, a sentence's edge included."""
    count = 0
    for step in (-1, 1):
        here, there = at + step, place + step
        while keys[here] == (source[there] if there < len(source) else ""):
            count += 1
            if not keys[here]:
                count += 2  # a subject opens its fact, and a conclusion ends its rule
                break
            here, there = here + step, there + step
    return count


def _fit_articles(words: list[str], source: Sequence[str]) -> list[str]:
    written = {after: word for word, after in pairwise(source) if word in ("a", "an")}
    return [
        written.get(after, indefinite_article(after)) if word == "a" else word
        for word, after in zip(words, [*words[1:], ""], strict=True)
    ]

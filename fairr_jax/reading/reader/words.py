"""The small reader's word-level input and output.

Listed words have embeddings; any other is known by its shape and its dictionary classes. The reader
writes marks and a few words itself, and points at the rest, with an id after it to inflect one.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from fairr_jax import memo
from fairr_jax.errors import InputError
from fairr_jax.io.writing import write_json
from fairr_jax.language.inflection import has_s, lemma, word_classes
from fairr_jax.language.word_tables import TABLES, WordTables
from fairr_jax.language.words import indefinite_article
from fairr_jax.language.written_words import FORMS, digits, forms_of, is_word, written_words
from fairr_jax.logic.theory import quote
from fairr_jax.reading.reader.alignment import aligned
from fairr_jax.reading.reader.grammar import (
    END,
    MARKS,
    SUPPLIED_WORDS,
    Lexicon,
    Spelling,
    items_of,
    join_items,
)
from fairr_jax.reading.reader.protocol import ReaderExample, ReadQuery
from fairr_jax.runtime.layout import Arrays, Encoded

# Stored models depend on the order of these ids and bits.
_PAD, _END, _ANY_WORD, _FULL_STOP = range(4)
_KINDS = {None: 4, "fact": 5, "rule": 6}
_FIRST_FORM = 7
_FIRST_LISTED = _FIRST_FORM + len(FORMS)
_HIDDEN_SHARE = 0.1  # of a sentence's dictionary words, in training


class ReaderWords:
    pad_id = _PAD

    def __init__(
        self, writable: Sequence[str], listed: Sequence[str], size: int, tables: WordTables = TABLES
    ) -> None:
        """`size` is the network's vocabulary. Words past it are left off the list."""
        if size < _FIRST_LISTED + len(writable):
            raise InputError(f"a reader needs a vocabulary of {_FIRST_LISTED + len(writable)}")
        self.writable, self.size, self.tables = tuple(writable), size, tables
        self.words = tuple(dict.fromkeys([*writable, *listed]))[: size - _FIRST_LISTED]
        self._ids = {word: n for n, word in enumerate(self.words, _FIRST_LISTED)}
        own: dict[Spelling, str] = {(self._ids[word],): word for word in writable}
        self._shared = Lexicon(own | {(_END,): END})

    @classmethod
    def new(cls, listed: Sequence[str], size: int) -> "ReaderWords":
        return cls((*MARKS, *SUPPLIED_WORDS), listed, size)

    def save(self, folder: Path) -> None:
        stored: dict[str, Any] = {"kind": "reader", "writable": self.writable, "words": self.words}
        write_json(folder / "tokenizer.json", stored | {"tables": self.tables.stored()})

    def length(self, query: ReadQuery) -> int:
        return 2 + len(written_words(query.sentence))

    def encode(self, query: ReadQuery) -> Encoded:
        ids, rows, numbers = [_KINDS[query.kind]], [(0, 0, 0, 0, 0)], dict[str, int]()
        for position, word in enumerate(written_words(query.sentence), 1):
            ids.append(self._ids.get(word.lower(), _ANY_WORD))
            number = numbers.setdefault(lemma(word.lower(), self.tables), len(numbers) + 1)
            rows.append((_features(word, position == 1, self.tables), number, 1, position, 0))
        ids.append(_FULL_STOP)
        rows.append((0, 0, 1, len(rows), 0))
        return Encoded(np.array(ids, np.int32), np.array(rows, np.int32))

    def lexicon(self, query: ReadQuery) -> Lexicon:
        items: dict[Spelling, str] = {}
        for pointer, word in enumerate(written_words(query.sentence), self.size + 1):
            if is_word(word):
                forms = enumerate(forms_of(word), _FIRST_FORM)
                items |= {(pointer, number): form for number, form in forms if form}
                items[pointer,] = digits(word) or word if ":" in word else word
        return Lexicon({key: item for key, item in items.items() if ":" not in item}, self._shared)

    def copies(self, encoded: Encoded) -> list[int]:
        """The ids that would write the sentence as it stands."""
        return [*range(self.size + 1, self.size + len(encoded.ids) - 1), _END]

    def meaning(self, query: ReadQuery, lexicon: Lexicon, spellings: Sequence[Spelling]) -> str:
        """The first word's capital says nothing, unless that word opens a name."""
        items: list[str] = []
        in_predicate = False
        for spelling in spellings:
            item = lexicon.items[spelling]
            in_predicate = item == ":" or (in_predicate and item not in ("&", "|", ";", "=>"))
            is_said_of = items[-1:] in (["is"], ["a"])
            is_common = (
                in_predicate and item[1:].islower() and (is_said_of or word_classes(item.lower()))
            )
            items.append(item.lower() if spelling == (self.size + 1,) and is_common else item)
        written = written_words(query.sentence.lower())
        articles = {after: word for word, after in pairwise(written) if word in ("a", "an")}
        for at, (item, after) in enumerate(pairwise(map(str.lower, items))):
            if items[at] in ("a", "an") and item and is_word(after) and after not in MARKS:
                items[at] = articles.get(after, indefinite_article(after))
        return join_items(items)

    def training_arrays(self, example: ReaderExample, rng: Random) -> Arrays:
        encoded = self.encode(example.query)
        assert encoded.words is not None
        for at, word in enumerate(written_words(example.query.sentence), 1):
            # So that it learns to read words that it has never met, and words of several classes.
            if word.lower() in example.replaceable and (roll := rng.random()) < 3 * _HIDDEN_SHARE:
                encoded.ids[at] = _ANY_WORD
                if roll < 0.4 * _HIDDEN_SHARE:
                    encoded.words[at, 0] &= ~((1 << len(self.tables.classes)) - 1)
                elif roll < 1.5 * _HIDDEN_SHARE:
                    encoded.words[at, 0] |= 1 << rng.randrange(3)
        return encoded.arrays() | {"target": np.array(self._target(example), np.int32)}

    def _target(self, example: ReaderExample) -> list[int]:
        forms = [[word.lower(), *forms_of(word)] for word in written_words(example.query.sentence)]
        items, ids = items_of(example.meaning)[:-1], []
        for item, place in zip(items, aligned(items, forms, _CORE), strict=True):
            word = "a" if item == "an" else item if item in self.writable else item.lower()
            if place is not None:
                form = forms[place].index(item.lower())
                ids += [self.size + 1 + place, *([_FIRST_FORM + form - 1] if form else [])]
            elif word in self.writable:
                ids.append(self._ids[word])
            else:
                raise InputError(
                    f"a reader writes only the words of its sentence, and {quote(item)} is not "
                    f"in {quote(example.query.sentence)}"
                )
        return [*ids, _END]


_CORE = frozenset({*MARKS, *"X Y Z W 's is be has a an the their can must".split()})


@memo.by_word
def _features(word: str, is_first: bool, tables: WordTables) -> int:
    lower = word.lower()
    forms, classes = forms_of(lower), word_classes(lower, tables)
    flags = [
        *(name in classes for name in tables.classes),
        *(bool(re.search(shape, lower)) for shape in tables.reader_shapes),
        has_s(lower, tables),
        word[0].isupper(),
        word.isupper(),
        is_first,
        digits(word) is not None,
        forms[3] == lower,
        "VERB" in classes and forms[1] not in (lower, lower + "s", lower + "es"),
    ]
    return sum(flag << bit for bit, flag in enumerate(flags))

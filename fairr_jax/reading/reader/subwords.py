"""A pretrained reader's input and output. Only the tokens that it may write are scored."""

import unicodedata
from random import Random

import numpy as np
from tokenizers import Tokenizer

from fairr_jax.errors import InputError
from fairr_jax.language.inflection import word_classes
from fairr_jax.language.written_words import FORMS, forms_of, is_word, written_words
from fairr_jax.logic.theory import quote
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
from fairr_jax.runtime.layout import Arrays, Encoded, candidate_room
from fairr_jax.runtime.subwords import Subwords

_SUFFIXES = (":", "'s")
_SIGNS = {"<": "under", "≤": "at most", "≥": "at least"}  # which T5's tokenizer lacks


class ReaderSubwords(Subwords):
    def __init__(self, tokenizer: Tokenizer) -> None:
        super().__init__(tokenizer)
        self._unknown = self._special("<unk>")
        self._shared = self._own_lexicon()

    def encode(self, query: ReadQuery) -> Encoded:
        words = (_SIGNS.get(word, word) for word in written_words(query.sentence))
        ids = [token for word in words for token in self._spell(word, in_sentence=True)]
        return Encoded(np.array([*ids, self._end], np.int32))

    def lexicon(self, query: ReadQuery) -> Lexicon:
        items: dict[Spelling, str] = {}
        tokens = set(self._shared.ids)
        room = candidate_room(self.length(query))
        for form in self._writable(query):
            spelling = self._spell(form)
            if spelling and len(tokens) + len(spelling) <= room:
                items.setdefault(spelling, form)
                tokens.update(spelling)
        return Lexicon(items, self._shared)

    def meaning(self, query: ReadQuery, lexicon: Lexicon, spellings: list[Spelling]) -> str:
        return join_items([lexicon.items[spelling] for spelling in spellings])

    def copies(self, encoded: Encoded) -> list[int]:
        """The ids that would write the sentence as it stands."""
        return list(encoded.ids.tolist())

    def candidates(self, lexicon: Lexicon) -> np.ndarray:
        return np.array(sorted(lexicon.ids), np.int32)

    def training_arrays(self, example: ReaderExample, rng: Random) -> Arrays:
        lexicon, target = self.lexicon(example.query), list[int]()
        spellings = {item.lower(): key for key, item in reversed(lexicon.items.items())}
        spellings |= {item: key for key, item in lexicon.items.items()}
        for item in self._items_of(example.meaning):
            if not (spelling := spellings.get(item) or spellings.get(item.lower())):
                raise InputError(
                    f"a reader writes only the words of its sentence, and {quote(item)} is not "
                    f"in {quote(example.query.sentence)}"
                )
            target += spelling
        written = {"target": np.array(target, np.int32), "candidates": self.candidates(lexicon)}
        return self.encode(example.query).arrays() | written

    def _own_lexicon(self) -> Lexicon:
        own = {self._spell(item): item for item in (*MARKS, *SUPPLIED_WORDS)}
        return Lexicon(own | {(self._end,): END})

    def _writable(self, query: ReadQuery) -> list[str]:
        words = [word for word in written_words(query.sentence) if is_word(word)]
        forms = [*words, *map(str.lower, words), *(f for w in words for f in inflections(w))]
        return [form for form in forms if ":" not in form]

    def _items_of(self, meaning: str) -> list[str]:
        return items_of(meaning)

    def _spell(self, word: str, *, in_sentence: bool = False) -> Spelling:
        """A letter that the tokenizer lacks gets a stand-in, which the lexicon turns back."""
        if word in _SUFFIXES or (in_sentence and word in (",", ";", "?", "%")):
            return self._ids(f"it{word}")[1:]
        if self._unknown not in self._ids(word):
            return self._ids(word)
        letters = (c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
        stand_in = "".join(c if c.isascii() else chr(97 + ord(c) % 26) for c in letters)
        return tuple(token for token in self._ids(stand_in) if token != self._unknown)


def inflections(word: str) -> list[str]:
    """Offered "wumpused" beside "wumpus", a network that knows neither may write it."""
    lower, forms = word.lower(), dict(zip(FORMS, forms_of(word), strict=True))
    if "VERB" not in word_classes(lower):
        forms |= {"participle": None, "gerund": None}
    return list(filter(None, forms.values()))

"""Reader examples from the corpus and the generator."""

import re
from collections import Counter
from random import Random

from fairr_jax.data.corpus import corpus
from fairr_jax.data.english import meanings
from fairr_jax.data.english.templated_meanings import templated
from fairr_jax.data.english.word_lists import FAMILIAR_ADJECTIVES, FAMILIAR_NAMES
from fairr_jax.language.function_words import GRAMMATICAL
from fairr_jax.language.inflection import add_s
from fairr_jax.language.written_words import forms_of, verb_base, written_words
from fairr_jax.logic.theory import SentenceKind
from fairr_jax.reading.reader.protocol import ReaderExample, ReadQuery

_KIND_GIVEN = 0.4  # files and headings say whether a sentence is a fact; plain text does not
_MISFILED = 0.1  # of facts, which people also write under a heading "Rules"
_LOWER_CASE = 0.08
_BE = ("is", "are", "was", "were", "am", "be", "been")


def common_words() -> list[str]:
    """Those that deserve an embedding, commonest first."""
    counts = Counter(word.lower() for pair in corpus() for word in written_words(pair.sentence))
    familiar = (word.lower() for word in (*FAMILIAR_ADJECTIVES, *FAMILIAR_NAMES))
    return [*familiar, *sorted(GRAMMATICAL), *(word for word, _ in counts.most_common())]


def reader_example(sentence: str, meaning: str, rng: Random) -> ReaderExample:
    if rng.random() < _LOWER_CASE:
        sentence = sentence.lower()
        meaning = re.sub(r"\b(?![XYZW]\b)\w+", lambda word: word[0].lower(), meaning)
    is_rule = re.search(r"=>|==|\bX\b", meaning) and not re.match("which|some", meaning)
    kind: SentenceKind = "rule" if is_rule or rng.random() < _MISFILED else "fact"
    if sentence.endswith("?"):
        kind = "fact"
    meant = set(re.findall(r"[\w-]+", meaning.lower()))
    copied = (w for w in map(str.lower, written_words(sentence)) if meant & {w, *forms_of(w)})
    query = ReadQuery(sentence, kind if rng.random() < _KIND_GIVEN else None)
    return ReaderExample(query, meaning, frozenset(copied) - GRAMMATICAL)


def keeping_progressive(sentence: str, meaning: str) -> str:
    """The small reader tells "is running" from "runs", and the corpus does not."""
    words = [word.lower() for word in written_words(sentence)]
    for at, word in enumerate(words):
        after_be = words[0] in _BE or not set(words[max(0, at - 2) : at]).isdisjoint(_BE)
        if word.endswith("ing") and word != "being" and after_be:
            meaning = re.sub(rf": {re.escape(add_s(verb_base(word)))}\b", f": is {word}", meaning)
    return meaning


class ReaderSampler:
    def __init__(self, *, everyday: float, progressive: bool) -> None:
        """`everyday` is the share of generated sentences that are not ProofWriter's templates."""
        self._everyday, self._progressive = everyday, progressive

    def from_corpus(self, rng: Random, growth: float) -> ReaderExample:
        pair = rng.choice(corpus())
        return self.example(pair.sentence, pair.meaning, rng)

    def generated(self, rng: Random, growth: float) -> ReaderExample:
        while True:
            make = meanings.everyday if rng.random() < self._everyday else templated
            sentence, meaning = make(rng)
            if self._progressive or not re.search(r": is \w+ing\b", meaning):
                return reader_example(sentence, meaning, rng)

    def example(self, sentence: str, meaning: str, rng: Random) -> ReaderExample:
        if self._progressive:
            meaning = keeping_progressive(sentence, meaning)
        return reader_example(sentence, meaning, rng)

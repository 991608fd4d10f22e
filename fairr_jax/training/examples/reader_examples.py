"""Reader examples from the corpus and the generator."""

import re
from collections import Counter
from random import Random

from fairr_jax.data.corpus import corpus, corpus_documents
from fairr_jax.data.english import meanings
from fairr_jax.data.english.templated_meanings import templated
from fairr_jax.data.english.word_lists import FAMILIAR_ADJECTIVES, FAMILIAR_NAMES
from fairr_jax.language.function_words import GRAMMATICAL
from fairr_jax.language.written_words import forms_of, written_words
from fairr_jax.logic.theory import SentenceKind
from fairr_jax.reading.reader.protocol import Context, ReaderExample, ReadQuery

_KIND_GIVEN = 0.4  # files and headings say whether a sentence is a fact; plain text does not
_MISFILED = 0.1  # of facts, which people also write under a heading "Rules"
_LOWER_CASE = 0.08
_FROM_DOCUMENTS = 0.8
_ALONE = 0.3  # of single sentences, which are otherwise shown those before them


def common_words() -> list[str]:
    """Those that deserve an embedding, commonest first."""
    counts = Counter(word.lower() for pair in corpus() for word in written_words(pair.sentence))
    familiar = (word.lower() for word in (*FAMILIAR_ADJECTIVES, *FAMILIAR_NAMES))
    return [*familiar, *sorted(GRAMMATICAL), *(word for word, _ in counts.most_common())]


def reader_example(sentence: str, meaning: str, rng: Random, context: Context) -> ReaderExample:
    if rng.random() < _LOWER_CASE and not (context.heading or context.leads or context.items):
        sentence, context = sentence.lower(), Context(before=tuple(map(str.lower, context.before)))
        meaning = re.sub(r"\b(?![XYZWI]\b)\w+", lambda word: word[0].lower(), meaning)
    is_rule = re.search(r"=>|==|only if|\bX\b", meaning) and not re.match("which|some", meaning)
    kind: SentenceKind = "rule" if is_rule or rng.random() < _MISFILED else "fact"
    if sentence.endswith("?"):
        kind = "fact"
    meant = set(re.findall(r"[\w-]+", meaning.lower()))
    copied = (w for w in map(str.lower, written_words(sentence)) if meant & {w, *forms_of(w)})
    query = ReadQuery(sentence, kind if rng.random() < _KIND_GIVEN else None, context)
    return ReaderExample(query, meaning, frozenset(copied) - GRAMMATICAL)


class ReaderSampler:
    def __init__(self, *, everyday: float, sees_context: bool) -> None:
        """`everyday` is the share of generated sentences that are not ProofWriter's templates."""
        self._everyday, self._sees_context = everyday, sees_context

    def from_corpus(self, rng: Random, growth: float) -> ReaderExample:
        in_document = self._sees_context and rng.random() < _FROM_DOCUMENTS
        pair = rng.choice(corpus_documents() if in_document else corpus())
        is_alone = not in_document and rng.random() < _ALONE
        return reader_example(
            pair.sentence, pair.meaning, rng, Context() if is_alone else pair.context
        )

    def generated(self, rng: Random, growth: float) -> ReaderExample:
        make = meanings.everyday if rng.random() < self._everyday else templated
        before = tuple(make(rng)[0] for _ in range(rng.randrange(3) if self._sees_context else 0))
        return reader_example(*make(rng), rng, Context(before=before))

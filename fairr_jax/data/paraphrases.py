"""Restating examples from crowd paraphrases (ParaRules), with their words varied."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from fairr_jax.data.english import word_lists as lists
from fairr_jax.data.english.everyday import SentenceWithMeaning
from fairr_jax.data.english.vocabulary import nonsense, plural_of
from fairr_jax.data.files.records import Record
from fairr_jax.data.forms import Forms
from fairr_jax.data.triples import VARIABLE, Triple, TripleRule
from fairr_jax.language.words import join_words, split_words
from fairr_jax.logic.theory import Theory

_LISTED_SHARE = 1 / 60  # of the sentences; a commoner word gets an embedding of its own
_NOISE = 0.04
_SHORT = 9  # words; noise could turn a sentence this short into an exact one of another sense
REWORDED = 0.25
FOR_PERSON = ("person", "people")


def another_way_to_say(word: str, rng: Random) -> list[str]:
    """Another word for anyone at all, or two nouns that between them mean it."""
    if rng.random() < 0.75:
        nouns = [rng.choice(lists.ANY_PERSON)]
    else:
        nouns = rng.sample(("man", "woman", "boy", "girl", "child", "adult", "guy", "person"), 2)
    return " or ".join(nouns if word == "person" else map(plural_of, nouns)).split()


def paraphrases_in(record: Record, forms: Forms) -> Iterator[SentenceWithMeaning]:
    """Each written sentence of a record with `mappings`, and the logical forms behind it."""
    assert isinstance(record.theory, Theory)
    written = record.theory.sentences
    meanings: dict[str, list[Triple | TripleRule]] = {}
    keys, world = (*forms.fact_keys, *forms.rule_keys), forms.world
    parts: list[Triple | TripleRule] = [*world.facts, *world.rules]
    for key, meaning in zip(keys, parts, strict=True):
        meanings.setdefault(key, []).append(meaning)
    for key, meaning_list in meanings.items():
        yield SentenceWithMeaning(written[key], tuple(meaning_list))


def _literals(worded: SentenceWithMeaning) -> list[Triple]:
    return [p for m in worded.meaning for p in (m.literals if isinstance(m, TripleRule) else (m,))]


def _named(worded: SentenceWithMeaning) -> set[str]:
    return {word for part in _literals(worded) for word in (part.subject, part.object)} - {VARIABLE}


class Paraphrases:
    """Keeps the sentences that name all of their meaning, since the composer can only copy."""

    def __init__(self, sentences: Iterable[SentenceWithMeaning]) -> None:
        distinct = list({worded.text: worded for worded in sentences}.values())
        self.usable = [w for w in distinct if _named(w) <= set(split_words(w.text))]
        self.left_out = len(distinct) - len(self.usable)
        literals = [literal for worded in self.usable for literal in _literals(worded)]
        self._pools = (
            sorted({literal.subject for literal in literals} - {VARIABLE}),
            sorted({literal.object for literal in literals}),
        )
        counts = Counter(word for w in self.usable for word in dict.fromkeys(split_words(w.text)))
        least = _LISTED_SHARE * len(self.usable)
        self.common_words = [word for word, count in counts.most_common() if count > least]
        meaningful = {*self._pools[0], *self._pools[1], "not", "no"}
        self._fillers = [word for word in counts if word not in meaningful]
        self._by_kind = [
            group
            for kind in (Triple, TripleRule)
            if (group := [w for w in self.usable if isinstance(w.meaning[0], kind)])
        ]

    def sample(self, rng: Random) -> SentenceWithMeaning:
        worded = rng.choice(rng.choice(self._by_kind))
        swap = {
            old: new
            for pool in self._pools
            for old, new in zip(pool, rng.sample(pool, len(pool)), strict=True)
        }
        words, noise = [], rng.choice((0, _NOISE, 2 * _NOISE))
        noise *= len(split_words(worded.text)) > _SHORT
        for word in split_words(worded.text):
            roll = rng.random()
            if roll < 2 * noise:
                words.append(rng.choice(self._fillers) if rng.random() < 0.8 else nonsense(rng))
            if word in FOR_PERSON and rng.random() < REWORDED:
                words += another_way_to_say(word, rng)
            elif word in swap or not noise <= roll < 2.6 * noise:
                words.append(swap.get(word, word))

        def in_order(literals: Iterable[Triple]) -> tuple[Triple, ...]:
            swapped = (
                part._replace(subject=swap.get(part.subject, VARIABLE), object=swap[part.object])
                for part in literals
            )
            return tuple(sorted(swapped, key=lambda part: words.index(part.object)))

        first = worded.meaning[0]
        if isinstance(first, TripleRule):
            rule = TripleRule(in_order(first.conditions), *in_order([first.conclusion]))
            return SentenceWithMeaning(join_words(words), (rule,))
        return SentenceWithMeaning(join_words(words), in_order(_literals(worded)))

"""The rule selector's word-level input."""

from collections.abc import Sequence
from random import Random

import numpy as np

from fairr_jax.language.content_words import content_words
from fairr_jax.paper.rule_selector.protocol import RuleExample, RuleQuery
from fairr_jax.paper.selector_words import CLAUSE_FLAGS, SUBJECTS, WordLayout
from fairr_jax.runtime.layout import IGNORED, Arrays, Encoded, selection_targets


class RuleWords(WordLayout):
    """The words that open a fact or the statement are numbered, to tell the subjects apart."""

    @property
    def side_outputs(self) -> int:
        return CLAUSE_FLAGS + 2 * (len(self.listed.places) if self.listed else SUBJECTS)

    def length(self, query: RuleQuery) -> int:
        return self._length(query.statement, *query.rules, *query.facts)

    def encode(self, query: RuleQuery, order: Sequence[int] = range(SUBJECTS)) -> Encoded:
        numbers = self._subject_numbers(query, order)
        ids, words, ends = self._encode(query.statement, query.rules, query.facts, numbers)
        return Encoded(ids, words, (0, *ends[: len(query.rules)]))

    def training_arrays(self, example: RuleExample, rng: Random) -> Arrays:
        query, order = example.query, rng.sample(range(SUBJECTS), SUBJECTS)
        encoded, subject_outputs = self.encode(query, order), self.side_outputs - CLAUSE_FLAGS
        numbers = self.listed.places if self.listed else self._subject_numbers(query, order)
        side = np.full((len(encoded.ids), self.side_outputs), IGNORED, np.int8)
        for rule, end, hints in zip(query.rules, encoded.scored[1:], example.hints, strict=False):
            words, at = self._lemmas(rule), 0
            for hint in hints:
                at = end_of(self._lemmas(hint.predicate), words, at)
                row = [*hint.flags, *[False] * subject_outputs]
                for offset, subjects in (
                    (0, hint.holds_of),
                    (subject_outputs // 2, hint.wanted_of),
                ):
                    for opening in (self._lemmas(subject)[0] for subject in subjects):
                        if opening in numbers:
                            row[CLAUSE_FLAGS + offset + numbers[opening]] = True
                side[end - len(words) + at] = row
        chosen = [not example.best, *(n in example.best for n in range(len(query.rules)))]
        return encoded.arrays() | {
            "chosen": selection_targets(encoded, chosen),
            "worthwhile": selection_targets(encoded, example.worthwhile or ()),
            "side": side,
        }

    def _subject_numbers(self, query: RuleQuery, order: Sequence[int]) -> dict[str, int]:
        sentences = (query.statement, *query.facts) if query.statement else query.facts
        openings = dict.fromkeys(self._lemmas(sentence)[0] for sentence in sentences)
        return dict(zip(openings, order, strict=False))

    def _lemmas(self, sentence: str) -> tuple[str, ...]:
        return content_words(sentence, self.tables)


def end_of(phrase: tuple[str, ...], words: tuple[str, ...], start: int) -> int:
    ends = range(start + len(phrase), len(words) + 1)
    return next((end for end in ends if words[end - len(phrase) : end] == phrase), len(words))

"""The published input, on a pretrained subword tokenizer."""

import zlib
from random import Random

import numpy as np

from fairr_jax.language.content_words import content_words
from fairr_jax.paper.rule_selector.protocol import ClauseHint, RuleExample, RuleQuery
from fairr_jax.paper.rule_selector.words import end_of
from fairr_jax.paper.selector_words import CLAUSE_FLAGS
from fairr_jax.runtime.layout import IGNORED, Arrays, Encoded, selection_targets
from fairr_jax.runtime.subwords import SelectorSubwords

_SUBJECTS = 61  # side outputs, among which subjects are hashed


class RuleSubwords(SelectorSubwords):
    """`<s>statement</s>f1 f2</s>r1</s>r2</s>`. `<s>` means stop, and a `</s>` the rule after it."""

    _SIDE_OUTPUTS = CLAUSE_FLAGS + _SUBJECTS

    def encode(self, query: RuleQuery) -> Encoded:
        ids, before = self._segments([query.statement or "", " ".join(query.facts), *query.rules])
        return Encoded(ids, scored=(0, *before[2:]))

    def training_arrays(self, example: RuleExample, rng: Random) -> Arrays:
        encoded, rules = self.encode(example.query), range(len(example.query.rules))
        chosen = [not example.best, *(number in example.best for number in rules)]
        arrays = encoded.arrays() | {"chosen": selection_targets(encoded, chosen)}
        if self.side_outputs:
            arrays["worthwhile"] = selection_targets(encoded, example.worthwhile or ())
            arrays["side"] = self._side_targets(example, encoded)
        return arrays

    def _side_targets(self, example: RuleExample, encoded: Encoded) -> np.ndarray:
        """At each clause's last token: its flags, and of which subjects it holds."""
        side = np.full((len(encoded.ids), self.side_outputs), IGNORED, np.int8)
        subjects = {name for hints in example.hints for hint in hints for name in hint.holds_of}
        present = [_output_of(name) for name in subjects]
        rules = zip(example.query.rules, encoded.scored[1:], example.hints, strict=False)
        for rule, before, hints in rules:
            for hint, length in zip(hints, self._clause_ends(rule, hints), strict=True):
                row = side[before + length]
                row[:CLAUSE_FLAGS], row[present] = hint.flags, 0
                row[[_output_of(name) for name in hint.holds_of]] = 1
        return side

    def _clause_ends(self, rule: str, hints: tuple[ClauseHint, ...]) -> list[int]:
        """How many of the rule's tokens there are up to the end of each clause."""
        words = rule.lower().split()
        places = [
            (n, lemma) for n, word in enumerate(words) for lemma in content_words(word) if lemma
        ]
        lemmas, at, ends = tuple(lemma for _, lemma in places), 0, []
        for hint in hints:
            at = end_of(content_words(hint.predicate), lemmas, at)
            ends.append(len(self._ids(" ".join(words[: places[at - 1][0] + 1]).rstrip(".,"))))
        return ends


def _output_of(subject: str) -> int:
    return CLAUSE_FLAGS + zlib.crc32(subject.lower().encode()) % _SUBJECTS

"""The published input, on a pretrained subword tokenizer."""

from random import Random

import numpy as np

from fairr_jax.language.content_words import content_words
from fairr_jax.paper.rule_selector.protocol import ClauseHint, RuleExample, RuleQuery
from fairr_jax.paper.rule_selector.words import end_of
from fairr_jax.runtime.layout import IGNORED, Arrays, Encoded, selection_targets
from fairr_jax.runtime.subwords import SelectorSubwords

_OF_CLAUSES, _OF_RULES, _OF_FACTS = slice(0, 5), slice(5, 10), slice(10, 12)  # the side outputs


class RuleSubwords(SelectorSubwords):
    """`<s>statement</s>f1 f2</s>r1</s>r2</s>`. `<s>` means stop, and a `</s>` the rule after it."""

    _SIDE_OUTPUTS = _OF_FACTS.stop

    def encode(self, query: RuleQuery) -> Encoded:
        ids, before = self._segments([query.statement or "", " ".join(query.facts), *query.rules])
        return Encoded(ids, scored=(0, *before[2:]))

    def training_arrays(self, example: RuleExample, rng: Random) -> Arrays:
        """With side targets any rule that yields something is right, and `best` is a preference."""
        encoded, rules = self.encode(example.query), range(len(example.query.rules))
        best = [number in example.best for number in rules]
        right = example.worthwhile if self.side_outputs and example.worthwhile else best
        arrays = encoded.arrays() | {"chosen": selection_targets(encoded, [not any(right), *right])}
        if self.side_outputs:
            arrays["best"] = selection_targets(encoded, best)
            arrays["worthwhile"] = selection_targets(encoded, example.worthwhile or ())
            arrays["side"] = self._side_targets(example, encoded)
        return arrays

    def _side_targets(self, example: RuleExample, encoded: Encoded) -> np.ndarray:
        """At each clause's and each fact's last word, and where each rule is scored."""
        side = np.full((len(encoded.ids), self.side_outputs), IGNORED, np.int8)
        if not (bindings := example.bindings):
            return side
        query, starts = example.query, list(encoded.scored[1:])
        side[starts, _OF_RULES] = bindings.rules
        rules = zip(query.rules, starts, example.hints, bindings.clauses, strict=True)
        for rule, before, hints, flags in rules:
            side[before + np.array(self._clause_ends(rule, hints)), _OF_CLAUSES] = flags
        spaced = (f" {fact}" if number else fact for number, fact in enumerate(query.facts))
        ends = np.cumsum([len(self._ids(text.lower())) for text in spaced])
        side[len(self._ids((query.statement or "").lower())) + ends, _OF_FACTS] = bindings.facts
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

"""The published input, on a pretrained subword tokenizer."""

from random import Random

from fairr_jax.modules.rule_selector.protocol import RuleExample, RuleQuery
from fairr_jax.modules.subwords import Subwords
from fairr_jax.runtime.layout import Arrays, Encoded, selection_targets


class RuleSubwords(Subwords):
    """`<s>statement</s>f1 f2</s>r1</s>r2</s>`. `<s>` means stop, and a `</s>` the rule after it."""

    def encode(self, query: RuleQuery) -> Encoded:
        ids, before = self._segments([query.statement or "", " ".join(query.facts), *query.rules])
        return Encoded(ids, scored=(0, *before[2:]))

    def training_arrays(self, example: RuleExample, rng: Random) -> Arrays:
        encoded, rules = self.encode(example.query), range(len(example.query.rules))
        chosen = [not example.best, *(number in example.best for number in rules)]
        return encoded.arrays() | {"chosen": selection_targets(encoded, chosen)}

"""A result's sentences in the terms of the theory's logical form."""

from collections.abc import Iterable, Sequence

from fairr_jax.answers.result import Result
from fairr_jax.data.triples import Application, Triple
from fairr_jax.evaluation.scoring.gold import Gold


class Terms:
    def __init__(self, gold: Gold, result: Result) -> None:
        self.gold, self.result = gold, result
        self.sources = {text: r for r in result.readings for text in (*r.meaning, r.text)}

    def literals(self, sentences: Iterable[str]) -> set[Triple]:
        return {literal for text in sentences for literal in self._stated_by(text)}

    def applications(self, rule: str) -> list[Application]:
        text, written = self.sources[rule].text, self.gold.theory.sentences
        steps = self.gold.world.applications
        return [step for step in steps if written[self.gold.rule_key(step)] == text]

    def fitting(self, facts: Sequence[str], steps: Iterable[Application]) -> list[Application]:
        """The steps that need each of these sentences, and nothing more."""
        stated, together = [{*self._stated_by(text)} for text in facts], self.literals(facts)
        return [
            step
            for step in steps
            if together >= {*step.premises} and all(s.intersection(step.premises) for s in stated)
        ]

    def concludes(self, sentence: str, steps: Iterable[Application]) -> bool:
        return self.gold.literal_of(sentence) in [step.conclusion for step in steps]

    def _stated_by(self, text: str) -> list[Triple]:
        """A written sentence may state several facts; one that is none of the theory's, none."""
        written = self.gold.facts_of(self.gold.key_of(text) or "")
        return written or list(filter(None, [self.gold.literal_of(text)]))

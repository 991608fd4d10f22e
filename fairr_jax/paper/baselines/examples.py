"""The baselines' examples: one inference at a time for Iter, and a whole proof for All."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Self

from fairr_jax.data.english.templates import plain_fact
from fairr_jax.data.files.records import Record
from fairr_jax.data.forms import forms_of
from fairr_jax.data.triples import Application, Triple, TripleRule, World, new_steps
from fairr_jax.errors import InputError
from fairr_jax.logic.theory import Theory
from fairr_jax.paper.baselines.notation import (
    NOTHING,
    BaselineExample,
    BaselineQuery,
    Cited,
    Output,
)


@dataclass(frozen=True)
class Context:
    """A world with the sentence that states each of its facts and rules."""

    world: World
    facts: Mapping[Triple, str]
    rules: tuple[str, ...]

    @classmethod
    def worded(cls, world: World, wording: Callable[[TripleRule], str]) -> Self:
        facts = {fact: plain_fact(fact) for fact in world.facts}
        return cls(world, facts, tuple(map(wording, world.rules)))

    def inferences(self, rng: Random) -> Iterator[BaselineExample]:
        """Iter's way through all that follows, in a random order, and its last `NOTHING`."""
        known = dict(self.facts)
        while steps := new_steps(self.world.satisfiable, known):
            step, query = rng.choice(steps), self._query(None, known)
            proof = self._step(step, known, query)
            yield BaselineExample(query, Output(proof.conclusion, proof))
            known[step.conclusion] = proof.conclusion
        yield BaselineExample(self._query(None, known), Output(NOTHING))

    def question(self, statement: Triple, text: str) -> BaselineExample:
        """All's answer, with one of the shallowest proofs."""
        query, answer = self._query(text, self.facts), self.world.answer(statement)
        if answer == "Unknown":
            return BaselineExample(query, Output(answer))
        if answer == "False":
            statement = statement.opposite()
        proof = self._proof(statement, self.facts, query)
        return BaselineExample(query, Output("False" if answer == "False" else "True", proof))

    def _query(self, statement: str | None, known: Mapping[Triple, str]) -> BaselineQuery:
        return BaselineQuery(statement, self.rules, tuple(dict.fromkeys(known.values())))

    def _proof(self, fact: Triple, known: Mapping[Triple, str], query: BaselineQuery) -> Cited:
        if fact in known:
            return Cited(len(query.rules) + query.facts.index(known[fact]) + 1)
        return self._step(self.world.derivations[fact], known, query)

    def _step(self, step: Application, known: Mapping[Triple, str], query: BaselineQuery) -> Cited:
        premises = dict.fromkeys(self._proof(fact, known, query) for fact in step.premises)
        return Cited(step.rule + 1, tuple(premises), plain_fact(step.conclusion))


def examples_of(record: Record, baseline: str) -> list[BaselineExample]:
    """In the record's own words. `baseline` is "iter" or "all"."""
    forms, theory = forms_of(record), record.theory
    if forms is None or not isinstance(theory, Theory):
        raise InputError(f"theory {record.id}: the baselines train only on logical forms")
    facts = dict(zip(forms.world.facts, (theory.facts[k] for k in forms.fact_keys), strict=True))
    context = Context(forms.world, facts, tuple(theory.rules[key] for key in forms.rule_keys))
    if baseline == "iter":
        return list(context.inferences(Random(str(record.id))))
    return [context.question(forms.statements[k], q.text) for k, q in record.questions.items()]

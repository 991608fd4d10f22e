"""What faultless modules decide. Both sides run their networks, and then follow this."""

from collections import defaultdict
from collections.abc import Sequence

from fairr_jax.io.records import Record
from fairr_jax.language.claims import claim_of
from fairr_jax.language.content_words import content_words
from fairr_jax.logic.proof import Step
from fairr_jax.modules.composer.protocol import ComposeQuery
from fairr_jax.modules.fact_selector.protocol import FactQuery
from fairr_jax.modules.rule_selector.protocol import RuleQuery
from fairr_jax.training.examples.paper_steps import PaperSteps
from fairr_jax.training.examples.theory_steps import steps_of


def _retrieved(query: FactQuery) -> FactQuery:
    """The same key whether a side shows all the facts, or those that share a word with the rule."""
    words = set(content_words(query.rule))
    facts = tuple(fact for fact in query.facts if words.intersection(content_words(fact)))
    return FactQuery(query.statement, query.rule, facts)


class Decisions:
    """With a statement, the published training targets; without one, every step that is new."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._rules: dict[RuleQuery, tuple[int, ...]] = {}
        self._facts: dict[FactQuery, set[str]] = {}
        self._steps = defaultdict[str | None, list[Step]](list)
        for theory in map(steps_of, records):
            targets = PaperSteps(theory)
            self._rules |= {each.query: each.best for each in targets.rule_selector()}
            for each in targets.fact_selector():
                premises = {each.query.facts[n] for n in each.chosen}
                self._facts[_retrieved(each.query)] = premises
            proofs = (goal.proof or () for goal in theory.goals)
            for step in dict.fromkeys(step for way in (*proofs, *theory.stages) for step in way):
                self._steps[step.rule].append(step)

    @property
    def conclusions(self) -> list[str]:
        return [step.conclusion for steps in self._steps.values() for step in steps]

    def rules(self, query: RuleQuery) -> tuple[int, ...]:
        """None of them means stop."""
        if query.statement:
            return self._rules[query]
        return tuple(n for n, rule in enumerate(query.rules) if self._premises(rule, query.facts))

    def facts(self, query: FactQuery) -> tuple[int, ...]:
        if not query.statement:
            return self._premises(query.rule, query.facts)
        premises = self._facts[_retrieved(query)]
        return tuple(n for n, fact in enumerate(query.facts) if fact in premises)

    def conclusion(self, query: ComposeQuery) -> str | None:
        given = {*map(claim_of, query.facts)}
        fitting = (s for s in self._steps[query.rule] if {*map(claim_of, s.facts)} == given)
        return next((step.conclusion for step in fitting), None)

    def _premises(self, rule: str, facts: Sequence[str]) -> tuple[int, ...]:
        places = {claim_of(fact): n for n, fact in enumerate(facts)}
        for step in self._steps[rule]:
            premises = {*map(claim_of, step.facts)}
            if claim_of(step.conclusion) not in places and premises <= places.keys():
                return tuple(sorted(places[premise] for premise in premises))
        return ()

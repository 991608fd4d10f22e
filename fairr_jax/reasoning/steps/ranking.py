"""Asks the rule selector, which sees whole rules and facts in plain English."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from fairr_jax.answers.result import RulesScored
from fairr_jax.language.expansion import Expansion
from fairr_jax.logic.plain import Clause
from fairr_jax.paper.rule_selector.protocol import RuleQuery
from fairr_jax.paper.search.runs import MOST_SENTENCES, RULES_PER_WINDOW, runs_that_fit
from fairr_jax.reasoning.steps.derivation import Derivation
from fairr_jax.runtime.abilities import Fits
from fairr_jax.runtime.tasks import Task

_FACTS_PER_WINDOW = MOST_SENTENCES // 8


@dataclass
class Ranker:
    expansion: Expansion
    fits: Fits
    statement: str | None = None
    about: frozenset[str] = frozenset()  # the statement's names
    windowed: bool = False
    events: list[RulesScored] = field(default_factory=list)
    _texts: dict[int, str] = field(default_factory=dict)

    def rank(self, derivation: Derivation, owners: Sequence[int]) -> Task[dict[int, float]]:
        """These rules, best first, each with how far it scored above stop."""
        for owner in owners:
            if owner not in self._texts:
                self._texts[owner] = self.expansion.rule_text(derivation.rules[owner].rule)
        facts = [clause for clause in derivation.known if self.expansion.book.is_said(clause)]
        whole = self._query(facts, owners) if len(facts) + len(owners) <= MOST_SENTENCES else None
        queries = (
            [whole] if whole and self.fits(whole) else self._windows(derivation, facts, owners)
        )
        margins: dict[str, float] = {}
        for query, scores in zip(queries, (yield queries if owners else []), strict=bool(owners)):
            scored = tuple(zip(query.rules, scores.rules, strict=True))
            margins |= {text: score - scores.stop for text, score in scored}
            self.events.append(RulesScored(scores.stop, scored))
        # A rule that is too long to be scored is worth a try.
        ranked = ((owner, margins.get(self._texts[owner], 1.0)) for owner in owners)
        return dict(sorted(ranked, key=lambda pair: -pair[1]))

    def _query(self, facts: Sequence[Clause], owners: Sequence[int]) -> RuleQuery:
        rules = tuple(self._texts[owner] for owner in owners)
        return RuleQuery(self.statement, tuple(map(self.expansion.sentence, facts)), rules)

    def _windows(
        self, derivation: Derivation, facts: Sequence[Clause], owners: Sequence[int]
    ) -> list[RuleQuery]:
        """A few rules at a time, with the facts nearest to the statement and then the newest."""
        self.windowed, by_predicate, queries = True, dict[str, list[Clause]](), []
        for fact in sorted(facts, key=lambda fact: not self.about.isdisjoint(fact.arguments))[::-1]:
            by_predicate.setdefault(fact.predicate, []).append(fact)
        for run in runs_that_fit(
            owners, lambda run: len(run) <= RULES_PER_WINDOW and self.fits(self._query([], run))
        ):
            clauses = (c for owner in run for side in derivation.rules[owner].rule for c in side)
            lists = [by_predicate.get(each, []) for each in {c.predicate: None for c in clauses}]
            related = [each[n] for n in range(_FACTS_PER_WINDOW) for each in lists if n < len(each)]
            size = min(len(related), _FACTS_PER_WINDOW)
            while not self.fits(query := self._query(related[:size], run)) and size:
                size = size * 3 // 4
            queries += [query] * self.fits(query)
        return queries

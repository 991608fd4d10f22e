"""The three searches. Each only decides what to ask the modules next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from fairr_jax.answers.options import Cap
from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Doubt, RulesScored
from fairr_jax.logic.theory import quote
from fairr_jax.paper.knowledge import KnownRule
from fairr_jax.paper.rule_selector.protocol import RuleQuery
from fairr_jax.paper.search.runs import MOST_SENTENCES
from fairr_jax.paper.search.steps import Conclusion, Stepper
from fairr_jax.paper.search.windows import rule_windows, texts
from fairr_jax.paper.solver import evidence
from fairr_jax.runtime.abilities import Fits
from fairr_jax.runtime.tasks import Task, together


@dataclass
class Search:
    stepper: Stepper
    fits: Fits
    cap: Cap
    cut_short: bool = False
    windowed: bool = False
    _stalled: KnownRule | None = None  # preferred to stop, when the search ended for want of a step
    _margins: dict[tuple[KnownRule, int], float] = field(default_factory=dict)

    def full(self) -> Task[None]:
        """Everything that follows: the favoured rules first, the others before giving up."""
        while not self.cut_short and (ranked := (yield from self._rank_open_rules())):
            favoured = [rule for rule, margin in ranked if margin > 0]
            found = yield from self._attempt(favoured)
            found = found or (yield from self._attempt(rule for rule, _ in ranked[len(favoured) :]))
            self._add(conclusion for of_rule in found for conclusion in of_rule)

    def full_in_one_order(self) -> Task[None]:
        """The same, for a rule selector whose every ranking costs more than it would save."""
        ranked = yield from self._rank(self.stepper.knowledge.rules, narrow=True)
        order = [rule for rule, _ in ranked]
        while not self.cut_short and (rules := [*filter(self.stepper.may_fire, order)]):
            found = yield from self._attempt(rules)
            self._add(conclusion for of_rule in found for conclusion in of_rule)

    def goal(self, statement: Reading) -> Task[None]:
        """The best rule that yields something new, until the statement is settled."""
        while not self.cut_short and not any(evidence(statement, self.stepper.knowledge)):
            ranked = yield from self._rank_open_rules()
            rules = [rule for rule, _ in ranked]
            found = (yield from self._attempt(rules[:1])) or (yield from self._attempt(rules[1:]))
            if not found:
                self._stalled = next((rule for rule, margin in ranked if margin > 0), None)
                return
            self._add(found[0])

    def paper(self, until: Reading | None = None) -> Task[None]:
        """The best-scored rule, until stop scores higher or a step yields nothing new.

        With `until` it stands in for `goal`, and retrieves facts and ends as that does.
        """
        knowledge, narrow = self.stepper.knowledge, until is not None
        while knowledge.rules and not (
            self.cut_short or (until and any(evidence(until, knowledge)))
        ):
            rule, margin = (yield from self._rank(knowledge.rules))[0]
            found = (yield from self.stepper.attempt(rule, narrow=narrow)) if margin > 0 else []
            if not found:
                self._stalled = rule if margin > 0 else None
                return
            self._add(found[:1])

    def warnings(self) -> list[str]:
        notes = [self.cap.warning] if self.cut_short else []
        if count := self.stepper.unusable:
            notes.append(f"The composer wrote nothing usable for {count} chosen set(s) of facts.")
        return notes

    def doubts(self) -> list[Doubt]:
        """Why something that follows may be missing."""
        found = [Doubt(self.cap.warning, cause="limit")] if self.cut_short else []
        stepper = self.stepper
        if count := stepper.unusable or (0 if stepper.knowledge.derived else stepper.refused):
            message = f"The composer wrote nothing usable for {count} chosen set(s) of facts."
            found.append(Doubt(message, cause="module"))
        elif rule := self._stalled:
            message = f"The rule selector expected a step from {quote(rule.text)}, and none came."
            found.append(Doubt(message, rule.source.key, "module"))
        return found

    def _attempt(self, rules: Iterable[KnownRule]) -> Task[list[list[Conclusion]]]:
        results = yield from together(map(self.stepper.attempt, rules))
        return [found for found in results if found]

    def _add(self, conclusions: Iterable[Conclusion]) -> None:
        knowledge = self.stepper.knowledge
        for text, rule, premises in conclusions:
            if len(knowledge.facts) - knowledge.given < self.cap.conclusions:
                knowledge.add(text, rule.source, premises)
            elif not knowledge.knows(text):
                self.cut_short = True

    def _rank_open_rules(self) -> Task[list[tuple[KnownRule, float]]]:
        knowledge = self.stepper.knowledge
        wanted = [rule for rule in knowledge.rules if self.stepper.may_fire(rule)]
        if self.stepper.statement:
            return (yield from self._rank(wanted))
        # With no statement to head for, a rule's score stands until a fact shares a word with it.
        states = {rule: (rule, knowledge.newest_sharing(rule.text)) for rule in wanted}
        changed = [rule for rule in wanted if states[rule] not in self._margins]
        for rule, margin in (yield from self._rank(changed, narrow=True)):
            self._margins[states[rule]] = margin
        return _best_first((rule, self._margins[states[rule]]) for rule in wanted)

    def _rank(
        self, wanted: Sequence[KnownRule], narrow: bool = False
    ) -> Task[list[tuple[KnownRule, float]]]:
        """These rules, best first, each with how far it scored above stop."""
        if not wanted:
            return []
        knowledge, statement, trace = (
            self.stepper.knowledge,
            self.stepper.statement,
            self.stepper.trace,
        )
        whole = None
        if len(knowledge.facts) + len(knowledge.rules) <= MOST_SENTENCES:
            rules = texts(wanted if narrow else knowledge.rules)
            facts = knowledge.sharing_words(*rules) if narrow else knowledge.facts
            whole = RuleQuery(statement, texts(facts), rules)
        if whole and self.fits(whole):
            queries = [whole]
        else:
            queries, self.windowed = rule_windows(statement, wanted, knowledge, self.fits), True
        margins: dict[str, float] = {}
        for query, scores in zip(queries, (yield queries), strict=True):
            scored = tuple(zip(query.rules, scores.rules, strict=True))
            margins |= {text: score - scores.stop for text, score in scored}
            if trace is not None:
                trace.append(RulesScored(scores.stop, scored))
        return _best_first((rule, margins[rule.text]) for rule in wanted)


def _best_first(scored: Iterable[tuple[KnownRule, float]]) -> list[tuple[KnownRule, float]]:
    return sorted(scored, key=lambda pair: -pair[1])

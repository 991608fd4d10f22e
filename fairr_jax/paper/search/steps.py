"""One step of a search: the fact selector picks facts for a rule, and the composer concludes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fairr_jax.answers.result import Attempt, RulesScored
from fairr_jax.language.claims import claim_of
from fairr_jax.language.spelling import Spelling
from fairr_jax.paper.composer.protocol import ComposeQuery
from fairr_jax.paper.fact_selector.protocol import FactQuery
from fairr_jax.paper.knowledge import Knowledge, KnownFact, KnownRule
from fairr_jax.paper.search.fact_sets import likeliest_sets
from fairr_jax.paper.search.runs import MOST_SENTENCES, runs_that_fit
from fairr_jax.paper.search.windows import Topic, by_topic, each_alone, texts
from fairr_jax.runtime.abilities import Fits
from fairr_jax.runtime.tasks import Task, together

MOST_TRIES = 4


class Conclusion(NamedTuple):
    text: str
    rule: KnownRule
    premises: tuple[KnownFact, ...]


class _Try(NamedTuple):
    premises: tuple[KnownFact, ...]
    is_chosen: bool  # the selector scored each above zero


@dataclass
class Stepper:
    """Remembers where a rule gave nothing, and looks there again only after a new fact."""

    knowledge: Knowledge
    statement: str | None
    spelling: Spelling
    fits: Fits
    composer_fits: Fits
    tries: int
    trace: list[RulesScored | Attempt] | None = None
    keeps_to_topics: bool = False  # no step joins two, so one that gave nothing can wait
    unusable: int = 0  # times that the composer wrote nothing for the chosen facts
    refused: int = 0  # the same, of a composer that may refuse
    _fruitless_rules: dict[KnownRule, int] = field(default_factory=dict)
    _fruitless_topics: dict[tuple[KnownRule, Topic], tuple[int, int]] = field(default_factory=dict)
    _found: dict[KnownRule, set[Conclusion]] = field(default_factory=dict)

    def may_fire(self, rule: KnownRule) -> bool:
        return self.knowledge.newest_sharing(rule.text) > self._fruitless_rules.get(rule, -1)

    def attempt(self, rule: KnownRule, *, narrow: bool = True) -> Task[list[Conclusion]]:
        """New conclusions of this rule, one from each window at most. None is added yet."""
        facts = self.knowledge.facts
        if narrow or not self._fit(rule, facts):
            facts = self.knowledge.sharing_words(rule.text)
        if self._fit(rule, facts) and not (narrow and self.keeps_to_topics):
            found = yield from self._attempt_window(rule, facts)
        else:
            found = yield from self._attempt_topics(rule, facts)
        self._found.setdefault(rule, set()).update(found if self.keeps_to_topics else ())
        if not found:
            self._fruitless_rules[rule] = self.knowledge.newest_sharing(rule.text)
        return found

    def _fit(self, rule: KnownRule, facts: Sequence[KnownFact]) -> bool:
        few = len(facts) <= MOST_SENTENCES
        return few and self.fits(FactQuery(self.statement, rule.text, texts(facts)))

    def _attempt_topics(
        self, rule: KnownRule, related: Sequence[KnownFact]
    ) -> Task[list[Conclusion]]:
        """Only those that have a new fact, or that gave a conclusion the last time."""
        topics, is_small = by_topic(rule, related), self._fit(rule, related)
        shared = topics.pop(frozenset(), [])
        sizes = {topic: (len(shared), len(facts)) for topic, facts in topics.items()}
        served = self._served(rule)
        unused = ((topic, [f for f in facts if f not in served]) for topic, facts in topics.items())
        topics = {topic: facts for topic, facts in unused if facts}
        asked = set(claim_of(self.statement).words) if self.statement else set()
        changed = [
            topic for topic in topics if self._fruitless_topics.get((rule, topic)) != sizes[topic]
        ]
        changed.sort(key=lambda topic: not topic <= asked)

        def window(run: Sequence[Topic]) -> list[KnownFact]:
            facts = shared + [fact for topic in run for fact in topics[topic]]
            return sorted(facts, key=lambda fact: fact.number) if is_small else facts

        runs: Sequence[Sequence[Topic]] = [changed]
        if changed and not is_small:
            runs = runs_that_fit(changed, lambda run: self._fit(rule, window(run)))
        results = yield from together(self._attempt_window(rule, window(run)) for run in runs)
        for run, found in zip(runs, results, strict=True):
            if not found:
                self._fruitless_topics.update({(rule, topic): sizes[topic] for topic in run})
        return [conclusion for found in results for conclusion in found]

    def _served(self, rule: KnownRule) -> set[KnownFact]:
        """The premises of its steps. Where no step joins two topics, a topic's fact serves once."""
        taken = (each for each in self._found.get(rule, ()) if self.knowledge.knows(each.text))
        return {fact for each in taken for fact in each.premises}

    def _attempt_window(
        self, rule: KnownRule, facts: Sequence[KnownFact], *, is_second: bool = False
    ) -> Task[list[Conclusion]]:
        if not facts:
            return []
        (logits,) = yield [FactQuery(self.statement, rule.text, texts(facts))]
        scores = tuple(zip(texts(facts), logits, strict=True))
        sets = likeliest_sets(logits, self.tries)
        may_ask_again = sets and self.keeps_to_topics and self.tries > 1
        apart = each_alone(rule, facts, [facts[n] for n in sets[0]]) if may_ask_again else []
        if len(apart) > 1:  # it is torn between them, and no mixture of their facts is a step
            self._record(Attempt(rule.text, scores, ()))
            results = yield from together(self._attempt_window(rule, each) for each in apart)
            return [conclusion for found in results for conclusion in found]
        tries = [_Try(tuple(facts[n] for n in s), all(logits[n] > 0 for n in s)) for s in sets]
        found, composed = yield from self._compose(rule, self._short_enough(rule, tries))
        self._record(Attempt(rule.text, scores, tuple(composed)))
        is_misled = may_ask_again and tries[0].is_chosen and not any(text for _, text in composed)
        if is_misled and not is_second:  # a near miss may have drawn it from the right fact
            weakest = facts[min(sets[0], key=logits.__getitem__)]
            others = [fact for fact in facts if fact is not weakest]
            return (yield from self._attempt_window(rule, others, is_second=True))
        return found

    def _short_enough(self, rule: KnownRule, tries: Sequence[_Try]) -> list[_Try]:
        """Those that the composer can read. To drop the selector's own choice is a doubt."""
        kept = []
        for each in tries:
            if self.composer_fits(ComposeQuery(rule.text, texts(each.premises))):
                kept.append(each)
            elif each.is_chosen:
                self.unusable += 1
        return kept

    def _compose(
        self, rule: KnownRule, tries: Sequence[_Try]
    ) -> Task[tuple[list[Conclusion], list[tuple[tuple[str, ...], str | None]]]]:
        """The first new conclusion, and what each try up to it gave.

        Guesses go out together, but not before the selector's own choice has failed.
        """
        composed, alone = [], sum(each.is_chosen for each in tries[:1])
        for batch in (tries[:alone], tries[alone:]):
            answers = yield [ComposeQuery(rule.text, texts(each.premises)) for each in batch]
            for (premises, is_chosen), written in zip(batch, answers, strict=True):
                is_usable = written and claim_of(written).words
                text = self.spelling.restore(written) if is_usable else None
                composed.append((texts(premises), text))
                self.unusable += text is None and self.tries == 1
                self.refused += text is None and is_chosen
                if text and not self.knowledge.knows(text):
                    return [Conclusion(text, rule, premises)], composed
        return [], composed

    def _record(self, attempt: Attempt) -> None:
        if self.trace is not None:
            self.trace.append(attempt)

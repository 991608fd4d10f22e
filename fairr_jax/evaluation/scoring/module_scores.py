"""Each module alone, on the inputs that it would get if the others made no mistakes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from fairr_jax.answers.options import EngineName
from fairr_jax.answers.reading import Reading
from fairr_jax.data.english.templates import plain_fact, plain_rule
from fairr_jax.data.files.records import Record
from fairr_jax.data.triples import Application, Triple, new_steps, shortest_ways
from fairr_jax.evaluation.scoring.gold import Gold
from fairr_jax.evaluation.scoring.readings import is_misread, meant_by, says
from fairr_jax.paper.composer.protocol import ComposeQuery, Restatement, RestateQuery, Restater
from fairr_jax.paper.fact_selector.protocol import FactQuery
from fairr_jax.paper.rule_selector.protocol import RuleQuery, RuleScores
from fairr_jax.reasoning.reasoner import Reasoner

Tally = dict[str, Counter[str]]  # for each task: how many were "right", "wrong" and "too_long"
_Cases = dict[Any, Callable[[Any], bool]]  # each distinct query, with the test of its answer


def score_modules(
    reasoner: Reasoner,
    record: Record,
    gold: Gold | None,
    engine: EngineName = "networks",
    readings: Sequence[Reading] = (),
) -> Tally:
    """With no `gold`, there is nothing to score against. The exact engine has only a reader."""
    tally = Tally()
    if gold and reasoner.reader:
        read = readings or reasoner.read(record.theory)
        verdicts = (is_misread(reading, gold) for reading in read)
        tally["reader"] = Counter("wrong" if is_wrong else "right" for is_wrong in verdicts)
    if gold and engine == "networks":
        tally |= _along_gold_proofs(reasoner, record, gold)
    return tally


def _along_gold_proofs(reasoner: Reasoner, record: Record, gold: Gold) -> Tally:
    """One shallowest proof of each provable question, and for a composer each written sentence."""
    composer = reasoner.composer
    cases = _GoldCases(gold, restated=reasoner.can_read)
    for key, question in record.questions.items():
        if question.answer != "Unknown" and gold.goal(key, question.answer) in gold.world.depths:
            statement = plain_fact(gold.forms.statements[key]) if cases.restated else question.text
            cases.follow(statement, gold.goal(key, question.answer))
    rule_selector, fact_selector = reasoner.rule_selector, reasoner.fact_selector
    tally = {
        "rule_selector": _count(rule_selector, rule_selector.score_rules, cases.rule_choices),
        "fact_selector": _count(fact_selector, fact_selector.score_facts, cases.fact_choices),
        "composer": _count(composer, composer.compose, cases.conclusions),
    }
    if cases.restated and not reasoner.reader and isinstance(composer, Restater):
        tally["composer_reading"] = _count(composer, composer.restate, dict(cases.readings()))
    return tally


def _count(module: object, answer: Callable[[Any], Sequence[Any]], cases: _Cases) -> Counter[str]:
    """A search would cut an input that is too long into windows, which is the driver's work."""
    queries = list(filter(getattr(module, "fits", None), cases))
    answers = zip(queries, answer(queries) if queries else (), strict=True)
    right = sum(cases[query](given) for query, given in answers)
    return Counter(right=right, wrong=len(queries) - right, too_long=len(cases) - len(queries))


@dataclass
class _GoldCases:
    gold: Gold
    restated: bool  # whether the modules work on plain sentences, or on the written ones
    rule_choices: _Cases = field(default_factory=dict)
    fact_choices: _Cases = field(default_factory=dict)
    conclusions: _Cases = field(default_factory=dict)

    def follow(self, statement: str, goal: Triple) -> None:
        known = dict.fromkeys(self.gold.world.facts)
        for step in self.gold.steps_to(goal):
            self._add_rule_choice(statement, known, goal)
            self._add_step(statement, known, step)
            known[step.conclusion] = None
        self._add_rule_choice(statement, known, goal)

    def readings(self) -> Iterator[tuple[RestateQuery, Callable[[Restatement], bool]]]:
        def test(key: str) -> Callable[[Restatement], bool]:
            return lambda restated: says(restated.sentences, meant_by(key, self.gold))

        for key, text in self.gold.theory.sentences.items():
            yield RestateQuery(text, "fact" if key in self.gold.theory.facts else "rule"), test(key)

    def _add_rule_choice(self, statement: str, known: dict[Triple, None], goal: Triple) -> None:
        """Right is a rule that is due on a smallest proof, or stop once the goal is known."""
        world = self.gold.world
        due = new_steps(shortest_ways(world.satisfiable, known, [goal]), known)

        def test(scores: RuleScores) -> bool:
            if max(scores.rules) <= scores.stop:
                return not due
            return list(scores.rules).index(max(scores.rules)) in [step.rule for step in due]

        if rules := tuple(map(self._rule, range(len(world.rules)))):
            self.rule_choices[RuleQuery(statement, self._facts([*known]), rules)] = test

    def _add_step(self, statement: str, known: dict[Triple, None], step: Application) -> None:
        """The fact selector may choose the premises of any new conclusion of the rule."""
        rule, facts = self._rule(step.rule), self._facts([*known])
        possible = new_steps(self.gold.world.satisfiable, known)
        allowed = [{*self._facts(other.premises)} for other in possible if other.rule == step.rule]
        self.fact_choices[FactQuery(statement, rule, facts)] = lambda logits: (
            {fact for fact, logit in zip(facts, logits, strict=True) if logit > 0} in allowed
        )
        self.conclusions[ComposeQuery(rule, self._facts(step.premises))] = lambda written: (
            self.gold.literal_of(written or "") == step.conclusion
        )

    def _rule(self, number: int) -> str:
        written = self.gold.theory.rules[self.gold.forms.rule_keys[number]]
        return plain_rule(self.gold.world.rules[number]) if self.restated else written

    def _facts(self, literals: Sequence[Triple]) -> tuple[str, ...]:
        gold = self.gold
        written = () if self.restated else gold.world.facts
        texts = (
            gold.theory.facts[gold.fact_key(fact)] if fact in written else plain_fact(fact)
            for fact in literals
        )
        return tuple(dict.fromkeys(texts))

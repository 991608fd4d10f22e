"""The authors' training instances from a theory's steps, and our better lesson in stopping."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fairr_jax.language.words import split_words
from fairr_jax.logic.proof import Step
from fairr_jax.paper.composer.protocol import ComposeQuery, ComposerExample
from fairr_jax.paper.fact_selector.protocol import FactExample, FactQuery
from fairr_jax.paper.rule_selector.protocol import RuleExample, RuleQuery
from fairr_jax.training.examples.theory_steps import Goal, TheorySteps, firing


class _Moment(NamedTuple):
    statement: str
    facts: tuple[str, ...]
    steps: Sequence[Step]  # those that count as right, the one taken first; none means stop


class PaperSteps:
    """As published, an Unknown statement is a stop before any step, so the rule selector must guess
    what can be proved. With `exhaustive`, it stops only when nothing new follows.
    """

    def __init__(self, theory: TheorySteps, *, exhaustive: bool = False) -> None:
        self.theory, self.exhaustive = theory, exhaustive

    def rule_selector(self) -> Iterator[RuleExample]:
        rules = self.theory.rules
        for statement, facts, steps in self._moments():
            best = sorted({rules.index(str(step.rule)) for step in steps})
            yield RuleExample(RuleQuery(statement, facts, rules), tuple(best))

    def fact_selector(self) -> Iterator[FactExample]:
        for statement, facts, steps in self._moments():
            for step in steps[:1]:
                chosen = tuple(sorted(map(facts.index, step.facts)))
                yield FactExample(FactQuery(statement, str(step.rule), facts), chosen)

    def composer(self) -> Iterator[ComposerExample]:
        """An inference counts once for every stage that lists it."""
        for stage in self.theory.stages:
            for step in stage:
                yield ComposerExample(ComposeQuery(str(step.rule), step.facts), (step.conclusion,))

    def _moments(self) -> Iterator[_Moment]:
        for goal in self.theory.goals:
            facts = self.theory.facts
            while steps := self._next_steps(goal, facts):
                yield _Moment(goal.statement, facts, steps)
                facts = (*facts, steps[0].conclusion)
            yield _Moment(goal.statement, facts, ())

    def _next_steps(self, goal: Goal, facts: tuple[str, ...]) -> Sequence[Step]:
        if goal.proof is not None or not self.exhaustive:
            return firing(goal.proof or (), facts)[:1]
        asked = set(split_words(goal.statement))

        def order(step: Step) -> tuple[int, list[int]]:
            """One that the fact selector can learn: nearest to the statement, then earliest."""
            shared = asked.intersection(split_words(step.conclusion))
            return -len(shared), sorted(map(facts.index, step.facts))

        listed = (step for stage in self.theory.stages for step in stage)
        return sorted(firing(listed, facts), key=order)

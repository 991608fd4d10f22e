"""Under forward logic: whether classical logic would settle an Unknown."""

from collections.abc import Iterator
from functools import cached_property

from fairr_jax.answers.result import Doubt, answer_of
from fairr_jax.errors import InputError
from fairr_jax.logic.solving import Solution
from fairr_jax.logic.suppositions import Supposer
from fairr_jax.reading.formulas import Atom, formulas_of, marks_of, negated
from fairr_jax.reading.passages import Passage
from fairr_jax.reasoning.exact.theory import ReadTheory


class ClassicalHint:
    def __init__(self, theory: ReadTheory) -> None:
        self._forward = theory

    def doubts(self, statement: Passage) -> Iterator[Doubt]:
        if self._forward.mode != "forward" or (self._is_definite and _is_one_fact(statement)):
            return
        _, question = self._classical.question(statement)
        if question is None:
            return
        is_base = question.rulebook is self._classical.base
        solution = self._solution if is_base else question.rulebook.solved()
        sides = question.evidence(solution)
        try:
            if sides == (None, None) and not solution.derivation.is_cut_short:
                sides = question.by_contradiction(Supposer(solution.derivation))
        except InputError:
            return
        answer = answer_of(*(side is not None for side in sides))
        if answer == "Contradiction":
            yield Doubt("The sentences that bear on this contradict each other.", cause="classical")
        elif answer != "Unknown":
            message = f"Classical logic would answer {answer}, by contraposition or by cases."
            yield Doubt(message, cause="classical")

    @cached_property
    def _is_definite(self) -> bool:
        """With no "not" and no "or", classical logic adds nothing about one fact."""
        formulas = (
            each for passage in self._forward.passages for each in formulas_of(passage.meaning)
        )
        has_values = any(predicate.values for predicate in self._forward.base.book.wordings)
        return {"&", "=>"} >= {*marks_of(*formulas)} and not has_values

    @cached_property
    def _classical(self) -> ReadTheory:
        return ReadTheory(self._forward.passages, "classical")

    @cached_property
    def _solution(self) -> Solution:
        return self._classical.base.solved()


def _is_one_fact(statement: Passage) -> bool:
    first, *others = formulas_of(statement.meaning)
    return not others and Atom in (type(first), type(negated(first)))

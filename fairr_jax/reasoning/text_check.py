"""The check for modules that write their conclusions as text, where a reader gave the meanings."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Result
from fairr_jax.language.claims import Claim, claim_of
from fairr_jax.language.expansion import Expansion
from fairr_jax.reasoning.check import Check, withdrawn
from fairr_jax.reasoning.expanded import ExpandedTheory


def checked(
    theory: ExpandedTheory, statements: Sequence[Reading], results: Sequence[Result]
) -> list[Result]:
    """A step counts as false if the exact reasoner cannot derive its conclusion."""
    check_of = cache(Check)

    @cache
    def claims(expansion: Expansion) -> set[Claim]:
        facts = filter(expansion.book.is_said, check_of(expansion).closure.true)
        return {claim_of(expansion.sentence(fact)) for fact in facts}

    def one(statement: Reading, result: Result) -> Result:
        _, question, expansion = theory.question(statement)
        doubts = list(result.doubts)
        steps = (step for step in (*result.steps, *result.opposite_steps) if step.rule)
        if false := next(
            (s for s in steps if claim_of(s.conclusion) not in claims(expansion)), None
        ):
            doubts.append(withdrawn(false.conclusion))
            result = result.withdrawn()
        if question:
            doubts += check_of(expansion).doubts(question, result.answer)
        return replace(result, doubts=tuple(doubts), checked=True)

    return list(map(one, statements, results))

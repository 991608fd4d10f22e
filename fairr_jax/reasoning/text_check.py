"""The check for modules that write their conclusions as text, where a reader gave the meanings."""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import cache

from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Doubt, Inferred, Result
from fairr_jax.language.claims import Claim, claim_of
from fairr_jax.language.expansion import Expansion
from fairr_jax.logic.theory import quote
from fairr_jax.reasoning.check import Check, withdrawn
from fairr_jax.reasoning.expanded import ExpandedTheory


def checked(
    theory: ExpandedTheory, statements: Sequence[Reading], results: Sequence[Result]
) -> list[Result]:
    """A step counts as false if the exact reasoner cannot derive its conclusion."""
    check_of = cache(Check)

    claims = cache(lambda expansion: _derivable(expansion, check_of(expansion)))

    def one(statement: Reading, result: Result) -> Result:
        _, question, expansion = theory.question(statement)
        doubts = list(result.doubts)
        if false := _false_conclusion(result, claims(expansion)):
            doubts.append(withdrawn(false))
            result = result.withdrawn()
        if question:
            doubts += check_of(expansion).doubts(question, result.answer)
        return replace(result, doubts=tuple(doubts), checked=True)

    return list(map(one, statements, results))


def checked_inferences(theory: ExpandedTheory, inferred: Inferred) -> Inferred:
    derivable, doubts = _derivable(theory.base, Check(theory.base)), list(inferred.doubts)

    def sound(results: Sequence[Result]) -> tuple[Result, ...]:
        verdicts = [(result, _false_conclusion(result, derivable)) for result in results]
        doubts.extend(withdrawn(false) for _, false in verdicts if false)
        return tuple(replace(result, checked=True) for result, false in verdicts if not false)

    conclusions, contradictions = sound(inferred.conclusions), sound(inferred.contradictions)
    given = (text for reading in theory.readings for text in reading.meaning)
    known = set(map(claim_of, (*given, *(result.statement for result in conclusions))))
    if missed := sorted(text for claim, text in derivable.items() if claim not in known):
        message = f"The search missed {len(missed):,} conclusion(s), such as {quote(missed[0])}"
        doubts.append(Doubt(message, cause="missed"))
    return replace(
        inferred,
        conclusions=conclusions,
        contradictions=contradictions,
        doubts=tuple(dict.fromkeys(doubts)),
        checked=True,
    )


def _derivable(expansion: Expansion, check: Check) -> dict[Claim, str]:
    facts = filter(expansion.book.is_said, check.closure.true)
    return {claim_of(text): text for text in map(expansion.sentence, facts)}


def _false_conclusion(result: Result, derivable: Container[Claim]) -> str | None:
    drawn = (step.conclusion for step in (*result.steps, *result.opposite_steps) if step.rule)
    return next((text for text in drawn if claim_of(text) not in derivable), None)

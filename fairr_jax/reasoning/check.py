"""The check on the paper's networks: the exact engine on the same readings, after their search.

It finds false steps and missed ones. It never supplies a step, and no search hears from it.
"""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import cache

from fairr_jax.answers.result import Doubt, Inferred, Result
from fairr_jax.language.claims import Claim, claim_of
from fairr_jax.logic.solving import Solution
from fairr_jax.logic.theory import quote
from fairr_jax.reading.passages import Passage
from fairr_jax.reading.rulebook import Rulebook
from fairr_jax.reasoning.exact.classical_hint import ClassicalHint
from fairr_jax.reasoning.exact.theory import ReadTheory


def checked(
    passages: Sequence[Passage], statements: Sequence[Passage], results: Sequence[Result]
) -> list[Result]:
    """A step counts as false if the exact engine cannot derive its conclusion."""
    theory = ReadTheory(passages, "forward")
    hint = ClassicalHint(theory)

    solution = cache(Rulebook.solved)
    derivable = cache(lambda rulebook: _derivable(rulebook, solution(rulebook)))

    def one(statement: Passage, result: Result) -> Result:
        _, question = theory.question(statement)
        rulebook, doubts = question.rulebook if question else theory.base, list(result.doubts)
        if false := _false_conclusion(result, derivable(rulebook)):
            doubts.append(_withdrawn(false))
            result = result.withdrawn()
        found = question.answer(solution(rulebook)) if question else result.answer
        if found not in (result.answer, "Unknown"):
            doubts.append(_missed(found))
        elif question and found == result.answer == "Unknown":
            doubts += hint.doubts(statement)
        return replace(result, doubts=tuple(doubts), checked=True)

    return list(map(one, statements, results))


def checked_inferences(passages: Sequence[Passage], inferred: Inferred) -> Inferred:
    rulebook, doubts = ReadTheory(passages, "forward").base, list(inferred.doubts)
    derivable = _derivable(rulebook, rulebook.solved())

    def sound(results: Sequence[Result]) -> tuple[Result, ...]:
        verdicts = [(result, _false_conclusion(result, derivable)) for result in results]
        doubts.extend(_withdrawn(false) for _, false in verdicts if false)
        return tuple(replace(result, checked=True) for result, false in verdicts if not false)

    conclusions, contradictions = sound(inferred.conclusions), sound(inferred.contradictions)
    given = (text for passage in passages for text in passage.reading.meaning)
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


def _derivable(rulebook: Rulebook, solution: Solution) -> dict[Claim, str]:
    said = (each for each in solution.known if not each.predicate.is_helper)
    return {claim_of(text): text for text in map(rulebook.sentence, said)}


def _false_conclusion(result: Result, derivable: Container[Claim]) -> str | None:
    drawn = (step.conclusion for step in (*result.steps, *result.opposite_steps) if step.rule)
    return next((text for text in drawn if claim_of(text) not in derivable), None)


def _withdrawn(conclusion: str) -> Doubt:
    message = (
        f"The check withdrew a proof, as its step {quote(conclusion)} does not follow; "
        "the fact selector or the composer erred."
    )
    return Doubt(message, cause="withdrawn")


def _missed(answer: str) -> Doubt:
    message = (
        f"The exact engine answers {answer} from the same readings: the search stopped early, "
        "or the rule selector, the fact selector or the composer missed a step."
    )
    return Doubt(message, cause="missed")

"""How much of what a search derived was needed, and how much of what was needed it derived."""

from typing import NamedTuple

from fairr_jax.data.triples import Triple
from fairr_jax.errors import InputError
from fairr_jax.evaluation.entrants import Answered
from fairr_jax.evaluation.scoring.checking import established, read_proof
from fairr_jax.evaluation.scoring.gold import Gold


class Relevance(NamedTuple):
    precision: float
    recall: float


def relevance(answered: Answered) -> Relevance:
    """For a provable question. Deriving nothing is precise; needing nothing is fully recalled."""
    gold = answered.gold
    if gold is None:
        raise InputError(f"theory {answered.record.id} has no logical form to tell what is needed")
    needed, derived = _needed(answered, gold), answered.result.inferences
    found = len(needed.intersection(map(gold.literal_of, derived)))
    return Relevance(found / len(derived) if derived else 1, found / len(needed) if needed else 1)


def _needed(answered: Answered, gold: Gold) -> set[Triple]:
    """Any valid proof is a gold one, so the system's own is used if it is right."""
    goal = gold.goal(answered.question, answered.record.questions[answered.question].answer)
    if answered.mark.proof and (proof := read_proof(answered.result.proof)):
        return {*established(proof, gold)[goal]} - {*gold.world.facts}
    return {step.conclusion for step in gold.steps_to(goal)}

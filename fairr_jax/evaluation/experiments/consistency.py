"""Whether a system says the same about a theory and its variants. Labels play no part."""

from collections.abc import Hashable, Iterable
from statistics import fmean

from fairr_jax.answers.result import Result
from fairr_jax.data.files.records import parse_record
from fairr_jax.data.perturb import Kind, variants_of
from fairr_jax.evaluation.entrants import Answered
from fairr_jax.evaluation.scoring.checking import read_proof
from fairr_jax.evaluation.scoring.marks import Score
from fairr_jax.evaluation.subsets import Subset
from fairr_jax.logic.proof import Proof


def with_variants(subset: Subset, kind: Kind, count: int = 5) -> Subset:
    """Each theory, followed by its variants."""
    records = []
    for record in subset.records:
        records += [record, *map(parse_record, variants_of(record, kind, count=count))]
    return Subset(f"{subset.name} with {count} {kind} variants each", records)


def consistency(answers: Iterable[Answered]) -> dict[str, Score]:
    """The share of a question's variants that get the original's answer, or proof, in percent and
    averaged over questions; and the paper's figure, the mean of those two. A question without
    variants is consistent.
    """
    families: dict[tuple[str | int, str], list[Result]] = {}
    for each in answers:
        original = each.record.raw.get("variant_of", each.record.id)
        families.setdefault((original, each.question), []).append(each.result)
    answer = _agreement([result.answer for result in family] for family in families.values())
    proof = _agreement([_shape(result.proof) for result in family] for family in families.values())
    figures = {"answer": answer, "proof": proof, "mean": (answer + proof) / 2}
    return {name: Score(value, len(families)) for name, value in figures.items()}


def _agreement(families: Iterable[list[Hashable]]) -> float:
    shares = (rest.count(first) / len(rest) if rest else 1 for first, *rest in families)
    return 100 * fmean(shares)


def _shape(text: str | None) -> Hashable:
    """The same for two proofs that differ only in the order of a step's premises."""

    def unordered(proof: Proof) -> Hashable:
        return proof.key, frozenset(map(unordered, proof.premises))

    proof = read_proof(text)
    return unordered(proof) if proof else text

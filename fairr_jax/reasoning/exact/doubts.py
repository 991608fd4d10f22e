"""Why an answer of the exact engine may be wrong, beside a doubtful reading."""

from collections.abc import Iterable, Iterator, Sequence

from fairr_jax.answers.result import Doubt
from fairr_jax.entailment.asking import UNJUDGED
from fairr_jax.logic.derivation import Fact
from fairr_jax.logic.solving import Solution, source
from fairr_jax.logic.terms import Literal
from fairr_jax.logic.theory import quote
from fairr_jax.reading.rulebook import Rulebook
from fairr_jax.reasoning.exact.evidence import Finding
from fairr_jax.reasoning.exact.proofs import Stitcher

_NEARLY = 0.6  # an open finding that is less likely than this was a close call
_NAMED_IN_A_CIRCLE = 4
DROPPED_MATCH = Doubt(
    "An unsure match was left out, as it made the theory contradict itself.", cause="similar"
)


def unsure_matches(behind: Iterable[Fact], sure: float) -> list[Fact]:
    """The least sure first."""
    unsure = (f for f in behind if f.origin.kind == "entailment" and f.origin.score < sure)
    return sorted(unsure, key=lambda fact: fact.origin.score)


def of_matches(behind: Iterable[Fact], stitcher: Stitcher, sure: float) -> Iterator[Doubt]:
    for fact in unsure_matches(behind, sure):
        if not (steps := stitcher.steps([fact])):
            continue  # the sentence says it in so many words
        step = steps[-1]
        cited = next((each.key for each in fact.origin.quotes), None)
        message = (
            f"{quote(' '.join(step.facts))} was taken to mean {quote(step.conclusion)}, "
            "but that match is unsure."
        )
        yield Doubt(message, cited, "similar")


def of_missed_matches(findings: Sequence[Finding]) -> Iterator[Doubt]:
    if unjudged := [each.condition for each in findings if each.verdict == UNJUDGED]:
        message = (
            f"{quote(unjudged[0])} may follow from sentences in other words, but the entailment "
            "selector could not be downloaded."
        )
        yield Doubt(message, cause="similar")
    near = (f for f in findings if f.verdict.finding == "open" and 0 < f.verdict.score < _NEARLY)
    for each in sorted(near, key=lambda each: each.verdict.score)[:1]:
        message = f"Other words may settle {quote(each.condition)}. If so, say it in these words."
        yield Doubt(message, cause="similar")


def of_values(solution: Solution, open_: Iterable[Literal]) -> Iterator[Doubt]:
    """Of values that would not compare, where an open condition hangs on them."""
    topics = {each.topic for each in open_}
    for facts, reason in solution.derivation.undecided:
        if any(fact.literal and fact.literal.topic in topics for fact in facts):
            origin = source(facts[0]).origin
            key = origin.key or next((each.key for each in origin.quotes), None)
            yield Doubt(f"A value could not be compared: {reason}.", key, "value")


def of_rules(behind: Iterable[Fact], rulebook: Rulebook) -> Iterator[Doubt]:
    dead = dict(rulebook.priorities.dead)
    for origin in dict.fromkeys(fact.origin for fact in behind):
        if caveat := rulebook.caveats.get(origin):
            yield Doubt(f"{quote(origin.text)} was used, and {caveat}.", origin.key)
        if origin in dead:
            yield Doubt(dead_reference(origin.text, dead[origin]), origin.key)


def dead_reference(text: str, reference: str) -> str:
    what = "a rule before it" if reference in ("above", "otherwise") else f"clause {reference}"
    return f"{quote(text)} refers to {what}, which is not there."


def of_circles(solution: Solution, open_: Sequence[Literal], rulebook: Rulebook) -> Iterator[Doubt]:
    """For a statement that is neither derived nor ruled out."""
    sides = (side for each in open_ for side in (each, each.opposite()))
    undefined = [each for each in sides if each in solution.possible and each not in solution.known]
    if undefined and undefined[0].affirmed() == open_[0] and not solution.derivation.is_cut_short:
        named = " and ".join(quote(rulebook.sentence(c)) for c in undefined[:_NAMED_IN_A_CIRCLE])
        message = f'It is undefined: the rules go in a circle through "not", by way of {named}.'
        yield Doubt(message, cause="circle")

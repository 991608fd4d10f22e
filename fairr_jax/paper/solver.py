"""The solver: matches a statement against what is known, and stitches the steps into a proof."""

from collections.abc import Sequence
from dataclasses import replace

from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Result, answer_of
from fairr_jax.errors import InputError
from fairr_jax.language.claims import claim_of
from fairr_jax.logic.proof import MAX_PROOF_CHARACTERS, Step
from fairr_jax.logic.theory import quote
from fairr_jax.paper.knowledge import Knowledge, KnownFact
from fairr_jax.paper.restating import says_only


def ancestry(*facts: KnownFact) -> list[KnownFact]:
    """These facts and all that they rest on, premises before conclusions."""
    found, waiting = set(facts), list(facts)
    while waiting:
        new = set(waiting.pop().premises) - found
        found |= new
        waiting += new
    return sorted(found, key=lambda fact: fact.number)


def proof_text(fact: KnownFact) -> str:
    """ProofWriter's notation. A sentence that gives several premises of a step is cited once."""
    texts: dict[KnownFact, str] = {}
    for each in ancestry(fact):
        cited = " ".join(dict.fromkeys(texts[premise] for premise in each.premises))
        texts[each] = f"(({cited}) -> {each.source.key})" if cited else each.source.key
        if len(texts[each]) > MAX_PROOF_CHARACTERS:
            limit = f"{MAX_PROOF_CHARACTERS:,} characters"
            raise InputError(f"the proof of {quote(fact.text)} is over the limit of {limit}")
    return texts[fact]


def shown(fact: KnownFact) -> str:
    """A given fact appears as it was written, unless a step draws it out of a longer sentence."""
    as_written = not fact.premises and says_only(fact.source, fact.text)
    return fact.source.text if as_written else fact.text


def proof_steps(*facts: KnownFact) -> tuple[Step, ...]:
    steps = []
    for fact in ancestry(*facts):
        if fact.premises:
            steps.append(Step(fact.source.text, tuple(map(shown, fact.premises)), fact.text))
        elif not says_only(fact.source, fact.text):
            steps.append(Step(None, (fact.source.text,), fact.text))
    return tuple(steps)


def evidence(statement: Reading, knowledge: Knowledge) -> tuple[list[KnownFact], list[KnownFact]]:
    """The facts that prove every part of the statement, and one that refutes some part."""
    claims = [claim_of(part) for part in statement.meaning]
    proving = [fact for claim in claims if (fact := knowledge.find(claim))]
    refuting = [fact for claim in claims if (fact := knowledge.find(claim.opposite()))]
    return proving if len(proving) == len(claims) else [], refuting[:1]


def solve(statement: Reading, knowledge: Knowledge, warnings: Sequence[str]) -> Result:
    proving, refuting = evidence(statement, knowledge)
    if len(set(map(proof_text, proving))) > 1:
        note = f"{quote(statement.text)} states several facts; `proof` is that of the last alone."
        warnings = (*warnings, note)
    result = _solved(statement.text, proving, refuting, knowledge)
    inferences = tuple(fact.text for fact in knowledge.derived)
    return replace(result, inferences=inferences, warnings=tuple(warnings))


def solve_all(knowledge: Knowledge) -> tuple[tuple[Result, ...], tuple[Result, ...]]:
    """A result for each derived fact, and one for each contradiction."""
    clashes = [
        _solved(shown(fact), [fact], [opposite], knowledge)
        for fact in knowledge.facts
        if claim_of(fact.text).positive
        and (opposite := knowledge.find(claim_of(fact.text).opposite()))
    ]
    derived = (_solved(fact.text, [fact], [], knowledge) for fact in knowledge.derived)
    return tuple(derived), tuple(clashes)


def _solved(
    statement: str,
    proving: Sequence[KnownFact],
    refuting: Sequence[KnownFact],
    knowledge: Knowledge,
) -> Result:
    behind = ancestry(*proving, *refuting)
    both = dict.fromkeys(shown(f) for f in behind if knowledge.find(claim_of(f.text).opposite()))
    return replace(result_of(statement, proving, refuting), contradicted=tuple(both))


def result_of(
    statement: str, proving: Sequence[KnownFact], refuting: Sequence[KnownFact]
) -> Result:
    main, opposite = proving or refuting, refuting if proving else []
    return Result(
        answer=answer_of(bool(proving), bool(refuting)),
        proof=proof_text(main[-1]) if main else None,
        steps=proof_steps(*main),
        inferences=(),
        warnings=(),
        opposite_proof=proof_text(opposite[0]) if opposite else None,
        opposite_steps=proof_steps(*opposite),
        statement=statement,
        proved=tuple(map(shown, main)),
        opposite_proved=tuple(map(shown, opposite)),
    )

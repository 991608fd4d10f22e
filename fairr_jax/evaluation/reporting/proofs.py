"""Proofs in sentences, for the report to set side by side."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from fairr_jax.answers.result import Result
from fairr_jax.data.english.templates import plain_fact
from fairr_jax.data.files.records import Record, sentence_key
from fairr_jax.data.triples import Triple
from fairr_jax.display.graph import proved_by, steps_of
from fairr_jax.evaluation.scoring.checking import read_proof
from fairr_jax.evaluation.scoring.gold import Gold
from fairr_jax.logic.proof import Proof, Step
from fairr_jax.logic.theory import Theory

Steps = list[dict[str, Any]]


def gold_proof(record: Record, gold: Gold | None, question: str) -> Steps:
    """A shallowest one by the logical form, or else the file's own. None may be known."""
    label = record.questions[question].answer
    if label == "Unknown":
        return []
    if gold:
        goal = gold.goal(question, label)
        goals = [goal, goal.opposite()] if label == "Contradiction" else [goal]
        if steps := [step for each in goals for step in _derived(gold, each)]:
            return _plain(steps)
    asked = record.raw.get("questions", {}).get(question) if "triples" in record.raw else None
    match asked:
        case {"proofsWithIntermediates": [{"representation": text, "intermediates": named}, *_]}:
            return _in_sentences(read_proof(text), record, gold, named or {})
        case {"proofs": str(text)}:
            return _in_sentences(read_proof(text[2:-2].split(" OR ")[0]), record, gold, {})
    return []


def given_proof(result: Result) -> Steps:
    """What the answer assumes as a whole is among its caveats."""
    steps = steps_of(result)
    concluded = {step.conclusion for step in steps}
    said = (text for text in proved_by(result) if text not in concluded)
    return _plain([*steps, *(Step(None, (), text) for text in said)])


def cited_proof(proof: object, record: Record, gold: Gold | None) -> Steps:
    """One in ProofWriter's notation, which has keys and no conclusions."""
    return _in_sentences(read_proof(proof), record, gold, {})


def _plain(steps: Iterable[Step]) -> Steps:
    return [asdict(step) for step in dict.fromkeys(steps)]


def _derived(written: Gold, goal: Triple) -> list[Step]:
    gold = written.for_proofs
    sentences, given = gold.theory.sentences, {*gold.world.facts}

    def say(literal: Triple) -> str:
        if literal in given:
            return sentences[gold.fact_key(literal)]
        return written.as_written(plain_fact(literal))

    if goal in given:
        return [Step(None, (), say(goal))]
    if written.holds_by_failure(goal):
        return [Step(None, (), f"Nothing shows this: {say(goal.opposite())}")]
    return [
        Step(sentences[gold.rule_key(step)], tuple(map(say, step.premises)), say(step.conclusion))
        for step in gold.steps_to(goal)
    ]


def _in_sentences(
    proof: Proof | None, record: Record, gold: Gold | None, named: Mapping[str, Any]
) -> Steps:
    theory = gold.theory if gold else record.theory
    if proof is None or not isinstance(theory, Theory):
        return []
    sentences, steps = theory.sentences, list[Step]()

    def say(node: Proof) -> str:
        text = sentences.get(sentence_key(record.raw, node.key), f"({node.key}: no such sentence)")
        if not node.premises:
            return text
        facts = tuple(map(say, node.premises))
        match named.get(node.intermediate or "") if isinstance(named, dict) else None:
            case {"text": str(conclusion)}:
                steps.append(Step(text, facts, conclusion))
            case _:
                steps.append(Step(text, facts, f"What step {len(steps) + 1} gives"))
        return steps[-1].conclusion

    last = say(proof)
    return _plain(steps or [Step(None, (), last)])

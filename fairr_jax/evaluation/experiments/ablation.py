"""A question with only the sentences that its proof needs, and the others added back in turn."""

from dataclasses import replace
from random import Random

from fairr_jax.data.files.records import Record
from fairr_jax.errors import InputError
from fairr_jax.evaluation.scoring.gold import gold_of
from fairr_jax.logic.theory import Theory


def growing_theories(record: Record) -> list[Record]:
    """The theory's deepest question, once with each number of irrelevant sentences from none to
    all. The label holds throughout, since a sentence never undoes a proof.
    """
    gold = gold_of(record)
    if gold is None or not isinstance(record.theory, Theory):
        raise InputError(
            f"theory {record.id}: the ablation needs keyed sentences and logical forms"
        )
    goals = {key: gold.goal(key, question.answer) for key, question in record.questions.items()}
    depths = gold.world.depths
    provable = [key for key in goals if goals[key] in depths]
    if not provable:
        raise InputError(f"theory {record.id}: the exact reasoner proves none of its questions")
    question = max(provable, key=lambda key: depths[goals[key]])
    steps = gold.steps_to(goals[question])
    used = {goals[question], *(premise for step in steps for premise in step.premises)}
    needed = {*map(gold.fact_key, used.intersection(gold.world.facts)), *map(gold.rule_key, steps)}
    others = [key for key in gold.theory.sentences if key not in needed]
    Random(str(record.id)).shuffle(others)
    asked = {question: record.questions[question]}
    return [
        replace(record, theory=_only(gold.theory, needed.union(others[:added])), questions=asked)
        for added in range(len(others) + 1)
    ]


def _only(theory: Theory, keys: set[str]) -> Theory:
    return Theory(
        {key: text for key, text in theory.facts.items() if key in keys},
        {key: text for key, text in theory.rules.items() if key in keys},
    )

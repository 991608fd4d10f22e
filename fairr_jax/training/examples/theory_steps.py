"""A theory's one-step inferences and each question's proof, as text, from the best source at hand:
ProofWriter's stage rows, else the record's gold proofs, else the exact reasoner.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from fairr_jax.data.english.templates import plain_fact
from fairr_jax.data.files.records import Record, sentence_key
from fairr_jax.data.forms import Forms, forms_of
from fairr_jax.data.triples import Application, Triple
from fairr_jax.errors import InputError
from fairr_jax.logic.proof import Proof, Step, parse_proof
from fairr_jax.logic.theory import Theory

STAGES, GOLD, EXACT = "stage files", "gold proofs", "the exact reasoner"
Row = Mapping[str, Any]


class Goal(NamedTuple):
    statement: str
    proof: Sequence[Step] | None  # in order; None for an Unknown statement


@dataclass(frozen=True)
class TheorySteps:
    facts: tuple[str, ...]
    rules: tuple[str, ...]
    stages: Sequence[Sequence[Step]]  # all that follows in one step, as facts are added one by one
    goals: Sequence[Goal]
    origin: str
    left_out: int = 0  # questions and inferences that the stage rows do not support


def steps_of(record: Record, stage_rows: Sequence[Row] = ()) -> TheorySteps:
    try:
        if not isinstance(record.theory, Theory):
            raise InputError('training needs its sentences under "triples" and "rules"')
        written = _Written(record, record.theory)
        return _from_stages(written, stage_rows) if stage_rows else _derived(written)
    except InputError as error:
        raise InputError(f"theory {record.id}: {error}") from None
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"theory {record.id}: a proof lacks or misuses {error}") from None


def firing(steps: Iterable[Step], known: Iterable[str]) -> list[Step]:
    facts = set(known)
    return [step for step in steps if step.conclusion not in facts and facts.issuperset(step.facts)]


def proof_depth(proof: Iterable[Step]) -> int:
    depths: dict[str, int] = {}
    for step in proof:
        depths[step.conclusion] = 1 + max(depths.get(fact, 0) for fact in step.facts)
    return max(depths.values(), default=0)


class _Written:
    """A record's sentences as the model sees them, which in ParaRules are the paraphrases."""

    def __init__(self, record: Record, theory: Theory) -> None:
        self.record, self.theory = record, theory
        self.facts = tuple(dict.fromkeys(theory.facts.values()))
        self.rules = tuple(dict.fromkeys(theory.rules.values()))

    def fact(self, key: str) -> str:
        return self.theory.facts[sentence_key(self.record.raw, key)]

    def rule(self, key: str) -> str:
        return self.theory.rules[sentence_key(self.record.raw, key)]

    def gold(self, item: Row) -> list[list[Step]]:
        """Each gold proof of a question or a `proofDetails` entry, premises first."""
        return [
            list(self._unfold(parse_proof(entry["representation"]), entry.get("intermediates")))
            for entry in item.get("proofsWithIntermediates") or ()
        ]

    def _unfold(self, proof: Proof, intermediates: Any) -> Iterator[Step]:
        def text(node: Proof) -> str:
            if node.premises and not node.intermediate:
                raise InputError(f"{node.key} names no conclusion; write ({node.key} % int1)")
            return (
                intermediates[node.intermediate]["text"] if node.premises else self.fact(node.key)
            )

        for premise in proof.premises:
            yield from self._unfold(premise, intermediates)
        if proof.premises:
            yield _step(self.rule(proof.key), map(text, proof.premises), text(proof))


def _step(rule: str, facts: Iterable[str], conclusion: str) -> Step:
    return Step(rule, tuple(dict.fromkeys(facts)), conclusion.strip())


def _from_stages(written: _Written, rows: Sequence[Row]) -> TheorySteps:
    raw, stages, left_out = written.record.raw, [], 0
    wording = {item["text"]: written.fact(key) for key, item in raw["triples"].items()}
    wording |= {item["text"]: written.rule(key) for key, item in raw["rules"].items()}
    for row in rows:
        items = {**row["triples"], **row["rules"]}
        texts = {key: wording.get(item["text"], item["text"]) for key, item in items.items()}
        stage = []
        for inference in row["allInferences"]:
            ways = [re.findall(r"\w+", way) for way in inference["proofs"].split(" OR ")]
            if not all(key in texts for keys in ways for key in keys):
                left_out += 1  # a few official rows cite a fact that their theory lacks
                continue
            for *facts, rule in ways:
                stage.append(_step(texts[rule], map(texts.__getitem__, facts), inference["text"]))
        stages.append(stage)
    goals = []
    for key, question in written.record.questions.items():
        gold = written.gold(raw["questions"][key])
        attempts = (_follow(stages, written.facts, proof) for proof in gold)
        proof = next((attempt for attempt in attempts if attempt is not None), None)
        if proof is None and question.answer != "Unknown":
            left_out += 1
        else:
            goals.append(Goal(question.text, proof))
    return TheorySteps(written.facts, written.rules, stages, goals, STAGES, left_out)


def _follow(
    stages: Sequence[Sequence[Step]], facts: Sequence[str], gold: Sequence[Step]
) -> list[Step] | None:
    """The authors' walk: the gold conclusions in stage order, each by its first listed way."""
    needed, known, proof = {step.conclusion for step in gold}, set(facts), []
    for stage, following in pairwise(stages):
        added = {step.conclusion for step in stage} - {step.conclusion for step in following}
        if len(added) != 1:
            return None
        if added <= needed:
            step = next(step for step in stage if step.conclusion in added)
            if not known.issuperset(step.facts):
                return None
            known |= added
            proof.append(step)
    return proof if needed <= known else None


def _derived(written: _Written) -> TheorySteps:
    record, goals = written.record, []
    forms = forms_of(record)
    for key, question in record.questions.items():
        if gold := written.gold(record.raw["questions"][key]):
            goals.append(Goal(question.text, gold[0]))
        elif question.answer == "Unknown":
            goals.append(Goal(question.text, None))
        elif forms:
            goals.append(Goal(question.text, _exact_proof(written, forms, key)))
        else:
            raise InputError(
                f'question {key} has no "proofsWithIntermediates", and the exact reasoner cannot '
                "read the theory; add gold proofs, or train on a file of steps"
            )
    if forms:
        pool = [_exact_step(written, forms, step) for step in forms.world.satisfiable]
    else:
        items = (*record.raw["questions"].values(), *record.raw.get("proofDetails", ()))
        pool = [step for item in items for proof in written.gold(item) for step in proof]
    pool, known, stages = list(dict.fromkeys(pool)), list(written.facts), []
    while stage := firing(pool, known):
        stages.append(stage)
        known.append(stage[0].conclusion)
    has_gold = any(map(written.gold, record.raw["questions"].values()))
    origin = EXACT if forms and not has_gold else GOLD
    return TheorySteps(written.facts, written.rules, stages, goals, origin)


def _exact_step(written: _Written, forms: Forms, step: Application) -> Step:
    def text(literal: Triple) -> str:
        if literal not in forms.world.facts:
            return plain_fact(literal)
        return written.theory.facts[forms.fact_keys[forms.world.facts.index(literal)]]

    rule = written.theory.rules[forms.rule_keys[step.rule]]
    return _step(rule, map(text, step.premises), text(step.conclusion))


def _exact_proof(written: _Written, forms: Forms, key: str) -> list[Step] | None:
    world, statement = forms.world, forms.statements[key]
    answer, label = world.answer(statement), written.record.questions[key].answer
    if label not in (None, answer):
        raise InputError(f"question {key} is labelled {label}, but its logic gives {answer}")
    if answer == "Unknown":
        return None
    needed, proof = {statement, statement.opposite()}, []
    for conclusion, step in reversed(list(world.derivations.items())):
        if conclusion in needed:
            needed.update(step.premises)
            proof.append(_exact_step(written, forms, step))
    return proof[::-1]

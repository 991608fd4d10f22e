"""The baselines' drivers and error analysis, on writers whose output is known."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairr_jax import InputError
from fairr_jax.data.files.records import parse_record
from fairr_jax.data.triples import World
from fairr_jax.evaluation.blaming.blame import blame
from fairr_jax.evaluation.entrants import Entrant, answer_questions, marks_of
from fairr_jax.paper.baselines.examples import Context
from fairr_jax.paper.baselines.notation import NOTHING, Cited, Output
from fairr_jax.paper.baselines.provers import ProofWriterAll, ProofWriterIter
from tests.evaluation.oracle import meaning, random_raw, record_of

BOTH = [ProofWriterIter, ProofWriterAll]
RECORD = record_of("Anne is red. Bob is cold.", "Red things are big.", {"Anne is big.": True})


class Writer:
    """Writes the training target, after `spoil` has changed any that has a proof."""

    def __init__(self, spoil=lambda output: output):
        self.spoil = spoil

    def write(self, queries):
        outputs = map(self.target, queries)
        return [self.spoil(output) if output.proof else output for output in outputs]

    def target(self, query):
        facts = {meaning(text): text for text in query.facts}
        world = World(tuple(facts), tuple(map(meaning, query.rules)))
        context = Context(world, facts, query.rules)
        if query.statement:
            return context.question(meaning(query.statement), query.statement).output
        return next(context.inferences(Random(0))).output


def citing(sentence):
    return lambda output: replace(output, proof=replace(output.proof, premises=(Cited(sentence),)))


def giving_up(output):
    return Output("Unknown" if output.answer == "True" else NOTHING)


@settings(max_examples=20)
@given(st.integers(0, 10_000), st.sampled_from(BOTH))
def test_the_training_targets_make_valid_proofs(seed, baseline):
    marks = marks_of(Entrant(baseline(Writer()), ""), [parse_record(random_raw(seed))])
    assert {(mark.answer, mark.proof) for mark in marks} == {(True, True)}


@pytest.mark.parametrize("baseline", BOTH)
@pytest.mark.parametrize(
    ("spoil", "kind"),
    [
        (lambda output: None, "malformed output"),
        (citing(99), "invented fact"),
        (citing(3), "wrong inference"),
        (giving_up, "early stop"),
    ],
)
def test_a_planted_fault_is_named(baseline, spoil, kind):
    prover = baseline(Writer(spoil))
    (answered,) = answer_questions(Entrant(prover, ""), [RECORD])
    fault = blame(answered, prover)
    assert (fault.culprit, fault.kind) == ("baseline", kind)


def test_iter_keeps_to_a_budget_and_all_refuses_one():
    problem = [("Al is red. Red things are big. Big things are kind.", ["Al is kind."])]
    answers = [next(ProofWriterIter(Writer()).prove_many(problem, budget=n))[0] for n in (1, 2)]
    assert [(r.answer, bool(r.warnings)) for r in answers] == [("Unknown", True), ("True", False)]
    with pytest.raises(InputError, match="takes no budget"):
        next(ProofWriterAll(Writer()).prove_many(problem, budget=1))

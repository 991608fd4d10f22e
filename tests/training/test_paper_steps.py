import json
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairr_jax import InputError
from fairr_jax.data.files.records import parse_record, read_records
from fairr_jax.data.generate import generate_records
from fairr_jax.language.claims import claim_of
from fairr_jax.training.examples.paper_steps import PaperSteps
from fairr_jax.training.examples.theory_steps import EXACT, GOLD, STAGES, proof_depth, steps_of
from tests.training.theories import FACTS, RULES, record, stage_rows

ORIGINS = {STAGES: (record(), stage_rows()), GOLD: (record(), ()), EXACT: (record(gold=False), ())}


def steps(raw, rows=()):
    return steps_of(parse_record(raw), rows)


def in_free_text(raw):
    text = json.dumps(raw).replace(" is ", " turned out rather ").replace(" are ", " tend to be ")
    return json.loads(text)


@pytest.mark.parametrize("origin", ORIGINS)
def test_the_published_instances_from_each_origin(origin):
    theory = steps(*ORIGINS[origin])
    made = PaperSteps(theory)
    assert (theory.origin, theory.left_out) == (origin, 0)
    assert [(e.query.statement, e.query.facts[2:], e.best) for e in made.rule_selector()] == [
        ("Ann is not kind.", (), (0,)),
        ("Ann is not kind.", ("Ann is big.",), (1,)),
        ("Ann is not kind.", ("Ann is big.", "Ann is kind."), ()),
        ("Bob is red.", (), ()),
        ("Bob is cold.", (), ()),
    ]
    chosen = [(example.query.rule, example.chosen) for example in made.fact_selector()]
    assert chosen == [(RULES[0], (0,)), (RULES[1], (0, 2))]
    composed = [(e.query.facts, e.sentences) for e in made.composer()]
    assert len(set(composed)) == 4 < len(composed)
    assert (("Ann is big.", "Ann is red."), ("Ann is kind.",)) in composed


@pytest.mark.parametrize("origin", ORIGINS)
def test_exhaustive_stopping_derives_everything_for_an_unknown_statement(origin):
    made = PaperSteps(steps(*ORIGINS[origin]), exhaustive=True)
    unknown = [e for e in made.rule_selector() if e.query.statement == "Bob is cold."]
    assert [example.best for example in unknown] == [(0,), (0, 1), (0,), (1,), ()]
    assert unknown[-1].query.facts[2:4] == ("Bob is big.", "Bob is kind.")


def test_what_the_stages_do_not_support_is_counted():
    rows = stage_rows()
    rows[3]["allInferences"].append({"text": "Cy is big.", "proofs": "[(((triple91) -> rule1))]"})
    assert steps(record(), rows).left_out == 1
    skipping = steps(record(), stage_rows()[:1] + stage_rows()[2:])
    assert (skipping.left_out, len(skipping.goals)) == (2, 1)


def test_every_alternative_derivation_is_a_composer_instance():
    rows = stage_rows()
    rows[0]["allInferences"][0]["proofs"] = "[(((triple2) -> rule1) OR ((triple1) -> rule2))]"
    first, second = islice(PaperSteps(steps(record(), rows)).composer(), 2)
    assert (first.query.rule, second.query.rule, second.query.facts) == (*RULES, (FACTS[0],))


def test_free_text_needs_gold_proofs():
    theory = steps(in_free_text(record()))
    assert [e.sentences[0] for e in PaperSteps(theory).composer()] == [
        "Ann turned out rather big.",
        "Ann turned out rather kind.",
    ]
    with pytest.raises(InputError, match=r"theory t-1: question Q1 has no .*file of steps"):
        steps(in_free_text(record(gold=False)))


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [("(triple1)", "(triple7)", "triple7"), ("(rule1 % int2)", "rule1", "names no conclusion")],
)
def test_a_broken_gold_proof_is_refused(old, new, complaint):
    with pytest.raises(InputError, match=complaint):
        steps(json.loads(json.dumps(record()).replace(old, new)))


def test_a_label_that_the_logic_contradicts_is_refused():
    raw = record(gold=False)
    raw["questions"]["Q1"]["answer"] = True
    with pytest.raises(InputError, match="labelled True, but its logic gives False"):
        steps(raw)


@settings(max_examples=20)
@given(st.integers(0, 10_000), st.integers(0, 4), st.booleans())
def test_each_proof_settles_its_statement_at_the_labelled_depth(seed, depth, gold):
    (raw,) = generate_records(1, seed=seed, depth=depth)
    for question in raw["questions"].values() if not gold else ():
        question.pop("proofsWithIntermediates", None)
    theory = steps(raw)
    stops = [example for example in PaperSteps(theory).rule_selector() if not example.best]
    assert stops
    for question, goal, stop in zip(raw["questions"].values(), theory.goals, stops, strict=True):
        claim, known = claim_of(goal.statement), set(map(claim_of, stop.query.facts))
        found = True if claim in known else False if claim.opposite() in known else "Unknown"
        assert found == question["answer"]
        assert proof_depth(goal.proof or ()) == question.get("QDep", 0)


def test_pararules_steps_show_only_the_written_sentences(shared):
    for each in islice(read_records(shared / "data/natlang-dev.jsonl.gz"), 10):
        theory = steps_of(each)
        derived = {step.conclusion for stage in theory.stages for step in stage}
        examples = list(PaperSteps(theory).fact_selector())
        assert examples
        for example in examples:
            assert {example.query.rule, *example.query.facts} - derived <= {
                *each.raw["sentences"].values()
            }

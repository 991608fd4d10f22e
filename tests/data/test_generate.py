import hashlib
import json
import re
from random import Random

import pytest

from fairr_jax import InputError
from fairr_jax.data.closed_world import ClosedWorld
from fairr_jax.data.english.templates import read_template, templated_rule
from fairr_jax.data.english.vocabulary import templated_vocabulary
from fairr_jax.data.files.records import parse_record, read_records
from fairr_jax.data.forms import forms_of
from fairr_jax.data.generate import generate_records
from fairr_jax.data.triples import VARIABLE, Triple, TripleRule, World
from fairr_jax.evaluation.scoring.gold import gold_of
from fairr_jax.evaluation.scoring.marks import mark
from fairr_jax.language.inflection import word_classes
from fairr_jax.language.written_words import digits, verb_base


def test_the_seed_decides_the_theories():
    assert list(generate_records(3, seed=1)) == list(generate_records(3, seed=1))
    assert [r["theory"] for r in generate_records(3, seed=1)] != [
        r["theory"] for r in generate_records(3, seed=2)
    ]


def test_a_seed_gives_the_theories_that_it_gave_in_the_first_release(fairr):
    written = fairr("generate", "--theories", 8, "--style", "proofwriter", "--seed", 3).out
    assert hashlib.md5(written.encode()).hexdigest() == "b0d302c8b7de3ef1190dd81b3ab7bc55"


def is_stable(world, entities, truths):
    """An independent test of a closed world: assuming only what it lacks gives it back."""
    known = set(world.facts)
    for _ in range(len(world.rules) * len(entities)):
        for rule in world.rules:
            for *conditions, conclusion in ([x.bind(e) for x in rule.literals] for e in entities):
                if all(
                    c in known if c.positive else c.opposite() not in truths for c in conditions
                ):
                    known.add(conclusion)
    return {fact for fact in known if fact.positive} == truths


@pytest.mark.parametrize("style", ["templates", "everyday", "proofwriter"])
def test_closed_theories_are_labelled_by_failure(style):
    differing = 0
    for raw in generate_records(12, style=style, closed=True):
        record = parse_record(raw)
        gold = gold_of(record, "closed")
        meant = ClosedWorld(gold.world)
        truths = {fact for fact in meant.reduct[0].depths if fact.positive}
        assert is_stable(gold.world, meant.entities, truths)
        assert {q.depth for q in record.questions.values()} - {None} == {0, 1, 2, 3}
        for key, question in record.questions.items():
            statement = gold.forms.statements[key]
            holds = (
                statement in truths if statement.positive else statement.opposite() not in truths
            )
            assert question.answer == str(holds)
            proof = raw["questions"][key]["proofs"][1:-1] or None
            assert mark(record, gold, key, question.answer, proof).proof
            differing += bool(proof) and gold.world.answer(statement) == "Unknown"
    assert differing  # some proofs need a "not" that only the closed world grants


def test_a_circle_through_not_is_undefined():
    red, big = (Triple("ann", "is", word) for word in ("red", "big"))
    circle = ClosedWorld(
        World((), (TripleRule((red.opposite(),), big), TripleRule((big.opposite(),), red)))
    )
    assert (circle.answer(red), circle.is_settled) == ("Unknown", False)


def test_a_closed_file_is_not_taken_for_an_open_one(fairr, tmp_path):
    assert (
        fairr("generate", "--logic", "closed", "--theories", 2, "--out", tmp_path / "d").status == 0
    )
    assert len(list(read_records(tmp_path / "d", closed=True))) == 2
    with pytest.raises(InputError, match="closed-world"):
        list(read_records(tmp_path / "d"))


@pytest.mark.parametrize("depth", [0, 3, 12])
def test_every_depth_is_asked_about(depth):
    raws = list(generate_records(3, depth=depth))
    assert len(raws) == 3
    for raw in raws:
        record = parse_record(raw)
        forms = forms_of(record)
        assert {q.depth for q in record.questions.values()} - {None} == set(range(depth + 1))
        for key, question in record.questions.items():
            assert forms.world.answer(forms.statements[key]) == question.answer


@pytest.mark.parametrize("style", ["templates", "everyday", "proofwriter"])
def test_the_outside_judge_accepts_every_proof(style, fairr, judge, tmp_path):
    data, gold = tmp_path / "data.jsonl.gz", tmp_path / "gold.jsonl"
    assert fairr("generate", "--theories", 200, "--style", style, "--out", data).status == 0
    lines = [
        {
            "id": record.id,
            "question": key,
            "answer": str(question["answer"]),
            "proof": question["proofs"][1:-1] or None,
        }
        for record in read_records(data)
        for key, question in record.raw["questions"].items()
    ]
    gold.write_text("\n".join(map(json.dumps, lines)))
    assert judge(data, gold) == (100, 100)


@pytest.mark.parametrize("name", ["d5-logiclm-dev", "d5-sample", "natlang-dev", "everyday-dev"])
def test_the_exact_reasoner_agrees_with_real_labels(name, shared):
    (path,) = (shared / "data").glob(f"{name}.*")
    agrees = [
        forms.world.answer(forms.statements[key]) == question.answer
        for record in read_records(path)
        for forms in [forms_of(record)]
        for key, question in record.questions.items()
    ]
    assert set(agrees) == {True}


def test_the_generator_has_every_wording_of_the_real_templates(shared):
    rules = {
        text
        for record in read_records(shared / "data" / "d5-logiclm-train.jsonl.gz")
        for text in record.theory.rules.values()
    }
    rng = Random(0)
    for text in rules:
        *conditions, conclusion = read_template(text)
        rule, people = (
            TripleRule(tuple(conditions), conclusion),
            bool(re.search("someone|people", text)),
        )
        wordings = (templated_rule(rule, rng, people=people).lower() for _ in range(200))
        assert text.lower() in wordings
    assert any(read_template(text)[-1].subject != VARIABLE for text in rules)


def test_generated_words_are_no_numbers_and_verbs_have_no_ending():
    for seed in range(3000):
        predicates = templated_vocabulary(Random(seed)).predicates
        assert predicates
        for verb, rest in predicates:
            assert not digits(rest)
            assert verb == "is" or not word_classes(verb) or verb_base(verb) == verb

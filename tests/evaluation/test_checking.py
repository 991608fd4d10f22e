"""Strict and lenient proof scores, and their agreement with the outside judge."""

import runpy
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairr_jax.data.files.records import Question, Record, parse_record
from fairr_jax.documents.sentences import split_sentences
from fairr_jax.evaluation.scoring.gold import gold_of
from fairr_jax.evaluation.scoring.marks import Mark, accuracy, in_order, mark, percentage
from fairr_jax.evaluation.subsets import read_subset
from fairr_jax.logic.proof import Proof, parse_proof
from tests.evaluation.oracle import random_raw, record_of

RECORD = record_of(
    "Anne is red. Anne is big. Bob is big.",
    "Red, big things are kind. Kind things are red. If Anne is kind then Bob is not nice.",
    {"Anne is kind.": True, "Anne is red.": True, "Bob is nice.": False, "Bob is red.": "Unknown"},
)
KIND = "((triple1 triple2) -> rule1)"


def marked(record, question, answer, proof):
    return mark(record, gold_of(record), question, answer, proof)


@pytest.mark.parametrize(
    ("question", "answer", "proof", "right"),
    [
        ("Q1", "True", KIND, True),
        ("Q1", True, "(((triple2 (triple1)) -> rule1))", True),
        ("Q1", "False", KIND, False),
        ("Q1", "True", "((triple1) -> rule1)", False),
        ("Q1", "True", "((triple1 triple3) -> rule1)", False),
        ("Q1", "True", "((triple1 triple2 triple3) -> rule1)", False),
        ("Q1", "True", "((triple1 triple2) -> rule9)", False),
        ("Q1", "True", "((triple1 triple2) -> rule1", False),
        ("Q1", "True", None, False),
        ("Q1", "True", ["triple1"], False),
        ("Q2", "True", "triple1", True),
        ("Q2", "True", f"(({KIND}) -> rule2)", False),  # rests on itself
        ("Q3", "False", f"(({KIND}) -> rule3)", True),
        ("Q4", "Unknown", None, True),
        ("Q4", "Unknown", "triple1", False),
    ],
)
def test_strict_score(question, answer, proof, right):
    assert marked(RECORD, question, answer, proof).proof is right


def test_the_lenient_score_forgets_a_repeated_edge_but_not_a_missing_one():
    record = record_of(
        "Anne is red.",
        "Red things are big. Big things are kind. Big, kind things are nice.",
        {"Anne is nice.": True},
    )
    big = "((triple1) -> rule1)"
    doubled = marked(record, "Q1", True, f"(({big} {big} (({big}) -> rule2)) -> rule3)")
    assert (doubled.proof, doubled.lenient) == (False, True)
    assert not marked(record, "Q1", True, f"(((({big}) -> rule2)) -> rule3)").lenient
    assert not marked(RECORD, "Q2", True, "triple2").lenient


def plain_record(text, statement):
    return Record(1, tuple(split_sentences(text)), {"Q1": Question(statement, "True")})


def test_plain_text_is_checked_only_in_the_templates():
    templated = plain_record("Red things are big. Bob is red.", "Bob is big.")
    assert marked(templated, "Q1", "True", "((triple1) -> rule1)") == Mark("1", True, True, True)
    assert marked(templated, "Q1", "True", "triple1").proof is False
    for text in ("All men are mortal. Bob is a man.", "Humans are mortal. Bob is human."):
        free = marked(plain_record(text, "Bob is mortal."), "Q1", "True", "((triple1) -> rule1)")
        assert free == Mark("Provable", True, None, None)


def test_unchecked_proofs_never_count_as_right():
    unchecked, right = Mark("1", True, None, None), Mark("1", True, True, True)
    assert accuracy([unchecked, right], "proof").value == 50
    assert accuracy([unchecked, Mark("Unknown", True, True, True)], "proof") is None
    assert accuracy([unchecked], "answer").value == 100


def test_intervals_and_order():
    assert percentage(81, 263).interval == pytest.approx((25.53, 36.62), abs=0.01)  # Newcombe 1998
    assert in_order(["All", "10", "Unknown", "2"]) == ["2", "10", "Unknown", "All"]


def damaged(proof, keys, rng):
    premises = [damaged(premise, keys, rng) for premise in proof.premises]
    roll = rng.random()
    if roll < 0.06:
        return Proof(rng.choice(keys), tuple(premises))
    if roll < 0.1 and premises:
        premises.append(rng.choice([*premises, Proof(rng.choice(keys))]))
    elif roll < 0.14 and premises:
        premises.pop()
    rng.shuffle(premises)
    return Proof(proof.key, tuple(premises))


def gold_proofs(record):
    """Each provable question's gold proofs, citing what a model would cite."""

    def cited(proof):
        key = record.raw.get("mappings", {}).get(proof.key, proof.key)
        return Proof(key, tuple(dict.fromkeys(map(cited, proof.premises))))

    for key, question in record.raw["questions"].items():
        if question["answer"] != "Unknown":
            for text in question["proofs"][2:-2].split(" OR "):
                yield key, question, cited(parse_proof(text))


@given(st.integers(0, 10**6))
def test_generated_proofs_are_right(seed):
    record = parse_record(random_raw(seed))
    proofs = list(gold_proofs(record))
    assert proofs
    for key, question, proof in proofs:
        expected = Mark(str(question["QDep"]), True, True, True)
        assert marked(record, key, question["answer"], str(proof)) == expected


@pytest.mark.parametrize("name", ["d5-sample", "natlang-dev"])
def test_gold_and_damaged_proofs_are_marked_as_the_judge_marks_them(shared, name):
    judge, rng, verdicts = runpy.run_path(str(shared / "judge.py")), Random(0), []
    for record in read_subset(shared / "data" / f"{name}.jsonl.gz", 40).records:
        gold, theory = gold_of(record), judge["Theory"](record.raw)
        for key, question, proof in gold_proofs(record):
            assert mark(record, gold, key, question["answer"], str(proof)).proof
            for _ in range(3):
                text = str(damaged(proof, list(record.theory.sentences), rng))
                ours = mark(record, gold, key, question["answer"], text)
                given = {"answer": question["answer"], "proof": text}
                assert (ours.answer, ours.proof) == judge["mark"](theory, question, given), text
                verdicts.append(ours.proof)
    assert 0.1 < sum(verdicts) / len(verdicts) < 0.9

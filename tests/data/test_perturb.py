"""Perturbed theories keep their labels and proofs, in words that the original lacks."""

import json

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from fairr_jax import InputError
from fairr_jax.data.english import word_lists
from fairr_jax.data.english.replacement_words import PAPER_POOLS, UNSEEN_POOLS
from fairr_jax.data.files.records import parse_record, read_records
from fairr_jax.data.forms import forms_of
from fairr_jax.data.generate import generate_records
from fairr_jax.data.perturb import variants_of
from fairr_jax.language.inflection import add_s, base_form
from fairr_jax.language.words import split_words
from tests.evaluation.oracle import random_raw, raw_of, record_of, write_lines

KINDS = ["subject", "attribute", "both", "unseen"]
ANIMALS = record_of(
    "The bald eagle is red. The cat does not chase the bald eagle.",
    "Red things are big. If someone is big then they chase the cat.",
    {"The bald eagle chases the cat.": True},
)


def answers(raw):
    forms = forms_of(parse_record(raw))
    return {key: forms.world.answer(statement) for key, statement in forms.statements.items()}


def text_alone(raw):
    groups = {
        group: {key: {field: item[field]} for key, item in raw[group].items()}
        for group, field in (("triples", "text"), ("rules", "text"), ("questions", "question"))
    }
    return {"id": raw["id"], **groups}


def words(raw):
    return {*split_words(" ".join(parse_record(raw).theory.sentences.values()))}


@given(st.integers(0, 10**6), st.sampled_from(KINDS))
def test_labels_follow_from_the_new_text_and_from_the_new_forms(seed, kind):
    record = parse_record(random_raw(seed))
    labels = {key: question.answer for key, question in record.questions.items()}
    variants = variants_of(record, kind, count=2, seed=seed)
    assume(variants)  # a theory may have no attribute to replace
    for variant in variants:
        assert answers(variant) == answers(text_alone(variant)) == labels
        assert words(variant) != words(record.raw)


@pytest.mark.parametrize(
    ("kind", "gone"),
    [
        ("subject", "bald eagle cat"),
        ("attribute", "red big"),
        ("both", "bald eagle cat red big"),
        ("unseen", "bald eagle cat red big chase"),
    ],
)
def test_each_kind_replaces_its_own_words_in_any_case(kind, gone):
    variants = variants_of(ANIMALS, kind)
    assert len(variants) == 5
    for variant in variants:
        assert words(ANIMALS.raw) - words(variant) == set(gone.split())
        assert variant["rules"]["rule1"]["text"][0].isupper()
        assert variant["variant_of"] == ANIMALS.id


def test_verbs_agree_with_their_subjects():
    (variant,) = variants_of(ANIMALS, "unseen", count=1)
    verb = variant["triples"]["triple2"]["text"].split()[4]
    assert verb in UNSEEN_POOLS["verb"]
    assert f"they {verb} the" in variant["rules"]["rule2"]["text"]
    assert f" {add_s(verb)} the" in variant["questions"]["Q1"]["question"]


def test_only_unseen_shuffles():
    record = parse_record(random_raw(0))
    for kind in KINDS:
        orders = {tuple(variant["rules"]) for variant in variants_of(record, kind)}
        assert (orders == {tuple(record.raw["rules"])}) == (kind != "unseen")


def test_unseen_words_are_unseen():
    lists = (words for name, words in vars(word_lists).items() if name.isupper())
    seen = {word for each in (*lists, *PAPER_POOLS.values()) for word in each}
    assert not seen & {word for pool in UNSEEN_POOLS.values() for word in pool}
    assert all(base_form(add_s(verb)) == verb for verb in UNSEEN_POOLS["verb"])


@settings(max_examples=20)
@given(st.integers(0, 10**6))
def test_generated_theories_can_be_perturbed(seed):
    (raw,) = generate_records(1, seed=seed)
    variants = variants_of(parse_record(raw), "unseen", count=2)
    assert list(map(answers, variants)) == [answers(raw)] * 2


def test_invented_words_follow_when_a_pool_runs_out():
    record = record_of(" ".join(f"Bob is a{n}x." for n in range(40)), "", {"Bob is a7x.": True})
    (variant,) = variants_of(record, "attribute", count=1)
    assert len(words(variant) - words(record.raw)) == 40


def test_what_cannot_be_perturbed_safely_is_refused():
    form = {"representation": '("bob" "is" "man" "+")'}
    everyday = raw_of("", "", {}) | {"triples": {"triple1": {"text": "Bob is a man.", **form}}}
    refused = {
        "outside them": everyday,
        "templates and meta format": raw_of("Bob has been a man for years.", "", {}),
        "used both": raw_of("The cook is red. Bob is cook.", "", {}),
        "a variant already": variants_of(ANIMALS, "both")[0],
    }
    for cause, raw in refused.items():
        with pytest.raises(InputError, match=cause):
            variants_of(parse_record(raw), "both")


def test_the_command(fairr, tmp_path):
    bare = raw_of("The cat sees the dog.", "", {"The cat sees the dog.": True}, "bare")
    data, out = write_lines(tmp_path / "in.jsonl", [ANIMALS.raw, bare]), tmp_path / "out.jsonl"
    outcome = fairr("perturb", data, "--kind", "attribute", "--variants", 2, "--out", out)
    assert [r.id for r in read_records(out)] == ["T", "T-attribute-1", "T-attribute-2", "bare"]
    assert "1 theories have nothing to replace" in outcome.err
    assert fairr("perturb", data, "--out", data).status == 2


def test_the_judge_accepts_the_gold_proofs_of_perturbed_theories(fairr, judge, shared, tmp_path):
    data, out = shared / "data" / "d5-sample.jsonl.gz", tmp_path / "out.jsonl"
    fairr("perturb", data, "--kind", "unseen", "--variants", 1, "--no-originals", "--out", out)
    predictions = [
        {"id": raw["id"], "question": key, "answer": asked["answer"]}
        | ({"proof": asked["proofs"][2:-2].split(" OR ")[0]} if asked["QLen"] else {})
        for raw in map(json.loads, out.read_text().splitlines())
        for key, asked in raw["questions"].items()
    ]
    assert judge(out, write_lines(tmp_path / "predictions.jsonl", predictions)) == (100, 100)

import json
import re
from random import Random

import pytest

from fairr_jax.data.english.templates import read_template, templated_rule
from fairr_jax.data.forms import forms_of
from fairr_jax.data.generate import generate_records
from fairr_jax.io.records import parse_record, read_records
from fairr_jax.logic.world import VARIABLE, Rule


def test_the_seed_decides_the_theories():
    assert list(generate_records(3, seed=1)) == list(generate_records(3, seed=1))
    assert [r["theory"] for r in generate_records(3, seed=1)] != [
        r["theory"] for r in generate_records(3, seed=2)
    ]


@pytest.mark.parametrize("depth", [0, 3, 12])
def test_every_depth_is_asked_about(depth):
    for raw in generate_records(3, depth=depth):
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
    for record in read_records(path):
        forms = forms_of(record)
        for key, question in record.questions.items():
            assert forms.world.answer(forms.statements[key]) == question.answer


def test_the_generator_has_every_wording_of_the_real_templates(shared):
    rules = {
        text
        for record in read_records(shared / "data" / "d5-logiclm-train.jsonl.gz")
        for text in record.theory.rules.values()
    }
    rng = Random(0)
    for text in rules:
        *conditions, conclusion = read_template(text)
        rule, people = Rule(tuple(conditions), conclusion), bool(re.search("someone|people", text))
        wordings = (templated_rule(rule, rng, people=people).lower() for _ in range(200))
        assert text.lower() in wordings
    assert any(read_template(text)[-1].subject != VARIABLE for text in rules)

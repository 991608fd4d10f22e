"""Closed-world data teaches only what holds in the open world."""

import pytest

from fairr_jax.training.config import load_train_config
from fairr_jax.training.examples.datasets import open_data
from fairr_jax.training.examples.sources import load_sources
from tests.training.theories import keyed, write_lines


def proved(text, proof):
    written = {"representation": proof, "intermediates": {"int1": {"text": text}}}
    return {"question": text, "answer": True, "proofsWithIntermediates": [written]}


QUESTIONS = {
    "Q1": proved("Ann is big.", "((triple1) -> (rule1 % int1))"),
    "Q2": proved("Ann is kind.", "((triple1 NAF) -> (rule2 % int1))"),
    "Q3": {"question": "Ann is not cold.", "answer": True, "proofsWithIntermediates": []},
}
RULES = ["Red things are big.", "If something is red and not cold then it is kind."]
TEMPLATED = {"triples": keyed("triple", ["Ann is red."]), "rules": keyed("rule", RULES)}
FREE = TEMPLATED | {"rules": keyed("rule", ["Red? Then big.", "Red, and no cold? Then kind."])}
LABELS = {key: {"question": q["question"], "answer": True} for key, q in QUESTIONS.items()}


@pytest.mark.parametrize(
    "record",
    [
        TEMPLATED | {"questions": QUESTIONS},
        FREE | {"questions": QUESTIONS},
        {"theory": " ".join(["Ann is red.", *RULES]), "questions": LABELS},
    ],
    ids=["templates", "free text", "labels only"],
)
def test_a_step_that_rests_on_a_failed_not_is_not_taught(record, tmp_path):
    path = write_lines(tmp_path / "data.jsonl", [record | {"id": "AttNeg-CWA-D1-1"}])
    data, _ = open_data([str(path)], (), None)
    ((_, theory),) = data[0].theories
    assert [goal.proof and len(goal.proof) for goal in theory.goals] == [1, None, None]
    (each,) = load_sources("composer", load_train_config("paper").composer, data)
    assert {example.sentences for _, example in each.source.examples} == {("Ann is big.",)}

"""The model-labelled cases in tests/english."""

import json
from pathlib import Path

import pytest
import yaml

from fairr_jax import Reasoner

ENGLISH = Path(__file__).parents[1] / "english"
MEANINGS = yaml.safe_load((ENGLISH / "meanings.yaml").read_text(encoding="utf-8"))


def cases(name):
    lines = (ENGLISH / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


VALUES = [c for c in cases("traps") if c["kind"] in ("sign", "decimal", "unit", "time", "date")]


@pytest.fixture(scope="module")
def with_meanings(reasoner):
    class Written:
        trained_for, sure = ("context",), 0

        def read(self, queries):
            reads = zip(queries, reasoner.reader.read(queries), strict=True)
            return [MEANINGS.get(query.sentence, read) for query, read in reads]

    return Reasoner(reasoner.rule_selector, reasoner.fact_selector, reasoner.composer, Written())


@pytest.mark.parametrize("logic", ["classical", "forward"])
@pytest.mark.parametrize("case", [*cases("clauses"), *VALUES], ids=lambda case: case["kind"])
def test_the_notation_can_say_it(with_meanings, case, logic):
    result = with_meanings.prove(case["theory"], case["statement"], logic=logic)
    needs_contraposition = case["statement"] == "Hedda is shortlisted." and logic == "forward"
    assert result.answer == ("Unknown" if needs_contraposition else case["answer"])
    assert [warning for warning in result.warnings if "left out" in warning] == []


@pytest.mark.parametrize("name", ["traps", "wording", "clauses"])
def test_plain_sentences_alone_prove_nothing_wrong_without_a_doubt(reasoner, name):
    marks = []
    for case in cases(name):
        logic = "closed" if case.get("group") == "closed" else None
        result = reasoner.prove(case["theory"], case["statement"], logic=logic)
        is_excused = result.answer == "Unknown" or result.doubts
        assert result.answer == case["answer"] or is_excused, case
        marks.append(result.answer == case["answer"])
    assert sum(marks) > len(marks) / 4


@pytest.mark.parametrize("case", cases("theories"), ids=lambda case: case["kind"])
def test_faults_that_were_reported_of_similar_systems(reasoner, case):
    result = reasoner.prove(case["theory"], case["statement"], logic="forward")
    assert (result.answer, result.warnings) == (case["answer"], ())
    assert len(result.steps) == case.get("steps", len(result.steps))

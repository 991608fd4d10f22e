"""The `english` reader and the entailment selector, on their pretrained networks."""

import csv
import json
import re
import shlex
from pathlib import Path
from unittest.mock import patch

import pytest
import yaml

from fairr_jax import Reasoner
from fairr_jax.reading.reader.protocol import ReadQuery
from fairr_jax.reasoning.loading import load_reader

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def english(hub_models):
    return Reasoner.load(reader="english")


@pytest.fixture(scope="module")
def default(hub_models):
    return Reasoner.load()


def wrong_among(reasoner, cases):
    results = reasoner.prove_many((theory, [statement]) for theory, statement, _ in cases)
    return [
        case for case, (result,) in zip(cases, results, strict=True) if result.answer != case[2]
    ]


def test_hard_readings(english):
    cases = yaml.safe_load((ROOT / "tests/english/reworded.yaml").read_text(encoding="utf-8"))
    assert cases and wrong_among(english, cases) == []


def test_the_shared_reading_cases(english, shared):
    lines = map(json.loads, (shared / "cases" / "wording.jsonl").read_text().splitlines())
    cases = [(c["theory"], c["statement"], c["answer"]) for c in lines if c["group"] == "reading"]
    assert cases and wrong_among(english, cases) == []


@pytest.mark.parametrize(("name", "right"), [("traps", 125), ("clauses", 25)])
def test_the_traps_score_what_the_results_say(default, name, right):
    lines = (ROOT / f"tests/english/{name}.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [(c["theory"], c["statement"], c["answer"]) for c in map(json.loads, lines)]
    assert len(cases) - len(wrong_among(default, cases)) >= right


def test_every_row_of_the_staff_table(default):
    with (ROOT / "examples/staff.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    question = "Is their leave paid at full salary?"
    policy = (ROOT / "examples/leave-policy.md").read_text(encoding="utf-8")  # no kept readings
    decided = default.decide_table(policy, question, header, rows, columns={"Expected": ""})
    assert [each.result.answer for each in decided] == [row[-1] for row in rows]


def test_a_grants_page(english):
    grant = (ROOT / "examples/heating-grant.md").read_text(encoding="utf-8")
    result = english.prove(grant, "Who can get the Winter Heating Grant?")
    assert [match.name for match in result.matches] == ["Gwen"]
    assert [doubt for doubt in result.doubts if "apply online" not in doubt.message] == []


def test_invented_words_are_copied(english):
    theory = (
        "Zorpuses are flimpors. Every flimpor is a glaxon. Glaxons are not shy. Al is a zorpus."
    )
    assert english.prove(theory, "Al is shy.").answer == "False"


@pytest.mark.parametrize(("permits", "slots"), [(2, 320), (35, 448)])
def test_only_a_very_long_sentence_calls_for_the_larger_pool(hub_models, permits, slots):
    reader, conditions = load_reader("english"), (f"holds permit {n}" for n in range(permits))
    reader.programs = None
    sentences = ["Ann holds permit 1.", f"Anyone who {' and '.join(conditions)} can park."]
    stopped = patch("fairr_jax.reading.reader.network.WritingQueue", side_effect=InterruptedError)
    with stopped as queue, pytest.raises(InterruptedError):  # compiling takes half a minute
        reader.read([*map(ReadQuery, sentences)])
    assert queue.call_args.args[2].outputs == slots


def test_the_readmes_policy_comes_out_as_printed(hub_models, fairr, monkeypatch):
    monkeypatch.chdir(ROOT)
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    command, printed = re.findall(r"\$ .venv/bin/fairr (.+?\")\n(.+?)```", readme, re.DOTALL)[0]
    assert fairr(*shlex.split(command.replace("\\\n", " "))).out.split() == printed.split()


def test_will_is_a_consequence_in_a_rule_and_a_time_in_a_fact(default):
    ban = "Anyone who is suspended cannot vote."
    cases = [
        (f"Anyone who cheats will be suspended. Ann cheats. {ban}", "Can Ann vote?", "False"),
        (f"Ann will be suspended. {ban}", "Can Ann vote?", "Unknown"),
    ]
    assert wrong_among(default, cases) == []

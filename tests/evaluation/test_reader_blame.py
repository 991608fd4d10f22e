"""Error analysis and module scores, with a reader and either engine."""

import pytest

from fairr_jax import Reasoner
from fairr_jax.data.files.records import parse_record
from fairr_jax.data.generate import generate_records
from fairr_jax.evaluation.blaming.blame import blame
from fairr_jax.evaluation.entrants import Entrant, answer_questions, marks_of
from fairr_jax.evaluation.scoring.gold import gold_of
from fairr_jax.evaluation.scoring.module_scores import score_modules
from tests.evaluation import test_blame as whole
from tests.evaluation.oracle import Oracle, random_raw
from tests.evaluation.read_oracle import (
    Denies,
    TemplateReader,
    reading_system,
)

RECORD = whole.RECORD
DROPS_A_RULE = TemplateReader({"Red things are big.": "skip other"})
TURNS_A_RULE = TemplateReader({"Red things are big.": "X: is big => X: is red"})
LOSES_THE_STATEMENT = TemplateReader({"Anne is kind.": "skip other"})
each_check = pytest.mark.parametrize("check", [False, True])


def faults(system, records=(RECORD,), budget=None):
    answered = answer_questions(system, records, budget=budget, trace=True)
    found = (blame(each, system.prover, budget) for each in answered)
    return {(fault.culprit, fault.kind) for fault in found if fault}


def plain_record(text, statement, label):
    questions = {"Q1": {"question": statement, "answer": label}}
    return parse_record({"id": 1, "theory": text, "questions": questions})


@each_check
@pytest.mark.parametrize(
    ("planted", "searches", "culprit", "kind"),
    [
        ({"rules": whole.StopsEarly()}, "paper", "rule selector", "early stop"),
        ({"rules": whole.TakesTheFirstRule()}, "paper", "rule selector", "wrong rule"),
        ({"composer": whole.Refuses()}, "paper goal full", "composer", "wrong refusal"),
        ({"composer": Denies()}, "paper goal full", "composer", "wrong inference"),
        ({"reader": DROPS_A_RULE}, "paper goal full", "reader", "misreading"),
        ({"reader": TURNS_A_RULE}, "paper goal full", "reader", "misreading"),
        ({"reader": TURNS_A_RULE, "engine": "exact"}, "full", "reader", "misreading"),
        ({"reader": DROPS_A_RULE, "engine": "exact"}, "full", "reader", "misreading"),
        ({"reader": LOSES_THE_STATEMENT, "engine": "exact"}, "full", "reader", "misreading"),
    ],
)
def test_a_planted_fault_is_named(planted, searches, culprit, kind, check):
    for search in searches.split():
        assert faults(reading_system(search, check=check, **planted)) == {(culprit, kind)}


@each_check
@pytest.mark.parametrize("engine", ["networks", "exact"])
def test_no_module_is_blamed_for_a_budget(check, engine):
    system = reading_system("goal", check=check, engine=engine)
    assert faults(system, budget=1) == {("budget", "out of budget")}


@each_check
def test_without_a_logical_form_only_what_can_be_shown_is_claimed(check):
    reader = TemplateReader({"Cats purr.": "X: is a cat => X: purrs", "Hm, well.": "skip other"})
    reader.changes |= {"Tom is a cat.": "Tom: is a cat", "Tom purrs.": "Tom: purrs"}
    reader.changes |= {"Tom does not purr.": "not Tom: purrs"}

    def found(text, statement, label):
        system = reading_system(reader=reader, engine="exact", check=check)
        return {culprit for culprit, _ in faults(system, [plain_record(text, statement, label)])}

    sound = "Cats purr. Tom is a cat."
    assert found(sound, "Tom purrs.", True) == set()
    assert found(sound, "Tom purrs.", False) == {"reading or label"}
    assert found(sound, "Hm, well.", True) == {"reader"}
    assert found("Cats purr. Tom does not purr.", "Tom is a cat.", False) == {"logic"}


@pytest.mark.parametrize("logic", ["forward", "closed"])
def test_the_exact_engines_proofs_are_valid(logic):
    closed = generate_records(6, style="proofwriter", closed=True)
    records = list(map(parse_record, closed if logic == "closed" else map(random_raw, range(6))))
    marks = marks_of(reading_system(engine="exact", logic=logic), records)
    assert {mark.proof for mark in marks} == {True}


@pytest.mark.parametrize(
    ("planted", "failing"),
    [
        ({}, set()),
        ({"rules": whole.StopsEarly()}, {"rule_selector"}),
        ({"composer": Denies()}, {"composer"}),
        ({"reader": TURNS_A_RULE}, {"reader"}),
    ],
)
def test_a_fault_lowers_only_its_own_score(planted, failing):
    tally = score_modules(reading_system(**planted).prover, RECORD, gold_of(RECORD))
    assert {task for task, counts in tally.items() if counts["wrong"]} == failing
    assert list(tally) == ["reader", "rule_selector", "fact_selector", "composer"]


@each_check
def test_modules_that_could_restate_beside_a_reader(check):
    def system(modules, reader):
        return Entrant(Reasoner(modules, modules, modules, reader), "", "full", check=check)

    class Leaps(Oracle):
        def conclude(self, query):
            return super().conclude(query) and "Anne is kind."

    assert faults(system(Oracle(), TURNS_A_RULE)) == {("reader", "misreading")}
    assert faults(system(Leaps(), TemplateReader())) == {("composer", "wrong inference")}
    assert faults(system(whole.Miswrites(), TemplateReader())) == {("composer", "wrong inference")}
    tally = score_modules(system(Oracle(), TURNS_A_RULE).prover, RECORD, gold_of(RECORD))
    assert {task for task, counts in tally.items() if counts["wrong"]} == {"reader"}

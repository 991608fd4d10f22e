"""Error analysis and module scores, for step modules and a reader."""

from dataclasses import replace

import pytest

from fairr_jax import Reasoner
from fairr_jax.data.generate import generate_records
from fairr_jax.evaluation.blaming.blame import blame
from fairr_jax.evaluation.entrants import Entrant, answer_questions, marks_of
from fairr_jax.evaluation.scoring.gold import gold_of
from fairr_jax.evaluation.scoring.module_scores import score_modules
from fairr_jax.io.records import parse_record
from tests.evaluation import test_blame as whole
from tests.evaluation.oracle import Oracle, random_raw, record_of
from tests.evaluation.step_oracle import (
    Denies,
    IgnoresNot,
    Indifferent,
    MarksAll,
    MarksNothing,
    Refuses,
    TemplateReader,
    step_system,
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
        ({"facts": MarksNothing()}, "paper goal full", "fact selector", "missed facts"),
        ({"composer": Refuses()}, "paper goal full", "composer", "wrong refusal"),
        ({"composer": Denies()}, "paper goal full", "composer", "wrong inference"),
        ({"reader": DROPS_A_RULE}, "paper goal full", "reader", "misreading"),
        ({"reader": TURNS_A_RULE}, "paper goal full", "reader", "misreading"),
        ({"reader": TURNS_A_RULE, "engine": "exact"}, "full", "reader", "misreading"),
        ({"reader": LOSES_THE_STATEMENT}, "full", "reader", "misreading"),
    ],
)
def test_a_planted_fault_is_named(planted, searches, culprit, kind, check):
    for search in searches.split():
        assert faults(step_system(search, check=check, **planted)) == {(culprit, kind)}


def test_an_unfit_fact_matters_only_if_the_composer_takes_it():
    denied = [record_of("Bob is not red.", "Red things are big.", {"Bob is big.": "Unknown"})]
    assert not faults(step_system(facts=MarksAll()), denied)
    both = step_system(facts=MarksAll(), composer=IgnoresNot())
    assert faults(both, denied) == {("fact selector", "wrong facts")}
    assert not faults(replace(both, check=True), denied)


@each_check
def test_no_module_is_blamed_for_a_budget(check):
    assert faults(step_system("goal", check=check), budget=1) == {("budget", "out of budget")}


@each_check
def test_without_a_logical_form_only_what_can_be_shown_is_claimed(check):
    reader = TemplateReader({"Cats purr.": "X: is a cat => X: purrs", "Hm, well.": "skip other"})
    reader.changes |= {"Tom is a cat.": "Tom: is a cat", "Tom purrs.": "Tom: purrs"}
    reader.changes |= {"Tom does not purr.": "not Tom: purrs"}

    def found(text, statement, label, **planted):
        system = step_system(reader=reader, rules=Indifferent(), check=check, **planted)
        return {culprit for culprit, _ in faults(system, [plain_record(text, statement, label)])}

    sound = "Cats purr. Tom is a cat."
    assert found(sound, "Tom purrs.", True, composer=Refuses()) == {"composer"}
    assert found(sound, "Tom purrs.", False) == {"reading or label"}
    assert found(sound, "Hm, well.", True) == {"reader"}
    assert found("Cats purr. Tom does not purr.", "Tom is a cat.", False) == {"logic"}


@pytest.mark.parametrize("logic", ["forward", "closed"])
def test_on_many_theories_only_the_faulty_module_is_blamed(logic):
    closed = generate_records(6, style="proofwriter", closed=True)
    records = list(map(parse_record, closed if logic == "closed" else map(random_raw, range(6))))

    def culprits(**planted):
        system = step_system(rules=Indifferent(), logic=logic, **planted)
        return {culprit for culprit, _ in faults(system, records)}

    assert {m.proof for m in marks_of(step_system(rules=Indifferent(), logic=logic), records)} == {
        True
    }
    assert culprits(facts=MarksNothing()) == {"fact selector"}
    assert culprits(composer=Denies()) == {"composer"}


@pytest.mark.parametrize(
    ("planted", "failing"),
    [
        ({}, set()),
        ({"rules": whole.StopsEarly()}, {"rule_selector"}),
        ({"facts": MarksNothing()}, {"fact_selector"}),
        ({"composer": Denies()}, {"composer"}),
        ({"reader": TURNS_A_RULE}, {"reader"}),
    ],
)
def test_a_fault_lowers_only_its_own_score(planted, failing):
    tally = score_modules(step_system(**planted).prover, RECORD, gold_of(RECORD))
    assert {task for task, counts in tally.items() if counts["wrong"]} == failing
    assert list(tally) == ["reader", "rule_selector", "fact_selector", "composer"]


@each_check
def test_whole_rule_modules_beside_a_reader(check):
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

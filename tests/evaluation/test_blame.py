"""A fault is planted in each module in turn, and the error analysis must name it."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairr_jax.data.files.records import parse_record
from fairr_jax.evaluation.blaming.blame import blame
from fairr_jax.evaluation.entrants import answer_questions
from fairr_jax.evaluation.scoring.gold import gold_of
from fairr_jax.evaluation.scoring.module_scores import score_modules
from fairr_jax.paper import fairr, solver
from fairr_jax.reasoning import RuleScores
from tests.evaluation.oracle import Oracle, entrant_of, random_raw, record_of

RECORD = record_of(
    "Anne is red. Bob is cold.",
    "Nice things are young. Red things are big. Big things are kind.",
    {"Anne is kind.": True, "Anne is round.": "Unknown", "Bob is big.": "Unknown"},
)


class StopsEarly(Oracle):
    def rank(self, query):
        return replace(super().rank(query), stop=9)


class TakesTheFirstRule(Oracle):
    def rank(self, query):
        return RuleScores(0, [1] + [0] * (len(query.rules) - 1))


class ChoosesNoFacts(Oracle):
    def choose(self, query):
        return [-9] * len(query.facts)


class Gullible(Oracle):
    """Like the paper's composer, it concludes from whatever it is given."""

    def conclude(self, query):
        return f"{query.facts[0].split()[0]} is {query.rule.split()[-1]}"


class ChoosesWrongFacts(Gullible):
    trained_for = ("restate",)

    def choose(self, query):
        return [9 if fact == "Bob is cold." else -9 for fact in query.facts]


class AcceptsGuesses(Gullible):
    def choose(self, query):
        return [max(logit, -1) for logit in super().choose(query)]


class Refuses(Oracle):
    def conclude(self, query):
        return None


class Miswrites(Oracle):
    def conclude(self, query):
        return (super().conclude(query) or "").replace("big", "round")


class Misreads(Oracle):
    def __init__(self, sentence="Red things are big.", instead="Red things are round."):
        self.sentence, self.instead = sentence, instead

    def read(self, sentence):
        return super().read(self.instead if sentence == self.sentence else sentence)


def faults(modules, search, records=(RECORD,), budget=None):
    system = entrant_of(modules, search)
    answered = answer_questions(system, records, budget=budget, trace=True)
    found = (blame(each, system.prover, budget) for each in answered)
    return {(fault.culprit, fault.kind) for fault in found if fault}


@pytest.mark.parametrize(
    ("modules", "searches", "culprit", "kind"),
    [
        (StopsEarly(), "paper", "rule selector", "early stop"),
        (TakesTheFirstRule(), "paper", "rule selector", "wrong rule"),
        (ChoosesNoFacts(), "paper goal full", "fact selector", "missed facts"),
        (Refuses(), "paper goal full", "composer", "wrong refusal"),
        (Miswrites(), "paper goal full", "composer", "wrong inference"),
        (Misreads(), "paper goal full", "composer", "misreading"),
        (Misreads("Anne is red.", "Bob is red."), "paper full", "composer", "misreading"),
        (Misreads("Anne is kind.", "Kind is Anne."), "paper full", "composer", "misreading"),
    ],
)
def test_a_planted_fault_is_named(modules, searches, culprit, kind):
    for search in searches.split():
        assert faults(modules, search) == {(culprit, kind)}


def test_unfit_facts_are_laid_on_whoever_let_them_through():
    assert faults(ChoosesWrongFacts(), "paper") == {
        ("fact selector", "wrong facts"),
        ("fact selector", "missed facts"),
    }
    shares_a_word = record_of("Bob is not red.", "Red things are big.", {"Bob is big.": "Unknown"})
    assert faults(AcceptsGuesses(), "full", [shares_a_word]) == {("composer", "missed refusal")}


@pytest.mark.parametrize("damage", [{"answer": "Unknown", "proof": None}, {"proof": "triple1"}])
def test_a_fault_in_the_solver_is_named(monkeypatch, damage):
    monkeypatch.setattr(fairr, "solve", lambda *given: replace(solver.solve(*given), **damage))
    assert faults(Oracle(), "goal") == {("solver", "wrong match")}


def test_no_module_is_blamed_for_a_budget_or_a_wrong_label():
    assert faults(Oracle(), "goal", budget=1) == {("budget", "out of budget")}
    mislabelled = record_of("Anne is red.", "Red things are big.", {"Anne is big.": False})
    assert faults(Oracle(), "goal", [mislabelled]) == {("label", "disputed label")}


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.sampled_from(["paper", "goal", "full"]))
def test_on_any_theory_only_the_faulty_module_is_blamed(seed, search):
    records = [parse_record(random_raw(seed))]
    assert not faults(Oracle(), search, records)
    assert {c for c, _ in faults(ChoosesNoFacts(), search, records)} == {"fact selector"}
    assert {c for c, _ in faults(Refuses(), search, records)} == {"composer"}
    assert {c for c, _ in faults(Miswrites(), search, records)} <= {"composer"}


@pytest.mark.parametrize(
    ("modules", "failing"),
    [
        (Oracle(), set()),
        (StopsEarly(), {"rule_selector"}),
        (ChoosesNoFacts(), {"fact_selector"}),
        (Miswrites(), {"composer"}),
        (Misreads(), {"composer_reading"}),
    ],
)
def test_on_gold_inputs_a_fault_lowers_only_its_own_score(modules, failing):
    tally = score_modules(entrant_of(modules).prover, RECORD, gold_of(RECORD))
    assert {task for task, counts in tally.items() if counts["wrong"]} == failing
    assert [counts.total() for counts in tally.values()] == [3, 2, 2, 5]

"""The exact engine."""

from random import Random

import pytest
from puzzles import classical_puzzle, closed_puzzle

from fairr_jax.data.crowded import crowded_records
from fairr_jax.documents.sentence import Sentence
from tests.reasoning.given import ask, causes, given


def test_no_step_is_missed_in_crowded_theories(reasoner):
    for record in crowded_records(6, seed=5):
        asked = record["questions"].values()
        (results,) = reasoner.prove_many(
            [(record["theory"], [q["question"] for q in asked])], check=False
        )
        assert asked and [result.answer for result in results] == [q["answer"] for q in asked]


@pytest.mark.parametrize(
    ("logic", "make"), [("classical", classical_puzzle), ("closed", closed_puzzle)]
)
def test_wider_logics_agree_with_an_independent_solver_and_with_the_check(logic, make, reasoner):
    rng, seen = Random(1), set()
    for sentences, questions, answers in (make(rng) for _ in range(40)):
        theory = [Sentence(f"{text} [means: {meaning}]") for text, meaning in sentences]
        asked = [f"{text} [means: {meaning}]" for text, meaning in questions]
        (results,) = reasoner.prove_many([(theory, asked)], logic=logic)
        assert [result.answer for result in results] == answers
        assert {cause for result in results for cause in causes(result)} <= {"circle"}
        seen.update(answers)
    assert seen == {"True", "False", "Unknown"}


def test_an_unknown_points_to_classical_logic_just_when_z3_settles_it(reasoner):
    rng, pointed = Random(2), 0
    for sentences, questions, answers in (classical_puzzle(rng) for _ in range(40)):
        theory = [Sentence(given(meaning)) for _, meaning in sentences]
        (results,) = reasoner.prove_many(
            [(theory, [given(meaning) for _, meaning in questions])], logic="forward"
        )
        for result, answer in zip(results, answers, strict=True):
            assert result.answer in (answer, "Unknown")
            assert causes(result) == ([] if result.answer == answer else ["classical"])
            pointed += result.answer != answer
    assert pointed > 20


FAMILY = """X: is a parent of Y & Y: is a parent of Z => X: is a grandparent of Z
Ann: is a parent of Bob
Bob: is a parent of Cy"""
BIRDS = "X: is a bird => X: flies unless X: is a penguin\nTweety: is a bird"
PETS = "Jo: is a cat | Jo: is a dog\nX: is a cat => X: is a pet\nX: is a dog => X: is a pet"


@pytest.mark.parametrize("search", ["full", "goal"])
def test_partial_steps_are_joined_and_count_once(search, reasoner):
    result = ask(
        reasoner, FAMILY, "Ann: is a grandparent of Cy", search=search, engine="exact", budget=1
    )
    assert (result.proof, result.doubts) == ("((triple1 triple2) -> rule1)", ())
    assert result.inferences == ("Ann is a grandparent of Cy.",)


def test_an_exception_is_a_listed_assumption(reasoner):
    result = ask(reasoner, BIRDS, "Tweety: flies")
    assert (result.answer, result.proof) == ("True", "((triple1) -> rule1)")
    assert (
        result.assumptions
        == result.steps[0].assumed
        == ("Nothing shows that Tweety is a penguin.",)
    )


def test_an_exception_that_is_derived_late_still_holds(reasoner):
    theory = f"{BIRDS}\nX: is a bird => X: swims\nX: swims => X: is a penguin"
    assert [
        ask(reasoner, theory, "Tweety: flies", search=s, engine="exact").answer
        for s in ("full", "goal")
    ] == ["Unknown"] * 2


def test_a_proof_by_cases_shows_what_was_supposed_and_where_that_ended(reasoner):
    result = ask(reasoner, PETS, "Jo: is a pet", logic="classical")
    assert (result.answer, result.doubts) == ("True", ())
    assert [step.kind for step in result.steps if step.kind] == [
        "suppose",
        "contradiction",
        "discharge",
    ]
    assert (result.steps[0].conclusion, result.steps[-1].conclusion) == (
        "Suppose that Jo is not a pet.",
        "Jo is a pet.",
    )


@pytest.mark.parametrize(
    ("statement", "answer"),
    [
        ("X: is a whale => X: breathes", "True"),
        ("X: breathes => X: is a mammal", "Unknown"),
        ("X: is a mammal => X: is a whale", "False"),
        ("some ( X: breathes & not X: is a whale )", "True"),
        ("Rex: swims | not Rex: swims", "True"),
    ],
)
def test_general_and_compound_statements(statement, answer, reasoner):
    theory = """X: is a whale => X: is a mammal
    X: is a mammal => X: breathes
    Rex: is a mammal
    not Rex: is a whale"""
    result = ask(reasoner, theory, statement, logic="classical")
    assert (result.answer, result.doubts) == (answer, ())


def test_a_contradiction_stays_local(reasoner):
    theory = "Al: is red\nnot Al: is red\nBo: is big | Bo: is kind"
    answers = [
        ask(reasoner, theory, said, logic="classical").answer
        for said in ("Al: is red", "Bo: is big")
    ]
    assert answers == ["Contradiction", "Unknown"]


def test_a_search_by_cases_that_stops_at_its_limit_says_so(reasoner, monkeypatch):
    monkeypatch.setattr("fairr_jax.logic.suppositions.MAX_DEPTH", 1)
    result = ask(reasoner, "Jo: is a cat | Jo: is a dog", "Jo: is tall", logic="classical")
    assert (result.answer, causes(result)) == ("Unknown", ["limit"])


def test_closed_lists_what_failed_and_names_a_circle(reasoner):
    result = ask(
        reasoner,
        "Bea: is fit\nX: is fit & not X: is sad => X: is glad",
        "Bea: is glad",
        logic="closed",
    )
    assert (result.answer, result.assumptions) == ("True", ("Nothing shows that Bea is sad.",))
    theory = "not Al: is up => Al: is down\nnot Al: is down => Al: is up"
    (doubt,) = ask(reasoner, theory, "Al: is up", logic="closed").doubts
    assert doubt.cause == "circle"
    assert "Al is down." in doubt.message


def test_who_gives_a_proof_for_each_match(reasoner):
    theory = """Al: is 30 years old
    Bo: is 12 years old
    Cy: is 19 years old
    X: is over 18 years old => X: can vote"""
    result = ask(reasoner, theory, "which ( X: can vote )")
    assert (result.answer, [match.name for match in result.matches]) == ("True", ["Al", "Cy"])
    assert [match.steps[-1].conclusion for match in result.matches] == [
        "Al can vote.",
        "Cy can vote.",
    ]
    assert ask(reasoner, theory, "which ( X: can fly )").answer == "Unknown"


def test_an_answer_does_not_depend_on_what_else_is_asked(reasoner):
    theory, asked = (
        [given("X: must sign in"), given("Al: is tall")],
        [given("Al: must sign in"), given("Zed: must sign in")],
    )
    (together,) = reasoner.prove_many([(theory, asked)])
    assert together == [reasoner.prove(theory, statement) for statement in asked]
    assert [len(result.inferences) for result in together] == [1, 2]

import json

import pytest

THEORY = "Ann is red. Bob is not big. Red things are big."


@pytest.fixture
def run(fairr, tmp_path):
    def test(listed, *options, theory=THEORY):
        (tmp_path / "t.txt").write_text(theory)
        (tmp_path / "q.json").write_text(listed if isinstance(listed, str) else json.dumps(listed))
        return fairr("test", tmp_path / "t.txt", tmp_path / "q.json", *options)

    return test


def listing(*pairs, **others):
    questions = [{"question": question, "expected": expected} for question, expected in pairs]
    return {"version": 1, "questions": questions, **others}


def test_expected_answers_pass_in_any_spelling(run):
    outcome = run(listing(("Is Ann big?", True), ("Is Bob big?", "false")))
    assert (outcome.status, outcome.out) == (0, "0 changed, 2 as expected.\n")


def test_a_changed_answer_is_printed_with_its_proof(run):
    listed = listing(("Is Ann big?", "Unknown"), ("Is Bob big?", "False"))
    outcome = run(listed)
    assert outcome.status == 1
    assert outcome.out.startswith("Changed: Is Ann big?\nExpected Unknown, now True.\n")
    assert "Red things are big." in outcome.out and "Bob" not in outcome.out
    outcome = run(listed, "--json", "--no-check")
    first, second = json.loads(outcome.out)["questions"]
    assert (outcome.status, first["changed"], second["changed"]) == (1, True, False)
    assert (first["result"]["proof"], first["result"]["checked"]) == ("((triple1) -> rule1)", False)


def test_other_matches_are_a_change(run):
    listed = listing(("Who is big? [means: which ( X: is big )]", "True"))
    listed["questions"][0]["matches"] = ["ann"]
    assert run(listed).status == 0
    outcome = run(listed, theory=f"{THEORY} Carl is red.")
    assert outcome.status == 1
    assert "Expected True (ann), now True (Ann, Carl)." in outcome.out


def test_the_lists_logic_holds_unless_the_option_is_given(run):
    listed = listing(("Is Bob red?", "False"), logic="classical")
    assert [run(listed).status, run(listed, "--logic", "forward").status] == [0, 1]


def test_an_expected_answer_still_shows_its_doubt(run):
    outcome = run(listing(("Is Ann big?", "Unknown")), "--budget", 0)
    assert outcome.status == 0
    assert "doubt: Is Ann big? The search ran out of its budget" in outcome.out


@pytest.mark.parametrize(
    ("listed", "message"),
    [
        (listing(), "has no questions"),
        (listing(version=3), "format version 3"),
        ({"questions": []}, "not a list of questions"),
        (THEORY, "not a list of questions"),
        ('{"version": 1,\n"questions": [}', "line 2: broken JSON"),
        (listing(("A?", "True"), ("B?", "Maybe")), "question 2: expected: Input should be 'True'"),
        (listing((" ? ", "True")), "question 1: the sentence"),
        (listing(questions=["Is Ann big?"]), "question 1: expected an object"),
        (listing(("A?", "True"), logik="closed"), "logik"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(run, listed, message):
    outcome = run(listed)
    assert (outcome.status, outcome.out) == (2, "")
    assert "q.json" in outcome.err and message in outcome.err


def test_a_question_that_was_not_understood_is_no_expected_unknown(run):
    outcome = run(listing(("Hello. [means: skip other]", "Unknown")))
    assert (outcome.status, "now not understood" in outcome.out) == (1, True)

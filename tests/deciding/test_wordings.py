"""Values and people, as cases and questions really speak of them."""

import pytest

from tests.deciding.scripted import decide


@pytest.mark.parametrize(
    ("condition", "case", "offered", "answer"),
    [
        ("X's yearly pay: is under £900", "I get £800 a year.", "My yearly pay is £800.", "True"),
        (
            "X's yearly pay: is under £900",
            "I get £800 a week.",
            "My yearly pay is £800.",
            "Unknown",
        ),
        ("X's rent: is under £900", "It is £800 a week.", "My rent is £800.", "Unknown"),
        ("X's days late: is at most 2", "I was 4 days behind.", "My days late is 4.", "False"),
        ("X's days late: is at most 2", "I was 4 hours behind.", "My days late is 4.", "Unknown"),
        (
            "X: gives over 9 hours of care a week",
            "40 hours a week.",
            "I give 40 hours of care a week.",
            "True",
        ),
    ],
)
def test_a_value_is_offered_less_the_period_or_unit_that_its_condition_names(
    condition, case, offered, answer
):
    result = decide(f"{condition} => X: passes", "I: passes", case, {offered: "meets"})
    assert result.answer == answer


def test_a_question_about_this_is_held_against_what_is_said_of_a_named_thing():
    rules, findings = "X: farms => the levy: applies to X", {"Does this apply?": "meets"}
    question = "Does this apply? [means: this: applies to I]"
    assert decide(rules, question, "I farm.", findings).answer == "True"


@pytest.mark.parametrize(
    ("price", "case", "number"),
    [
        ("X's nightly rate * X's stay", "My nightly rate is £26. My stay is 4 nights.", 104),
        ("X's nightly rate * X's stay", "My nightly rate is £26. My stay is 4.", 104),
        ("£40 * X's hours", "My hours are 90 minutes.", 60),
        ("£40 * X's stay", "My stay is 90 minutes.", None),
    ],
)
def test_a_price_is_for_the_period_that_its_sum_names(price, case, number):
    result = decide(f"X's bill: is {{{price}}}", "I's bill: is ?", case)
    assert result.value == (number and {"number": number, "unit": "GBP"})


def test_a_gap_in_a_questions_subject_asks_for_a_value():
    question = "How much of it comes back? [means: ? of it: comes back]"
    result = decide("X's refund: is £5", question, "", {"How much of it comes back?": "meets"})
    assert result.value == {"number": 5, "unit": "GBP"}


@pytest.mark.parametrize(
    ("rule", "question", "case"),
    [
        ("X's child: is tall => X's child: can ride", "Idris: can slide", "My child is tall."),
        ("X: is ill => X: can pass on their place", "Idris: can have I's place", "I am ill."),
        ("X: is tall => X: can ride", "Idris: can slide", "I am small. Idris is tall."),
    ],
)
def test_a_question_may_name_someone_whom_the_speakers_rule_is_for(rule, question, case):
    asked = f"May Idris? [means: {question}]"
    assert decide(rule, asked, case, {"May Idris?": "meets"}).answer == "True"


def test_a_sentence_that_goes_on_after_its_value_is_put_to_the_selector():
    rule, case = "X's score: is over 3 => X: passes", "My score is 3.9, and my fee is $16."
    assert decide(rule, "I: passes", case, {"My score is 3.9.": "meets"}).answer == "True"


def test_the_last_word_of_a_title_is_not_taken_for_a_thing():
    rules = "X: swims => X: needs a Warm Water Licence\nthe licence: costs £95"
    result = decide(rules, "I: needs a Warm Water Licence", "I swim.")
    assert result.steps[-1].conclusion == "I need a Warm Water Licence."


@pytest.mark.parametrize(
    "rules",
    [
        "some ( X: is late ) => Y: can ride",
        "X: is tall => the ride: opens\notherwise Y: can ride",
        "the ride: opens => Y: can ride unless some ( X: is late & X: is tall )",
        "all ( X: is late => X: is tall ) => Y: can ride",
    ],
)
def test_a_question_about_someone_else_passes_through_rules_of_the_engines_own(rules):
    asked = "May Idris? [means: Idris: can ride]"
    assert decide(rules, asked, "I am here.").answer == "Unknown"

"""What each kind of rule does with a case."""

import pytest

from tests.deciding.scripted import RAISED, decide

ROUTES = """
X: lives in town & X: rents a flat => X: can get the grant
X: works in town => X: can get the grant
"""
REQUIREMENTS = """
X: can get the grant only if X: lives in town
X: can get the grant only if X: rents a flat
"""
EXCLUSION = "X: owes rent => not X: can get the grant\n"
OVERRIDING = "despite ( all ) X: was flooded => X: can get the grant\n"
GRANT = "I: can get the grant"
EVERY_WAY = "The policy gives every way there is."
EVERY_REQUIREMENT = "The policy lists every requirement there is."


@pytest.mark.parametrize(
    ("rules", "case", "answer", "assumptions"),
    [
        (ROUTES, "I work in town.", "True", ()),
        (ROUTES, "I live in town. I rent a flat.", "True", ()),
        (ROUTES, "I do not work in town.", "Unknown", ()),
        (ROUTES, "I do not work in town. I do not rent a flat.", "False", (EVERY_WAY,)),
        (ROUTES, "", "Unknown", ()),
        (ROUTES, "I like tea.", "Unknown", ()),
        (REQUIREMENTS, "I live in town. I rent a flat.", "True", (EVERY_REQUIREMENT,)),
        (REQUIREMENTS, "I live in town.", "Unknown", ()),
        (REQUIREMENTS, "I do not rent a flat.", "False", ()),
        (REQUIREMENTS + "X: works => X: can get the grant", "I work.", "Unknown", ()),
        (EXCLUSION, "I owe rent.", "False", ()),
        (EXCLUSION, "I do not owe rent.", "True", (EVERY_REQUIREMENT,)),
        (EXCLUSION, "I like tea.", "Unknown", ()),
        (ROUTES + EXCLUSION, "I owe rent.", "False", ()),
        (ROUTES + EXCLUSION, "I work in town.", "True", ("Nothing shows that I owe rent.",)),
        (ROUTES + EXCLUSION, "I work in town. I owe rent.", "Contradiction", ()),
        (REQUIREMENTS + OVERRIDING, "I was flooded. I do not rent a flat.", "True", ()),
        (
            REQUIREMENTS + OVERRIDING,
            "I was not flooded. I live in town. I rent a flat.",
            "True",
            (EVERY_REQUIREMENT,),
        ),
        (
            REQUIREMENTS + OVERRIDING,
            "I do not rent a flat.",
            "False",
            ("Nothing shows that I was flooded.",),
        ),
    ],
)
def test_the_policy_is_complete_and_the_case_is_not(rules, case, answer, assumptions):
    result = decide(rules, GRANT, case)
    assert (result.answer, result.assumptions) == (answer, assumptions)
    assert bool(result.follow_ups) == (answer == "Unknown")


EXCEPTIONS = [
    "X: works => X: can park unless X: drives a van & X: comes at night",
    "X: works => X: can park\ndespite ( 1 ) X: drives a van & X: comes at night => not X: can park",
    "subject to ( 2 ) X: works => X: can park\n"
    "X: drives a van & X: comes at night => not X: can park",
    "X: works => X: can park\nexcept ( above ) X: drives a van & X: comes at night",
]


@pytest.mark.parametrize("rules", EXCEPTIONS)
def test_an_exception_is_assumed_away_only_without_a_sign(rules):
    silent = decide(rules, "I: can park", "I work.")
    assert silent.answer == "True" and "drive a van" in " ".join(silent.assumptions)
    partly = decide(rules, "I: can park", "I work. I drive a van.")
    assert (partly.answer, partly.follow_ups) == ("Unknown", ("Do you come at night?",))
    raised = decide(rules, "I: can park", "I work.", {"I drive a van.": RAISED})
    assert raised.follow_ups == ("Do you drive a van?", "Do you come at night?")
    assert decide(rules, "I: can park", "I work. I drive a van. I come at night.").answer == "False"


def test_what_other_rules_ask_for_too_is_no_sign():
    rules = EXCEPTIONS[1] + "\nX: drives a van => X: pays double"
    assert decide(rules, "I: can park", "I work. I drive a van.").answer == "True"


def test_an_exception_that_could_change_nothing_is_not_asked_about():
    rules = "X: works => X: can park unless X: drives a van\nX: is old => X: can park"
    assert (
        decide(rules, "I: can park", "I work. I am old.", {"I drive a van.": RAISED}).answer
        == "True"
    )


def test_an_assumption_keeps_its_not():
    rules = "X: works => X: can park\ndespite ( 1 ) not X: is insured => not X: can park"
    result = decide(rules, "I: can park", "I work.")
    assert result.assumptions == ("Nothing shows that I am not insured.",)


def test_the_proof_names_the_rule_that_lost():
    rules = """
    Visitors pay. [means: X: visits => X: must pay]
    However, rowers do not. [means: despite ( above ) X: rows => not X: must pay]
    """
    result = decide(rules, "I: must pay", "I visit. I row.")
    assert (result.answer, result.steps[-1].overrides) == ("False", ("Visitors pay.",))


def test_a_false_cites_the_clause_that_failed():
    rules = """
    You must live in town. [means: X: qualifies only if X: lives in town]
    You must rent. [means: X: qualifies only if X: rents]
    """
    result = decide(rules, "I: qualifies", "I live in town. I do not rent.")
    assert [(s.rule, s.facts) for s in result.steps] == [("You must rent.", ("I do not rent.",))]


def test_a_definition_runs_both_ways():
    rules = "X: is a Senior == X: is at least 66 years old\nX: is a Senior => X: rides free"
    answers = [decide(rules, "I: rides free", f"I am {n} years old.").answer for n in (66, 65)]
    assert answers == ["True", "False"]
    assert decide(rules, "I: rides free").follow_ups == ("Are you at least 66 years old?",)


@pytest.mark.parametrize(
    ("case", "answer", "follow_ups"),
    [
        ("I sing. I act.", "True", ()),
        ("I do not sing. I do not act.", "False", ()),
        ("I sing. I do not act.", "Unknown", ("Do you dance?",)),
    ],
)
def test_at_least_two_of(case, answer, follow_ups):
    rules = "at least 2 of ( X: sings | X: acts | X: dances ) => X: can audition"
    result = decide(rules, "I: can audition", case)
    assert (result.answer, result.follow_ups) == (answer, follow_ups)


TABLE = """# Postage

| Weight | Postage |
| --- | --- |
| Up to 100 g | £1 [means: Y's weight: is at most 100 g => Y's postage: is £1] |
| Up to 1 kg | £3 [means: otherwise Y's weight: is at most 1 kg => Y's postage: is £3] |
| Others | £9 [means: otherwise Y's postage: is £9] |
"""


@pytest.mark.parametrize(("weight", "price"), [("100 g", 1), ("0.5 kg", 3), ("3 lb", 9)])
def test_a_table_with_otherwise(weight, price):
    result = decide(TABLE, "the box's postage: is ?", f"The box's weight is {weight}.")
    assert (result.answer, result.value) == ("True", {"number": price, "unit": "GBP"})


FEE = """
X's fee: is {min(2% * X's rent, £40)}
despite ( above ) X: is retired => X's fee: is {1% * X's pension}
"""


@pytest.mark.parametrize(
    ("case", "number", "follow_up"),
    [
        ("My rent is £500.", 10, None),
        ("My rent is £5,000.", 40, None),
        ("My rent is £500. My fee is £7.", 10, None),
        ("My rent is £500. I am retired. My pension is £300.", 3, None),
        ("My rent is £500. I am retired.", None, "What is your pension?"),
        ("I am not retired.", None, "What is your rent?"),
        ("I pay two lots. [means: I's rent: is {£200 + £300}]", 10, None),
    ],
)
def test_a_value(case, number, follow_up):
    result = decide(FEE, "I's fee: is ?", case)
    assert result.value == (number and {"number": number, "unit": "GBP"})
    assert next(iter(result.follow_ups), None) == follow_up


def test_a_value_that_the_policy_sets_is_not_taken_from_the_case():
    rules = FEE + "X's total: is {X's fee + £1}"
    values = [
        decide(rules, "I's total: is ?", case).value["number"]
        for case in ("My rent is £500. My fee is £7.", "My fee is £7.")
    ]
    assert values == [11, 8]


def test_a_definition_overrules_what_the_case_calls_itself():
    rules = "X: is a Senior == X: is at least 66 years old\nX: is a Senior => X: rides free"
    cases = ["I am a Senior.", "I am a Senior. I am 60 years old."]
    assert [decide(rules, "I: rides free", case).answer for case in cases] == ["True", "False"]


def test_a_sum_that_cannot_be_done_is_a_doubt():
    result = decide("X's fee: is {min(X's rent, £40)}", "I's fee: is ?", "My rent is €500.")
    assert (result.answer, [doubt.cause for doubt in result.doubts]) == ("Unknown", ["value"])


@pytest.mark.parametrize(
    ("written", "case", "number", "unit"),
    [
        ("half * X's rent", "My rent is £875.", 437.5, "GBP"),
        ("a quarter * X's rent", "My rent is £80 a week.", 20, "GBP"),
        ("min(£25 a dog * X's count, £60)", "My count is 2.", 50, "GBP"),
        ("90p per ticket * X's count", "My count is 3.", 2.7, "GBP"),
        ("min(2 points * X's count, 10 points)", "My count is 3.", 6, "point"),
        ("min(5 marks per day * X's delay, 25 marks)", "My delay is 9 days.", 25, "mark"),
        ("min(12% * X's monthly rent, $375)", "My monthly rent is $2,400 a month.", 288, "USD"),
        ("min(12% * X's monthly rent, $375)", "My monthly rent is $9,000.", 375, "USD"),
        ("min(80% * X's weekly pay, £500)", "My weekly pay is £52,000 a year.", 500, "GBP"),
        ("X's delay + ten (10) days", "My delay is 2 days.", 12, "day"),
    ],
)
def test_a_sum_takes_amounts_as_a_policy_words_them(written, case, number, unit):
    result = decide(f"X's fee: is {{{written}}}", "I's fee: is ?", case)
    assert result.value == {"number": number, "unit": unit}


def test_a_condition_that_there_be_none_is_not_asked_of_the_policys_own_names():
    rules = "the office: is open\nnot some ( Y: is a trawler ) => X: can moor"
    assert decide(rules, "I: can moor").follow_ups == ("Is it a trawler?",)
    assert decide(rules, "I: can moor", "It is not a trawler.").answer == "True"
    with_one = f"{rules}\nNemo: is a trawler"
    assert decide(with_one, "I: can moor", "It is not a trawler.").answer == "False"


def test_a_name_that_only_a_sum_has_keeps_its_words():
    result = decide("X's fee: is {2 * the base rate}", "I's fee: is ?")
    assert result.follow_ups == ("What is the base rate?",)


def test_a_count_has_the_unit_that_it_counts():
    result = decide("X's number of votes needed: is 2", "I's number of votes needed: is ?")
    assert result.value == {"number": 2, "unit": "vote"}


def test_a_count_after_an_adverb_is_compared():
    rules = "X: can apply only if X: already holds under 2 permits"
    assert decide(rules, "I: can apply", "I already hold 0 permits.").answer == "True"


def test_a_deadline():
    rules = """
    X's last day: is {X's delivery date + 14 days}
    X's return date: is on or before {X's last day} => X: gets a refund
    """
    delivered = "My delivery date is 20 February 2025."
    assert decide(rules, "I's last day: is ?", delivered).value == {"date": "2025-03-06"}
    cases = (f"{delivered} My return date is {day} March 2025." for day in (6, 7))
    assert [decide(rules, "I: gets a refund", case).answer for case in cases] == ["True", "False"]
    assert decide(rules, "I: gets a refund", delivered).follow_ups == ("What is your return date?",)


def test_a_requirement_on_the_person_for_a_thing():
    rules = "Y: can be returned only if X: has a receipt & Y: is unused"
    result = decide(rules, "the lamp: can be returned", "I have a receipt. The lamp is unused.")
    assert (result.answer, result.doubts) == ("True", ())


def test_a_question_in_parts_that_the_policy_never_names_is_put_whole():
    question = "Do I qualify as owner or renter?"
    meaning = "[means: I: qualifies as owner | I: qualifies as renter]"
    result = decide(ROUTES, f"{question} {meaning}", "I work in town.", {question: "meets"})
    assert result.answer == "True"


@pytest.mark.parametrize(("case", "answer"), [("I work in town.", "True"), ("", "Unknown")])
def test_what_is_said_of_the_scheme_itself_grants_nothing(case, answer):
    rules, question = ROUTES + "the council: pays grants", "Is there money for me?"
    assert decide(rules, question, case, {question: "meets"}).answer == answer


@pytest.mark.parametrize(("amount", "answer"), [("$900", "True"), ("$800", "Unknown")])
def test_a_question_may_name_what_it_asks_for_by_its_amount(amount, answer):
    rules = "X: was abroad => X: is entitled to a $900 duty-free exemption"
    asked = f"Do I get the {amount} exemption?"
    question = f"{asked} [means: I: gets the {amount} exemption]"
    assert decide(rules, question, "I was abroad.", {asked: "meets"}).answer == answer

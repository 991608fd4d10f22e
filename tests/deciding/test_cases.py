"""A case as evidence, the question, and the follow-up questions."""

import pytest

from fairr_jax import InputError, Reasoner
from fairr_jax.entailment.protocol import Verdict
from fairr_jax.reading.reader import network
from fairr_jax.reading.reader.protocol import Read
from fairr_jax.reasoning.deciding import answering, plan
from fairr_jax.reasoning.deciding import case as cases
from tests.deciding.scripted import Scripted, decide, policy
from tests.reasoning.given import given

PARKING = "X: lives in town & X: owns a car => X: can park"


def test_you_and_i_are_the_person():
    rules = "You can park if you work. [means: you: works => you: can park]"
    assert decide(rules, "I: can park", "I work.").answer == "True"


def test_an_entailment_step_quotes_the_one_sentence_that_it_needs():
    findings = {
        "I live in town.": {"High Street": Verdict("meets", 0.9)},
        "I own a car.": {"bicycle": Verdict("fails", 0.8)},
    }
    case = "My flat is on the High Street. All I have is a bicycle."
    result = decide(PARKING, "I: can park", case, findings)
    (step,) = [step for step in result.to_dict()["steps"] if step.get("kind") == "entailment"]
    assert result.answer == "False"
    assert step == {
        "rule": None,
        "facts": ["All I have is a bicycle."],
        "conclusion": "I do not own a car.",
        "kind": "entailment",
        "score": 0.8,
    }


def test_an_unsure_match_is_a_doubt():
    findings = {"I own a car.": {"Fiesta": Verdict("meets", 0.55)}}
    result = decide(PARKING, "I: can park", "I live in town. We share a Fiesta.", findings)
    assert result.answer == "True"
    assert [(doubt.cause, doubt.sentence) for doubt in result.doubts] == [("similar", "case2")]


def test_the_selector_picks_a_value_and_the_engine_compares_it():
    selector = Scripted({"My fare is £36.": "meets"})
    result = Reasoner.load(reader=selector).decide(
        policy("X's fare: is under £40 => X: gets a refund"),
        given("I: gets a refund"),
        "Lunch was £55 and the train £36.",
    )
    assert result.answer == "True"
    assert {query.condition for query in selector.asked} == {"My fare is £55.", "My fare is £36."}


def test_a_correction_overrules_the_selector():
    case = "I live in town. I have wheels. [means: not I: owns a car]"
    assert decide(PARKING, "I: can park", case, {"I own a car.": "meets"}).answer == "False"


def test_a_correction_can_raise_an_exception():
    rules = "X: can park unless X: is banned"
    result = decide(rules, "I: can park", "I forget. [means: I: is banned | not I: is banned]")
    assert result.follow_ups == ("Are you banned?",)


@pytest.mark.parametrize(("finding", "answer"), [("meets", "True"), ("fails", "False")])
def test_a_question_in_other_words(finding, answer):
    findings = {"Is leaving it here all right?": {"I can park": finding}}
    result = decide(
        PARKING, "Is leaving it here all right?", "I live in town. I own a car.", findings
    )
    assert result.answer == answer


def test_a_question_that_the_policy_does_not_answer():
    result = decide(PARKING, "Is the pool heated?", "I live in town. I own a car.")
    assert result.answer == "Unknown" and result.doubts


def test_what_the_question_supposes_overrules_the_case_and_the_policy():
    rules = PARKING + "\nX: owns a car only if X: has paid"
    case = "I live in town. I have not paid. I walk. [means: not I: owns a car]"
    assert decide(rules, "I: can park", case).answer == "False"
    assert decide(rules, "I: owns a car => I: can park", case).answer == "True"


def test_a_case_about_someone_else():
    assert decide(PARKING, "Odile: can park", "Odile lives in town.").follow_ups == (
        "Does Odile own a car?",
    )
    rules = "X: is insured => Y: can be hired"
    case = "Odile has cover. [means: Odile: is insured]"
    assert decide(rules, "the van: can be hired", case).answer == "True"


def test_a_thing_is_not_the_person():
    rules = "X: is a bag & X: is wet => the fee: is £5"
    result = decide(rules, "the fee: is ?", findings={"It is a person.": "fails"})
    assert result.follow_ups == ("Is it a bag?", "Is the bag wet?")


@pytest.mark.parametrize(
    ("condition", "question"),
    [
        ("X: has paid their rent", "Have you paid your rent?"),
        ("X: lived in Wales", "Did you live in Wales?"),
        ("not X: is a student", "Are you a student?"),
        ("X's partner: works", "Does your partner work?"),
        ("X: earns under £300 a week", "Do you earn under £300 a week?"),
        ("X: is on sick, study or unpaid leave", "Are you on sick, study or unpaid leave?"),
    ],
)
def test_a_follow_up_is_plain_english(condition, question):
    assert decide(f"{condition} => X: qualifies", "I: qualifies").follow_ups == (question,)


def test_follow_ups_begin_with_the_nearest_route_and_end_with_exceptions():
    rules = """
    X: sings & X: acts & X: dances => X: can join
    X: paints & X: draws => X: can join
    X: rows & X: swims => X: can join
    X: can join only if X: pays
    despite ( all ) X: is famous => X: can join
    """
    verbs = ["Do you draw?", "Do you pay?", "Do you sing?", "Do you act?", "Do you dance?"]
    result = decide(rules, "I: can join", "I paint. I do not row.")
    assert result.follow_ups == (*verbs, "Are you famous?")


def test_no_follow_up_for_the_rest_of_an_alternative_that_has_failed():
    rules = "X: can join only if X: sings & X: acts | X: rows & X: swims"
    assert decide(rules, "I: can join", "I do not sing. I row.").follow_ups == ("Do you swim?",)


def test_rules_in_a_circle_end():
    rules = "X: sings => X: acts\nX: acts => X: sings\nX: acts => X: can join"
    result = decide(rules, "I: can join")
    assert (result.answer, len(result.follow_ups)) == ("Unknown", 1)


def test_a_case_past_the_limit_is_refused():
    with pytest.raises(InputError, match="the limit is 20,000"):
        decide(PARKING, "I: can park", "a" * (cases.MAX_CASE_CHARACTERS + 1))


def test_too_many_rules_are_refused(monkeypatch):
    monkeypatch.setattr(plan, "MAX_RULES", 1)
    with pytest.raises(InputError, match="rules bear on the question"):
        decide(f"{PARKING}\nX: works => X: can park", "I: can park")


def test_trying_only_some_conclusions_is_a_doubt(monkeypatch):
    monkeypatch.setattr(answering, "MAX_CONCLUSIONS", 1)
    result = decide(f"{PARKING}\nX: works => X: can swim", "Is the pool heated?")
    assert "limit" in [doubt.cause for doubt in result.doubts]


@pytest.mark.parametrize(
    ("question", "case", "cause"),
    [(" ", "I work.", "empty"), ("I: can park", "I work. [means: I works &]", "the case")],
)
def test_bad_input_is_named(question, case, cause):
    with pytest.raises(InputError, match=cause):
        decide(PARKING, question, case)


def test_the_small_reader_keeps_nothing_of_a_case_or_its_question(tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRR_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setitem(network._WORTH_KEEPING, "words", 1)
    reasoner = Reasoner.load(reader="small", entailment_selector=Scripted())
    result = reasoner.decide(
        "If someone is kind then they are nice.", "Zorba is nice.", "Zorba is kind."
    )
    kept = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert result.answer == "True"
    assert b"is kind" in kept and b"zorba" not in kept.lower()


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        ("X's rent: is over half of their pay", "My rent is over half of my pay."),
        ("X: has proof that they are ill", "I have proof that I am ill."),
        ("X: has proof that X is ill", "I have proof that I am ill."),
        ("X: has a visa that lets X work", "I have a visa that lets me work."),
        ("the firm: pays X back", "The firm pays me back."),
        ("X's son: lives with X at home", "My son lives with me at home."),
        ("X: gets Title I funds", "I get Title I funds."),
    ],
)
def test_a_condition_is_put_in_the_first_person(condition, said):
    assert decide(f"{condition} => X: qualifies", "I: qualifies", said).answer == "True"


def test_a_question_that_no_sentence_answers_is_not_asked_back():
    result = decide(PARKING, "I: can swim", "I live in town.")
    assert (result.answer, result.follow_ups) == ("Unknown", ())
    assert "No sentence of the policy" in result.doubts[0].message


def test_what_a_requirement_is_for_is_held_against_the_question():
    rules = "X: can borrow only if X: is a member"
    findings = {"May I take a book?": {"I can borrow.": "meets"}}
    answers = [
        decide(rules, "May I take a book?", case, findings).answer
        for case in ("I am a member.", "I am not a member.", "I read.")
    ]
    assert answers == ["True", "False", "Unknown"]


def test_a_sentence_that_was_set_aside_may_answer_as_written_with_a_doubt():
    sentence = "Any shop will do, and you need no appointment."
    findings = {"Must I book?": {sentence: "fails"}}
    reader = Scripted(findings)
    reader.read = lambda queries: [Read("skip other", 0.1)] * len(queries)
    result = Reasoner.load(reader=reader).decide(sentence, "Must I book?", "I have a hat.")
    assert (result.answer, result.steps[0].facts) == ("False", (sentence,))
    assert any(sentence in doubt.message for doubt in result.doubts)


def test_a_name_that_the_question_lacks_is_not_the_person():
    rules = "X: lives in town => X: can park"
    reader = Scripted({"May she leave the car?": "meets", "It is a person.": "meets"})
    reader.read = lambda queries: ["Mr Fry: can leave the car"] * len(queries)
    result = Reasoner.load(reader=reader).decide(policy(rules), "May she leave the car?", "Hello.")
    assert result.follow_ups == ("Do you live in town?",)


@pytest.mark.parametrize("asked", ["I's deadline: is ?", "I: must settle ?", "X's deadline: is ?"])
def test_a_duty_gives_its_deadline_however_that_is_asked_for(asked):
    rules, case = "X: must pay on or before {receipt + 5 days}", "Receipt is 3 March 2025."
    result = decide(rules, f"When? [means: {asked}]", case, {"When?": "meets"})
    assert result.value == {"date": "2025-03-08"}


def test_what_fits_no_person_is_asked_of_a_thing():
    findings = {"It is a person.": {"It is sold by weight.": "fails"}, "Is it free?": "meets"}
    result = decide("X: is sold by weight => X: is exempt", "Is it free?", "Hello.", findings)
    assert result.follow_ups == ("Is it sold by weight?",)


def test_an_amount_may_be_meant_for_the_policys_period():
    findings = {"I earn £41,000 per year.": "meets"}
    rules = "X: earns under £32,000 a year => X: can borrow"
    assert decide(rules, "I: can borrow", "I'm on £41,000.", findings).answer == "False"


def test_a_noun_after_its_modifier_is_not_the_thing_of_that_name():
    rules = "the journey: is a Business Journey => X: can claim"
    assert decide(rules, "I: can claim").follow_ups == ("Is the journey a Business Journey?",)


@pytest.mark.parametrize(("day", "answer"), [(8, "True"), (9, "False")])
def test_a_duty_with_a_deadline_says_whether_it_was_kept(day, answer):
    rules = "the form: must be sent on or before {receipt + 5 days}"
    findings = {"Was I quick enough?": {"The form is sent in time.": "meets"}}
    case = f"Receipt is 3 March 2025. The form is sent on {day} March 2025."
    assert decide(rules, "Was I quick enough?", case, findings).answer == answer


@pytest.mark.parametrize(
    ("limit", "case", "answer"),
    [
        ("the theft + 24 hours", "I call 9 hours after the theft.", "True"),
        ("the theft + 24 hours", "I call 2 days after the theft.", "False"),
        ("the trip - 2 days", "I call 5 days before the trip.", "True"),
        ("the trip - 2 days", "I call 3 hours before the trip.", "False"),
        ("the trip - 2 days", "The trip is 9 May 2025. I call on 8 May 2025.", "False"),
        ("the trip - 2 days", "The trip is 9 May 2025. I call on 7 May 2025.", "True"),
    ],
)
def test_a_deadline_is_met_by_dates_or_by_the_time_between(limit, case, answer):
    rules = f"X: calls on or before {{{limit}}} => X: is covered"
    assert decide(rules, "I: is covered", case).answer == answer


@pytest.mark.parametrize(
    "case",
    [
        "I am a member. I am not a member. I am a member.",
        "I sing.\n\n## I am a member",
        "# I am a member.\nI sing.",
        "**I am a member**\r\n\r\n### Also\r\n\r\nI sing.",
    ],
)
def test_no_line_of_a_case_is_lost(case):
    assert decide("X: is a member => X: can vote", "I: can vote", case).answer == "True"


def test_an_unticked_box_says_nothing_and_is_named(caplog):
    result = decide("X: is a member => X: can vote", "I: can vote", "- [ ] I am a member")
    assert (result.answer, "not ticked" in caplog.text) == ("Unknown", True)


@pytest.mark.parametrize(
    ("built", "answer", "compared"),
    [
        ("in 1965", "True", "My home was built before 1978."),
        ("in May 1977", "True", "My home was built before 1978."),
        ("on 2 May 1990", "False", "My home was not built before 1978."),
    ],
)
def test_a_year_is_spoken_of_as_a_time(built, answer, compared):
    case = given(f"my home: was built {built}")
    result = decide("my home: was built before 1978 => X: gets a test", "I: gets a test", case)
    steps = [(step.facts, step.conclusion) for step in result.steps]
    assert result.answer == answer and ((f"My home was built {built}.",), compared) in steps


@pytest.mark.parametrize(("denied", "answer"), [("reimbursed", "True"), ("paid", "False")])
def test_what_is_denied_of_another_thing_must_share_a_word_with_the_question(denied, answer):
    rules = f"""
        X: works => X's leave: is paid in full
        despite ( above ) Y: is a claim & Y: is late => not Y: is {denied}
    """
    question = "Is my leave paid in full?"
    findings = {question: "fails", "It is a person.": {"claim": "fails"}}
    findings |= {"It is a claim.": "meets", "The claim is late.": "meets"}
    result = decide(rules, f"{question} [means: I's leave: is paid in full]", "I work.", findings)
    assert (result.answer == "True") == (answer == "True")


def test_an_answer_in_other_words_that_uses_no_fact_of_the_case_is_a_doubt():
    question = "Can I get a grant?"
    rules = "not the state: offers grants for holidays"
    asked = f"{question} [means: I: can get a grant]"
    result = decide(rules, asked, "I am a nurse.", {question: Verdict("fails", 0.99)})
    assert result.answer == "False"
    assert "no fact of the case" in result.doubts[0].message


@pytest.mark.parametrize(
    ("case", "answer"),
    [("I am poor.", "True"), ("I am not poor.", "False"), ("I have a hat.", "Unknown")],
)
def test_a_rule_that_answers_only_as_written_keeps_its_conditions(case, answer):
    sentence, question = "Write to us if you are poor.", "Can I get help?"
    reader = Scripted({question: {sentence: "meets"}})
    meanings = {sentence: Read("X: is poor => X: must write to us", 0.1)}
    reader.read = lambda queries: [meanings.get(q.sentence, "I: can get help") for q in queries]
    assert Reasoner.load(reader=reader).decide(sentence, question, case).answer == answer


def test_a_rule_for_a_kind_of_thing_is_tried_on_the_thing_that_is_asked_about():
    findings = {"It is a person.": "fails", "Is the kayak free?": "meets"}
    asked = "Is the kayak free? [means: the kayak: is free]"
    result = decide("X: is a pram => X: travels at no charge", asked, "Hello.", findings)
    assert result.follow_ups == ("Is the kayak a pram?",)


def test_an_unsure_match_that_contradicts_the_policy_is_dropped():
    rules = """X: has a contract => X: is staff
        X: is a temp => not X: is staff
        X: is staff => X: can park"""
    findings = {"I have a contract.": Verdict("meets", 0.7)}
    assert decide(rules, "I: can park", "I am a temp.", findings).answer == "False"


def test_an_unsure_match_does_not_keep_an_override_from_applying_by_a_contradiction():
    rules = """X: has a contract => X: is staff
        X: is a temp => not X: is staff
        X: lives in town => not X: can park
        despite ( 3 ) X: is a commuter => X: can park
        X: drives => X: is a commuter unless X: is casual
        not X: is staff => X: is casual"""
    case = "I have a contract. I live in town."
    sure = {"I drive.": Verdict("meets", 1.0)}
    result = decide(rules, "I: can park", case, sure | {"I am a temp.": Verdict("meets", 0.7)})
    assert (result.answer, result.contradicted) == ("True", ())

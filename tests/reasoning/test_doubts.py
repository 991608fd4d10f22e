"""The check, the doubts that belong to an answer, and modules that misbehave."""

import math

import pytest

from fairr_jax import InputError, Reasoner
from fairr_jax.reasoning import Read, RuleScores
from tests.reasoning.given import ask, causes

CHAIN = "Ann: is red\nBob: is blue\nX: is red => X: is big\nX: is big => X: is kind"


def changed(reasoner, name, **methods):
    """With one module's methods replaced."""
    inner = getattr(reasoner, name)
    module = type("Changed", (), {"trained_for": inner.trained_for, **methods})()
    parts = {
        part: getattr(reasoner, part)
        for part in ("rule_selector", "fact_selector", "composer", "reader")
    }
    return Reasoner(**parts | {name: module})


def reading(reasoner, readings):
    return changed(
        reasoner, "reader", read=lambda _, queries: [readings[q.sentence] for q in queries]
    )


def test_a_composer_from_the_manual_works_and_is_checked(reasoner):
    def mine(conclusion):
        composer = type("Mine", (), {"compose": lambda _, queries: [conclusion] * len(queries)})()
        return Reasoner(reasoner.rule_selector, reasoner.fact_selector, composer)

    theory = "Ann is red. Red things are big."
    result = mine("Ann is big.").prove(theory, "Is Ann big?")
    assert (result.answer, result.checked, result.doubts) == ("True", True, ())
    assert (
        causes(
            mine("Ann is tall.").prove(
                "Ann is red. Red things are tall. Tall things are big.", "Ann is tall."
            )
        )
        == []
    )
    assert "withdrawn" in causes(mine("Ann is not big.").prove(theory, "Ann is big."))
    assert "composer" in mine(None).prove(theory, "Ann is big.").doubts[0].message


@pytest.mark.parametrize(
    ("name", "method", "answer", "cause"),
    [
        ("rule_selector", "score_rules", lambda q: RuleScores(math.nan, [0] * len(q.rules)), "NaN"),
        ("rule_selector", "score_rules", lambda q: [0.0], "not RuleScores"),
        ("rule_selector", "score_rules", lambda q: RuleScores(0, [0] * 9), "9 scores"),
        ("fact_selector", "score_facts", lambda q: [math.nan] * len(q.facts), "NaN"),
        ("fact_selector", "score_facts", lambda q: "yes", "not a number"),
        ("composer", "compose", lambda q: 7, "int"),
        ("reader", "read", lambda q: None, "NoneType"),
        ("reader", "read", lambda q: Read("Ann: is red", math.nan), "confidence"),
    ],
)
def test_an_unusable_output_names_its_module(name, method, answer, cause, reasoner):
    broken = changed(reasoner, name, **{method: lambda _, queries: list(map(answer, queries))})
    with pytest.raises(InputError, match=f"the {name.replace('_', ' ')} gave .*{cause}"):
        broken.prove("Ann is red. Red things are big.", "Ann is big.")


@pytest.mark.parametrize(
    ("sentence", "formula", "reason"),
    [
        ("Cats do not bark.", "X: is a cat => X: barks", '"not"'),
        ("Cats bark.", "X: is a cat => not X: barks", '"not"'),
        ("Cats with 3 legs bark.", "X: is a cat & X: has legs => X: barks", "number 3"),
        ("Cats bark unless they bark.", "X: is a cat => X: barks", "exception"),
        ("Hungry cats bark.", "X: is a cat => X: barks", '"hungry"'),
        ("Tom barks if Tom is a cat.", "Tom: barks ; Tom: is a cat", "condition"),
        ("Most cats bark.", "X: is a cat => X: barks", '"most"'),
        ("Cats bark.", "X: is a cat =>", "notation"),
    ],
)
def test_a_reading_that_loses_something_is_left_out(sentence, formula, reason, reasoner):
    readings = {sentence: formula, "Tom is a cat.": "Tom: is a cat", "Tom barks.": "Tom: barks"}
    result = reading(reasoner, readings).prove([sentence, "Tom is a cat."], "Tom barks.")
    (doubt,) = result.doubts
    assert (result.answer, doubt.sentence) == ("Unknown", result.readings[0].key)
    assert "left out" in doubt.message
    assert reason in doubt.message


def test_an_unsure_reading_is_a_doubt_only_where_it_bears(reasoner):
    readings = {
        f"{name} is {word}.": f"{name}: is {word}"
        for name in ("Ann", "Bob")
        for word in ("red", "big", "tall")
    }
    readings["Red things are big."] = Read("X: is red => X: is big", 0.3)
    unsure, theory = reading(reasoner, readings), "Ann is red. Bob is tall. Red things are big."
    found = {
        said: [d.sentence for d in unsure.prove(theory, said).doubts]
        for said in readings
        if "things" not in said
    }
    assert found == {
        "Ann is big.": ["rule1"],  # its proof uses the rule
        "Bob is big.": ["rule1"],  # another reading might prove it
        "Bob is red.": ["rule1"],
        "Ann is red.": [],
        "Bob is tall.": [],
        "Ann is tall.": [],
    }


def test_similar_phrases_are_named_with_the_sentence_that_would_join_them(reasoner):
    theory = "Al: pays the annual fee\nX: pays the fee => X: can vote"
    (doubt,) = ask(reasoner, theory, "Al: can vote").doubts
    assert doubt.message.endswith("add: If something pays the annual fee then it pays the fee.")
    assert ask(reasoner, theory, "Al: can fly").doubts == ()


def test_a_proof_that_rests_on_another_time_has_a_doubt(reasoner):
    theory = ["Al was in. [means: Al: is in]", "Who is in votes. [means: X: is in => X: votes]"]
    assert causes(reasoner.prove(theory, "Al votes. [means: Al: votes]")) == ["tense"]


def test_an_assumption_after_a_short_search_has_a_doubt(reasoner):
    result = ask(reasoner, CHAIN, "Ann: is tall", logic="closed", budget=1)
    assert (result.answer, causes(result)) == ("False", ["limit"])


def test_a_question_in_the_theory_is_no_fact(reasoner):
    result = reasoner.prove("Ann is red. Is Ann big?", "Ann is big.")
    assert (result.answer, "question" in result.warnings[0]) == ("Unknown", True)


def test_python_habits(reasoner):
    result = reasoner.prove(["Ann is red.", "Red things are big."], "Ann is not big.")
    with pytest.warns(UserWarning, match="result.answer"):
        assert result
    assert result.answer == "False"
    with pytest.raises(InputError, match="item 2 of the theory"):
        reasoner.prove(["Ann is red.", 7], "Ann is big.")


def test_the_nearest_rule_has_its_unmet_conditions(reasoner):
    theory = "Ann is red. Cold, blue things are kind. Red, big things are kind."
    nearest = reasoner.nearest_rule(theory, "Ann is kind.")
    assert (nearest.key, nearest.unmet) == ("rule2", ("Ann is big.",))


@pytest.mark.parametrize(("days", "expected"), [(120, ["similar"]), (60, [])])
def test_an_amount_that_meets_a_threshold_in_other_words_is_a_doubt(reasoner, days, expected):
    theory = f"Eva: is staying for {days} days\nX: stays for over 90 days => X: must register"
    assert causes(ask(reasoner, theory, "Eva: must register")) == expected


@pytest.mark.parametrize(
    ("sentence", "formula", "cause"),
    [
        ("Small fish aren't kept.", "not Small fish: is kept", "not for a class"),
        ("A guest is at the door.", "X: is a guest => X: is at the door", "may mean one"),
        ("If Al feeds a cat, the cat is glad.", "Al: feeds a cat => Al: is glad", '"the cat"'),
        ("If Al is red or big then Al is kind.", "Al: is red & Al: is big => Al: is kind", '"or"'),
        ("Al is red if and only if Al is big.", "Al: is red => Al: is big", "one half"),
        ("All of Al's sons are tall.", "Al's sons: is tall", '"all"'),
        ("You'll get a refund.", "X: gets a refund", "the text before it"),
        ("Members get free trips.", "X: is a member => X: is a free trip", 'leaves out "get"'),
        (
            "A cake that Flo bakes is sweet.",
            "X: is a cake & Flo: bakes => X: is sweet",
            'what "Flo" acts on',
        ),
        (
            "Each late file goes to a reviewer.",
            "X: is a file & X: is late & Y: is a reviewer => X: goes to Y",
            "may mean one",
        ),
    ],
)
def test_a_reading_that_keeps_the_words_and_loses_the_sense(reasoner, sentence, formula, cause):
    (found,) = reading(reasoner, {sentence: Read(formula)}).read(sentence)
    assert cause in found.warning


@pytest.mark.parametrize(
    ("theory", "statement", "expected"),
    [
        ("the fire alarm: rings", "the alarm: rings", ["similar"]),
        ("the garage door: is shut", "the garage: is shut", []),
        ("Anna: sings\nAnna Bell: reads", "Anna Bell: sings", []),
        ("Al: lives in York", "Al: lives in New York", []),
        ("Al: chases humans", "Al: is a human", []),
        ("Al: can swim", "Al: swims", ["similar"]),
    ],
)
def test_only_what_could_be_the_same_is_a_doubt(reasoner, theory, statement, expected):
    assert {*causes(ask(reasoner, theory, statement))} == {*expected}


def test_two_wordings_that_hide_a_classical_answer_are_a_doubt(reasoner):
    theory = "X: can borrow books => X: pays the yearly fee\nnot Raj: pays the fee"
    assert causes(ask(reasoner, theory, "Raj: can borrow books")) == ["similar"]
    assert causes(ask(reasoner, theory, "Raj: can swim")) == []


@pytest.mark.parametrize(
    ("fact", "expected"),
    [
        ("Al: goes 42 metres deep", ["similar"]),
        ("Al: goes 12 metres deep", []),
        ("Al: carries a spare rope", ["similar"]),
        ("Al: carries a spare rope\nX: carries a spare rope => X: climbs", []),
    ],
)
def test_a_fact_that_no_rule_takes_may_be_meant_for_one(reasoner, fact, expected):
    rules = "X: goes over 30 metres => X: dives\nX: needs a spare tank => X: dives"
    assert causes(ask(reasoner, f"{fact}\n{rules}", "Al: dives")) == expected


def test_a_doubtful_fact_that_opens_with_all_may_be_about_anyone(reasoner):
    readings = {
        "All of Al's sons sing.": Read("Al's sons: sings", 0.1),
        "Bob sings.": Read("Bob: sings"),
    }
    result = reading(reasoner, readings).prove("All of Al's sons sing.", "Bob sings.")
    assert causes(result) == ["reading"]


@pytest.mark.parametrize(
    ("sentence", "predicate", "rule", "meaning"),
    [
        ("It overheated.", "overheats", "", "The pump overheats."),
        ("It rained.", "rains", "", "It rains."),
        ("It is gloomy.", "is gloomy", "If it is gloomy, Al sleeps.", "It is gloomy."),
    ],
)
def test_it_is_the_weather_only_with_a_word_or_a_rule_for_it(
    reasoner, sentence, predicate, rule, meaning
):
    readings = {
        "The pump runs.": Read("the pump: runs"),
        sentence: Read(f"weather: {predicate}"),
        rule: Read("weather: is gloomy => Al: sleeps"),
    }
    found = reading(reasoner, readings).read(f"The pump runs. {sentence} {rule}")
    assert found[1].meaning == (meaning,)


@pytest.mark.parametrize(
    ("predicate", "subject"), [("is 2 days old", "the pump"), ("is Monday", "today")]
)
def test_it_is_today_only_with_a_word_of_the_calendar(reasoner, predicate, subject):
    sentence = f"It {predicate}."
    readings = {"The pump runs.": Read("the pump: runs"), sentence: Read(f"today: {predicate}")}
    _, found = reading(reasoner, readings).read(f"The pump runs. {sentence}")
    assert found.parsed == ((subject, predicate),)


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("Al: qualifies for the grant", ["similar"]),
        ("Al: must qualify", ["similar"]),
        ("Al: qualifies", []),
        ("Al: applies for the grant", []),
    ],
)
def test_a_statement_may_word_a_rules_phrase_more_fully(reasoner, statement, expected):
    assert causes(ask(reasoner, "Al: sings\nX: is poor => X: qualifies", statement)) == expected


def test_a_reading_about_everything_may_lose_no_word(reasoner):
    sentence = "Impuses are dull."
    (found,) = reading(reasoner, {sentence: Read("X: is dull")}).read(sentence)
    assert found.meaning == ()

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
        ("Cats with 3 legs bark.", "X: is a cat & X: has legs => X: barks", '"3"'),
        ("Cats bark.", "X: is a cat =>", "notation"),
        ("Most cats bark.", "skip vague", "all or none"),
        ("Otherwise cats bark.", "otherwise X: is a cat => X: barks", "not there"),
        ("Cats that bark are exempt.", "except ( 7 ) X: is a cat & X: barks", "not there"),
    ],
)
def test_a_reading_that_loses_something_is_a_doubt(sentence, formula, reason, reasoner):
    readings = {sentence: formula, "Tom is a cat.": "Tom: is a cat", "Tom barks.": "Tom: barks"}
    result = reading(reasoner, readings).prove([sentence, "Tom is a cat."], "Tom barks.")
    (doubt,) = result.doubts
    assert doubt.sentence == result.readings[0].key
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


@pytest.mark.parametrize("fact", ["Al: applied on 5 June", "Al: applied on 05/01/2024"])
def test_a_value_that_is_not_clear_is_named(reasoner, fact):
    result = ask(reasoner, f"{fact}\nX: applied before 1 April 2024 => X: is early", "Al: is early")
    assert (result.answer, causes(result)) == ("Unknown", ["value"])


def test_all_over_the_named_things_is_a_doubt(reasoner):
    result = ask(reasoner, "Al: is in\nall ( X: is in ) => Al: starts", "Al: starts")
    assert (result.answer, causes(result)) == ("True", ["reading"])


def test_an_unsure_reading_behind_a_rule_that_nothing_fits_is_a_doubt(reasoner):
    readings = {
        "Ann is trained.": Read("Ann: is trained"),
        "Trained people supervise.": Read("X: is strained => X: supervises", 0.3),
        "If someone supervises, the site is safe.": Read("X: supervises => the site: is safe"),
    }
    asked = {"The site is safe.": Read("the site: is safe")}
    result = reading(reasoner, readings | asked).prove(" ".join(readings), *asked, engine="exact")
    assert result.answer == "Unknown"
    assert "rule1" in [doubt.sentence for doubt in result.doubts]

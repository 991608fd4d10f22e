import pytest

from fairr_jax import InputError, Reasoner, Theory
from fairr_jax.reasoning.why import missing_facts

THEORY = "Ann is red. Blue things are big. Red, big things are kind. Cold things are not kind."


def settling(reasoner, theory, statement):
    (missing,) = missing_facts(reasoner, theory, [statement])
    return [(each.fact, each.result.answer) for each in missing]


def test_each_settling_fact_is_named_shortest_proof_first(reasoner):
    assert settling(reasoner, THEORY, "Ann is kind.") == [
        ("Ann is big.", "True"),
        ("Ann is cold.", "False"),
        ("Ann is blue.", "True"),
    ]


def test_a_fact_that_the_theory_denies_is_not_offered(reasoner):
    theory = "Ann is not blue. Blue things are big. Red things are big."
    assert settling(reasoner, theory, "Ann is big.") == [("Ann is red.", "True")]


def test_the_fact_may_be_about_anyone_who_is_named(reasoner):
    rules = {"r": "If something chases the cow then the cat is nice."}
    theory = Theory({"assumed": "The bald eagle is big."}, rules)
    assert settling(reasoner, theory, "The cat is nice.") == [
        ("The bald eagle chases the cow.", "True"),
        ("The cat chases the cow.", "True"),
    ]


def test_nothing_is_named_when_two_facts_are_missing_or_none(reasoner):
    theory = "Ann is cold. Red, big things are kind."
    assert missing_facts(reasoner, theory, ["Ann is kind.", "Ann is cold."]) == [(), ()]


def test_only_the_networks_confirm_a_fact(reasoner):
    class ChoosesNothing:
        trained_for = reasoner.fact_selector.trained_for

        def score_facts(self, queries):
            return [[-20.0] * len(query.facts) for query in queries]

    broken = Reasoner(reasoner.rule_selector, ChoosesNothing(), reasoner.composer)
    assert settling(broken, THEORY, "Ann is kind.") == []


def test_limits_are_named(reasoner, monkeypatch):
    with pytest.raises(InputError, match="limit for asking why is 200"):
        missing_facts(reasoner, "Ann is red. " * 201, ["Ann is big."])
    monkeypatch.setattr("fairr_jax.reasoning.why.MAX_CANDIDATES", 2)
    with pytest.raises(InputError, match="limit of 2 facts"):
        missing_facts(reasoner, THEORY, ["Ann is kind."])


@pytest.mark.parametrize(
    ("theory", "statement", "facts"),
    [
        (THEORY, "Ann is kind.", {"Ann is big.", "Ann is cold.", "Ann is blue."}),
        ("Anyone who earns over $500 is rich. Al sings.", "Al is rich.", {"Al earns over $500."}),
        ("Al is red.", "Al is red and big.", {"Al is big."}),
    ],
)
def test_the_exact_engine_names_them_too(reasoner, theory, statement, facts):
    assert {each.fact for each in reasoner.why(theory, statement, logic="forward")} == facts

"""A statement that was read in other words than any rule's conclusion."""

import pytest

from fairr_jax import Reasoner
from tests.reasoning.scripted import Scripted

THEORY = """
Parents get subsidies. [means: X: is a parent & X: works => subsidies: is paid for X]
Debtors get no £50 bonus. [means: X: is a debtor => not a £50 bonus: is paid to X]
Tanya is a parent. [means: Tanya: is a parent] Tanya works. [means: Tanya: works]
Luis is a parent. [means: Luis: is a parent] Omar is a debtor. [means: Omar: is a debtor]
"""
MEANINGS = {
    "Subsidies are paid for Tanya.": "X: is a subsidy => X: is paid for Tanya",
    "Are subsidies paid for Tanya?": "X: is a subsidy => X: is paid for Tanya",
    "Subsidies are paid for Luis.": "X: is a subsidy => X: is paid for Luis",
    "Is Omar paid a £50 bonus?": "Omar: is paid a £50 bonus",
    "Is Omar paid a £70 bonus?": "Omar: is paid a £70 bonus",
}
CREDULOUS = [("not paid", "paid", "fails"), ("are paid", "ubsidies", "meets")]


class Reader:
    trained_for = ("context",)

    def read(self, queries):
        return [MEANINGS[query.sentence] for query in queries]


def prove(reasoner, statement, script):
    modules = reasoner.rule_selector, reasoner.fact_selector, reasoner.composer
    return Reasoner(*modules, Reader(), Scripted(script)).prove(THEORY, statement)


@pytest.mark.parametrize(
    ("statement", "answer", "last"),
    [
        ("Subsidies are paid for Tanya.", "True", "Subsidies are paid for Tanya."),
        ("Are subsidies paid for Tanya?", "True", "The answer is yes."),
    ],
)
def test_it_is_held_as_written_against_a_conclusion(reasoner, statement, answer, last):
    result = prove(reasoner, statement, CREDULOUS)
    drawn, matched = result.steps[-2:]
    assert (result.answer, drawn.facts) == (answer, ("Tanya is a parent.", "Tanya works."))
    assert (matched.kind, matched.conclusion) == ("entailment", last)
    assert matched.facts == (drawn.conclusion,)


def test_a_denial_answers_no(reasoner):
    script = [("not paid", "£50 bonus?", "fails"), ("is paid", "£50 bonus?", "meets")]
    assert prove(reasoner, "Is Omar paid a £50 bonus?", script).answer == "False"


@pytest.mark.parametrize(
    ("statement", "script"),
    [
        ("Subsidies are paid for Tanya.", []),
        ("Subsidies are paid for Luis.", CREDULOUS),
        ("Is Omar paid a £70 bonus?", [("paid", "bonus?", "fails")]),
    ],
    ids=["the selector leaves it open", "the rule is not met", "the values differ"],
)
def test_nothing_else_is_guessed(reasoner, statement, script):
    assert prove(reasoner, statement, script).answer == "Unknown"

"""Corners of the exact engine that random theories do not reach."""

import pytest

from fairr_jax.documents.sentence import Sentence
from fairr_jax.logic.derivation import Derivation
from fairr_jax.logic.proof import parse_proof
from tests.reasoning.given import ask, causes, given

MEMBERS = """X: is a member => X: can vote
despite ( above ) X: is suspended => not X: can vote
"""
CASES = [
    # An overridden rule, and the rule that overrides it, run forward only.
    (f"{MEMBERS}not Al: can vote", "Al: is a member", "Unknown"),
    (f"{MEMBERS}Al: is a member", "Al: is suspended", "Unknown"),
    (f"{MEMBERS}Al: is suspended", "Al: is a member", "Unknown"),
    (f"{MEMBERS}Al: is suspended", "X: is a member => X: can vote", "Unknown"),
    (
        "X: is red => X: wins\nX: is big => not X: wins\nAl: is red ; Al: is big",
        "Al: wins",
        "Contradiction",
    ),
    (
        "X: is old => X's fee: is £9\ndespite ( above ) X: is ill => not X's fee: is over £5\n"
        "Al: is old ; Al: is ill",
        "Al's fee: is £9",
        "False",
    ),
    (
        "X: is red => X: is big\nthe bell: rings => the door: opens\n"
        "except ( above ) today: is Sunday\n"
        "the bell: rings ; today: is Sunday",
        "the door: opens",
        "Unknown",
    ),
    (
        "X: is a member => X: can vote unless X: is Bob\nBob: is a member",
        "Bob: can vote",
        "Unknown",
    ),
    (
        "X: is a member => X: can vote unless X: owes Y\nAl: is a member ; Al: owes Bo\nBo: sings",
        "Al: can vote",
        "Unknown",
    ),
    # The dog that Al is said to own may be Rex.
    (
        "Al: owns Rex ; Rex: is a dog\n"
        "at least 2 ( Y: is a dog & X: owns Y ) => X: is busy\nAl: owns a dog",
        "Al: is busy",
        "Unknown",
    ),
    (
        "Al: owns Rex ; Rex: is a dog ; Al: owns a dog",
        "at least 2 ( Y: is a dog & Al: owns Y )",
        "Unknown",
    ),
    ("X: can vote unless X: is Grace\nGrace: sings", "Grace: can vote", "Unknown"),
    ("X: can vote unless X: is Grace\nGrace: sings ; Al: sings", "Al: can vote", "True"),
    ("X's father: is tall => X: is tall\nAl: is a tall man", "Al: is tall", "Unknown"),
    ("Al: sings ; Bo: sings", "at least 2 ( X: sings )", "True"),
    ("Al: is in ; Al's fee: is £5\nall ( X: is in ) => Al: starts", "Al: starts", "True"),
    ("Al: earns $600\nBo: sings => Al: earns over $500", "Al: earns over $500", "True"),
    ("the fee: is £10\nthe fee: is {the fee + £5}", "the fee: is £15", "Contradiction"),
    (
        "the net: is £10\nthe gross: is {the net + £5}\nthe net: is {the gross - £5}",
        "the gross: is £15",
        "True",
    ),
    ("Al: is human\nX: is human => X's father: is human", "Al's father's father: is human", "True"),
    (
        "Al's son's son's son's son: sings\nX: sings => X: is glad",
        "Al's son's son's son's son: is glad",
        "True",
    ),
    ("X: teaches Y => X: is old\nnot Al: is old\nBo: sings", "Al: teaches Bo", "False"),
]


@pytest.mark.parametrize(("theory", "statement", "answer"), CASES)
def test_corners(reasoner, theory, statement, answer):
    assert ask(reasoner, theory, statement).answer == answer


def test_the_proof_names_the_rule_that_lost(reasoner):
    result = ask(reasoner, f"{MEMBERS}Al: is a member\nAl: is suspended", "Al: can vote")
    assert result.answer == "False"
    assert result.steps[-1].overrides == ("If something is a member then it can vote.",)


def test_a_stronger_rule_that_may_apply_is_an_assumption(reasoner):
    result = ask(reasoner, f"{MEMBERS}Al: is a member", "Al: can vote")
    assert (result.answer, result.assumptions) == ("True", ("Nothing shows that Al is suspended.",))


def test_what_is_not_under_a_threshold_is_at_least_that(reasoner):
    result = ask(reasoner, "not Al: is under 18 years old", "Al: is over 16 years old")
    assert result.steps[0].rule.startswith("What is not under 18 years is at least 18 years.")


def word(number):
    return "zor" + "".join("bcdfghjklm"[int(digit)] for digit in str(number)) + "o"


def test_a_long_chain_has_a_plain_proof(reasoner):
    rules = [f"X: is {word(n)} => X: is {word(n + 1)}" for n in range(1200)]
    result = ask(reasoner, "\n".join([f"Al: is {word(0)}", *rules]), f"Al: is {word(1200)}")
    assert result.proof == "((" * 1200 + "triple1" + "".join(
        f") -> rule{n})" for n in range(1, 1201)
    )


def test_a_chain_of_cases_has_a_proof_that_shares_its_parts(reasoner):
    lines = [f"Al: is {word(0)}"]
    for n in range(0, 300, 3):
        lines.append(f"X: is {word(n)} => X: is {word(n + 1)} | X: is {word(n + 2)}")
        lines += [f"X: is {word(n + side)} => X: is {word(n + 3)}" for side in (1, 2)]
    result = ask(reasoner, "\n".join(lines), f"Al: is {word(300)}")
    assert (result.answer, result.doubts) == ("True", ())
    assert len(result.steps) < 2 * len(lines)
    assert len(result.proof) < 50 * len(lines)


def test_a_short_proof_repeats_its_parts(reasoner):
    theory = (
        "Al: is red\nX: is red => X: is big\nX: is big => X: is kind\n"
        "X: is big & X: is kind => X: wins"
    )
    first, second = parse_proof(ask(reasoner, theory, "Al: wins").proof).premises
    assert second.premises == (first,)


def test_the_cases_of_other_things_are_not_searched(reasoner):
    people = [f"{word(n).title()}: is a pet" for n in range(100)]
    theory = "\n".join(["X: is a pet => X: is a cat | X: is a dog", *people])
    result = ask(reasoner, theory, f"{word(0).title()}: is a cat")
    assert (result.answer, causes(result)) == ("Unknown", [])


@pytest.fixture
def derivations(monkeypatch):
    made, start = [], Derivation.__init__
    monkeypatch.setattr(Derivation, "__init__", lambda *given: made.append(start(*given)))
    return made


def test_a_chain_of_exceptions_takes_one_derivation(reasoner, derivations):
    rules = [f"X: sings & not X: is {word(n)} => X: is {word(n + 1)}" for n in range(101)]
    result = ask(reasoner, "\n".join(["Al: sings", *rules]), f"Al: is {word(101)}", logic="closed")
    assert (result.answer, len(derivations)) == ("True", 1)


def test_one_threshold_for_many_names_takes_one_derivation(reasoner, derivations):
    names = [word(n).title() for n in range(100)]
    theory = [Sentence(given(f"{name}: earns ${n}")) for n, name in enumerate(names)]
    (results,) = reasoner.prove_many([(theory, [given(f"{n}: earns over $89") for n in names])])
    assert [result.answer for result in results] == ["False"] * 90 + ["True"] * 10
    assert len(derivations) == 1

"""What one phrase says about another, and what it does not."""

import operator

import pytest
from hypothesis import given as for_any
from hypothesis import strategies as st

from tests.reasoning.given import ask

CASES = [
    ("Ann: owns Rex\nRex: is a dog", "Ann: owns a dog", "True"),
    ("Ann: owns Rex\nRex: is a cat", "Ann: owns a dog", "Unknown"),
    ("Ann: owns a car\nX: owns Y & Y: is a car => X: drives", "Ann: drives", "True"),
    (
        "Ann: owns a car\nBo: owns a car\nAnn: owns Y & Bo: owns Y => Ann: shares",
        "Ann: shares",
        "Unknown",
    ),
    ("Rex: is a dog\nthere: is a dog => Ann: hides", "Ann: hides", "True"),
    ("Rex: is a cat\nthere: is a dog => Ann: hides", "Ann: hides", "Unknown"),
    ("server 12: is down", "server 12: is a server", "True"),
    ("Nina Hall: is tall", "Nina Hall: is a hall", "Unknown"),
    ("Dan: is a former employee", "Dan: is an employee", "Unknown"),
    ("Al's father: is Bo\nBo: sails\nX's father: sails => X: swims", "Al: swims", "True"),
    (
        "Al's father: is Bo\nCy: sails\nBo: sings\nX's father: sails => X: swims",
        "Al: swims",
        "Unknown",
    ),
    ("Al's father: is Bo\nnot Al's father: sails", "Bo: sails", "False"),
    ("the captain: is Bo\nthe captain: knows Cy\nCy: sings", "Bo: knows Cy", "True"),
    ("the door: is Green\nthe door: is old\nGreen: is calm", "Green: is old", "Unknown"),
    ("Bo: is a friend of Al\nAl's friend: sails", "Bo: sails", "Unknown"),
    (
        "Bo: is a son of Al\nCy: is a son of Al\nBo: sails\nCy: sings\nAl: rests\n"
        "X's son: sails & X's son: sings => X: is proud",
        "Al: is proud",
        "Unknown",
    ),
    ("Bo: is a son of Al\nBo: sails\nX's son: sails => X: is proud", "Al: is proud", "True"),
    ("Bo: is a son of Cy\nBo: sails\nX's son: sails => X: is proud", "Al: is proud", "Unknown"),
    ("Al's form: is late\nthe form: is late => X: pays", "Al: pays", "True"),
    ("Al's form: is late\nBo: sings\nthe form: is late => X: pays", "Bo: pays", "Unknown"),
    ("Al's form: is late\nthe form: is red\nthe form: is late => X: pays", "Al: pays", "Unknown"),
    ("Al: drives\nX: drives only if X: has a licence", "Al: must have a licence", "True"),
    ("Al: walks\nX: drives only if X: has a licence", "Al: must have a licence", "Unknown"),
    ("Al: scores 80 or higher", "Al: scores 80", "Unknown"),
    ("Al: scores 80 or lower", "Al: scores over 80", "False"),
    ("Al: is 65 and over", "Al: is at least 60", "True"),
    ("Al: is 65 and over", "Al: is under 70", "Unknown"),
    ("Al: is older than 60", "Al: is over 60", "True"),
    ("Al: is no older than 60", "Al: is over 60", "False"),
    ("Al: is not happy", "Al: is happy", "False"),
    ("not Al: is not happy", "Al: is happy", "True"),
    ("Al: is not only happy", "Al: is only happy", "Unknown"),
    ("Al: needs a permit for a party", "Al: needs a permit", "Unknown"),
    ("Al: can park cars on Sunday", "Al: can park cars", "Unknown"),
    ("Tom: hates every dog\nRex: is a dog", "Tom: hates Rex", "True"),
    ("Tom: hates every dog\nRex: is a cat", "Tom: hates Rex", "Unknown"),
    ("Al: is older than Bo\nBo: is older than Cy\nCy: sings", "Al: is older than Cy", "True"),
    ("Al: is other than Bo\nBo: is other than Al", "Al: is other than Al", "Unknown"),
    ("Al: is drins\nX: drins => X: sings", "Al: sings", "True"),
    ("Al: is news\nX: runs => X: sings\nAl: is runs", "Al: sings", "Unknown"),
    ("Al: is a zumpus\nX: is a Zumpuses => X: sings", "Al: sings", "True"),
    ("the chair: votes last\nAl: is the chair", "Al: votes last", "True"),
    ("parcel 3: weighs 900 g", "parcel 3: weighs over 1 kg", "False"),
    ("order 9: costs 60 euros", "order 9: costs over 50 dollars", "Unknown"),
    ("Al: is over 21 years old", "Al: is at least 18 years old", "True"),
    ("not Al: is under 18 years old", "Al: is at least 18 years old", "True"),
    ("Al: is born on 5 April 1951", "Al: is born before 6 April 1951", "True"),
    ("Al: is born in 1951", "Al: is born before 6 April 1951", "Unknown"),
    ("Al: is born in April 1951", "Al: is born before 6 April 1951", "Unknown"),
    ("Al: is born on 1 May 1950", "Al: is born after 1951", "False"),
    ("Al: owes a fee\nX: owes a fee => X's account: is frozen", "Al's account: is frozen", "True"),
    (
        "Al: leads Bo\nX: leads Y => X: can sign Y's timesheet",
        "Al: can sign Bo's timesheet",
        "True",
    ),
    (
        "Al: leads Bo\nX: leads Y => X: can sign Y's timesheet",
        "Bo: can sign Al's timesheet",
        "Unknown",
    ),
    ("Al: has tails", "Al: has a tail", "True"),
    ("Al: likes Roberts", "Al: likes Robert", "Unknown"),
    ("the site: uses HTTPS", "the site: uses HTTP", "Unknown"),
    ("Mary: is tall", "Marie: is tall", "Unknown"),
    ("some ( X: is a visitor & X: waits )\nKim: is a visitor", "Kim: waits", "Unknown"),
    ("Al: is in\nBo: is in\nall ( X: is in ) => Al: starts", "Al: starts", "True"),
    ("Al: is in\nBo: is tall\nall ( X: is in ) => Al: starts", "Al: starts", "Unknown"),
    ("Rex: is a big dog", "Rex: is a dog", "Unknown"),
    ("Al: is a trainee pilot", "Al: is a pilot", "Unknown"),
    ("not Al: paid over £5", "Al: paid at most £5", "Unknown"),
    ("Al: is the chair\nAl: votes last\nthe chair: is old", "the chair: votes last", "True"),
]


@pytest.mark.parametrize(("theory", "statement", "answer"), CASES)
def test_phrases(theory, statement, answer, reasoner):
    assert ask(reasoner, theory, statement).answer == answer


def test_a_proof_cites_its_link(reasoner):
    theory = "Al: owns Rex\nRex: is a dog\nX: owns a dog => X: needs a licence"
    result = ask(reasoner, theory, "Al: needs a licence")
    assert result.proof == "((((triple1 triple2) -> link1)) -> rule1)"
    assert result.steps[0].conclusion == "Al owns a dog."


def test_a_proof_shows_its_arithmetic(reasoner):
    theory = "Lea: is 19 years old\nX: is over 18 years old => X: can vote"
    result = ask(reasoner, theory, "Lea: can vote")
    assert result.proof == "((((triple1) -> arithmetic)) -> rule1)"
    assert result.steps[0].rule == "19 years is over 18 years."


BOUNDS = {
    "over": operator.gt,
    "under": operator.lt,
    "at least": operator.ge,
    "at most": operator.le,
}


@for_any(st.integers(-3, 3), st.sampled_from(sorted(BOUNDS)), st.integers(-3, 3))
def test_a_threshold_is_arithmetic(reasoner, amount, bound, limit):
    result = ask(reasoner, f"Al: has {amount} points", f"Al: has {bound} {limit} points")
    assert result.answer == str(BOUNDS[bound](amount, limit))

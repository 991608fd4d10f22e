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
    ("server 12: is down", "server 12: is a server", "True"),
    ("Nina Hall: is tall", "Nina Hall: is a hall", "Unknown"),
    ("Rex: is a big dog", "Rex: is a dog", "True"),
    ("Rex: is big\nRex: is a dog", "Rex: is a big dog", "True"),
    ("Rex: is a very big dog", "Rex: is very big", "True"),
    ("Rex: is a highly trained dog", "Rex: is highly trained", "True"),
    ("Rex: is highly trained\nRex: is a dog", "Rex: is a highly trained dog", "True"),
    ("bill 9: is unpaid", "bill 9: is paid", "False"),
    ("bill 9: is paid", "bill 9: is unpaid", "False"),
    ("not bill 9: is paid", "bill 9: is unpaid", "Unknown"),
    ("the paint: is non-toxic", "the paint: is toxic", "False"),
    ("Al: becomes a member", "Al: is a member", "True"),
    ("Al: is a member", "Al: becomes a member", "Unknown"),
    ("Al: is uneasy", "Al: is easy", "Unknown"),
    ("Al: is a sales manager", "Al: is a manager", "True"),
    ("Dan: is a former employee", "Dan: is an employee", "Unknown"),
    ("Al: has a valid ticket", "Al: has a ticket", "True"),
    ("Al: has a ticket", "Al: has a valid ticket", "Unknown"),
    ("Ann: approves the budget", "the budget: is approved by Ann", "True"),
    ("the budget: is approved by Ann", "Ann: approves the budget", "True"),
    ("Ann: approves the budget\nAnn: is a manager", "the budget: is approved by a manager", "True"),
    ("Al: is fit for work and study", "Al: is fit for study", "Unknown"),
    ("Al: is fit for work\nAl: is fit for study", "Al: is fit for work and study", "True"),
    ("Al: sells red wine\nAl: sells white wine", "Al: sells red and white wine", "True"),
    ("Al: sells red wine", "Al: sells red and white wine", "Unknown"),
    ("Al: signs the forms of Bo\nBo: sings", "Al: signs Bo's forms", "True"),
    ("Al: signs the forms of Bo\nBo: sings", "Bo: signs Al's forms", "Unknown"),
    ("Al's car: is old\nX's car: is old => X: sells X's car", "Al: sells their car", "True"),
    ("Bo's car: is old\nAl: sells Bo's car", "Al: sells their car", "Unknown"),
    ("Al: sells their car\nAl's car: is old", "Al: sells Al's car", "True"),
    ("Al's father: is Bo\nBo: sails\nX's father: sails => X: swims", "Al: swims", "True"),
    (
        "Al's father: is Bo\nCy: sails\nBo: sings\nX's father: sails => X: swims",
        "Al: swims",
        "Unknown",
    ),
    ("Al's father: is Bo\nnot Al's father: sails", "Bo: sails", "False"),
    ("the captain: is Bo\nthe captain: knows Cy\nCy: sings", "Bo: knows Cy", "True"),
    ("the door: is Green\nthe door: is old\nGreen: is calm", "Green: is old", "Unknown"),
    ("Bo: is the father of Al\nBo: sails\nAl: sings", "Al's father: sails", "True"),
    ("Bo: is a friend of Al\nAl's friend: sails", "Bo: sails", "Unknown"),
    (
        "Bo: is a son of Al\nCy: is a son of Al\nBo: sails\nCy: sings\nAl: rests\n"
        "X's son: sails & X's son: sings => X: is proud",
        "Al: is proud",
        "Unknown",
    ),
    ("Al: is not happy", "Al: is happy", "False"),
    ("not Al: is not happy", "Al: is happy", "True"),
    ("Al: is not only happy", "Al: is only happy", "Unknown"),
    ("Al: is a worker\nAl: is on trial", "Al: is a worker on trial", "True"),
    ("Al: is hurt while on duty\nX: is hurt & X: is on duty => X: is paid", "Al: is paid", "True"),
    ("Al: pays a carer directly", "Al: pays a carer", "True"),
    ("Al: gets a grant for a course", "Al: gets a grant", "True"),
    ("Al: gets a grant", "Al: gets a grant for a course", "Unknown"),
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
    ("order 9: totals 60 dollars", "order 9: costs over 50 dollars", "True"),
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
    ("Rex: is a dog\nhe: is brown", "Rex: is brown", "True"),
    ("some ( X: is a visitor & X: waits )\nKim: is a visitor", "Kim: waits", "Unknown"),
    ("Al: is in\nBo: is in\nall ( X: is in ) => Al: starts", "Al: starts", "True"),
    ("Al: is in\nBo: is tall\nall ( X: is in ) => Al: starts", "Al: starts", "Unknown"),
]


@pytest.mark.parametrize(("theory", "statement", "answer"), CASES)
def test_phrases(theory, statement, answer, reasoner):
    assert ask(reasoner, theory, statement).answer == answer


def test_a_proof_cites_its_link(reasoner):
    result = ask(
        reasoner, "Lea: is 19 years old\nX: is over 18 years old => X: can vote", "Lea: can vote"
    )
    assert result.proof == "((((triple1) -> link1)) -> rule1)"
    assert result.steps[0].rule == "If something is 19 years old then it is over 18 years old."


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

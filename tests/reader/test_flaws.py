"""Which readings are tried again, and how a list's items fill their lead-in."""

import pytest

from fairr_jax.reading import lists
from fairr_jax.reading.notation import parse_meaning
from fairr_jax.reading.reader.decoding import Decoded
from fairr_jax.reading.reader.flaws import flaw
from fairr_jax.reading.reader.protocol import Context, ReadQuery

ITEMS = Context(items=("a passport", "a licence"))


@pytest.mark.parametrize(
    ("query", "meaning", "rank"),
    [
        (ReadQuery("Vochet people are glad."), "X: is vochet => X: is glad", 0),
        (ReadQuery("Vochet people are glad."), "X: is people => X: is glad", 1),
        (ReadQuery("Ann is allowed to sing."), "Ann: can sing", 0),
        (ReadQuery("Ann is ill or away."), "Ann: is ill | Ann: is ill", 1),
        (ReadQuery("Ann has 2 cats."), "Ann: has cats", 2),
        (ReadQuery("It costs $50 or less."), "it: costs at most $50", 0),
        (ReadQuery("It costs $50 or less."), "not it: costs over $50", 0),
        (ReadQuery("It costs $50 or less."), "it: costs at least $50", 2),
        (ReadQuery("It costs $50 or less."), "it: costs $50", 2),
        (ReadQuery("Pay is at or below $9."), "pay: is at most $9", 0),
        (ReadQuery("Ann is 60 years of age or older."), "Ann: is at least 60 years old", 0),
        (ReadQuery("You can enter if you have:", None, ITEMS), "any of * => X: can enter", 0),
        (ReadQuery("You can enter if you have:", None, ITEMS), "X: can enter", 1),
    ],
)
def test_the_rank_of_a_flaw(query, meaning, rank):
    assert flaw(query, Decoded(meaning, 1.0, 1.0), is_plain=False) == rank


@pytest.mark.parametrize(
    ("query", "right", "wrong"),
    [
        (
            ReadQuery("You only fly if you train."),
            "X: flies only if X: trains",
            "X: trains => X: flies",
        ),
        (
            ReadQuery("Cooks rest if they work."),
            "X: is a cook & X: works => X: rests",
            "X: is a cook => X: rests & X: works",
        ),
        (ReadQuery("Rest if you work."), "X: works => X: must rest", "X: works & X: must rest"),
        (
            ReadQuery("Vans and cars pay if they park."),
            "( X: is a van | X: is a car ) & X: parks => X: pays",
            "X: is a van | X: is a car & X: parks => X: pays",
        ),
        (
            ReadQuery("Vehicles include vans and cars."),
            "X: is a van | X: is a car => X: is a vehicle",
            "X: is a van vehicle | X: is a car",
        ),
        (
            ReadQuery("You can enter when you:", None, Context(items=("pay, or", "sing"))),
            "any of * => X: can enter",
            "all of * => X: can enter",
        ),
    ],
)
def test_a_reading_that_loses_a_joint_is_tried_again(query, right, wrong):
    ranks = [flaw(query, Decoded(each, 1.0, 1.0), is_plain=False) for each in (right, wrong)]
    assert ranks == [0, 1]


def test_items_with_their_own_outcomes_are_no_conditions_of_an_unsure_lead_in():
    items = [parse_meaning("X: is old => X: pays less"), parse_meaning("X: is late => X: waits")]
    lead = parse_meaning("any of * => X: has")
    assert lists.filled(lead, items, is_unsure=True) == (*items[0], *items[1])
    whole = "( X: is old => X: pays less ) | ( X: is late => X: waits ) => X: has"
    assert lists.filled(lead, items) == parse_meaning(whole)


@pytest.mark.parametrize(
    ("items", "joint"),
    [
        (["X: is old => X: pays less", "X: is late => X: pays more"], "&"),
        (["X: is", "X: was"], "|"),
    ],
)
def test_items_with_their_own_conditions_all_hold(items, joint):
    filled = lists.filled(parse_meaning("any of *"), [parse_meaning(item) for item in items])
    assert filled == parse_meaning(f" {joint} ".join(f"( {item} )" for item in items))

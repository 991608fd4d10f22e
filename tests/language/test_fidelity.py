"""Whether a meaning accounts for its sentence's words."""

import pytest
from fairr_jax.language.fidelity import flaw_of

from fairr_jax.reading.notation import parse_meaning


def test_a_list_that_says_neither_and_nor_or_shows_the_choice():
    meaning = parse_meaning("X: rents & X: works => X: qualifies")
    flaw = flaw_of("You qualify if: * you rent * you work", meaning)
    assert (flaw.reason.endswith("every item"), flaw.is_fatal) == (True, False)
    assert flaw_of("You qualify if: * you rent, and * you work", meaning) is None


@pytest.mark.parametrize(
    ("sentence", "formula"),
    [
        (
            "The following goods are exempt: * maps, and * books",
            "X: is a map | X: is a book => X: is exempt",
        ),
        (
            "There are 2 ways to qualify: * you rent, or * you work",
            "X: rents | X: works => X: qualifies",
        ),
        ("For the purposes of this section, a van is a car.", "X: is a van => X: is a car"),
        ("It is illegal for Cam to smoke.", "not Cam: can smoke"),
    ],
)
def test_words_that_only_frame_a_rule_may_be_dropped(sentence, formula):
    assert flaw_of(sentence, parse_meaning(formula)) is None


def test_a_condition_in_a_list_s_lead_in_may_not_be_dropped():
    meaning = parse_meaning("X: is a map | X: is a book => X: is exempt")
    assert flaw_of(
        "The following goods are exempt if printed: * maps, and * books", meaning
    ).is_fatal


@pytest.mark.parametrize(
    ("sentence", "formula", "is_fatal"),
    [
        ("Ann is not unable to sing.", "Ann: can sing", None),
        ("Ann is not unable to sing.", "not Ann: can sing", True),
        ("Ann is unable to sing.", "not Ann: can sing", None),
        ("Ann is a pilot who sings.", "Ann: is a pilot ; Ann: sings ; Ann: is a pilot", False),
        ("Ann is a pilot who sings.", "Ann: is a pilot ; Ann: is a pilot", True),
        ("Pilots who sing fly.", "X: is a pilot & X: sings & X: flies => X: flies", True),
    ],
)
def test_doubled_denials_and_doubled_atoms(sentence, formula, is_fatal):
    flaw = flaw_of(sentence, parse_meaning(formula))
    assert (flaw and flaw.is_fatal) == is_fatal

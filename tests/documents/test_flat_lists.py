"""Lists, wrapped lines and corrections, for a reader that takes a list as one sentence."""

import pytest

from fairr_jax import InputError
from fairr_jax.documents.flat_lists import flattened
from fairr_jax.documents.sentences import split_sentences


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        (
            "# Grant\n\nYou qualify if:\n\n* you rent\n* you are over 66\n\nAnn rents.",
            ["You qualify if: * you rent * you are over 66", "Ann rents."],
        ),
        (
            "Staff must:\n- wear a badge\n- sign in\n\n- Ann is staff.",
            ["Staff must: * wear a badge * sign in", "Ann is staff."],
        ),
        ("My notes:\n- Ann is red.\n- Bob is big.", ["Ann is red.", "Bob is big."]),
        ("4.2 Members can vote.\n(b) Guests cannot.", ["Members can vote.", "Guests cannot."]),
        (
            "A dragon is happy\nif it is green.\nSmok is a dragon.",
            ["A dragon is happy if it is green.", "Smok is a dragon."],
        ),
        (
            "Dogs under 9 lbs. ride free. Rex weighs 8 lbs. He sits.",
            ["Dogs under 9 lbs. ride free.", "Rex weighs 8 lbs.", "He sits."],
        ),
        ("Birds fly\nunless they are hurt.", ["Birds fly unless they are hurt."]),
        (
            "Fish swim.\n  [means: X: is a fish => X: swims]\nAl is a fish.",
            ["Fish swim. [means: X: is a fish => X: swims]", "Al is a fish."],
        ),
    ],
)
def test_sentences(text, sentences):
    assert [each.text for each in flattened(split_sentences(text))] == sentences


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[means: a: b] Al swims.", "must follow"), ("Al swims. [means: a: b", "never closed")],
)
def test_a_stray_correction_is_refused(text, cause):
    with pytest.raises(InputError, match=f"line 1: .*{cause}"):
        split_sentences(text)

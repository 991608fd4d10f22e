import pytest

from fairr_jax.language.warnings import doubt_about_reading, doubt_about_wording


@pytest.mark.parametrize(
    ("sentence", "word"),
    [
        ("Tom is a cat or a dog.", "or"),
        ("SOME birds fly.", "some"),
        ("Not every bird flies.", "not every"),
        ("Bob never smokes.", "never"),
        ("Anyone over 18 can vote.", "over 18"),
        ("Ann is taller than Bob.", "than"),
    ],
)
def test_a_word_outside_the_language_is_named(sentence, word):
    assert f'"{word}"' in doubt_about_wording(sentence)


@pytest.mark.parametrize(
    "sentence", ["The door is orange.", "Someone who is almond-eyed runs.", "Al flies over Rome."]
)
def test_parts_of_words_raise_no_doubt(sentence):
    assert doubt_about_wording(sentence) is None


@pytest.mark.parametrize(
    ("sentence", "reading", "reason"),
    [
        ("Ann is very red.", "Ann is red.", '"very"'),
        ("Ann is not red.", "Ann is red.", "denies"),
        ("Ann is red.", "Ann is not red.", "denies"),
        ("He is red.", "He is red.", '"he"'),
        ("It is red.", "It is red.", '"it"'),
        ("If X is red then X is big.", "If X is red then X is big.", "one variable"),
        ("Al sees Bo then Bo.", "Al sees Bo then Bo.", "neither"),
        ("Al likes it.", "Al likes it.", "one variable"),
    ],
)
def test_a_reading_that_changes_the_sense_is_doubted(sentence, reading, reason):
    assert reason in doubt_about_reading(sentence, [reading], 1.0)


def test_a_faithful_reading_is_doubted_only_when_the_composer_is_unsure():
    reading = ["If something is a man then it is not a god."]
    assert doubt_about_reading("No men are gods.", reading, 1.0) is None
    assert "unsure" in doubt_about_reading("No men are gods.", reading, 0.3)

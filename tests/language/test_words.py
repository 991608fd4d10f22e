import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairr_jax.language.claims import claim_of
from fairr_jax.language.inflection import add_s, base_form, lemma
from fairr_jax.language.spelling import Spelling
from fairr_jax.language.words import split_words


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Chris is big.", "Chris is not big."),
        ("The minister is noisy.", "The minister isn’t noisy."),
        ("The cat helps the dog.", "The cat does not help the dog."),
        ("The cat watches the dog.", "The cat doesn't watch the dog."),
        ("Does the fox worry the hen?", "The fox does not worry the hen."),
        ("Can Pingu fly?", "Pingu cannot fly."),
        ("Pingu has feathers.", "Pingu does not have feathers."),
        ("Is the front door open?", "The front door is not open."),
        ("Ann blorfes Bob.", "Ann does not blorfe Bob."),
    ],
)
def test_opposites_match(first, second):
    assert claim_of(first).opposite() == claim_of(second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The pump is running.", "The pump runs."),
        ("The valve is blocked.", "The valve blocks."),
        ("Max is a fly.", "Max can fly."),
        ("Max can fly.", "Max flies."),
        ("Ann is red.", "Anne is red."),
        ("Team A is ready.", "Team is ready."),
        ("Zoë lives in York.", "Zoë lives in New York."),
        ("The dog likes the cat.", "The cat likes the dog."),
        ("Server 3 is slow.", "Server 30 is slow."),
        ("C++ is fast.", "C is fast."),
    ],
)
def test_different_claims_do_not_match(first, second):
    assert claim_of(first) not in (claim_of(second), claim_of(second).opposite())


@pytest.mark.parametrize(
    ("form", "base"),
    [
        ("men", "man"),
        ("mice", "mouse"),
        ("wolves", "wolf"),
        ("thieves", "thief"),
        ("canaries", "canary"),
        ("wumpuses", "wumpus"),
        ("lives", "live"),
        ("has", "have"),
        ("socrates", "socrates"),
        ("famous", "famous"),
        ("andrés", "andrés"),
    ],
)
def test_base_forms(form, base):
    assert base_form(form) == base


@given(st.from_regex(r"zq[aeiou][bfgklmnprtvw](e|y|us|ch|sh|x|ss|o|a)?", fullmatch=True))
def test_an_unknown_word_shares_its_key_with_its_s_form(word):
    assert lemma(word) == lemma(add_s(word))


@given(st.text("abéñZÖ -'", max_size=30))
def test_unicode_form_does_not_matter(text):
    assert split_words(unicodedata.normalize("NFD", text)) == split_words(text)


def test_two_spellings_of_a_word_are_one():
    assert split_words("No one can't like persons.") == split_words("nobody cannot like people")


def test_spelling_is_restored():
    spelling = Spelling(["Zoë lives in New York.", "Red things like NASA.", "iOS is a blorche."])
    assert spelling.restore("zoë is red in new york.") == "Zoë is red in New York."
    assert spelling.restore("ios likes nasa.") == "iOS likes NASA."
    assert spelling.restore("zoë is a blorch.") == "Zoë is a blorche."


def test_a_word_keeps_the_case_that_it_had_beside_its_neighbour():
    spelling = Spelling(["Al owns Server 3.", "Al likes the server."])
    assert spelling.restore("bo owns server 3.") == "Bo owns Server 3."
    assert spelling.restore("the server is up.") == "The server is up."

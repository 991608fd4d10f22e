from random import Random

from hypothesis import given
from hypothesis import strategies as st

from fairr_jax.data.english.everyday import SentenceWithMeaning
from fairr_jax.data.paraphrases import Paraphrases
from fairr_jax.data.triples import Triple
from fairr_jax.language.words import split_words


def said(text, name, *attributes):
    return SentenceWithMeaning(
        text, tuple(Triple(name, "is", attribute) for attribute in attributes)
    )


POOL = Paraphrases(
    [
        said("That guy Al is red, yet so big.", "al", "big", "red"),
        said("Kind Bo is a dear.", "bo", "kind"),
        said("Bo is huge.", "bo", "big"),
    ]
)


def test_a_sentence_that_does_not_name_its_meaning_is_left_out():
    assert (len(POOL.usable), POOL.left_out) == (2, 1)


@given(st.integers(0, 10_000))
def test_a_variant_means_the_attributes_it_names_in_their_order(seed):
    worded = POOL.sample(Random(seed))
    words = split_words(worded.text)
    assert [fact.object for fact in worded.meaning] == [
        w for w in words if w in "big red kind".split()
    ]
    assert {fact.subject for fact in worded.meaning} == {"al", "bo"} & set(words)

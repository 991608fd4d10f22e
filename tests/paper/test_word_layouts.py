from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairr_jax import InputError
from fairr_jax.language.claims import claim_of
from fairr_jax.models.patterns import pattern_bias
from fairr_jax.paper.composer.protocol import ComposeQuery, ComposerExample
from fairr_jax.paper.composer.words import ComposerWords
from fairr_jax.paper.fact_selector.protocol import FactQuery
from fairr_jax.paper.fact_selector.words import FactWords
from fairr_jax.paper.rule_selector.protocol import RuleQuery
from fairr_jax.paper.rule_selector.words import RuleWords
from fairr_jax.paper.selector_words import WordList
from fairr_jax.training.examples.sampler import Mixture, Sampler

SAMPLER = Sampler(Mixture(everyday=0.5, plain=0.5, refusals=0.3, restating=0.5))
COMPOSER = ComposerWords.with_extra_words([], 256)
seeds = st.integers(0, 10_000)


@given(seeds)
def test_a_composer_target_decodes_to_what_it_says(seed):
    example = SAMPLER.composer(Random(seed), 1.0)
    target = COMPOSER.training_arrays(example, Random(0))["target"].tolist()
    written = COMPOSER.decode(example.query, target)
    assert list(map(claim_of, written)) == list(map(claim_of, example.sentences))


def test_output_that_never_ends_is_no_sentence():
    example = ComposerExample(ComposeQuery("Red things are big.", ("Al is red.",)), ("Al is big.",))
    target = COMPOSER.training_arrays(example, Random(0))["target"].tolist()
    assert COMPOSER.decode(example.query, target) == ("al is big.",)
    assert COMPOSER.decode(example.query, target[:-1]) == ()


def test_the_composer_cannot_be_taught_a_word_from_elsewhere():
    example = ComposerExample(ComposeQuery("Red things are big.", ("Al is red.",)), ("Al is shy.",))
    with pytest.raises(InputError, match="shy"):
        COMPOSER.training_arrays(example, Random(0))


@given(seeds)
def test_training_and_inference_share_one_input(seed):
    example = SAMPLER.fact_selector(Random(seed), 1.0)
    arrays = FactWords().training_arrays(example, Random(0))
    encoded = FactWords().encode(example.query)
    np.testing.assert_array_equal(arrays["words"], encoded.words)
    chosen = np.flatnonzero(arrays["chosen"][list(encoded.scored)] == 1)
    assert tuple(chosen) == example.chosen


def test_renaming_does_not_change_a_selector_input():
    one = RuleQuery("Ann is big.", ("Ann is red.",), ("Red things are big.",))
    other = RuleQuery("Zub is vorg.", ("Zub is klim.",), ("Klim things are vorg.",))
    for name, array in RuleWords().encode(one).arrays().items():
        np.testing.assert_array_equal(array, RuleWords().encode(other).arrays()[name])


def test_a_phrase_head_sees_only_the_same_word_after_the_same_words():
    facts = ("Al sees the hen.", "Bo likes the hen.", "Cy sees the fox.")
    encoded = FactWords().encode(
        FactQuery(None, "If something is red then it sees the hen.", facts)
    )
    mask = np.ones((1, len(encoded.ids)))
    word, phrase = pattern_bias("wp", mask, encoded.words[None])[0, :, 3] == 0
    assert [bool(word[at]) for at in encoded.scored] == [True, True, False]
    assert [bool(phrase[at]) for at in encoded.scored] == [True, False, False]


def test_without_slots_a_selector_can_tell_a_known_word_from_a_new_one():
    layout = RuleWords(WordList(["ann", "red", "big"], 128))
    known, reordered, new = (
        layout.encode(RuleQuery(None, (fact,), ("Red things are big.",))).ids
        for fact in ("Ann is red.", "Red is Ann.", "Zub is red.")
    )
    assert sorted(known) == sorted(reordered)
    assert (known != new).sum() == 1


def test_a_composer_lists_the_first_extra_words_that_it_has_room_for():
    extra = [f"word{n}" for n in range(300)]
    listed = ComposerWords.with_extra_words(extra, 256, as_many_as_fit=True).words
    assert "word0" in listed and "word299" not in listed
    with pytest.raises(InputError, match="no room"):
        ComposerWords.with_extra_words(extra, 256)

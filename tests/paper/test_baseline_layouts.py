from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairr_jax.language.inflection import lemma
from fairr_jax.language.words import split_words
from fairr_jax.paper.baselines.notation import BaselineQuery, Cited, Output, parse_output
from fairr_jax.paper.baselines.subwords import BaselineSubwords
from fairr_jax.paper.baselines.words import BaselineWords
from fairr_jax.training.examples.sampler import Mixture, Sampler
from tests.models import tiny

LAYOUTS = [BaselineWords(40), BaselineSubwords(tiny.tokenizer())]
QUERY = BaselineQuery("Al is big.", ("Red, cold things are big.",), ("Al is red.", "Al is cold."))


def lemmas(output):
    """Whether an invented verb such as "blurfis" has its "-s" is a guess."""
    return [lemma(word) for word in split_words(str(output))]


@given(st.integers(0, 10_000), st.sampled_from(["iter", "all"]), st.sampled_from(LAYOUTS))
def test_a_target_decodes_to_what_it_says(seed, baseline, layout):
    example = getattr(Sampler(Mixture()), baseline)(Random(seed), 1.0)
    target = layout.training_arrays(example, Random(0))["target"].tolist()
    assert lemmas(layout.decode(example.query, target)) == lemmas(example.output)
    assert layout.decode(example.query, target[:-1]) is None


def test_the_notation():
    output = Output("True", Cited(1, (Cited(2), Cited(3)), "Al is big."))
    text = "$answer$ = True ; $proof$ = # sent1@int1 & sent2 sent3 ; with int1: Al is big."
    assert (str(output), parse_output(QUERY, text)) == (text, output)


@pytest.mark.parametrize(
    "text",
    [
        "True",
        "$answer$ = True ; $proof$ = None",
        "$answer$ = Unknown ; $proof$ = sent2",
        "$answer$ = True ; $proof$ = sent2 sent3",
        "$answer$ = True ; $proof$ = # sent1@int1 sent2",
        "$answer$ = True ; $proof$ = # sent1@int1 & sent2 ; with int1: Al is big.",
        "$answer$ = Al is big. ; $proof$ = # sent1 sent2",
    ],
)
def test_malformed_output(text):
    assert parse_output(QUERY, text) is None


@given(st.lists(st.integers(0, 39 + LAYOUTS[0].length(QUERY)), max_size=12))
def test_any_ids_are_an_answer_or_malformed(ids):
    output = LAYOUTS[0].decode(QUERY, [*ids, 1])
    assert output is None or (output.proof is None) == (output.answer == "Unknown")

import re
from random import Random

import pytest

from fairr_jax.data.english.meanings import everyday
from fairr_jax.data.english.phrases import asked, plainly, worded
from fairr_jax.reading.notation import SKIP_VAGUE, parse_meaning

TIME = re.compile(r"\b(?:will|was|been|could|might)\b")
VALUE = re.compile(r"[$£€]?\d+(?:[,.:]\d+)*%?")


def test_a_generated_meaning_keeps_its_sentences_tense_and_values():
    compared = 0
    for seed in range(300):
        sentence, meaning = everyday(Random(seed))
        if meaning == SKIP_VAGUE:
            continue
        assert parse_meaning(meaning)
        assert set(VALUE.findall(meaning)) == set(VALUE.findall(sentence)), sentence
        said = re.sub(r"\bwere|\bwasn't", "was ", sentence.lower())
        assert set(TIME.findall(meaning.lower())) == set(TIME.findall(said)), sentence
        compared += 1
    assert compared > 250


@pytest.mark.parametrize(
    ("predicate", "denial", "question"),
    [
        ("passes the exam", "do not pass the exam", "does Ann pass the exam"),
        ("passed the exam", "did not pass the exam", "did Ann pass the exam"),
        ("has passed the exam", "have not passed the exam", "has Ann passed the exam"),
        ("has a dog", "do not have a dog", "does Ann have a dog"),
        ("was late", "were not late", "was Ann late"),
        ("will win", "will not win", "will Ann win"),
    ],
)
def test_a_phrase_keeps_its_tense_when_denied_or_asked(predicate, denial, question):
    assert worded(plainly(predicate, positive=False), Random(0), plural=True) == denial
    assert asked("Ann", plainly(predicate), Random(0)) == question

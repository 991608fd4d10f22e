import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairr_jax import InputError, Reasoner
from fairr_jax.data.corpus import corpus
from fairr_jax.language.written_words import forms_of, written_words
from fairr_jax.reading.notation import parse_meaning
from fairr_jax.reading.reader.grammar import MARKS, SUPPLIED_WORDS, Draft, Lexicon, items_of
from fairr_jax.reading.reader.protocol import ReadQuery
from fairr_jax.reading.reader.words import ReaderWords
from fairr_jax.reasoning.loading import load_reader
from fairr_jax.training.examples.reader_examples import ReaderSampler

LAYOUT = ReaderWords.new([], 128)


@given(st.randoms(use_true_random=False), st.sampled_from(corpus(held_out=True)))
def test_whatever_a_network_prefers_the_meaning_is_well_formed_and_has_no_new_word(rng, pair):
    query, rng = ReadQuery(pair.sentence), Random(rng.random())
    lexicon = LAYOUT.lexicon(query)
    ids, draft = sorted({token for key in lexicon.items for token in key}), Draft(lexicon)
    closing = [key[0] for key, item in lexicon.items.items() if item in ("", ")", ":")]
    while not draft.has_ended:
        preferred = [*(closing if rng.random() < 0.5 else ()), *rng.sample(ids, len(ids))]
        draft.take(next(filter(draft.allows, preferred)))
    meaning = LAYOUT.meaning(query, lexicon, draft.spellings)
    parse_meaning(meaning)
    held = {
        form.lower()
        for word in written_words(pair.sentence)
        for form in (word, *forms_of(word))
        if form
    }
    assert {item.lower() for item in items_of(meaning)} <= {
        *held,
        "",
        *map(str.lower, (*MARKS, *SUPPLIED_WORDS)),
    }


def test_a_training_target_decodes_to_its_meaning():
    rng, sampler, compared = Random(0), ReaderSampler(everyday=0.7, sees_context=False), 0
    for draw in [sampler.generated, sampler.from_corpus] * 150:
        example = draw(rng, 1)
        try:
            target = LAYOUT.training_arrays(example, rng)["target"].tolist()
        except InputError:
            continue
        lexicon = LAYOUT.lexicon(example.query)
        draft = Draft(lexicon)
        for token in target:
            draft.take(token)
        written = (LAYOUT.meaning(example.query, lexicon, draft.spellings), example.meaning)
        assert (
            len({re.sub(r"\ban\b", "a", " ".join(items_of(each)).lower()) for each in written}) == 1
        )
        compared += 1
    assert compared > 290


def test_only_spellings_of_one_word_share_their_chances():
    spelled = {(1,): "Ticket", (2,): "ticket", (3,): "tickets", (4,): "A", (5,): "a"}
    draft = Draft(Lexicon(spelled))
    assert [draft.differ_in_case(*pair) for pair in ((1, 2), (2, 3), (4, 5))] == [
        True,
        False,
        False,
    ]


def test_the_small_reader_keeps_is_running_apart_from_runs(reasoner):
    answers = [
        reasoner.prove("The pump is running.", f"The pump {said}.").answer
        for said in ("runs", "is running")
    ]
    assert answers == ["Unknown", "True"]


def test_offline_a_sentence_that_needs_english_is_set_aside(reasoner):
    result = reasoner.prove("Ann is red. Ann would have been big.", "Ann is red.")
    assert (result.answer, [doubt.sentence for doubt in result.doubts]) == ("True", ["triple2"])
    assert "needs the english reader" in result.doubts[0].message


def test_a_correction_replaces_one_reading(reasoner):
    theory = "No badge, no entry. [means: not X: has a badge => not X: can enter]"
    theory += " Al does not have a badge."
    result = reasoner.prove(theory, "Al can enter. [means: Al: can enter]")
    assert (result.answer, result.steps[-1].rule) == ("False", "No badge, no entry.")
    with pytest.raises(InputError, match="the correction of"):
        reasoner.read("Al swims. [means: Al swims]")


def test_english_says_in_one_line_that_it_cannot_be_fetched(fairr, tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRR_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    (tmp_path / "theory.txt").write_text("Ann is red.")
    outcome = fairr("read", tmp_path / "theory.txt", "--reader", "english")
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)
    assert "flan-t5-base: cannot be fetched" in outcome.err


def test_an_unknown_reader_is_named():
    with pytest.raises(InputError, match="french: no such reader; use auto, small, english"):
        Reasoner.load(reader="french")


def test_many_readings_are_kept_between_runs_and_a_heading_still_counts(tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRR_CACHE_DIR", str(tmp_path))
    facts, rules = (
        [ReadQuery(f"Pump {n} is red.", kind) for n in range(40)] for kind in ("fact", "rule")
    )
    first, later = load_reader("small").read(facts), load_reader("small")
    assert later.read(facts) == first
    assert "programs" not in vars(later)
    later.read(rules)
    assert "programs" in vars(later)


def test_a_reading_does_not_depend_on_its_neighbours():
    reader = load_reader("small")
    queries = [ReadQuery(pair.sentence) for pair in Random(0).sample(corpus(held_out=True), 30)]
    together = reader.read(queries)
    for query, read in zip(queries, together, strict=True):
        reader.forget()
        (single,) = reader.read([query])
        assert single.formula == read.formula
        assert single.confidence == pytest.approx(read.confidence, abs=0.002)

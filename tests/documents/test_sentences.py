import contextlib
import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairr_jax import InputError
from fairr_jax.documents.sentences import split_sentences


def texts(text):
    return [sentence.text for sentence in split_sentences(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Ann is red. Red things are big.",
        "Ann is red.Red things are big.",
        "\ufeffAnn is red.\r\n\r\nRed things are big.\r\n",
        "Ann is red.\rRed things are big.",
        "Ann\u00a0is \t red.\u2003 Red things are big.  ",
        "Ann is\nred. Red\nthings are big.",
        "Ann is red\nRed things are big",
        "Ann is red\nRed things are big.",
        "- Ann is red\n* Red things\n  are big",
        "•Ann is red.\n  - [x] Red things are big.",
        "1. Ann is red\n2) Red things are big",
        "7. Ann is red\n8. Red things are big",
        "1. Ann is red. 2. Red things are big.",
        "(a) Ann is red.\nb) Red things are big.",
        "A. Ann is red.\nB. Red things are big.",
        "triple1: Ann is red.\nrule1: Red things are big.",
        "# Colours\nAnn is red.  # today\n// Bob is red.\nRed things are big // always",
        "<!-- Bob is red.\n\nBob is big. -->Ann is red. /* hm */ Red things are big.",
        "Title: Who is big\n---\n```text\nAnn is red.\nRed things are big.\n```",
        "Who is big\n====\nColours:\nAnn is red.\nSizes:\nRed things are big.",
        "My first theory\nAnn is red.\nRed things are big.",
        "Colour rules\n\nAnn is red\nRed things are big",
    ],
)
def test_layout_does_not_change_the_sentences(text):
    assert [each.rstrip(".") for each in texts(text)] == ["Ann is red", "Red things are big"]


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. Lee is a vet. |Ann likes Mrs. Lee and Bob is red.",
        "Ann uses version 2.5. |Version 2.5 is old.",
        "Bob is in Team A. |Bob is tall.",
        "Guests may park in Zone B. |Nobody is late.",
        "Ann did the test in Room C. |Bob might fail.",
        "bob is in team\na. |bob is tall.",
        "J. R. Smith is tall. |Ann likes John F. Kennedy. |Ann is red.",
        "Acme Inc. is big. |Ann works for Acme Inc. |Ann is rich.",
        "If someone likes John F. Kennedy then they are kind.",
        "Ann is in room #5. |#5 is warm. |Bob knows C# and uses http://localhost/a.",
        "Ann likes “Bob.” |Is Bob red? |Bob is red!",
        "ANN IS RED\n|RED THINGS ARE BIG",
        "the light is on\n|the door is open",
        "Bob is in Team A\n|Bob sleeps\n|Birds fly\n|Ann likes Bob",
        "Bob follows rules\n\n|Ann is red.",
        "Ann is in room\n12. |Bob is red.",
        "If Ann is red\nand Bob is big\nthen Mary\nJane is kind.",
        "If someone likes\nBob then they are kind.",
        "Ann likes\nBob. |The bald\neagle sees the cow.",
        "ann is red.\n|people\n|bob is big.",
        "Ann is red. |(today)\n|All men are mortal.",
        "Ann is red.\n|People\n|Bob is big.",
    ],
)
def test_sentences_end_where_the_bars_are(marked):
    assert texts(marked.replace("|", "")) == [" ".join(s.split()) for s in marked.split("|")]


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_wrapping_at_any_width_changes_nothing(case):
    sentences = [
        "The bald eagle sees the cow.",
        "If something sees the cow and it is not red then the bald eagle likes Bob.",
        "All big, kind people are nice.",
        "Bob does not chase the bald eagle.",
        "If Bob is young then Fiona is quiet.",
    ]
    sentences = [case(sentence) for sentence in sentences]
    for width in range(16, 90):
        assert texts(textwrap.fill(" ".join(sentences), width)) == sentences, width


def test_headings_say_what_is_a_fact_and_what_a_rule():
    text = """Ann is red.
    **FACTS:** Bob is red.
    Rule 1: Red things are big.
    Cy is red.
    ## Rules
    Big things are slow.
    ## Others
    Di is red."""
    kinds = [sentence.kind for sentence in split_sentences(text)]
    assert kinds == [None, "fact", "rule", "fact", "rule", None]


def test_accents_take_one_form():
    assert texts("Zoe\u0308 is red.") == ["Zo\u00eb is red."]


def test_a_guessed_title_is_announced():
    said = []
    (sentence,) = split_sentences("# Pets\nMy animals\n\nRex is a dog.", said.append)
    assert sentence.text == "Rex is a dog."
    assert said == ['"My animals" was taken as a title. Put # before it to say so.']


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# Nothing\n---\n", "the theory is empty"),
        ("Ann is red.\r\n\r\nBob is " + "very " * 300, "line 3: .* the limit is 1,000"),
        ("Ann is red.\n<!-- Bob is red.\nCy is red.", "line 2: .*never closed"),
    ],
    ids=range(3),
)
def test_errors_name_the_line(text, message):
    with pytest.raises(InputError, match=message):
        split_sentences(text)


def test_too_many_sentences_are_refused(monkeypatch):
    monkeypatch.setattr("fairr_jax.documents.sentences.MAX_SENTENCES", 3)
    assert len(texts("Colours\n" + "Ann is red.\n" * 3)) == 3
    with pytest.raises(InputError, match=r"line 4: .*the limit is 3"):
        split_sentences("Ann is red.\n" * 9)


marks = [*" \n\r.!?:#-*()1Aa", "Facts", "rule", "Dr.", " is ", "then", "//", "<!--", "-->", "==="]


@given(st.text() | st.lists(st.sampled_from(marks), max_size=40).map("".join))
def test_any_text_gives_ordered_sentences_or_our_own_error(text):
    with contextlib.suppress(InputError):
        ends = [end for sentence in split_sentences(text) for end in sentence.span]
        assert ends == sorted(ends) and ends[-1] <= len(text)


@given(st.lists(st.sampled_from(["Ann is red", "the cow", "Team A", "and", *" \n."]), max_size=30))
def test_no_word_after_the_first_sentence_is_lost(parts):
    text = "Bob is big. " + " ".join(parts)
    assert re.findall(r"\w+", " ".join(texts(text))) == re.findall(r"\w+", text)

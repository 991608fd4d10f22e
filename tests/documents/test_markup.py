"""Markup goes, and every word and sign stays."""

import contextlib
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from fairr_jax import InputError
from fairr_jax.documents.sentences import split_sentences


def texts(text):
    return [sentence.text for sentence in split_sentences(text)]


@pytest.mark.parametrize("before", ["", "- ", "1. "])
@pytest.mark.parametrize(
    "sentence",
    [
        "Ann is <18 and Bob is >=21, so a<b and c>d.",
        "x != 3 and y <= 4 and z ≥ 5.",
        "The fee is 2*3*4, 5 * 6 * 7, (a+b)*(c+d)*(e) or x**2 + y**2.",
        "Bob knows C# and merged PR #4812 for $5 and $6.",
        "The # of days is 5.",
        "The max_size of _id is in __init__.py, *.txt, auth/* and billing/*.",
        ".5 mg is safe at −5 degrees.",
        "-$50 is the balance.",
        "-5 is cold.",
        "2.5 GB is the limit.",
        "<18 is a minor.",
        ">65 is a senior.",
        "It takes ~5 to ~10 days at R&D.",
        'Bob said: "Ann is rich. Ann is a thief."',
        "Bob said: ‘Ann is rich. Ann's a thief.’",
        "Guests (see s. 4. It is short.) cannot vote.",
        '"Is it late?" asks Bob.',
        "Form No. 7 is sent to the U.S. Virgin Islands.",
        "Ann files the form with U.S. Customs and Border Protection.",
        "(Not) all birds fly.",
        "Section 4 applies to Ann.",
    ],
)
def test_signs_survive(before, sentence):
    assert texts(f"{before}{sentence}\n\nAnn is red.") == [sentence, "Ann is red."]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Ann is ~~a member~~ a guest ~~here~~.", ["Ann is a guest."]),
        ("~~Al is in.\nCy is in.~~ Ann is <del>not</del> in.", ["Ann is in."]),
        ("**Ann is red. Bob is un**paid.", ["Ann is red.", "Bob is unpaid."]),
        ("---\ntitle: Guests vote\nstatus: draft\n---\nAnn votes.", ["Ann votes."]),
        ("---\nAnn votes.\n---\nAl votes.", ["Ann votes.", "Al votes."]),
        ("See [it][a].[^1]\n\n[a]: ./a.html\n[^1]: It is old.", ["See it.", "It is old."]),
        ("Ann runs `a # b /* *c*`.", ["Ann runs a # b /* *c*."]),
        ("It is 10<sup>2</sup> m.<br>Al is in.", ["It is 10^2 m.", "Al is in."]),
        ("- - 5 is cold.\n- + 5 is not.", ["- 5 is cold.", "+ 5 is not."]),
        ("Date: 5 May\nDate: 6 May is late.", ["Date: 6 May is late."]),
        ("Ann is red | big. # note", ["Ann is red | big."]),
        ("It lasts one\n(1) year if Ann is\n> 18.", ["It lasts one (1) year if Ann is > 18."]),
    ],
)
def test_what_is_shown(text, shown):
    assert texts(text) == shown


def test_an_unticked_box_is_left_out_with_a_warning():
    said = []
    text = "- [x] Ann is trained.\n- [ ] Ann is a member. [means: Ann: is a member]"
    assert [each.text for each in split_sentences(text, said.append)] == ["Ann is trained."]
    assert said == ['"Ann is a member." was left out: its box is not ticked.']


def test_a_wrapped_paragraph_keeps_its_sentences():
    sentences = [
        "The court is home to many households living in close quarters, and both sides share an "
        "interest in keeping it clean, quiet and friendly for all who live there.",
        "Subject to Section 3, a tenant may keep up to two Pets, each of which must be small.",
    ]
    for width in range(68, 101):
        assert texts(textwrap.fill(" ".join(sentences), width)) == sentences, width


MARKS = ["**{}**", "*{}*", "_{}_", "__{}__", "[{}](a_b.html 'c')", "({})", "{}, {}"]
phrases = st.recursive(
    st.sampled_from(["red", "a_b", "`x*y`", "5 &lt; 6", "\\*", "2 * 3", "<b>big</b>"]),
    lambda inner: st.builds(
        lambda mark, text: mark.replace("{}", f"a {text} b"), st.sampled_from(MARKS), inner
    ),
    max_leaves=4,
).filter(lambda text: text.count("](") < 2)


@given(phrases)
def test_a_line_shows_what_a_markdown_parser_shows(phrase):
    text = f"Ann is {phrase} today."
    (line,) = MarkdownIt().parseInline(text)
    shown = "".join(part.content for part in line.children if part.type != "html_inline")
    assert [(s.text, s.span) for s in split_sentences(text)] == [(shown, (0, len(text)))]


marks = [
    *" \n\n*_`~|[]()<>\\\"':.#",
    *"- ,  - ,1. ,(a) ,2.1 ,## ,**,~~,|-|,---,===,[ ] ,[means: a: b],Ann is red,if,Rule 1:".split(
        ","
    ),
]


@given(st.lists(st.sampled_from(marks), max_size=40).map("".join))
def test_any_markup_gives_pieces_that_do_not_overlap_or_our_own_error(text):
    with contextlib.suppress(InputError):
        spans = sorted(piece.span for each in split_sentences(text) for piece in each.walk())
        ends = [end for span in spans for end in span]
        assert ends == sorted(ends) and ends[-1] <= len(text)

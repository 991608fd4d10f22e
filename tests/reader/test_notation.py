import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairr_jax import InputError
from fairr_jax.data.corpus import corpus, corpus_documents
from fairr_jax.reading.english import plain_sentences
from fairr_jax.reading.formulas import Atom, Claim, Compound, Rank
from fairr_jax.reading.notation import parse_meaning, write_meaning
from fairr_jax.reading.sums import parse_sum, write_sum

PREDICATES = [
    "is red",
    "promises not to go",
    "has a licence (expired)",
    "opens at 9:30 am",
    "is over {min(2% * Y's price, £40)}",
    "works in R&D",
]
atoms = st.builds(Atom, st.sampled_from(["X", "Ann (HR)", "X's car"]), st.sampled_from(PREDICATES))
holes = st.sampled_from([Compound("&", ()), Compound("|", ()), Compound("parts", (), 2)])


def compounds(parts):
    one, several = st.tuples(parts), st.lists(parts, min_size=2, max_size=3).map(tuple)
    return st.one_of(
        st.builds(Compound, st.sampled_from(["not", "some", "all", "which", "only"]), one),
        st.builds(Compound, st.just("things"), one, st.integers(1, 3)),
        st.builds(Compound, st.just("parts"), several, st.integers(1, 3)),
        st.builds(Compound, st.sampled_from(["&", "|"]), several),
        st.builds(
            Compound,
            st.sampled_from(["xor", "=>", "only if", "==", "unless"]),
            st.tuples(parts, parts),
        ),
    )


references = st.lists(st.sampled_from(["above", "all", "2.1(a)", "2 to 4"]), min_size=1, max_size=2)
ranks = st.just(Rank("otherwise")) | st.builds(
    Rank, st.sampled_from(["despite", "subject to", "except"]), references.map(tuple)
)
formulas = st.recursive(atoms | holes, compounds, max_leaves=6)
claims = st.builds(Claim, formulas, st.lists(ranks, max_size=2).map(tuple))


@given(st.lists(claims, min_size=1, max_size=2).map(tuple))
def test_a_written_meaning_is_read_back_and_has_english(meaning):
    assert parse_meaning(write_meaning(meaning)) == meaning
    assert all(plain_sentences(meaning))


def test_the_held_out_corpus_is_read_back():
    pairs = [*corpus(held_out=True), *corpus_documents(held_out=True)]
    meanings = [parse_meaning(pair.meaning) for pair in pairs]
    assert len(meanings) > 100
    assert [parse_meaning(write_meaning(meaning)) for meaning in meanings] == meanings


sums = st.recursive(
    st.sampled_from(["£40", "2%", "the price", "X's rent", "21 days"]),
    lambda parts: st.builds(
        str.format,
        st.sampled_from(["{} + {}", "{} - ({})", "({}) * {}", "{} / {}", "min({}, {})"]),
        parts,
        parts,
    ),
    max_leaves=5,
)


@given(sums)
def test_a_written_sum_is_read_back(text):
    assert parse_sum(write_sum(*parse_sum(text))) == parse_sum(text)


PIECES = "X: Ann: is red not ( ) { } & | ; => unless some despite otherwise at least 2 of * : ,"


@given(st.lists(st.sampled_from(PIECES.split())).map(" ".join))
def test_any_text_is_a_meaning_or_our_own_error(text):
    with contextlib.suppress(InputError):
        meaning = parse_meaning(text)
        assert parse_meaning(write_meaning(meaning)) == meaning


def test_precedence():
    loose = "not a: b & c: d | e: f => g: h unless i: j"
    assert parse_meaning(loose) == parse_meaning(
        "( ( ( ( not a: b ) & c: d ) | e: f ) => g: h ) unless i: j"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann is red", "subject: predicate"),
        ("( a: b", "not closed"),
        ("a: b &", "not in the notation"),
        ("a: b )", "left over"),
        ("not " * 99 + "a: b", "limit"),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_meaning(text)

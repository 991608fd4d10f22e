import pytest
from fairr_jax.logic.meaning import Atom, Compound, parse_meaning, write_meaning
from hypothesis import given
from hypothesis import strategies as st

from fairr_jax import InputError

atoms = st.builds(
    Atom,
    st.sampled_from(["X", "Ann", "X's car"]),
    st.sampled_from(["is red", "promises not to go"]),
)


def compounds(parts):
    unary = st.builds(Compound, st.sampled_from(["not", "some", "all"]), st.tuples(parts))
    marks = st.sampled_from(["&", "|", "xor", "=>", "==", "unless"])
    return unary | st.builds(Compound, marks, st.tuples(parts, parts))


def flat(formula):
    if isinstance(formula, Atom):
        return formula
    mark, (first, *rest) = formula.mark, map(flat, formula.parts)
    return mark, (*(first[1] if mark in "&|" and first[0] == mark else [first]), *rest)


@given(st.recursive(atoms, compounds, max_leaves=6))
def test_a_written_formula_is_read_back(formula):
    (parsed,) = parse_meaning(write_meaning((formula,)))
    assert flat(parsed) == flat(formula)


def test_precedence():
    loose = "not a: b & c: d | e: f => g: h unless i: j"
    assert parse_meaning(loose) == parse_meaning(
        "( ( ( ( not a: b ) & c: d ) | e: f ) => g: h ) unless i: j"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann is red", "subject: predicate"),
        ("( a: b", "too early"),
        ("a: b )", "left over"),
        ("not " * 99 + "a: b", "limit"),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_meaning(text)

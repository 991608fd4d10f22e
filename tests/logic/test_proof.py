import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairr_jax import InputError
from fairr_jax.logic.proof import MAX_NESTING, Proof, parse_proof

keys = st.from_regex(r"[a-z]{1,6}[0-9]{1,2}", fullmatch=True)
proofs = st.recursive(
    st.builds(Proof, keys),
    lambda inner: st.builds(
        Proof, keys, st.lists(inner, min_size=1, max_size=3).map(tuple), st.none() | keys
    ),
    max_leaves=8,
)
near_proofs = st.lists(st.sampled_from(["(", ")", "->", "%", " ", "triple1", "rule1"])).map("".join)


def test_spare_brackets_do_not_matter():
    expected = Proof("rule1", (Proof("triple1"), Proof("triple2")), "int1")
    assert parse_proof("(((triple1 triple2) -> (rule1 % int1)))") == expected


@given(proofs)
def test_a_written_proof_reads_back(proof):
    assert parse_proof(str(proof)) == proof


@given(st.text() | near_proofs)
def test_any_text_is_a_proof_or_our_own_error(text):
    with contextlib.suppress(InputError):
        proof = parse_proof(text)
        assert parse_proof(str(proof)) == proof


@pytest.mark.parametrize("text", ["", "(", "a b", "(() -> rule1)", "((a) -> )", "((a) -> r))"])
def test_malformed_proofs_are_refused(text):
    with pytest.raises(InputError, match="is not a proof"):
        parse_proof(text)


def test_nesting_works_up_to_its_limit():
    def chain(steps):
        return "((" * steps + "triple1" + ") -> rule1)" * steps

    deepest = chain(MAX_NESTING // 2 - 1)
    assert str(parse_proof(deepest)) == deepest
    with pytest.raises(InputError, match=f"limit of {MAX_NESTING}"):
        parse_proof(chain(MAX_NESTING))

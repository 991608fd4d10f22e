import pytest

from train.meanings_from_forms import proverqa

SENTENCE = "If Ann sings and dances, then she wins."


@pytest.mark.parametrize(
    ("formula", "meanings"),
    [
        ("(sings(Ann) ∧ dances(Ann)) → wins(Ann)", ["Ann: sings & Ann: dances => Ann: wins"]),
        ("sings(Ann) → (dances(Ann) ∧ wins(Ann))", []),
    ],
)
def test_a_formula_is_learned_only_if_it_turns_where_its_sentence_does(formula, meanings):
    assert [meaning for _, meaning in proverqa({"logic": {SENTENCE: formula}})] == meanings

import pytest

from fairr_jax.documents.sentences import split_sentences
from fairr_jax.reading.pieces import pieces_of


@pytest.mark.parametrize(
    ("text", "before"),
    [
        ("Cards are free. Lost yours? We replace it.", ("Cards are free.", "Lost yours?")),
        ("Lost yours? [means: skip other] We replace it.", ("Lost yours?",)),
        ("Cards are free. Is Ann a member?\n\nBob is a member.", ("Cards are free.",)),
        ("Cards are free. Is Ann a member? Is Bob?", ("Cards are free.",)),
    ],
)
def test_a_question_is_context_only_for_statements_in_its_paragraph(text, before):
    assert pieces_of(split_sentences(text))[-1].context.before == before

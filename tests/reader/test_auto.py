"""Which reader `auto` gives a sentence to."""

import pytest

from fairr_jax import Reasoner
from fairr_jax.reading.reader.auto import AutoReader
from fairr_jax.reasoning import Read, ReadQuery


class English:
    def __init__(self, formula="skip other"):
        self.seen, self.formula = [], formula

    def fits(self, query):
        return len(query.sentence) < 200

    def read(self, queries):
        self.seen += [query.sentence for query in queries]
        return [Read(self.formula)] * len(queries)


@pytest.mark.parametrize(
    ("sentence", "is_plain"),
    [
        ("Ann is a pilot.", True),
        ("Red, big things are kind.", True),
        ("Anyone over 18 can vote.", True),
        ("Interns may only deploy to staging.", False),
        ("Ann has a licence (expired).", False),
        ("He is 5.", False),
        ("Ann was a member until 2019.", False),
        ("However, children cannot vote.", False),
    ],
)
def test_the_small_reader_keeps_only_what_it_can_say_back(reasoner, sentence, is_plain):
    english = English()
    (read,) = AutoReader(reasoner.reader.small, lambda: english, 0.5).read([ReadQuery(sentence)])
    assert (read.is_plain, english.seen) == (is_plain, [] if is_plain else [sentence])


@pytest.mark.parametrize(
    ("english", "kept"),
    [
        ("X: is tall | X: is kind => X: is running", "X: is tall & X: is kind => X: is running"),
        ("some ( X: is tall & X: is running )", "some ( X: is tall & X: is running )"),
        ("skip other", "skip other"),
    ],
)
def test_english_only_says_whether_a_bare_plural_speaks_of_all(reasoner, english, kept):
    reader = AutoReader(reasoner.reader.small, lambda: English(english), 0.5)
    (read,) = reader.read([ReadQuery("Tall, kind people are running.")])
    assert read.formula == kept


def test_a_sentence_that_is_too_long_is_set_aside_with_its_cause(reasoner):
    modules = reasoner.rule_selector, reasoner.fact_selector, reasoner.composer
    own = Reasoner(*modules, AutoReader(reasoner.reader.small, English, 0.5))
    (reading,) = own.read(f"Ann was {'very, ' * 50}very late.")
    assert reading.is_set_aside
    assert "too long" in reading.warning


def test_offline_an_unread_sentence_is_a_doubt_on_a_true(reasoner):
    theory = "Users have access. Al is a user. Suspended accounts lose it all, regardless of that."
    result = reasoner.prove(theory, "Al has access.")
    (doubt,) = result.doubts
    assert result.answer == "True"
    assert "could not be downloaded" in doubt.message

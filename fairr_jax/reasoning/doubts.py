"""What clauses speak of, for the doubter."""

from collections.abc import Iterable

from fairr_jax.answers.doubter import Topic
from fairr_jax.language.expansion import Expansion
from fairr_jax.language.stems import stems
from fairr_jax.language.words import split_words
from fairr_jax.logic.plain import Clause, is_variable


def topics_of(clauses: Iterable[Clause], expansion: Expansion) -> set[Topic]:
    """A variable's subject has no words."""
    topics = set()
    for clause in filter(expansion.book.is_said, clauses):
        subject, phrase = expansion.book.atom(clause)
        is_general = is_variable(clause.arguments[0])
        said = stems(phrase) - {"x"} or frozenset(split_words(phrase))
        topics.add((said, frozenset() if is_general else stems(subject)))
    return topics

"""Words that make a sentence or an atom more than it seems, so that no small reader may take it."""

from itertools import pairwise

from fairr_jax import memo
from fairr_jax.language import function_words as table
from fairr_jax.language.inflection import has_s, word_classes
from fairr_jax.language.tokens import tokens
from fairr_jax.language.written_words import digits
from fairr_jax.reading.formulas import Atom

_JOINTS = frozenset().union(
    *(table.CONDITIONS, table.CONNECTIVES, table.RELATIVES, table.DENIALS, table.EXCEPTIONS),
    *(table.QUANTIFIERS, table.HEDGES, table.PRONOUNS, table.POSSESSIVES, table.ANYONE),
    "may will would shall should provided while once however otherwise ( ; :".split(),
) - {"person", "thing", "individual"}
_NOT_OF_A_KIND = frozenset(
    """certain various numerous multiple other such same said remaining following above according
    therefore thus hence nevertheless instead still now today tomorrow next here""".split()
)
_MOST_WORDS = 60


def could_be_plain(sentence: str) -> bool:
    words = tokens(sentence.lower())
    is_quoting = any(mark in sentence for mark in '"“”')
    if is_quoting or len(words) > _MOST_WORDS or not {"(", ";", ":"}.isdisjoint(words):
        return False
    new = {noun for article, noun in pairwise(words) if article in ("a", "an")}
    # "If someone feeds a cat, the cat is glad" is of no one cat.
    return not any(article == "the" and noun in new for article, noun in pairwise(words))


@memo.by_sentence
def is_plain(atom: Atom) -> bool:
    """No word in it could join clauses or point elsewhere, and its subject is one thing."""
    subject, predicate = tokens(atom.subject.lower()), tokens(atom.predicate.lower())
    if not subject or not _JOINTS.isdisjoint([*subject, *predicate]) or "," in subject:
        return False
    is_class = has_s(subject[-1]) and "NOUN" in word_classes(subject[-1]) and subject[0] != "the"
    is_name = subject[0] not in ("a", "an") and table.AUXILIARIES.isdisjoint(subject)
    return is_name and not is_class and (len(subject) == 1 or not _qualifies_all(subject[0]))


def is_kind(words: str) -> bool:
    """Not the "certain mushroom", "two member" or "however child" of a sentence's opening."""
    first = next((word for word in tokens(words.lower()) if word not in ("a", "an")), "")
    is_count = first.isdecimal() or bool(digits(first))
    return bool(first) and not is_count and not _qualifies_all(first)


def _qualifies_all(word: str) -> bool:
    return word in _NOT_OF_A_KIND or word_classes(word) == {"ADV"}

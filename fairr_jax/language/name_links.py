"""Links that come from names: what kind of thing one is, and when two stand for one thing."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations

from fairr_jax.language.function_words import ARTICLES, PREPOSITIONS
from fairr_jax.language.inflection import word_classes
from fairr_jax.language.link_rules import X, alike, gives, of_anything, passing, said
from fairr_jax.language.phrasebook import OWNS, SLOT, Phrasebook, Words, name_key, words_of
from fairr_jax.language.rewriting import CANCELLING
from fairr_jax.logic.plain import Clause, PlainRule

_MOST_NAMES_TOLD_APART = 100


def name_links(book: Phrasebook) -> Iterator[PlainRule]:
    yield from _names(book)
    yield from _roles(book)
    yield from _identities(book)


def _names(book: Phrasebook) -> Iterator[PlainRule]:
    """Server 12 is a server, the back door is a door, and Felix is Felix."""
    classes = {key for key, words in book.phrases if words[:2] in (("is", "a"), ("is", "an"))}
    named = {key for key, words in book.phrases if words[0] == "is" and key not in classes}
    for name, written in book.names.items() if classes or named else ():
        words = words_of(written)
        is_definite = words[0] == "the" or not word_classes(name)
        if is_definite and (itself := book.key_of(("is", *words))) in named:
            yield gives(said(itself, name))
        noun = _noun_of(words) if classes else ()
        for start in range(len(noun)):
            if start and noun[start - 1].lower() in CANCELLING:
                break
            if (kind := book.key_of(("is", *noun[start:]))) in classes:
                yield gives(said(kind, name))
    if book.has(("is", SLOT)) and len(book.names) <= _MOST_NAMES_TOLD_APART:
        same = book.key_of(("is", SLOT))
        yield from (gives(said(same, name, name)) for name in book.names)
        yield from (gives(said(same, *pair).opposite()) for pair in permutations(book.names, 2))


def _roles(book: Phrasebook) -> Iterator[PlainRule]:
    """What is said of the chair holds of whoever is the chair, and the reverse."""
    roles = {
        name_key(words[1:]): key
        for key, words in book.phrases
        if words[:2] == ("is", "the") and SLOT not in words
    }
    for clause in book.clauses if roles else ():
        role = roles.get(clause.arguments[0])
        if role and role != clause.predicate and not clause.variables:
            held = clause._replace(arguments=(X, *clause.arguments[1:]))
            yield from alike(clause, held, said(role, X))


def _identities(book: Phrasebook) -> Iterator[PlainRule]:
    """If Ann's father is Bo, what is said of the one holds of the other.

    Given that Bo is a friend of Ann, and no other is named, what holds of Bo holds of Ann's friend.
    """
    about = defaultdict[str, dict[str, None]](dict)  # the predicates of each description
    holders = defaultdict[str, list[Clause]](list)
    named = []
    for clause in book.clauses:
        subject, words = clause.arguments[0], book.wording(clause.predicate)
        if words[0] == "is" and words[1:] and not clause.variables:
            if words[-2:] == ("of", SLOT) and words[1] in ARTICLES and words.count(SLOT) == 1:
                part = name_key(("X", "'s", *words[2:-2])).partition(OWNS)[2]
                holders[clause.arguments[1] + OWNS + part].append(clause)
            elif _is_a_name(words[1:], book) and _is_description(subject, book):
                named.append(clause)
                continue
        about[subject.partition(OWNS)[2] or subject][clause.predicate] = None

    def pairs(name: str, thing: str) -> Iterator[tuple[Clause, Clause]]:
        for key in about.get(thing.partition(OWNS)[2] or thing, ()):
            objects = of_anything(key).arguments[1:]
            yield said(key, name, *objects), said(key, thing, *objects)

    for clause in named:
        name = name_key(book.wording(clause.predicate)[1:])
        for pair in pairs(name, clause.arguments[0]):
            yield from alike(*pair, clause)
    for thing, (clause, *others) in holders.items():
        for pair in () if others else pairs(clause.arguments[0], thing):
            yield from passing(*pair, clause)


def _is_a_name(words: Words, book: Phrasebook) -> bool:
    """Not the "Green" of "The door is Green"."""
    is_proper = words[0][0].isupper() and "ADJ" not in word_classes(words[0].lower())
    return is_proper and name_key(words) in book.names


def _is_description(subject: str, book: Phrasebook) -> bool:
    return OWNS in subject or book.written_name(subject).startswith("the ")


def _noun_of(name: Words) -> Words:
    """The common noun in a name; none in "Rose" or "Nina Hall"."""
    if "'s" in name:
        return name[len(name) - name[::-1].index("'s") :]
    words = name[1:] if name[0] == "the" else name
    for at, word in enumerate(words[1:], 1):
        is_label = len(word) == 1 or any(map(str.isdigit, word))
        if (
            is_label
            or word in PREPOSITIONS
            or (words[at - 1].islower() and not word.islower() and name[0] != "the")
        ):
            return words[:at]
    return words if name[0] == "the" and words[-1:] and words[-1].islower() else ()

"""Links: what one phrase says about another by its form alone, whatever its words mean."""

from collections import defaultdict
from collections.abc import Container, Iterator

from fairr_jax.language.function_words import ARTICLES, PREPOSITIONS
from fairr_jax.language.inflection import base_form, has_s, word_classes
from fairr_jax.language.verbs import MODAL_VERBS
from fairr_jax.language.words import indefinite_article
from fairr_jax.logic.rules import LINK, Rule, ordered_rule
from fairr_jax.logic.terms import Literal, Part, Predicate, Term, Variable, Witness
from fairr_jax.reading.phrasebook import Phrasebook
from fairr_jax.reading.phrases import Gap, Words, words_of

X, Y, Z, W = map(Variable, "XYZW")
_MOST_OBJECTS = 2


def links(book: Phrasebook, open_phrases: Container[Predicate]) -> Iterator[Rule]:
    """`open_phrases` have a variable for an object."""
    for number, (predicate, words) in enumerate(list(book.wordings.items())):
        if Gap.VALUE not in words and words.count(Gap.THING) <= _MOST_OBJECTS:
            whole = Literal(predicate, (X, Y, Z)[: 1 + words.count(Gap.THING)])
            yield from _objects(book, whole, open_phrases, -number)
            yield from _every(book, whole, words)
            yield from _comparative(whole, words)
            yield from _unknown_adjective(book, whole, words)
    yield from _names(book)
    yield from _identities(book)
    yield from _existence(book)


def _gives(*literals: Literal) -> Rule:
    return ordered_rule(literals[:-1], literals[-1:], LINK)


def _alike(one: Literal, other: Literal, *given: Literal) -> Iterator[Rule]:
    for first, second in ((one, other), (other, one)):
        yield _gives(first, *given, second)
        yield _gives(first.opposite(), *given, second.opposite())


def _indefinites(words: Words) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """Where "a dog" or "dogs" begins and ends in a phrase, with its noun in the singular."""
    after_verb = 1 + (words[0] in MODAL_VERBS)
    for start in range(after_verb, len(words)):
        has_article = words[start] in ("a", "an")
        ends = (n for n in range(start + 1, len(words)) if words[n] in (*PREPOSITIONS, Gap.THING))
        end = next(ends, len(words))
        noun = tuple(word for word in words[start + has_article : end] if isinstance(word, str))
        opens = start == after_verb or words[start - 1] in PREPOSITIONS
        if has_article and noun:
            yield start, end, noun
        elif opens and noun and noun[0] not in ("the", *PREPOSITIONS) and has_s(noun[-1]):
            yield start, end, (*noun[:-1], base_form(noun[-1]))


def _objects(
    book: Phrasebook, whole: Literal, open_phrases: Container[Predicate], witness: int
) -> Iterator[Rule]:
    """Whoever owns Rex, a dog, owns a dog. And whoever owns a dog owns some thing that is one."""
    words = book.wordings[whole.predicate]
    for start, end, noun in _indefinites(words):
        related = (*words[:start], Gap.THING, *words[end:])
        if related[:2] == ("is", Gap.THING) or not (relation := book.find(related)):
            continue
        kind = book.predicate(("is", indefinite_article(noun[0].lower()), *noun))
        place = 1 + words[:start].count(Gap.THING)
        terms = (*whole.terms[:place], W, *whole.terms[place:])
        yield _gives(Literal(relation, terms), Literal(kind, (W,)), whole)
        if relation in open_phrases and len(whole.terms) == 1:
            thing = Witness(X, witness, " ".join(noun))
            yield _gives(whole, Literal(relation, (X, thing)))
            yield _gives(whole, Literal(kind, (thing,)))


def _every(book: Phrasebook, whole: Literal, words: Words) -> Iterator[Rule]:
    """Whoever hates every dog hates Rex, a dog."""
    at = next((at for at, word in enumerate(words[:-1]) if word in ("every", "all")), 0)
    if at and Gap.THING not in words:
        related, kind = book.find((*words[:at], Gap.THING)), book.find(("is", *words[at + 1 :]))
        if related and kind:
            yield _gives(whole, Literal(kind, (Y,)), Literal(related, (X, Y)))


def _comparative(whole: Literal, words: Words) -> Iterator[Rule]:
    """What is taller than what is taller than Cy is taller than Cy."""
    if words[0] == "is" and words[-2:] == ("than", Gap.THING) and len(words) < 6:
        is_comparative = words[1] == "more" or str(words[1]).endswith("er")
        if is_comparative and words[1] != "other" and len(whole.terms) == 2:
            yield _gives(whole, whole._replace(terms=(Y, Z)), whole._replace(terms=(X, Z)))


def _unknown_adjective(book: Phrasebook, whole: Literal, words: Words) -> Iterator[Rule]:
    """Alone, "is quiet and drins" may hold a verb; not so in a theory that has "is drins"."""
    word = str(words[0])
    is_unknown = len(words) == 1 and not (word_classes(word) or word_classes(base_form(word)))
    adjective = book.find(("is", word)) if is_unknown else None
    if adjective and book.wordings[adjective] == ("is", word):
        yield from _alike(whole, Literal(adjective, (X,)))


def _names(book: Phrasebook) -> Iterator[Rule]:
    """Felix is Felix, the back door is a back door, and server 12 is a server."""
    for name, written in book.names.written.items():
        words = words_of(written)
        same = book.find(("is", *words))
        is_spelt_so = bool(same and book.wordings[same][1:] == words and not written.islower())
        is_proper = not isinstance(name, Part) and (is_spelt_so or not word_classes(written))
        own = (words if words[0] == "the" or is_proper else (), _noun_of(words))
        for predicate in dict.fromkeys(book.find(("is", *each)) for each in own if each):
            if predicate:
                yield _gives(Literal(predicate, (name,)))


def _noun_of(name: tuple[str, ...]) -> tuple[str, ...]:
    if "'s" in name:
        return name[len(name) - name[::-1].index("'s") :]
    is_numbered = len(name) > 1 and (len(name[-1]) == 1 or any(map(str.isdigit, name[-1])))
    return name[:-1] if is_numbered else ()


def _existence(book: Phrasebook) -> Iterator[Rule]:
    """If Rex is a dog, there is a dog."""
    for said in dict.fromkeys(each.affirmed() for each in book.literals):
        if said.terms == ("there",) and book.wordings[said.predicate][1:2] in (("a",), ("an",)):
            yield _gives(said._replace(terms=(X,)), said)


def _identities(book: Phrasebook) -> Iterator[Rule]:
    """If Al is the chair, or Ann's father is Bo, what is said of the one holds of the other."""
    said_of = defaultdict[object, dict[Literal, None]](dict)  # each name, and each role
    for literal in book.literals:
        subject = literal.terms[0]
        said_of[subject.role if isinstance(subject, Part) else subject][literal] = None
    for same in list(book.literals):
        subject, words = same.terms[0], book.wordings[same.predicate]
        if words[0] != "is" or not words[1:] or any(isinstance(word, Gap) for word in words):
            continue
        text = tuple(map(str, words[1:]))
        if (other := book.names.term(text)) not in book.names.written or other == subject:
            continue
        if text[0] == "the":
            yield from _sharing(
                said_of[other] | said_of[subject], same._replace(terms=(W,)), W, other
            )
        elif _is_proper(text[0]) and not same.variables and _is_description(subject, book):
            role = subject.role if isinstance(subject, Part) else subject
            yield from _sharing(said_of[role] | said_of[other], same, other, subject)


def _sharing(said: dict[Literal, None], same: Literal, one: Term, other: Term) -> Iterator[Rule]:
    for predicate, arity in dict.fromkeys((each.predicate, len(each.terms)) for each in said):
        if predicate is not same.predicate:
            rest = tuple(Variable(f"Y{n}") for n in range(arity - 1))
            pair = Literal(predicate, (other, *rest)), Literal(predicate, (one, *rest))
            yield from _alike(*pair, same)


def _is_proper(word: str) -> bool:
    """Not the "Green" of "The door is Green"."""
    return word[0].isupper() and word not in ARTICLES and "ADJ" not in word_classes(word.lower())


def _is_description(term: Term, book: Phrasebook) -> bool:
    return isinstance(term, Part) or book.names.say(term).startswith("the ")

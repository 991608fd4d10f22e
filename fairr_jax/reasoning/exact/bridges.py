"""Where one rule's conclusion meets a condition that is worded otherwise."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from fairr_jax.entailment import asking
from fairr_jax.language.stems import are_other_words
from fairr_jax.logic.rules import Origin, Rule
from fairr_jax.logic.terms import Literal, Part, Term, Variable, is_ground, nested
from fairr_jax.logic.values import Bound, are_comparable
from fairr_jax.reading.english import atom_sentence
from fairr_jax.reading.phrasebook import Phrasebook
from fairr_jax.reasoning.exact.evidence import Finding, root_of
from fairr_jax.runtime.tasks import Task

_MOST_TRIED = 4  # phrases for one condition


class Pair(NamedTuple):
    premise: Literal
    condition: Literal
    is_consequence: bool = True  # some rule concludes the premise


class Phrases:
    """Some literals of a theory's rules, by their content words."""

    def __init__(self, literals: Iterable[Literal], book: Phrasebook) -> None:
        self._book, self._by_word = book, defaultdict[str, list[Literal]](list)
        for literal in dict.fromkeys(each for each in literals if not each.predicate.is_helper):
            for word in sorted(book.content_words(literal)):
                self._by_word[word].append(literal)

    def with_any(self, words: frozenset[str]) -> list[Literal]:
        return list(dict.fromkeys(o for word in sorted(words) for o in self._by_word.get(word, ())))

    def like(self, wanted: Literal) -> list[Literal]:
        """Those that share half the words of the shorter, said of the same thing."""
        words = self._book.content_words(wanted)
        shares: dict[Literal, float] = {}
        for other in self.with_any(words):
            if are_other_words(other.predicate.label, wanted.predicate.label):
                continue
            theirs = self._book.content_words(other)
            if 2 * len(words & theirs) >= min(len(words), len(theirs)):
                for each in self._said_of(other, wanted):
                    shares[each] = len(words & theirs) / len(words | theirs)
        return sorted(shares, key=lambda each: -shares[each])[:_MOST_TRIED]

    def _said_of(self, other: Literal, wanted: Literal) -> Iterator[Literal]:
        subject, own = other.terms[0], wanted.terms[0]
        variables = list(
            dict.fromkeys(v for t in other.things for v in nested(t) if type(v) is Variable)
        )
        choices: list[Term] = [root_of(own)] if isinstance(subject, Part) else [*nested(own)]
        for choice in choices if variables else choices[:1]:
            named = other.bound(dict(zip(variables, [choice, *wanted.things[1:]], strict=False)))
            is_related = not {*map(root_of, named.things)}.isdisjoint(map(root_of, wanted.things))
            is_same_phrase = self._plain(named).predicate is wanted.predicate
            is_new = not is_same_phrase or Part in (type(named.terms[0]), type(own))
            is_new = is_new and self._plain(named).topic != wanted.topic
            if is_new and is_related and all(map(is_ground, named.things)):
                yield named

    def _plain(self, literal: Literal) -> Literal:
        return plain_of(literal, self._book)


def plain_of(literal: Literal, book: Phrasebook) -> Literal:
    """With a variable in the place of any sum."""
    meaning = book.sums.get(literal.predicate)
    return meaning.parts(literal, Variable("computed"))[0] if meaning else literal


def bridge(pair: Pair, book: Phrasebook) -> Task[Finding]:
    """Of two phrases with values, the selector is asked only whether that is the same value."""
    premise, wanted = pair.premise, pair.condition.affirmed()
    said, plain = book.sentence(premise), plain_of(premise, book)
    if wanted.predicate in book.sums or not _are_alike(plain, wanted):
        if wanted.variables or (plain.predicate.values and book.values(wanted)):
            return Finding(book.sentence(wanted), asking.SILENT)
        condition = book.sentence(wanted)
        verdict = yield from asking.judged([said], condition, is_consequence=pair.is_consequence)
        sides = {"meets": (premise, wanted), "fails": (premise, wanted.opposite())}
    else:
        condition = atom_sentence(book.atom(wanted, book.values(premise)))
        verdict = yield from asking.judged([said], condition)
        carried = plain.topic._replace(positive=premise.positive)
        sides = {
            "meets" if premise.positive else "fails": (
                carried,
                wanted.topic._replace(positive=premise.positive),
            )
        }
    verdict = replace(verdict, sentences=(said,)) if verdict.finding != "open" else verdict
    if verdict.finding not in sides:
        return Finding(condition, verdict if verdict.finding == "open" else asking.SILENT)
    given, follows = sides[verdict.finding]
    return Finding(
        condition, verdict, Rule((given,), (follows,), Origin("entailment", score=verdict.score))
    )


def joint_bridge(known: Iterable[Literal], wanted: Literal, book: Phrasebook) -> Task[Finding]:
    """Where several things that are known have a condition's words between them."""
    words, condition = book.content_words(wanted), book.sentence(wanted)
    parts = [
        each
        for each in known
        if each.positive and each.terms[0] == wanted.terms[0] and book.content_words(each) < words
    ]
    if frozenset[str]().union(*map(book.content_words, parts)) != words or wanted.bounds:
        return Finding(condition, asking.SILENT)
    said = tuple(map(book.sentence, parts))
    verdict = yield from asking.judged(said, condition)
    if verdict.finding != "meets":
        return Finding(condition, asking.SILENT)
    rule = Rule(tuple(parts), (wanted,), Origin("entailment", score=verdict.score))
    return Finding(condition, replace(verdict, sentences=said), rule)


def _are_alike(one: Literal, other: Literal) -> bool:
    """Whether both have values, and of the same kinds as far as can be told."""
    if not one.predicate.values or one.predicate.values != other.predicate.values:
        return False
    pairs = zip(one.bounds, other.bounds, strict=True)
    known = ((a, b) for a, b in pairs if isinstance(a, Bound) and isinstance(b, Bound))
    return all(are_comparable(a.value, b.value) for a, b in known)

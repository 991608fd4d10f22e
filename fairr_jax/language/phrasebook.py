"""One theory's names and phrases: atoms as clauses of the step language, and clauses as English.

It finds the names and variables in a predicate, and gives the rest one key. It parses nothing.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fairr_jax import memo
from fairr_jax.errors import InputError
from fairr_jax.language.english import as_sentence, say
from fairr_jax.language.function_words import ARTICLES, MODALS, POSSESSIVES, PREPOSITIONS
from fairr_jax.language.inflection import has_s, lemma, word_classes
from fairr_jax.language.rewriting import IMPERSONAL
from fairr_jax.language.written_words import digits, verb_base
from fairr_jax.logic.meaning import VARIABLES, Atom
from fairr_jax.logic.plain import MAX_ARGUMENTS, VARIABLE_MARK, Clause, Sign

SLOT = "·"
OWNS = " 's "  # in the key of "Ann's car", and of "X's car"
Words = tuple[str, ...]

_UNCOUNTED = ARTICLES | POSSESSIVES | {"any", "own"}
_LONGEST_NAME = 9  # words
_Span = tuple[int, int, str]


class Phrase(NamedTuple):
    """A predicate's key, with one way in which it was written."""

    key: str
    words: Words


@memo.by_sentence
def words_of(text: str) -> Words:
    return tuple(re.sub(r"(?<=\S)'s\b", " 's", text).split())


@memo.by_word
def name_key(words: Words) -> str:
    """Names differ unless they differ only in case, "the", or the number of a common noun."""
    if words[0] in VARIABLES and words[1:2] in ((), ("'s",)):
        return VARIABLE_MARK + words[0] + name_key(("x", *words[1:]))[1:]
    lower = [word.lower().strip(".#?") or word for word in words]
    if (lower[0] in ARTICLES or "'s" in lower) and word_classes(lower[-1]):
        lower[-1] = lemma(lower[-1])
    return " ".join(
        lower[1:] if lower[0] in ARTICLES and words[0] != "A" and lower[1:] else lower
    ).lstrip(VARIABLE_MARK)


def spaced(words: Iterable[str]) -> str:
    return " ".join(words).replace(" 's", "'s")


class Phrasebook:
    def __init__(self, atoms: Sequence[Atom]) -> None:
        self.names: dict[str, str] = {}  # as each was first written
        self.phrases: dict[Phrase, None] = {}
        self._wordings: dict[str, Words] = {}
        self._parts: set[str] = set()  # what is owned: the "car" of "Ann's car"
        self._slotted: dict[str, tuple[str, tuple[str, ...]]] = {}
        self._clauses: dict[Atom, Clause] = {}
        predicates = [words_of(text) for text in dict.fromkeys(atom.predicate for atom in atoms)]
        self._proper = {
            word.lower()
            for words in predicates
            for word in words[
                : 2 if words[1:-1] in (("a",), ("an",)) else None
            ]  # no class is a name
            if not word.islower() and not word_classes(word.lower())
        }
        for subject in dict.fromkeys(atom.subject for atom in atoms):
            self._note_name(words_of(subject))
        self._note_objects(predicates)

    def knows(self, atom: Atom) -> bool:
        """Whether it brings no new name and no new phrase."""
        return self.is_name(atom.subject) and atom.predicate in self._slotted

    @property
    def clauses(self) -> Iterable[Clause]:
        """Of every atom so far."""
        return dict.fromkeys(self._clauses.values())

    def is_name(self, subject: str) -> bool:
        return name_key(words_of(subject)) in self.names

    def wording(self, key: str) -> Words:
        return self._wordings[key]

    def clause(self, atom: Atom) -> Clause:
        if atom not in self._clauses:
            if atom.predicate not in self._slotted:
                self._slotted[atom.predicate] = self._slot(words_of(atom.predicate))
            key, objects = self._slotted[atom.predicate]
            subject = name_key(words_of(atom.subject))
            self._clauses[atom] = Clause(Sign.HOLDS, key, (subject, *objects))
        return self._clauses[atom]

    def key_of(self, words: Words) -> str:
        """The same for wordings that differ only in case, articles, number or tense."""
        lower = [word.lower() if word != "A" else word for word in words]
        verbs = 2 if lower[0] in MODALS else 1
        keys = [verb_base(word) for word in lower[:verbs]]
        keys[0] = lower[0] if verbs == 2 else keys[0]
        # ProofWriter's templates take any word for a verb: "it paintings", and "they painting".
        keys[0] = verb_base(keys[0]) if keys[0].endswith("ing") else keys[0]
        for word in lower[verbs:]:
            if word not in _UNCOUNTED:
                keys.append(digits(word) or (word if word in self._proper else lemma(word)))
        return " ".join([SLOT, *keys])

    def has(self, words: Words) -> bool:
        return self.key_of(words) in self._wordings

    def add(self, words: Words) -> str:
        self.phrases[phrase := Phrase(self.key_of(words), words)] = None
        self._wordings.setdefault(phrase.key, words)
        return phrase.key

    def is_said(self, clause: Clause) -> bool:
        """Whether it has English, unlike bookkeeping."""
        return clause.predicate in self._wordings

    def atom(self, clause: Clause) -> Atom:
        subject, *objects = map(self.written_name, clause.arguments)
        words = self._wordings[clause.predicate]
        return Atom(subject, spaced(objects.pop(0) if word == SLOT else word for word in words))

    def sentence(self, clause: Clause) -> str:
        return as_sentence(say(*self.atom(clause), clause.sign == Sign.HOLDS))

    def written_name(self, key: str) -> str:
        if key in self.names:
            return self.names[key]
        owner, _, part = key.rpartition(OWNS)
        if not owner:
            return key[1] if key[0] == VARIABLE_MARK else "something"
        if part[0] == "#":  # a thing that is only known to exist
            return f"some {part.partition(' ')[2] or 'thing'}".replace("some thing", "something")
        return f"{self.written_name(owner)}'s {part}"

    def _note_name(self, words: Words) -> None:
        key = name_key(words)
        owner, _, part = key.partition(OWNS)
        if part:
            self._parts.add(part)
            self._note_name(words[: words.index("'s")])
        if owner[0] != VARIABLE_MARK:
            opening = words[0].lower() if words[0].lower() in ARTICLES and words[1:] else words[0]
            self.names.setdefault(key, spaced((opening, *words[1:])))

    def _note_objects(self, predicates: Sequence[Words]) -> None:
        """What stands where some rule has a variable is a name, if it is one definite thing."""
        patterns = {
            re.sub(r"\b[XYZW]\b", "(.+)", re.escape(" ".join(words)))
            for words in predicates
            if not set(words).isdisjoint(VARIABLES) and words[:-1] != ("is",)
        }
        patterns.add(r"is (?:more \w+|\w+er) than ([A-Z].*)")  # comparisons form chains
        for pattern in map(re.compile, sorted(patterns)):
            for found in filter(None, (pattern.fullmatch(" ".join(words)) for words in predicates)):
                for words in map(words_of, found.groups()):
                    if _is_definite(words):
                        self._note_name(words)

    def _slot(self, words: Words) -> tuple[str, tuple[str, ...]]:
        spans, at = list[_Span](), 1
        while at < len(words):
            span = self._name_at(words, at)
            spans += [span] if span else []
            at = span[1] if span else at + 1
        spans.sort(key=lambda span: span[2][0] != VARIABLE_MARK)
        if any(key[0] == VARIABLE_MARK for _, _, key in spans[MAX_ARGUMENTS - 1 :]):
            raise InputError(f"a phrase of it relates over the limit of {MAX_ARGUMENTS} things")
        kept, slotted = sorted(spans[: MAX_ARGUMENTS - 1]), list(words)
        for start, end, _ in reversed(kept):
            slotted[start:end] = [SLOT]
        return self.add(tuple(slotted)), tuple(key for _, _, key in kept)

    def _name_at(self, words: Words, start: int) -> _Span | None:
        first, before = words[start], words[start - 1]
        if first not in VARIABLES:
            follows_verb = start == 1 + (words[0] in MODALS)
            opens = first == "the" or not first.islower() or follows_verb or before in PREPOSITIONS
            if not opens or before in ("is", "be", "a", "an") or first in ("a", "an"):
                return None
        for end in range(min(len(words), start + _LONGEST_NAME), start, -1):
            key = name_key(words[start:end])
            owner, _, part = key.partition(OWNS)
            is_variable = owner[0] == VARIABLE_MARK
            is_known = is_variable or (owner in self.names and owner not in IMPERSONAL)
            is_whole = (is_variable and not part) or end == len(words) or _ends_name(words[end])
            if (
                is_known
                and is_whole
                and words[end - 1] != "'s"
                and (not part or part in self._parts)
            ):
                return start, end, key
        return None


def _ends_name(following: str) -> bool:
    is_adverb = "ADV" in word_classes(following) and "NOUN" not in word_classes(following)
    return following in PREPOSITIONS or following in (*ARTICLES, *VARIABLES, "'s") or is_adverb


def _is_definite(words: Words) -> bool:
    if not set(words).isdisjoint({*VARIABLES, *PREPOSITIONS} - {"of"}) or digits(words[0]):
        return False
    if words[0] == "the" or not spaced(words).islower():
        return words[0] not in ("a", "an")
    return words[0] not in _UNCOUNTED and not has_s(words[-1])

"""Who or what a rule's variables stand for in a case: the person, or a thing named by its kind."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from fairr_jax.entailment import asking
from fairr_jax.language.function_words import GRAMMATICAL
from fairr_jax.language.inflection import word_classes
from fairr_jax.language.stems import stems
from fairr_jax.language.words import indefinite_article
from fairr_jax.logic.relevance import instance
from fairr_jax.logic.rules import Rule
from fairr_jax.logic.terms import THING, Literal, Part, Term, Variable, nested
from fairr_jax.reading.english import atom_sentence
from fairr_jax.reading.formulas import Atom
from fairr_jax.reading.phrasebook import Phrasebook
from fairr_jax.reading.phrases import spaced
from fairr_jax.reasoning.exact.evidence import root_of
from fairr_jax.runtime.tasks import Task

THE_ANSWER = "the answer"  # the subject of a question that is put as it was written
_LONGEST_NOUN = 3  # words
_A_PERSON = "It is a person."
_ME = re.compile(r"\b(?:I|[Mm]y)\b")
_X = Variable("X")


class Cast:
    """X is the person whom the case is about, unless what its rule says of it fits no person.

    With `by_letters` the reader kept X and proper names for people, so the selector is not asked.
    """

    def __init__(self, book: Phrasebook, *, by_letters: bool = False) -> None:
        self._book, self._by_letters = book, by_letters
        self.person: Term = self._named("I")
        self._speaker: Term | None = None  # "I", where the question is about someone else
        self._is_person: dict[str, bool] = {}
        self._stand_ins: set[Term] = set()

    def choose_person(self, said: Sequence[Atom], case: Sequence[str]) -> Task[None]:
        """Where none of these speaks of "I", the first subject who is someone by name."""
        subjects = dict.fromkeys(root_of(self._book.literal(atom).terms[0]) for atom in said)
        has_me = self.person in subjects or any(_ME.search(atom.predicate) for atom in said)
        for subject in () if has_me else subjects:
            name = self._book.names.say(subject)
            is_name = name[0].isupper() and name.lower() not in GRAMMATICAL
            is_name = is_name and not isinstance(subject, Variable)
            if is_name and (self._by_letters or (yield from self._ask(f"It is {name}."))):
                self._speaker = self.person if any(map(_ME.search, case)) else None
                self.person = subject
                return

    def by_kind(self, rule: Rule) -> Task[Rule]:
        """With "the student" for a student, whoever that is."""
        kindless = [each for each in _letters(rule) if not self._noun(rule, each)]
        return (yield from self._cast(rule, kindless))

    def cast(self, rule: Rule) -> Task[Rule]:
        return (yield from self._cast(rule, _letters(rule)))

    def about(self, rule: Rule, thing: Term) -> Task[Rule]:
        """A rule for some kind of thing, said of the one that a question asks about."""
        letter, name = rule.conclusions[0].terms[0], self._book.names.say(thing)
        is_named = name.startswith("the ") and name != THE_ANSWER
        if not (is_named and isinstance(letter, Variable)):
            return rule
        is_person = letter == (yield from self._the_person(rule, _letters(rule)))
        return rule if is_person else instance(rule, {letter: thing})

    def only_names(self, condition: Literal) -> bool:
        """As "the bag is a bag" does, which no other rule could settle."""
        thing = condition.terms[0]
        own = stems(self._book.names.say(thing)) if thing in self._stand_ins else frozenset()
        return bool(own and self._kind(condition)) and self._book.content_words(condition) <= own

    def atom(self, literal: Literal) -> Atom:
        """ "It is a bag", and not "The bag is a bag"."""
        atom = self._book.atom(literal)
        is_of_kind = literal.terms[0] in self._stand_ins and self._kind(literal)
        return atom._replace(subject="it") if is_of_kind else atom

    def sentence(self, literal: Literal) -> str:
        return atom_sentence(self.atom(literal), literal.positive)

    def _the_person(self, rule: Rule, letters: Sequence[Variable]) -> Task[Variable | None]:
        """The first of these that may be one."""
        terms = (t for each in rule.literals for thing in each.things for t in nested(thing))
        is_taken = self.person in terms
        for letter in letters:
            if is_taken and not self._noun(rule, letter):
                continue
            if letter == _X if self._by_letters else (yield from self._may_be_one(rule, letter)):
                return letter
        return None

    def _may_be_one(self, rule: Rule, letter: Variable) -> Task[bool]:
        """By its kind; or with none, by the first and the last that the rule says of it."""
        if noun := self._noun(rule, letter):
            return (yield from self._ask(f"It is {indefinite_article(noun.lower())} {noun}."))
        said = (*rule.conditions, *rule.conclusions)
        own = [c for c in said if c.terms[:1] == (letter,) and not c.predicate.is_helper]
        atoms = (self._book.atom(each)._replace(subject="it") for each in (*own[:1], *own[-1:]))
        text = " ".join(dict.fromkeys(map(atom_sentence, atoms)))
        return not text or (yield from self._ask(text))

    def _ask(self, sentence: str) -> Task[bool]:
        if sentence not in self._is_person:
            verdict = yield from asking.judged([sentence], _A_PERSON)
            self._is_person[sentence] = verdict.finding != "fails"
        return self._is_person[sentence]

    def _who(self, rule: Rule, letter: Variable) -> Task[Term]:
        """Asked about Idris, a rule for "your child" is about the speaker's, and not his."""
        subject = next(iter(rule.conclusions[0].terms), None)  # a helper may have none
        if self._speaker and not self._by_letters and isinstance(subject, Part):
            role = f"It is {indefinite_article(subject.role)} {subject.role}."
            if subject.owner == letter and (yield from self._ask(role)):
                return self._speaker
        return self.person

    def _cast(self, rule: Rule, letters: Sequence[Variable]) -> Task[Rule]:
        """One of these `letters` may be the person."""
        person = yield from self._the_person(rule, letters)
        binding: dict[Variable, Term] = {}
        for letter in _letters(rule):
            if letter == person:
                binding[letter] = yield from self._who(rule, letter)
            else:
                noun = self._noun(rule, letter)
                binding[letter] = self._named(f"the {noun}" if noun else "it")
                self._stand_ins.add(binding[letter])
        cast = instance(rule, binding)
        return replace(cast, conditions=_said(cast.conditions))

    def _kind(self, condition: Literal) -> tuple[str, ...]:
        """The noun of "is a bag", "is staff" or "is Winter Support"."""
        words = self._book.wordings.get(condition.predicate, ("",))
        if words[0] != "is":
            return ()
        has_article = words[1:2] in (("a",), ("an",))
        plain = takewhile(
            lambda w: isinstance(w, str) and (w == "'s" or w not in GRAMMATICAL) and w[0] != "(",
            words[1 + has_article :],
        )
        noun = tuple(spaced([str(word) for word in plain]).split())
        is_noun = has_article or (noun and word_classes(noun[-1].lower()) <= {"NOUN"})
        return noun if is_noun or (noun and noun[0][0].isupper()) else ()

    def _noun(self, rule: Rule, letter: Variable) -> str:
        own = (c for c in rule.conditions if c.terms[:1] == (letter,) and c.positive)
        kind = next(filter(None, map(self._kind, own)), ())
        return " ".join(kind[-_LONGEST_NOUN:]).replace("'s ", " ")

    def _named(self, text: str) -> Term:
        self._book.names.note(words := tuple(text.split()))
        return self._book.names.term(words)


def _letters(rule: Rule) -> list[Variable]:
    things = (t for each in rule.literals for thing in each.things for t in nested(thing))
    return sorted({each for each in things if isinstance(each, Variable)}, key=_x_first)


def _x_first(letter: Variable) -> tuple[bool, str]:
    return letter.name != "X", letter.name


def _said(conditions: Sequence[Literal]) -> tuple[Literal, ...]:
    return tuple(each for each in conditions if each.predicate is not THING)

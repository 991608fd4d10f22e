"""One theory's phrases: atoms as the engine's literals, and literals as English."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise

from fairr_jax.errors import InputError
from fairr_jax.language.function_words import ARTICLES, POSSESSIVES
from fairr_jax.language.inflection import lemma, word_classes
from fairr_jax.language.stems import are_other_words, stems
from fairr_jax.language.written_words import digits
from fairr_jax.logic.arithmetic import Sum
from fairr_jax.logic.terms import Literal, Part, Predicate, Term, Variable, nested
from fairr_jax.logic.values import Bound
from fairr_jax.reading.english import atom_sentence
from fairr_jax.reading.formulas import Atom
from fairr_jax.reading.names import IMPERSONAL, Names, name_key
from fairr_jax.reading.phrases import (
    Computed,
    Gap,
    Phrase,
    Words,
    phrase_of,
    say_bound,
    spaced,
    words_of,
)
from fairr_jax.reading.sums import write_sum

ASKED = Variable("asked")  # the value that a question asks for
_UNCOUNTED = ARTICLES | POSSESSIVES | {"any", "own"}
_AGREEING = {"are": "is", "am": "is", "were": "was"}
_ROUND_A_COMMA = re.compile(r"(\S+), (?=([^\s,]+))")


class Phrasebook:
    def __init__(self, atoms: Sequence[Atom], *, names_objects: bool = False) -> None:
        """With `names_objects`, "the dog" of "chases the dog" is a thing though it does nothing."""
        self.wordings: dict[Predicate, Words] = {}  # as each was first written
        self.sums: dict[Predicate, Sum] = {}
        self._leads: dict[Predicate, str] = {}
        self._commas: dict[Words, set[tuple[str, str]]] = {}  # the words on both sides of each
        self._predicates: dict[object, Predicate] = {}
        self._literals: dict[Atom, Literal] = {}
        self._sentences: dict[Literal, str] = {}
        texts = dict.fromkeys(atom.predicate for atom in atoms)
        parsed = [phrase for text in texts if (phrase := _phrase_or_none(text))]
        phrases = [phrase.words for phrase in parsed]
        sums = (
            each.sum for phrase in parsed for each in phrase.values if isinstance(each, Computed)
        )
        subjects = [*(atom.subject for atom in atoms), *(n for each in sums for n in each.names)]
        plain = [tuple(map(str, words)) for words in phrases if Gap.VALUE not in words]
        self._proper = {word.lower() for words in plain for word in _proper_words(words)}
        self.names = Names(dict.fromkeys(map(words_of, subjects)))
        self.names.note_objects(plain, {self.names.with_gaps(words)[0] for words in phrases})
        for words in plain if names_objects else ():
            if words[0] != "is" and words[1:2] == ("the",) and words[2:]:
                self.names.note(words[1:])
        self._quantities = self._roles_of_values(atoms)

    @property
    def literals(self) -> Iterable[Literal]:
        """Of every atom so far."""
        return dict.fromkeys(self._literals.values())

    def is_thing(self, term: Term) -> bool:
        """The weather is none, and nor is Ann's fee if all that is said of fees is how much."""
        return (
            term.role not in self._quantities if isinstance(term, Part) else term not in IMPERSONAL
        )

    def knows(self, atom: Atom) -> bool:
        """Whether it brings no new name or phrase, and no value to compare."""
        words, values = phrase_of(atom.predicate)
        if atom in self._literals:
            return not values
        gapped, terms = self.names.with_gaps(words)
        things = (self.names.term(words_of(atom.subject)), *terms)
        return (
            not values and bool(self.find(gapped)) and all(t in self.names.written for t in things)
        )

    def find(self, words: Words) -> Predicate | None:
        return self._predicates.get(self._key(words))

    def predicate(self, words: Words) -> Predicate:
        if (key := self._key(words)) not in self._predicates:
            label = " ".join(word if isinstance(word, str) else "_" for word in words)
            self._predicates[key] = Predicate(label, words.count(Gap.VALUE))
            self.wordings[self._predicates[key]] = words
        return self._predicates[key]

    def permits(self, predicate: Predicate) -> bool:
        return self.wordings[predicate][0] == "can"

    def is_total(self, predicate: Predicate) -> bool:
        """What "is not over 5" has a value all the same; what "did not pay over £5" may not."""
        return self.wordings[predicate][:2] == ("is", Gap.VALUE) and predicate.values == 1

    def literal(self, atom: Atom) -> Literal:
        if atom not in self._literals:
            words, values = phrase_of(atom.predicate)
            gapped, objects = self.names.with_gaps(words)
            predicate = self.predicate(gapped)
            if "," in atom.predicate:
                self._commas.setdefault(gapped, set(_ROUND_A_COMMA.findall(atom.predicate)))
            things = (self.names.term(words_of(atom.subject)), *objects)
            bounds: list[Term] = [v or ASKED for v in values if not isinstance(v, Computed)]
            for slot, value in enumerate(values):
                if isinstance(value, Computed):
                    predicate = self._computing(predicate, slot, value)
                    things += tuple(self.names.term(words_of(name)) for name in value.sum.names)
            self._literals[atom] = Literal(predicate, (*things, *bounds))
        return self._literals[atom]

    def atom(self, literal: Literal, values: Sequence[str] = ()) -> Atom:
        """`values` stand in the place of its own."""
        predicate, things = literal.predicate, [*map(self.names.say, literal.things)]
        words, said = self.wordings[predicate], list(values or self.values(literal))
        objects = iter(things[1:])
        filled = [
            next(objects) if word is Gap.THING else said.pop(0) if word is Gap.VALUE else word
            for word in words
        ]
        text = spaced([str(word) for word in filled])
        return Atom(things[0], _with_commas(text, self._commas.get(words)))

    def values(self, literal: Literal) -> list[str]:
        """What stands in each of its gaps for a value."""
        said = [
            self.say_bound(literal.predicate, bound) if isinstance(bound, Bound) else "?"
            for bound in literal.bounds
        ]
        if meaning := self.sums.get(literal.predicate):
            own = 1 + self.wordings[literal.predicate].count(Gap.THING)
            names = tuple(map(self.names.say, literal.things[own:]))
            braces = f"{{{write_sum(meaning.expression, names)}}}"
            said.insert(meaning.slot, self._leads[literal.predicate] + braces)
        return said

    def say_bound(self, predicate: Predicate, bound: Bound) -> str:
        is_equated = self.wordings[predicate][-2:] == ("is", Gap.VALUE)
        return say_bound(bound, is_equated=is_equated, permits=self.permits(predicate))

    def sentence(self, literal: Literal) -> str:
        if literal not in self._sentences:
            self._sentences[literal] = atom_sentence(self.atom(literal), literal.positive)
        return self._sentences[literal]

    def content_words(self, literal: Literal) -> frozenset[str]:
        """Of its phrase, and of the roles in its names, but not of the names themselves."""
        roles = (t.role for thing in literal.things for t in nested(thing) if isinstance(t, Part))
        return stems(" ".join([literal.predicate.label, *roles]))

    def has_like_phrases(self) -> bool:
        """Whether two share a content word. A verb and its definite object count apart."""
        owners = defaultdict[str, dict[object, str]](dict)
        for key, text in {part for literal in self.literals for part in self._parts(literal)}:
            for word in stems(text):
                owners[word][key] = text
        pairs = (pair for own in owners.values() for pair in combinations(own.values(), 2))
        return not all(are_other_words(*pair) for pair in pairs)

    def _roles_of_values(self, atoms: Sequence[Atom]) -> set[str]:
        equated, others = set[str](), set[str]()
        owned = {s: self.names.term(words_of(s)) for s in {atom.subject for atom in atoms}}
        for subject, predicate in atoms:
            if isinstance(term := owned[subject], Part):
                phrase = _phrase_or_none(predicate)
                is_value = phrase is not None and phrase.words == ("is", Gap.VALUE)
                (equated if is_value else others).add(term.role)
        return equated - others

    def _parts(self, literal: Literal) -> Iterator[tuple[object, str]]:
        """Each piece of wording in it, after a key that equal pieces share."""
        words = self.wordings[literal.predicate]
        if words[0] != "is" and words[1:2] == ("the",) and all(isinstance(w, str) for w in words):
            verb, *thing = map(str, words)
            yield self._key((verb, Gap.THING)), verb
            yield name_key(tuple(thing)), spaced(thing)
        else:
            yield self._key(words), literal.predicate.label
        for name in literal.things[1:]:
            if isinstance(name, str) and self.names.say(name).startswith("the "):
                yield name, name
        for part in (each for thing in literal.things for each in nested(thing)):
            if isinstance(part, Part):
                yield part.role, part.role

    def _computing(self, plain: Predicate, slot: int, value: Computed) -> Predicate:
        value_of = self.predicate(("is", Gap.VALUE))
        meaning = Sum(plain, slot, value.relation, value.sum.expression, value_of)
        if meaning not in self._predicates:
            predicate = self._predicates[meaning] = Predicate(plain.label, plain.values - 1)
            self.wordings[predicate], self.sums[predicate] = self.wordings[plain], meaning
            self._leads[predicate] = value.lead
        return self._predicates[meaning]

    def _key(self, words: Words) -> Words:
        """The same for wordings that differ only in case, articles, number or agreement."""
        lower = [w.lower() if isinstance(w, str) and w != "A" else w for w in words]
        return tuple(
            word if isinstance(word, Gap) else self._word_key(word)
            for at, word in enumerate(lower)
            if word not in _UNCOUNTED or not at
        )

    def _word_key(self, word: str) -> str:
        if word in _AGREEING or word in ("is", "was") or word in self._proper:
            return _AGREEING.get(word, word)
        return digits(word) or lemma(word.rstrip(".'") or word)


def _with_commas(text: str, places: set[tuple[str, str]] | None) -> str:
    if not places:
        return text
    pairs = pairwise([*text.split(" "), ""])
    return " ".join(f"{pair[0]}," if pair in places else pair[0] for pair in pairs)


def _phrase_or_none(predicate: str) -> Phrase | None:
    """A faulty sum is reported with its own sentence."""
    try:
        return phrase_of(predicate)
    except InputError:
        return None


def _proper_words(words: tuple[str, ...]) -> list[str]:
    """No class is a name."""
    own = words[:2] if words[1:-1] in (("a",), ("an",)) else words
    return [word for word in own if not word.islower() and not word_classes(word.lower())]

"""Names, nouns and verb phrases for generated sentences, with the wordings of each."""

import re
from functools import cache
from random import Random
from typing import NamedTuple

from fairr_jax.data.corpus import corpus
from fairr_jax.data.english import vocabulary
from fairr_jax.data.english import word_lists as lists
from fairr_jax.data.english.templates import PluralName, verb_phrase
from fairr_jax.data.triples import Triple
from fairr_jax.language.inflection import add_s, has_s, word_classes
from fairr_jax.language.written_words import inflected, verb_base
from fairr_jax.reading.formulas import atoms_of, formulas_of, variables_of
from fairr_jax.reading.notation import parse_meaning

_FROM_CORPUS, _FAMILIAR, _OTHER_TENSE = 0.6, 0.25, 0.2
_UNFIT = re.compile(
    r"\b(?:not|used|and|or|that|if|you|they|it|them|over|under|up to|at \w+st)\b|[(){},?]"
)
_AUXILIARIES = ("is", "was", "can", "must", "will", "would", "may", "might", "could")
_BOUNDS = {
    "over": ("over {}", "over {}", "more than {}", "more than {}", "above {}"),
    "under": ("under {}", "under {}", "less than {}", "fewer than {}", "below {}"),
    "at least": ("at least {}", "at least {}", "{} or more", "no less than {}"),
    "at most": ("at most {}", "no more than {}", "{} or less", "up to {}"),
}
_SIGNS = {"dollars": "$", "euros": "€", "pounds": "£"}
_MEASURES = "weighs kg,weighs tonnes,lasts hours,lasts days,takes minutes,holds litres".split(",")
_MODALS = {
    ("can", True): ("can",) * 5 + ("may", "may", "{is} allowed to", "{is} able to"),
    ("can", False): ("cannot", "cannot", "can't", "may not", "must not", "{is} not allowed to"),
    ("must", True): ("must",) * 4 + ("{has} to", "need{s} to", "should", "{is} required to"),
    ("must", False): ("need not", "{does} not have to", "{does} not need to"),
}


class Phrase(NamedTuple):
    """A verb phrase in the third person, as a sentence says it and as the notation does."""

    said: str
    meant: str
    positive: bool = True

    def of(self, subject: str) -> str:
        return f"{'' if self.positive else 'not '}{subject}: {self.meant}"

    def denied(self) -> "Phrase":
        return self._replace(positive=not self.positive)

    @property
    def verb(self) -> str:
        return self.said.partition(" ")[0]

    @property
    def rest(self) -> str:
        return self.said.partition(" ")[2]

    @property
    def is_perfect(self) -> bool:
        return self.verb in ("has", "had") and is_participle(self.rest.partition(" ")[0])

    @property
    def has_auxiliary(self) -> bool:
        return self.verb in _AUXILIARIES or self.is_perfect

    @property
    def is_past(self) -> bool:
        return "VERB" in word_classes(self.verb) and inflected(self._base, "VBD") == self.verb

    @property
    def is_present(self) -> bool:
        """In the simple present."""
        if self.verb == "is":
            return not self.rest.partition(" ")[0].endswith("ing")
        return add_s(self._base) == self.verb and not self.is_perfect

    @property
    def _base(self) -> str:
        return verb_base(self.verb)


def plainly(text: str, positive: bool = True) -> Phrase:
    return Phrase(text, text, positive)


class _Pools(NamedTuple):
    names: list[str]
    nouns: list[str]
    predicates: list[str]
    relations: list[str]


@cache
def _pools() -> _Pools:
    meanings = (parse_meaning(pair.meaning) for pair in corpus())
    atoms = [atom for meaning in meanings for atom in atoms_of(*formulas_of(meaning))]
    names = {a.subject for a in atoms if not variables_of(a) and a.subject.lower() != a.subject}
    names |= {a.subject for a in atoms if re.fullmatch(r"the .*[^s]|\w+ \d+", a.subject)}
    said = [a.predicate for a in atoms if len(a.predicate.split()) < 8]
    said = [text for text in said if not _UNFIT.search(text) and _can_be_worded(plainly(text))]
    plain = [text for text in said if not re.search(r"\b[XYZW]\b", text)]
    nouns = (re.fullmatch(r"is an? ((?:[a-z-]+ )?[a-z]+)", text) for text in plain)
    relations = (re.fullmatch(r"([a-z ]+) [XYZ]", text) for text in said)
    return _Pools(
        sorted(name for name in names if not re.match(r"(?:our|I)\b", name) and _is_plain(name)),
        sorted({found[1] for found in nouns if found and not found[1].endswith("person")}),
        plain,
        [found[1] for found in relations if found and plainly(found[1]).is_present],
    )


def _is_plain(name: str) -> bool:
    return not _UNFIT.search(name) and len(name.split()) < 6


def _can_be_worded(said: Phrase) -> bool:
    return said.has_auxiliary or said.is_present or said.is_past


def name(rng: Random) -> str:
    roll = rng.random()
    if roll < 0.12:
        return rng.choice(lists.FAMILIAR_NAMES)
    return rng.choice(_pools().names) if roll < _FROM_CORPUS else vocabulary.entity(rng)


def is_plural(subject: str) -> bool:
    return isinstance(subject, PluralName)


def noun(rng: Random) -> str:
    return rng.choice(_pools().nouns) if rng.random() < _FROM_CORPUS else vocabulary.class_noun(rng)


def adjective(rng: Random) -> str:
    if rng.random() < _FAMILIAR:
        return rng.choice(lists.FAMILIAR_ADJECTIVES)
    return vocabulary.adjective(rng)


def relation(rng: Random) -> str:
    """A verb phrase that lacks its object."""
    return rng.choice(_pools().relations)


def phrase(rng: Random, denials: float = 0.16) -> Phrase:
    roll, positive = rng.random(), rng.random() >= denials
    if roll < 0.1:
        return _in_some_tense(plainly(f"is {adjective(rng)}", positive), rng)
    if roll < 0.16:
        modifier = adjective(rng)
        described = f"{modifier} {noun(rng)}" if rng.random() < 0.4 else noun(rng)
        return _in_some_tense(plainly(f"is {vocabulary.a(described)}", positive), rng)
    if roll < 0.72:
        return plainly(rng.choice(_pools().predicates), positive)
    while True:
        text = verb_phrase(Triple("", *vocabulary.predicate(rng)))
        if not re.search(r"^should|^(has|needs) to|(allowed|able) to|^(is|gets) \w+'s", text):
            return _in_some_tense(plainly(text, positive), rng)


def lasting(rng: Random, denials: float = 0.16) -> Phrase:
    """Fit for a whole class: "a pilot landed" is about one pilot."""
    while True:
        said = phrase(rng, denials)
        if said.is_present or said.verb in ("can", "must", "will"):
            return said


def _in_some_tense(said: Phrase, rng: Random) -> Phrase:
    base = verb_base(said.verb)
    if not said.is_present or "VERB" not in word_classes(base) or rng.random() > _OTHER_TENSE:
        return said
    past, perfect = inflected(base, "VBD"), f"has {inflected(base, 'VBN')}"
    verb = rng.choice((past, past, perfect, f"will {base}"))
    return plainly(f"{verb} {said.rest}".strip(), said.positive)


def amount(rng: Random, *, bounded: bool) -> Phrase:
    number = rng.choice((rng.randint(2, 20), rng.randint(2, 99), rng.randint(1, 90) * 50))
    written, roll = f"{number:,}" if rng.random() < 0.6 else str(number), rng.random()
    bound = rng.choice(list(_BOUNDS))
    wording, lead = (rng.choice(_BOUNDS[bound]), f"{bound} ") if bounded else ("{}", "")
    if roll < 0.25:
        age = f"{number % 90}{rng.choice(('', ' years old'))}"
        said = wording.format(age).replace("or more", "or older").replace("or less", "or younger")
        return Phrase(f"is {said}", f"is {lead}{number % 90} years old")
    if roll < 0.55:
        unit = rng.choice(list(_SIGNS))
        verb = rng.choice(("costs", "costs", "earns", "spends", "owes", "is worth", "totals"))
        said = f"{_SIGNS[unit]}{written}" if rng.random() < 0.7 else f"{written} {unit}"
    else:
        counted = f"{rng.choice(('has', 'scores', 'needs'))} {vocabulary.plural_of(noun(rng))}"
        verb, unit = (rng.choice(_MEASURES) if roll < 0.8 else counted).split(" ", 1)
        said = f"{written} {unit}"
    return Phrase(f"{verb} {wording.format(said)}", f"{verb} {lead}{said}")


def is_participle(word: str) -> bool:
    return "VERB" in word_classes(word) and inflected(verb_base(word), "VBN") == word


def worded(said: Phrase, rng: Random, *, plural: bool = False, one: bool = False) -> str:
    """`one` is for "you" and "they" when they are one person."""
    verb, rest, positive = said.verb, said.rest, said.positive
    if not plural:
        rest = rest.replace("their ", rng.choice(("his ", "her ", "its ", "their ")))
    elif verb in ("is", "was") and not one and re.fullmatch(r"an? [\w -]+", rest):
        rest = vocabulary.plural_of(rest.partition(" ")[2])
    forms = {"is": "are", "has": "have", "does": "do", "was": "were", "s": ""}
    forms = forms if plural else {word: word for word in forms}
    denial, roll = "" if positive else " not", rng.random()
    if verb in ("can", "must"):
        wordings = _MODALS[verb, positive]
        lead = wordings[0] if rest.startswith(("be ", "have ")) else rng.choice(wordings)
    elif said.has_auxiliary:
        lead = forms.get(verb, verb) + denial
    elif verb == "has" and not positive and roll < 0.4 and _can_follow_no(rest):
        lead = "{has} no"
    elif not said.is_present:
        lead = verb if positive else f"did not {verb_base(verb)}"
    else:
        lead = verb_base(verb) if plural else verb
        if not positive:
            lead = f"never {lead}" if roll > 0.95 else f"{{does}} not {verb_base(verb)}"
    lead = lead.format_map(forms)
    if rng.random() < 0.25:
        lead = re.sub(r"\b(is|are|do|does|did|has|have|was) not", r"\1n't", lead)
    return f"{lead} {rest}".strip()


def _can_follow_no(rest: str) -> bool:
    return " " not in rest and has_s(rest)


def asked(subject: str, said: Phrase, rng: Random) -> str:
    """A yes/no question, without its mark."""
    text = worded(said._replace(positive=True), rng, plural=is_plural(subject))
    first, _, rest = text.partition(" ")
    if first not in (*_AUXILIARIES, "are", "were", "should") and not said.is_perfect:
        does = "did" if said.is_past else "do" if is_plural(subject) else "does"
        first, rest = does, f"{verb_base(first)} {rest}"
    denial = "" if said.positive or said.verb in ("can", "must") else "not "
    return f"{first} {subject} {denial}{rest}".strip()

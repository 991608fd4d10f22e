"""Names, nouns and verb phrases for generated sentences, with the wordings of each."""

import re
from functools import cache
from random import Random
from typing import NamedTuple

from fairr_jax.data.corpus import corpus
from fairr_jax.data.english import vocabulary
from fairr_jax.data.english import word_lists as lists
from fairr_jax.data.english.templates import PluralName, verb_phrase
from fairr_jax.language.inflection import has_s, word_classes
from fairr_jax.language.written_words import inflected, verb_base
from fairr_jax.logic.meaning import atoms_of, parse_meaning, variables_of
from fairr_jax.logic.world import Literal

_FROM_CORPUS, _FAMILIAR = 0.6, 0.25
_UNFIT = re.compile(
    r"\b(?:not|used|and|or|that|if|you|they|it|them)\b|\b(?:over|under|at \w+st) \d"
)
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


def plainly(text: str, positive: bool = True) -> Phrase:
    return Phrase(text, text, positive)


class _Pools(NamedTuple):
    names: list[str]
    nouns: list[str]
    predicates: list[str]
    relations: list[str]


@cache
def _pools() -> _Pools:
    atoms = [atom for pair in corpus() for atom in atoms_of(*parse_meaning(pair.meaning))]
    names = {a.subject for a in atoms if not variables_of(a) and a.subject.lower() != a.subject}
    names |= {a.subject for a in atoms if re.fullmatch(r"the .*[^s]|\w+ \d+", a.subject)}
    said = [a.predicate for a in atoms if len(a.predicate.split()) < 8]
    said = [text for text in said if not _UNFIT.search(text)]
    plain = [text for text in said if not re.search(r"\b[XYZW]\b", text)]
    nouns = (re.fullmatch(r"is an? ((?:[a-z-]+ )?[a-z]+)", text) for text in plain)
    relations = (re.fullmatch(r"([a-z ]+) [XYZ]", text) for text in said)
    return _Pools(
        sorted(name for name in names if not re.match(r"(?:his|her|its|their|my|our|I)\b", name)),
        sorted({found[1] for found in nouns if found and not found[1].endswith("person")}),
        plain,
        [found[1] for found in relations if found],
    )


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
        return plainly(f"is {adjective(rng)}", positive)
    if roll < 0.16:
        described = f"{adjective(rng)} " * (rng.random() < 0.4) + noun(rng)
        return plainly(f"is {vocabulary.a(described)}", positive)
    if roll < 0.72:
        return plainly(rng.choice(_pools().predicates), positive)
    while True:
        text = verb_phrase(Literal("", *vocabulary.predicate(rng)))
        if not re.search(
            r"^should|^(has|needs) to|(allowed|able) to|^(is|gets) \w+'s|^gets \w+$", text
        ):
            return Phrase(text, _in_digits(text), positive)


def _in_digits(text: str) -> str:
    return re.sub(r"\b(two|four|six)\b", lambda n: {"two": "2", "four": "4"}.get(n[0], "6"), text)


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
    return Phrase(f"{verb} {wording.format(said)}", f"{verb} {lead}{number} {unit}")


def is_participle(word: str) -> bool:
    return "VERB" in word_classes(word) and inflected(verb_base(word), "VBN") == word


def worded(said: Phrase, rng: Random, *, plural: bool = False, one: bool = False) -> str:
    """In some tense. `one` is for "you" and "they" when they are one person."""
    verb, rest, positive = said.verb, said.rest, said.positive
    if not plural:
        rest = rest.replace("their ", rng.choice(("his ", "her ", "its ", "their ")))
    elif verb == "is" and not one and re.fullmatch(r"an? [\w -]+", rest):
        rest = vocabulary.plural_of(rest.partition(" ")[2])
    forms = {"is": "are", "has": "have", "does": "do", "was": "were", "s": ""}
    forms = forms if plural else {word: word for word in forms}
    denial, roll = "" if positive else " not", rng.random()
    if verb in ("can", "must"):
        wordings = _MODALS[verb, positive]
        lead = wordings[0] if rest.startswith(("be ", "have ")) else rng.choice(wordings)
    elif verb == "is":
        lead = f"{{was}}{denial}" if roll < 0.06 else f"{{is}}{denial}"
        if 0.06 < roll < 0.35 and is_participle(rest.partition(" ")[0]):
            lead = rng.choice((f"{{has}}{denial} been", f"{{was}}{denial}", f"will{denial} be"))
    elif verb == "has" and not positive and roll < 0.4 and _can_follow_no(rest):
        lead, rest = "{has} no", re.sub("^an? ", "", rest)
    else:
        lead = _tensed(verb, positive, plural, roll)
    lead = lead.format_map(forms)
    if rng.random() < 0.25:
        lead = re.sub(r"\b(is|are|do|does|did|has|have|was) not", r"\1n't", lead)
    return f"{lead} {rest}".strip()


def _can_follow_no(rest: str) -> bool:
    return " " not in rest and has_s(rest)


def _tensed(verb: str, positive: bool, plural: bool, roll: float) -> str:
    base, denial = verb_base(verb), "" if positive else " not"
    if "VERB" in word_classes(base) and roll < 0.25:
        if roll < 0.11:
            return f"{{has}}{denial} {inflected(base, 'VBN')}"
        if roll < 0.21:
            return inflected(base, "VBD") if positive else f"did not {base}"
        return f"will{denial} {base}"
    present = base if plural else verb
    return present if positive else f"never {present}" if roll > 0.95 else f"{{does}} not {base}"


def asked(subject: str, said: Phrase, rng: Random) -> str:
    """A yes/no question, without its mark."""
    text = worded(said._replace(positive=True), rng, plural=is_plural(subject))
    first, _, rest = text.partition(" ")
    is_perfect = first in ("has", "have") and said.verb != "has" and not rest.startswith("to ")
    if first not in "is are was were can may must should will".split() and not is_perfect:
        present = first in (said.verb, verb_base(said.verb), "has", "have", "needs", "need")
        does = "did" if not present else "do" if is_plural(subject) else "does"
        first, rest = does, f"{verb_base(first if present else said.verb)} {rest}"
    denial = "" if said.positive or said.verb in ("can", "must") else "not "
    return f"{first} {subject} {denial}{rest}".strip()

"""Before a meaning is expanded: pronouns get names, and denials and adjectives stand alone."""

import re
from collections.abc import Container, Sequence

from fairr_jax import memo
from fairr_jax.language.inflection import word_classes
from fairr_jax.language.words import indefinite_article
from fairr_jax.logic.meaning import (
    Atom,
    Compound,
    Formula,
    Meaning,
    atoms_of,
    joined,
    marks_of,
    negated,
    variables_of,
    with_atoms,
)

# A former employee is no employee.
CANCELLING = frozenset(
    """former ex past previous future prospective potential possible aspiring would-be retired fake
    false counterfeit forged imitation artificial mock pretend imaginary fictional toy alleged
    suspected supposed so-called apparent honorary vice deputy assistant non expired invalid lapsed
    cancelled revoked""".split()
)
IMPERSONAL = frozenset({"weather", "there", "today"})
_WEATHER = re.compile(
    r"\b(?:rain|snow|hail|sleet|drizzl|pour|thunder|storm|freez|frost|fog|mist|wind|cloud|sun)"
    r"(?:e?s|n?y|g?y|ing)?\b|\b(?:hot|warm|cold|chilly|icy|humid|wet|dry|dark|overcast|outside)\b"
)
_CALENDAR = re.compile(
    r"[A-Z]|\b(?:\w*(?:day|night|noon|time)|weekend|morning|evening|spring|summer|autumn|winter)\b"
)
_PRONOUN = re.compile(r"(?:he|she|it|they)$|(his|her|its|their)(?= )", re.IGNORECASE)


def with_it_for_weather(meaning: Meaning, in_rules: Container[Atom]) -> Meaning:
    """A reader sees "It overheated" alone, and may take it for a sentence like "It rained"."""

    def pointing(atom: Atom) -> Formula:
        usual = {"weather": _WEATHER, "today": _CALENDAR}.get(atom.subject)
        is_misread = usual and atom not in in_rules and not usual.search(atom.predicate)
        return Atom("it", atom.predicate) if is_misread else atom

    return tuple(with_atoms(formula, pointing) for formula in meaning)


def has_pronoun(meaning: Meaning) -> bool:
    return any(_PRONOUN.match(atom.subject) for atom in atoms_of(*meaning))


@memo.by_sentence
def named_subjects(meaning: Meaning) -> tuple[str, ...]:
    """Those that a pronoun in the next sentence could stand for."""
    if {"=>", "=="} & set(marks_of(*meaning)):
        return ()
    subjects = (atom.subject for atom in atoms_of(*meaning) if not variables_of(atom))
    return tuple(
        dict.fromkeys(s for s in subjects if s not in IMPERSONAL and not _PRONOUN.match(s))
    )


def with_names(meaning: Meaning, earlier: Sequence[str]) -> Meaning:
    """The first of the earlier subjects in place of each pronoun; for "they", all of them."""

    def named(atom: Atom) -> Formula:
        if not (found := _PRONOUN.match(atom.subject)):
            return atom
        names = earlier if found[0].lower() in ("they", "their") else earlier[:1]
        is_person = found[0].lower() not in ("it", "its")
        names = [name.partition("'s ")[0] if is_person else name for name in names]
        ending = "'s" * bool(found[1]) + atom.subject[found.end() :]
        return joined("&", *(Atom(name + ending, atom.predicate) for name in names))

    return tuple(with_atoms(formula, named) for formula in meaning)


def with_denials_outside(meaning: Meaning) -> Meaning:
    """`Ann: is not red` would otherwise be a phrase of its own, and deny nothing."""

    def outside(atom: Atom) -> Formula:
        denied = re.fullmatch(r"(is|can) not (?!only |just )(.+)", atom.predicate)
        return negated(Atom(atom.subject, " ".join(denied.groups()))) if denied else atom

    return tuple(with_atoms(formula, outside) for formula in meaning)


@memo.by_sentence
def with_adjectives_apart(meaning: Meaning) -> Meaning:
    """A big dog is big, and a dog. Under a "not" the phrase stays whole, and links connect it."""
    return tuple(map(_apart, meaning))


def _apart(formula: Formula) -> Formula:
    if isinstance(formula, Compound):
        if formula.mark == "not":
            return formula
        parts = [_apart(part) for part in formula.parts]
        if formula.mark == "&":
            parts = [p for part in parts for p in (part.parts if part[0] == "&" else [part])]  # type: ignore[union-attr]
        return Compound(formula.mark, tuple(parts))
    words = formula.predicate.split()
    if words[0] != "is" or words[1:2] not in (["a"], ["an"]) or CANCELLING.intersection(words):
        return formula
    noun, adjectives = words[2:], []
    while noun[1:] and "ADJ" in word_classes(noun[0]) and _could_be_in_name(noun[1]):
        size = 1 + (noun[0] == "very" and len(noun) > 2)  # a dictionary has it as an adjective
        adjectives.append(Atom(formula.subject, f"is {' '.join(noun[:size])}"))
        del noun[:size]
    if not adjectives:
        return formula
    kind = Atom(formula.subject, f"is {indefinite_article(noun[0].lower())} {' '.join(noun)}")
    return joined("&", *adjectives, kind)


def _could_be_in_name(word: str) -> bool:
    return word not in ("of", "in", "on", "at", "for", "to", "with", "from", "by")

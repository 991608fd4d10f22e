"""Everyday English for logical forms. Each sentence comes with its meaning, in reading order."""

from collections.abc import Sequence
from itertools import groupby
from random import Random
from typing import NamedTuple

from fairr_jax.data.english import word_lists as lists
from fairr_jax.data.english.templates import PluralName, clause, sentence, verb_phrase
from fairr_jax.data.english.vocabulary import a, plural_of
from fairr_jax.data.triples import VARIABLE, Triple, TripleRule
from fairr_jax.language.function_words import AUXILIARIES, MODALS
from fairr_jax.language.inflection import has_s, word_classes

_IF = ["if"] * 6 + ["when", "when", "whenever", "whenever", "as long as", "provided that"]
_PLACING = ("in", "on", "at", "from", "near", "under", "made", "covered", "connected", "enrolled")


class SentenceWithMeaning(NamedTuple):
    text: str
    meaning: tuple[Triple | TripleRule, ...]


def class_of(literal: Triple) -> str | None:
    """The "dog" of "is a dog"."""
    article, _, noun = literal.object.partition(" ")
    return noun if literal.verb == "is" and article in ("a", "an") else None


def _is_modifier(literal: Triple) -> bool:
    """Whether it can stand before a noun, and not be taken for part of a compound."""
    word, classes = literal.object, word_classes(literal.object)
    simple = literal.verb == "is" and literal.positive and " " not in word
    return simple and word not in lists.STATES and ("ADJ" in classes or "NOUN" not in classes)


def _listed(parts: Sequence[str], rng: Random, joint: str = "and") -> str:
    if len(parts) < 3 or rng.random() < 0.35:
        return f" {joint} ".join(parts)
    return f"{', '.join(parts[:-1])}{rng.choice(('', ','))} {joint} {parts[-1]}"


def _phrase(literal: Triple, rng: Random, plural: bool) -> str:
    noun, (first, _, rest) = class_of(literal), literal.object.partition(" ")
    if noun and plural:
        literal = literal._replace(object=plural_of(noun))
    elif literal.verb == "have" and not literal.positive and rng.random() < 0.5:
        counted = first in ("a", "an") and " " not in rest and rest not in lists.MASS_NOUNS
        if counted or (not rest and (has_s(first) or first in ("fur", "money", "hair", "power"))):
            return f"{'have' if plural else 'has'} no {rest or first}"
    return verb_phrase(literal, plural=plural)


def verb_phrases(
    literals: Sequence[Triple], rng: Random, *, plural: bool = False, singular_they: bool = False
) -> str:
    """What is said of one subject: "is red and big", "is a bird but cannot fly"."""
    if len(literals) == 2 and all(part.verb == "is" for part in literals) and rng.random() < 0.15:
        lead, signs = "are" if plural else "is", [part.positive for part in literals]
        many = plural and not singular_they
        first, second = (
            _phrase(part._replace(positive=True), rng, many).split(" ", 1)[1] for part in literals
        )
        if not any(signs):
            return f"{lead} neither {first} nor {second}"
        if all(signs):
            return f"{lead} both {first} and {second}"
    parts, elide = [], rng.random() < 0.75
    for before, literal in zip([None, *literals], literals, strict=False):
        keeps_article = singular_they and class_of(literal)
        part = verb_phrase(literal, plural=True) if keeps_article else _phrase(literal, rng, plural)
        if before and elide and before.verb == literal.verb and before.positive:
            shares_object = literal.positive and literal.object and before.object
            if literal.verb == "is" or shares_object:
                part = part.split(" ", 1)[1]
        parts.append(part)
    contrast = len(literals) > 1 and rng.random() < (0.04 if literals[-1].positive else 0.3)
    text = _listed(parts, rng, "but" if contrast and len(parts) == 2 else "and")
    if rng.random() < 0.03:
        verb, _, rest = text.partition(" ")
        adverb = rng.choice(("also", "always"))
        return f"{verb} {adverb} {rest}" if verb in ("is", "are", *MODALS) else f"{adverb} {text}"
    return text


def _unambiguous_order(literals: Sequence[Triple]) -> list[Triple]:
    """Modals last: after "can swim and", a bare verb would belong to the "can"."""
    return sorted(literals, key=lambda literal: literal.verb in MODALS)


def _merged_predicates(literals: Sequence[Triple], rng: Random, plural: bool) -> str | None:
    """ "is a big dog", or "is a dog that barks", where the literals allow it."""
    classes = [at for at, literal in enumerate(literals) if class_of(literal) and literal.positive]
    if not classes or len(literals) < 2 or not all(map(_is_modifier, literals[: classes[0]])):
        return None
    at = classes[0]
    noun = " ".join([*(part.object for part in literals[:at]), class_of(literals[at]) or ""])
    text = f"are {plural_of(noun)}" if plural else f"is {a(noun)}"
    if rest := literals[at + 1 :]:
        text += f" {rng.choice(('who', 'that', 'and'))} {verb_phrases(rest, rng, plural=plural)}"
    return text


def _said_of(literals: Sequence[Triple], rng: Random, plural: bool) -> str:
    merged = _merged_predicates(literals, rng, plural) if rng.random() < 0.6 else None
    return merged or verb_phrases(literals, rng, plural=plural)


def word_facts(facts: Sequence[Triple], rng: Random) -> SentenceWithMeaning:
    """One sentence that states all these facts."""
    subjects = list(dict.fromkeys(fact.subject for fact in facts))
    if len(subjects) == len(facts) > 1 and len({fact[1:] for fact in facts}) == 1:
        both = "both " if len(facts) == 2 and rng.random() < 0.15 else ""
        text = f"{both}{_listed(subjects, rng)} {_phrase(facts[0], rng, True)}"
        return SentenceWithMeaning(sentence(text), tuple(facts))
    groups = [_unambiguous_order([f for f in facts if f.subject == s]) for s in subjects]
    clauses = [
        f"{subject} {_said_of(group, rng, isinstance(subject, PluralName))}"
        for subject, group in zip(subjects, groups, strict=True)
    ]
    text = rng.choice((" and ", " and ", ", and ", ", but ", " but ", "; ", ", ")).join(clauses)
    if len(subjects) == 1 and text.startswith(f"{subjects[0]} is ") and rng.random() < 0.08:
        text = text.replace(" is ", "'s ", 1)
    return SentenceWithMeaning(sentence(text), tuple(fact for group in groups for fact in group))


def word_question(fact: Triple, rng: Random) -> SentenceWithMeaning:
    if rng.random() < 0.06:
        return SentenceWithMeaning(f"Is it true that {clause(fact)}?", (fact,))
    plural = isinstance(fact.subject, PluralName)
    if fact.verb in AUXILIARIES - {"do"}:
        opening, rest = "are" if plural and fact.verb == "is" else fact.verb, fact.object
    else:
        opening, rest = "do" if plural else "does", f"{fact.verb} {fact.object}"
    text = f"{opening} {fact.subject} {'' if fact.positive else 'not '}{rest}".strip()
    return SentenceWithMeaning(sentence(text, "?"), (fact,))


def word_rule(
    conditions: Sequence[Triple], conclusions: Sequence[Triple], rng: Random
) -> SentenceWithMeaning:
    """One sentence for a rule; with several conclusions it means one rule for each."""
    conditions, conclusions = _unambiguous_order(conditions), _unambiguous_order(conclusions)
    one_subject = all(literal.subject == VARIABLE for literal in (*conditions, *conclusions))
    wording = _quantified if one_subject and rng.random() < 0.68 else _conditional
    text, ordered = wording(conditions, conclusions, rng)
    return SentenceWithMeaning(
        sentence(text), tuple(TripleRule(tuple(ordered), head) for head in conclusions)
    )


def word_classes_rule(
    classes: Sequence[Triple], conclusion: Triple, rng: Random
) -> SentenceWithMeaning:
    """The same said of several classes, as in "Dogs and cats are pets": one rule for each."""
    subject = _listed([plural_of(class_of(each) or "") for each in classes], rng)
    lead = rng.choice(("", "", "", "all ", "both " if len(classes) == 2 else ""))
    text = f"{lead}{subject} {_phrase(conclusion, rng, True)}"
    return SentenceWithMeaning(
        sentence(text), tuple(TripleRule((each,), conclusion) for each in classes)
    )


def _noun_group(conditions: list[Triple], rng: Random) -> tuple[list[Triple], list[Triple]]:
    """The conditions said by adjectives and a class noun, and the rest."""
    nouns = [c for c in conditions if class_of(c) and c.positive][: rng.random() < 0.92]
    share = rng.choice((0, 0.6, 1))
    group = [c for c in conditions if _is_modifier(c) and rng.random() < share] + nouns
    return group, [condition for condition in conditions if condition not in group]


def _noun_text(group: Sequence[Triple], rng: Random) -> str:
    noun = class_of(group[-1]) if group else None
    modifiers = [literal.object for literal in (group[:-1] if noun else group)]
    described = rng.choice((" ", ", ", ", ", " and ")).join(modifiers)
    anyone = rng.choice(lists.ANY_PERSON if rng.random() < 0.15 else ("person", "thing"))
    return f"{described} {noun or anyone}".strip()


def _relative(conditions: Sequence[Triple], rng: Random, plural: bool) -> str:
    first, said = conditions[0], verb_phrases(conditions, rng, plural=plural)
    if len(conditions) == 1 and rng.random() < 0.5:
        if first.verb == "have" and not first.object.startswith("to "):
            return f"{'with' if first.positive else 'without'} {first.object}"
        opening, _, rest = first.object.partition(" ")
        if first.verb == "is" and first.positive and rest and opening in _PLACING:
            return first.object
    return f"{rng.choice(('who', 'who', 'that', 'that', 'which'))} {said}"


def _quantified(
    conditions: list[Triple], conclusions: list[Triple], rng: Random
) -> tuple[str, list[Triple]]:
    group, rest = _noun_group(conditions, rng)
    denies = len(conclusions) == 1 and not conclusions[0].positive and rng.random() < 0.45
    said = [conclusions[0].opposite()] if denies else conclusions
    if not group and rng.random() < 0.72:
        return _with_pronoun(rest, said, rng, denies), rest
    plural, noun = rng.random() < 0.55, _noun_text(group, rng)
    if plural:
        quantifier = "no " if denies else rng.choice(["", "", "all "] * 6 + ["all the "])
        subject = quantifier + plural_of(noun)
    else:
        quantifier = "no" if denies else rng.choice(("every", "every", "each", "any", "a", "a"))
        subject = a(noun) if quantifier == "a" else f"{quantifier} {noun}"
    ending = _said_of(said, rng, plural)
    if rest and not denies and rng.random() < 0.15:
        they = "they" if plural else rng.choice(("it", "it", "they", "he", "she"))
        ending += f" {rng.choice(_IF)} {they} "
        ending += verb_phrases(rest, rng, plural=they == "they", singular_they=not plural)
    elif rest:
        subject += f" {_relative(rest, rng, plural)}"
    return f"{subject} {ending}", group + rest


def _with_pronoun(
    conditions: list[Triple], conclusions: list[Triple], rng: Random, denies: bool
) -> str:
    roll = rng.random()
    if roll < 0.2 and not denies:
        subject = (
            f"{rng.choice(('whoever', 'whoever', 'whatever'))} {verb_phrases(conditions, rng)}"
        )
    elif roll < 0.26 and not denies:
        return f"those {_relative(conditions, rng, True)} {_said_of(conclusions, rng, True)}"
    else:
        start = "no" if denies else rng.choice(("any", "any", "every", "every", "some"))
        subject = start + rng.choice(("one", "one", "thing", "thing", "body"))
        subject = subject.replace("noone", "no one")
        bare = len(conditions) == 1 and _is_modifier(conditions[0]) and rng.random() < 0.25
        subject += f" {conditions[0].object if bare else _relative(conditions, rng, False)}"
    return f"{subject} {_said_of(conclusions, rng, False)}"


class _Mentions:
    """Names a rule's variable: "someone" or "a dog" at first, and a pronoun after."""

    def __init__(self, group: Sequence[Triple], rng: Random) -> None:
        self.rng, self.introduced = rng, False
        if group or rng.random() < 0.1:
            noun = _noun_text(group, rng)
            self.first = a(noun)
            again = f"{rng.choice(('the', 'the', 'that'))} {noun.split(' of ')[0].split()[-1]}"
            self.later = rng.choice(("it", "it", "it", "they", "they", "he", "she", again, again))
        elif rng.random() < 0.07:
            self.first = self.later = "you"
        elif rng.random() < 0.5:
            self.first, self.later = rng.choice(["something"] * 7 + ["anything"]), "it"
        else:
            self.first = rng.choice(["someone"] * 6 + ["somebody", "anyone"])
            self.later = rng.choice(["they"] * 9 + ["he", "she", "that person"])

    def clauses(self, literals: Sequence[Triple]) -> str:
        parts, rng = [], self.rng
        for subject, run in groupby(literals, key=lambda literal: literal.subject):
            whole = list(run)
            together = rng.random() < (0.65 if subject == VARIABLE else 0.3)
            for group in [whole] if together else [[literal] for literal in whole]:
                name = subject
                if subject == VARIABLE:
                    name, self.introduced = self.later if self.introduced else self.first, True
                one_as_many = name in ("they", "you")
                plural = one_as_many or isinstance(name, PluralName)
                said = verb_phrases(group, rng, plural=plural, singular_they=one_as_many)
                parts.append(f"{name} {said}")
        return _listed(parts, rng) if rng.random() < 0.3 else " and ".join(parts)


def _conditional(
    conditions: list[Triple], conclusions: list[Triple], rng: Random
) -> tuple[str, list[Triple]]:
    group, rest = _noun_group([c for c in conditions if c.subject == VARIABLE], rng)
    if not (group and rest and conditions[0].subject == VARIABLE and rng.random() < 0.6):
        group = []
    rest = [condition for condition in conditions if condition not in group]
    mentions, conjunction = _Mentions(group, rng), rng.choice(_IF)
    if rng.random() < 0.25:
        result = mentions.clauses(conclusions)
        return (
            f"{result}{rng.choice(['', '', '', ','])} {conjunction} {mentions.clauses(rest)}",
            group + rest,
        )
    premise, result = mentions.clauses(rest), mentions.clauses(conclusions)
    joints = [", "] * 5 + [" then "] * (5 if conjunction == "if" else 1) + [", then "] * 2
    if result.startswith(("it ", "they ", "the ")):
        joints.append(" ")
    return f"{conjunction} {premise}{rng.choice(joints)}{result}", group + rest

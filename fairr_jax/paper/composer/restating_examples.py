"""Restating examples: one written sentence in, its plain facts or rules out."""

import re
from random import Random

from fairr_jax.data.english import word_lists as lists
from fairr_jax.data.english.everyday import (
    SentenceWithMeaning,
    word_classes_rule,
    word_facts,
    word_question,
    word_rule,
)
from fairr_jax.data.english.templates import plain, sentence, verb_phrase
from fairr_jax.data.english.vocabulary import (
    a,
    adjective,
    class_noun,
    entity,
    noun_phrase,
    predicate,
)
from fairr_jax.data.triples import VARIABLE, Triple, TripleRule
from fairr_jax.logic.theory import SentenceKind
from fairr_jax.paper.composer.protocol import ComposerExample, RestateQuery

_KIND_GIVEN = 0.45  # files and headings say whether a sentence is a fact; plain text does not
_TRANSITIVE = frozenset(lists.VERBS) - {*lists.LONE_VERBS}
_OTHER_CLASSES = {*lists.NOUNS, *lists.VERBS, *lists.LONE_VERBS, *lists.ADVERBS, "well", "ready"}
_SWAPPED = (
    ({*lists.ADJECTIVES} - _OTHER_CLASSES - {"old"}, lists.FAMILIAR_ADJECTIVES),
    ({name.lower() for name in lists.NAMES} - _OTHER_CLASSES, lists.FAMILIAR_NAMES),
)


def restate_example(worded: SentenceWithMeaning, rng: Random) -> ComposerExample:
    kind: SentenceKind = rng.choice(("fact", "rule"))
    if worded.meaning:
        kind = "rule" if isinstance(worded.meaning[0], TripleRule) else "fact"
    query = RestateQuery(worded.text, kind if rng.random() < _KIND_GIVEN else None)
    return ComposerExample(query, tuple(map(plain, worded.meaning)))


def in_familiar_words(example: ComposerExample, rng: Random) -> ComposerExample:
    """A restating example with most of its names and adjectives swapped for ProofWriter's."""
    assert isinstance(example.query, RestateQuery)
    present = dict.fromkeys(re.findall(r"[\w'-]+", example.query.sentence.lower()))
    swaps: dict[str, str] = {}
    for ordinary, familiar in _SWAPPED:
        spare = [
            word for word in rng.sample(familiar, len(familiar)) if word.lower() not in present
        ]
        chosen = [word for word in present if word in ordinary and rng.random() < 0.8]
        swaps |= dict(zip(chosen, spare, strict=False))

    def swapped(text: str) -> str:
        return re.sub(r"[\w'-]+", lambda word: swaps.get(word[0].lower(), word[0]), text)

    query = RestateQuery(swapped(example.query.sentence), example.query.kind)
    return ComposerExample(query, tuple(map(swapped, example.sentences)))


def weather(rng: Random) -> Triple:
    """A fact about the "it" of "it is raining", which is no variable."""
    said = rng.choice(
        (("is", adjective(rng)), ("is", "raining"), (rng.choice(lists.LONE_VERBS), ""))
    )
    return Triple("it", *said, rng.random() < 0.85)


def _about(subject: str, count: int, rng: Random) -> list[Triple]:
    literals: list[Triple] = []
    while len(literals) < count:
        (verb, rest), roll = predicate(rng), rng.random()
        if literals and literals[-1].verb == "is" and roll < 0.45:
            verb, rest = "is", adjective(rng) if roll < 0.28 else a(class_noun(rng))
        elif literals and literals[-1].verb == "can" and roll < 0.4:
            verb, rest = "can", rng.choice(lists.LONE_VERBS)
        elif literals and literals[-1].verb == "have" and roll < 0.3:
            verb, rest = "have", a(class_noun(rng))
        elif literals and literals[-1].verb in _TRANSITIVE and literals[-1].object and roll < 0.2:
            verb, rest = literals[-1].verb, noun_phrase(rng)
        if all(literal[1:3] != (verb, rest) for literal in literals):
            literals.append(Triple(subject, verb, rest, rng.random() < 0.82))
    return literals


def everyday_fact(rng: Random) -> SentenceWithMeaning:
    roll = rng.random()
    if roll < 0.01:
        return word_facts([weather(rng)], rng)
    if roll > 0.99:
        return word_facts([Triple(entity(rng), "is", "a person", rng.random() < 0.85)], rng)
    if roll < 0.2:
        return word_question(weather(rng) if roll < 0.015 else _about(entity(rng), 1, rng)[0], rng)
    facts = _about(entity(rng), 1 if roll < 0.55 else rng.choice((1, 1, 2, 2, 2, 2, 3, 3, 4)), rng)
    if roll > 0.55 and len(facts) == 1 and rng.random() < 0.5:
        facts += [facts[0].about(entity(rng)) for _ in range(rng.choice((1, 1, 1, 2)))]
    elif roll > 0.55 and (len(facts) == 1 or rng.random() < 0.06):
        facts += _about(entity(rng), 1, rng)
    return word_facts(list(dict.fromkeys(facts)), rng)


def everyday_rule(rng: Random) -> SentenceWithMeaning:
    count, roll = rng.choice((1,) * 9 + (2,) * 8 + (3,) * 3 + (4,)), rng.random()
    if roll < 0.008:
        return _about_everyone(rng)
    if roll < 0.022:
        kind = Triple(VARIABLE, "is", a(rng.choice(lists.INVARIANT_PLURALS)))
        return word_classes_rule([kind], _about(VARIABLE, 1, rng)[0], rng)
    if roll > 0.975:
        nouns = dict.fromkeys(class_noun(rng) for _ in range(rng.choice((2, 2, 2, 3))))
        classes = [Triple(VARIABLE, "is", a(noun)) for noun in nouns]
        return word_classes_rule(classes, _about(VARIABLE, 1, rng)[0], rng)
    if roll < 0.22:
        subjects = [entity(rng) for _ in range(3)]
        *conditions, conclusion = (
            _about(rng.choice(subjects), 1, rng)[0] for _ in range(count + 1)
        )
        if rng.random() < 0.08:
            conditions[0] = weather(rng)
        return word_rule(list(dict.fromkeys(conditions)), [conclusion], rng)
    conditions = _about(VARIABLE, count, rng)
    if rng.random() < 0.4:
        conditions[0] = Triple(VARIABLE, "is", a(class_noun(rng)))
    conclusions = _about(VARIABLE, 1 + (count < 3 and rng.random() < 0.1), rng)
    if roll < 0.27:
        conclusions = _about(entity(rng), 1, rng)
    elif roll < 0.275:
        conclusions = [Triple(VARIABLE, "is", "a person", rng.random() < 0.8)]
    elif roll < 0.32 and count < 3:
        conditions += _about(entity(rng), 1, rng)
    return word_rule(list(dict.fromkeys(conditions)), conclusions, rng)


def _about_everyone(rng: Random) -> SentenceWithMeaning:
    """With nothing else to go by, "people" is a class like any other."""
    subject = rng.choice(("all people", "people", "every person", "each person"))
    said = Triple(VARIABLE, "is", adjective(rng)) if rng.random() < 0.5 else None
    said = said or Triple(VARIABLE, rng.choice(lists.VERBS), rng.choice(lists.MASS_NOUNS))
    text = sentence(f"{subject} {verb_phrase(said, plural=subject.endswith('people'))}")
    return SentenceWithMeaning(text, (TripleRule((Triple(VARIABLE, "is", "a person"),), said),))

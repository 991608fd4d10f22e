"""The subjects and predicates of one generated theory."""

from collections.abc import Sequence
from random import Random

from fairr_jax.data.english import word_lists as lists
from fairr_jax.data.english.templates import PluralName
from fairr_jax.data.worlds import Predicate, Vocabulary
from fairr_jax.language.function_words import ARTICLES, AUXILIARIES
from fairr_jax.language.inflection import add_s, lemma, plural, word_classes
from fairr_jax.language.words import indefinite_article
from fairr_jax.language.written_words import digits, verb_base

_ONSETS = "b bl br ch d dr f fl g gl gr j k kl l m n p pl qu r sh sk sn st t tr v w y z".split()
_CODAS = "b ck d f g l m mp n nd nk p r rb rf sh t x z ch ss".split()
_ENDINGS = ["", "", "", "", "", "e", "y", "us", "us", "o", "a", "er", "le", "et", "ic", "ous", "i"]
_GRAMMAR_WORDS = ("but", "for", "nor", "not", "from", "never")
_ANY_CLASS = [
    word
    for word in (*lists.NOUNS, *lists.ADJECTIVES, *lists.VERBS)
    if word not in AUXILIARIES and word != "have"
]
_PLURALS = {"person": "people", "folk": "folks"}
_PARTICIPLES = [word for word in lists.ADJECTIVES if word.endswith(("ing", "ed"))]
_COMPOUNDING = [noun for noun in lists.NOUNS if word_classes(noun) & {"NOUN", "ADJ"} == {"NOUN"}]
_PROOFWRITER_NAMES = "Anne Bob Charlie Dave Erin Fiona Gary Harry".split()
_PROOFWRITER_NOUNS = ["bald eagle", *"bear cat cow dog lion mouse rabbit squirrel tiger".split()]
_PROOFWRITER_VERBS = "chase eat like need see visit".split()
_PROOFWRITER_ATTRIBUTES = (
    "big blue cold furry green kind nice quiet red rough round smart white young".split()
)


def nonsense(rng: Random) -> str:
    while True:
        word = rng.choice(_ONSETS) + rng.choice("aeiou") + rng.choice(_CODAS) + rng.choice(_ENDINGS)
        is_known = word_classes(word) | word_classes(add_s(word)) or digits(word)
        if not is_known and word not in _GRAMMAR_WORDS:
            return word


def a(noun: str) -> str:
    return f"{indefinite_article(noun)} {noun}"


def plural_of(noun_phrase: str) -> str:
    noun_phrase, of, rest = noun_phrase.partition(" of ")
    *modifiers, head = noun_phrase.split()
    return " ".join([*modifiers, _PLURALS.get(head) or plural(head)]) + of + rest


def _pick(rng: Random, words: Sequence[str], invented: float = 0.08) -> str:
    return nonsense(rng) if rng.random() < invented else rng.choice(words)


def templated_vocabulary(rng: Random, size: int = 0, entities: int = 0) -> Vocabulary:
    """Like ProofWriter's: named people with attributes, or animals with relations too.

    `size` asks for at least that many predicates.
    """
    used: set[str] = set()

    def fresh(words: Sequence[str]) -> str:
        while True:
            word = _pick(rng, _ANY_CLASS if rng.random() < 0.1 else words, 0.25)
            if rng.random() < 0.02 and not word_classes(word) and words is not lists.VERBS:
                word += "s"
            if words is lists.VERBS and word_classes(word) and verb_base(word) != word:
                continue  # "wounded" takes no further ending
            if lemma(word.lower()) not in used and word not in AUXILIARIES:
                used.add(lemma(word.lower()))
                return word

    relations = rng.random() < 0.55
    count = entities or rng.choice((1, 2, 3, 3, 4, 4, 4, 4, 4, 4, 5, 6))
    if relations == (rng.random() < 0.93):
        subjects = [f"the {fresh(lists.NOUNS)}" for _ in range(count)]
        if rng.random() < 0.4:
            modifier = fresh(rng.choice((lists.ADJECTIVES, lists.NOUNS)))
            subjects[0] = subjects[0].replace(" ", f" {modifier} ")
    else:
        subjects = [fresh(lists.NAMES).capitalize() for _ in range(count)]
    verbs = [fresh(lists.VERBS) for _ in range(rng.randint(2, 3) * relations)]
    predicates = [(verb, subject) for verb in verbs for subject in subjects[:6]]
    attributes = max(rng.randint(4, 5) if relations else rng.randint(5, 8), size - len(predicates))
    return Vocabulary(
        subjects, predicates + [("is", fresh(lists.ADJECTIVES)) for _ in range(attributes)]
    )


def proofwriter_vocabulary(rng: Random, size: int = 0) -> Vocabulary:
    """ProofWriter's own 38 words, so that any other word is new to a model trained on these."""
    count = rng.choice((1, 2, 3, 3, 4, 4, 4, 4, 4, 4))
    if rng.random() < 0.5:
        subjects, verbs, attributes = rng.sample(_PROOFWRITER_NAMES, count), [], 7
    else:
        subjects = [f"the {noun}" for noun in rng.sample(_PROOFWRITER_NOUNS, count)]
        verbs, attributes = rng.sample(_PROOFWRITER_VERBS, 3), 5
    predicates = [(verb, subject) for verb in verbs for subject in subjects]
    attributes = min(max(attributes, size - len(predicates)), len(_PROOFWRITER_ATTRIBUTES))
    return Vocabulary(
        subjects, predicates + [("is", a) for a in rng.sample(_PROOFWRITER_ATTRIBUTES, attributes)]
    )


def class_noun(rng: Random) -> str:
    noun, roll = _pick(rng, lists.NOUNS, 0.15), rng.random()
    if roll < 0.05:
        return rng.choice(lists.IRREGULAR_NOUNS)
    if roll < 0.075:
        return (
            f"{noun} of {rng.choice((f'the {rng.choice(lists.NOUNS)}', rng.choice(lists.PLACES)))}"
        )
    return f"{rng.choice(_COMPOUNDING)} {noun}" if roll < 0.155 else noun


def adjective(rng: Random) -> str:
    return _pick(rng, lists.ADJECTIVES)


def entity(rng: Random) -> str:
    name, noun, roll = _pick(rng, lists.NAMES).capitalize(), _pick(rng, lists.NOUNS), rng.random()
    if roll < 0.38:
        return name
    if roll < 0.42:
        return PluralName(f"the {plural(noun)}")
    if roll < 0.64:
        return f"the {noun}"
    if roll < 0.78:
        return f"the {rng.choice((adjective(rng), rng.choice(lists.NOUNS)))} {noun}"
    label = rng.choice((str(rng.randint(1, 120)), rng.choice("ABCD"), f"B{rng.randint(1, 40)}"))
    return rng.choice(
        (
            f"{name} {_pick(rng, lists.NAMES, 0.3).capitalize()}",
            f"{name} {_pick(rng, lists.NAMES + lists.NOUNS, 0.3).capitalize()}",
            f"{rng.choice(lists.NAME_PREFIXES)} {name}",
            f"{noun.capitalize()} {label}",
            f"{noun.capitalize()} {label}",
            rng.choice(lists.PLACES + lists.MASS_NOUNS),
            rng.choice((f"the {noun} {rng.choice(lists.NOUNS)}", f"{name}'s {noun}")),
            rng.choice(
                (
                    f"{name}'s {noun}",
                    f"the {noun} of {rng.choice(lists.PLACES)}",
                    f"the {adjective(rng)} {rng.choice(lists.NOUNS)} {noun}",
                    f"{name} {rng.choice(lists.NAMES)} {nonsense(rng).capitalize()}",
                    label,
                )
            ),
        )
    )


def noun_phrase(rng: Random) -> str:
    noun, roll = class_noun(rng), rng.random()
    if roll < 0.12:
        noun = f"{adjective(rng)} {noun}"
    roll = rng.random()
    if roll < 0.25:
        return a(noun)
    if roll < 0.5:
        return f"the {noun}"
    if roll < 0.68:
        return plural_of(noun)
    if roll < 0.71:
        return f"{rng.choice(('two', 'four', 'six', '3', '8'))} {plural_of(noun)}"
    if roll < 0.82:
        return rng.choice(lists.MASS_NOUNS)
    if roll < 0.88:
        return rng.choice(("", "", "", "New ", "North ")) + rng.choice(lists.PLACES)
    return "people" if roll < 0.885 else str(entity(rng))


def action(rng: Random) -> Predicate:
    verb, lone, roll = _pick(rng, lists.VERBS), _pick(rng, lists.LONE_VERBS), rng.random()
    preposition = rng.choice(lists.PREPOSITIONS)
    if roll < 0.24:
        return lone, ""
    if roll < 0.29:
        return lone, rng.choice(lists.ADVERBS + lists.PARTICLES)
    if roll < 0.48:
        return lone, f"{preposition} {noun_phrase(rng)}"
    if roll < 0.52:
        return verb, f"{noun_phrase(rng)} {preposition} {noun_phrase(rng)}"
    if roll < 0.535:
        return rng.choice(("want", "need", "like", "have")), f"to {lone}"
    if roll < 0.55:
        return rng.choice(("get", "stay", "feel", "look", "turn", "become")), adjective(rng)
    return "have" if roll < 0.68 else verb, noun_phrase(rng)


def predicate(rng: Random) -> Predicate:
    roll = rng.random()
    if roll < 0.28:
        return "is", adjective(rng)
    if roll < 0.47:
        return "is", a(class_noun(rng))
    if roll < 0.49:
        return "is", rng.choice(lists.STATES)
    if roll < 0.53:
        return "is", f"{rng.choice(('in', 'on', 'at', 'from', 'near', 'under'))} {noun_phrase(rng)}"
    if roll < 0.555:
        lead = rng.choice(lists.ADJECTIVES_WITH_OBJECTS).replace("-", " ")
        return "is", f"{lead} {noun_phrase(rng)}"
    if roll < 0.58:
        return "is", rng.choice(
            (
                f"the {class_noun(rng)}",
                f"{rng.choice(lists.NAMES)}'s {rng.choice(lists.NOUNS)}",
                f"very {adjective(rng)}",
                f"{rng.choice(('very', 'fully', 'too', 'well'))} {adjective(rng)}",
                f"{rng.randint(2, 99)} years old",
                f"{rng.choice(('allowed', 'able', 'ready'))} to {rng.choice(lists.LONE_VERBS)}",
                f"{rng.choice(_PARTICIPLES)} {rng.choice(lists.PARTICLES + lists.ADVERBS)}",
            )
        )
    if roll < 0.68:
        verb, rest = action(rng) if rng.random() < 0.6 else (rng.choice(lists.LONE_VERBS), "")
        return rng.choice(["can"] * 8 + ["must", "should"]), f"{verb} {rest}".strip()
    return action(rng)


def lookalike(phrase: str, rng: Random) -> str:
    """A phrase that shares words with this one, as "York" does with "New York"."""
    words = phrase.split()
    content = [at for at, word in enumerate(words) if word not in ARTICLES]
    at, other, roll = rng.choice(content), nonsense(rng), rng.random()
    if len(content) > 1 and roll < 0.3:
        del words[at]
    elif roll < 0.75 and len(content) > 1:
        words[at] = other.capitalize() if words[at][0].isupper() else other
    else:
        words.insert(at + (roll > 0.93), other.capitalize() if words[at][0].isupper() else other)
    return type(phrase)(" ".join(words))


def lookalike_predicate(original: Predicate, rng: Random) -> Predicate:
    verb, rest = original
    roll = rng.random()
    if not rest:
        return rng.choice((("can", verb), ("is", a(verb)), (verb, noun_phrase(rng))))
    if verb in AUXILIARIES and " " not in rest and roll < 0.3:
        return (rest, "") if verb != "is" else ("can", rest)
    if roll < 0.4:
        return _pick(rng, lists.VERBS) if verb in AUXILIARIES else nonsense(rng), rest
    if roll < 0.5 and verb not in AUXILIARIES:
        return verb, ""
    return verb, lookalike(rest, rng)


def everyday_vocabulary(rng: Random, size: int = 0, entities: int = 0) -> Vocabulary:
    """Varied subjects and predicates, several of which share words."""
    subjects, predicates = [entity(rng)], [predicate(rng)]
    count, size = entities or rng.randint(1, 5), max(size, rng.randint(4, 9))
    while len(subjects) < count:
        subjects.append(
            lookalike(rng.choice(subjects), rng) if rng.random() < 0.25 else entity(rng)
        )
    while len(predicates) < size:
        roll = rng.random()
        if roll < 0.22:
            predicates.append(lookalike_predicate(rng.choice(predicates), rng))
        elif roll < 0.3:
            predicates.append((_pick(rng, lists.VERBS), str(rng.choice(subjects))))
        else:
            predicates.append(predicate(rng))
    return Vocabulary(
        list({_identity(subject): subject for subject in subjects}.values()),
        list({_identity(" ".join(pair)): pair for pair in predicates}.values()),
    )


def _identity(phrase: str) -> tuple[str, ...]:
    """Phrases that differ only in articles or number say the same to the networks."""
    return tuple(lemma(word.lower()) for word in phrase.split() if word not in ARTICLES)


_FIRST_NAMES = "Nina James Peter Omar Mary Marie Robert Ann Anna Wei Priya Tom".split()

_SURNAMES = "Hall Clark Lee Roberts Bell Young Brown Khan".split()


def crowded_names(rng: Random) -> list[str]:
    """Up to 30 that share their words."""
    firsts, surnames = rng.sample(_FIRST_NAMES, 6), rng.sample(_SURNAMES, 5)
    kinds = [
        [f"{first} {last}" for first in firsts for last in surnames],
        [f"{title} {last}" for title in ("Mr", "Mrs", "Dr") for last in _SURNAMES] + firsts,
        [f"Rack {rack} Slot {slot}" for rack in range(1, 7) for slot in range(1, 9)],
        [
            f"the {side} {noun}"
            for side in ("north", "south", "main")
            for noun in rng.sample(lists.NOUNS, 10)
        ],
    ]
    names = list(dict.fromkeys(rng.choice(kinds)))
    return rng.sample(names, min(len(names), rng.randint(3, 30)))

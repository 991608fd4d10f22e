"""Generated sentences as logic exercises word them: several connectives about one subject."""

from random import Random

from fairr_jax.data.english import phrases
from fairr_jax.data.english import word_lists as lists
from fairr_jax.data.english.meanings import Worded
from fairr_jax.data.english.templates import sentence
from fairr_jax.data.english.vocabulary import a, nonsense, plural_of

# A wording of two parts, and its meaning.
_AFTER_IS = [
    ("either {0} or {1}", "{0} | {1}"),
    ("{0} or {1}", "{0} | {1}"),
    ("neither {0} nor {1}", "not {0} & not {1}"),
    ("both {0} and {1}", "{0} & {1}"),
    ("not both {0} and {1}", "not ( {0} & {1} )"),
    ("either {0} and {1}, or neither {0} nor {1}", "{0} & {1} | not {0} & not {1}"),
    ("either both {0} and {1}, or is neither {0} nor {1}", "{0} & {1} | not {0} & not {1}"),
    ("either not {0} or not {1}", "not {0} | not {1}"),
]
_AFTER_SUBJECT = [
    ("either {0} or {1}", "{0} | {1}"),
    ("neither {0} nor {1}", "not {0} & not {1}"),
    ("{0} and {1}", "{0} & {1}"),
    ("either {0} and {1}, or neither {0} nor {1}", "{0} & {1} | not {0} & not {1}"),
    ("either both {0} and {1}, or they neither {0} nor {1}", "{0} & {1} | not {0} & not {1}"),
]


def exercise_sentence(rng: Random) -> Worded:
    name = rng.choice(lists.NAMES).capitalize()
    (first, meant), (second, meant_too) = (_about(name, rng) for _ in range(2))
    if rng.random() < 0.5:
        is_list = "|" not in meant and "(" not in meant
        return sentence(first), meant.replace(" & ", " ; ") if is_list else meant
    return sentence(f"if {first}, then {second}"), f"{meant} => {meant_too}"


def invented_class_sentence(rng: Random) -> Worded:
    """About classes that no dictionary has, whose names can only be copied."""
    kind, other, roll = _invented_noun(rng), _invented_noun(rng), rng.random()
    is_class, denial = rng.random() < 0.55, "not " * (rng.random() < 0.2)
    one = a(other) if is_class else phrases.adjective(rng)
    if roll < 0.2:
        name = rng.choice(lists.NAMES).capitalize()
        return sentence(f"{name} is {denial}{one}"), f"{denial}{name}: is {one}"
    text = f"{rng.choice(('every', 'each'))} {kind} is {denial}{one}"
    if roll < 0.7:
        text = f"{plural_of(kind)} are {denial}{plural_of(other) if is_class else one}"
    return sentence(text), f"X: is {a(kind)} => {denial}X: is {one}"


def _invented_noun(rng: Random) -> str:
    word = nonsense(rng)
    word = word[1:] if rng.random() < 0.15 and word[1] in "aeiou" else word
    return word + rng.choice(("", "", "us", "pus", "or", "ax", "on"))


def _about(name: str, rng: Random) -> Worded:
    is_copular, roll = rng.random() < 0.6, rng.random()
    parts = [(_complement if is_copular else _action)(rng) for _ in range(2)]
    wording, meaning = rng.choice(_AFTER_IS if is_copular else _AFTER_SUBJECT)
    if roll < 0.12:
        wording = meaning = "{0}"
    elif roll < 0.3 and is_copular and all(text.startswith(("a ", "an ")) for text, _ in parts):
        wording, meaning = "not {0} and {1}", "not ( {0} & {1} )"
    wording = wording.replace("they", rng.choice(("he", "she")))
    text = f"{name} {'is ' * is_copular}{wording.format(*(text for text, _ in parts))}"
    return text, meaning.format(*(f"{name}: {predicate}" for _, predicate in parts))


def _action(rng: Random) -> Worded:
    while (said := phrases.phrase(rng, 0)).has_auxiliary or "their" in said.said:
        pass
    return said.said, said.meant


def _complement(rng: Random) -> Worded:
    roll = rng.random()
    if roll < 0.35:
        text, meant = _action(rng)
        return f"a person {rng.choice(('who', 'who', 'that'))} {text}", meant
    text = a(phrases.noun(rng)) if roll < 0.75 else phrases.adjective(rng)
    return text, f"is {text}"

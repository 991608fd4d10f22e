"""A subject and its verb phrase as a statement, a denial or a question."""

import re

import lemminflect

from fairr_jax import memo
from fairr_jax.language.function_words import POSSESSIVES, PREPOSITIONS, RELATIVES
from fairr_jax.language.inflection import has_s, word_classes
from fairr_jax.language.written_words import inflected, verb_base

MODAL_VERBS = frozenset("can must should will would may might could shall".split())
_NO_ONE = {"weather": "it", "there": "there"}
_OWN = {"I": "my", "you": "your", "we": "our"}
_SELF = {"I": "myself", "you": "yourself", "we": "ourselves"}
_SPEAKER = re.compile(r"(I|you|we)(?:'s |$)")
_I_AND_NEXT = re.compile(r"(\S+) I(?: ([\w-]+)|(?![\w'’/-]))")
_FREQUENCY = frozenset("always never still only also already often just".split())


def as_sentence(text: str, mark: str = ".") -> str:
    first = text.partition(" ")[0]
    return (text[:1].upper() + text[1:] if first.islower() else text) + mark


def in_sentence(text: str) -> str:
    """A whole sentence as a part of another."""
    opens_plainly = re.match(r"(?:The|An?|If|It|There|Some\w*|Every\w*|Either|Not|My|Your?) ", text)
    return (text[0].lower() + text[1:] if opens_plainly else text).removesuffix(".")


def say(subject: str, predicate: str, positive: bool = True) -> str:
    subject, auxiliary, rest, plain = _parts(subject, predicate)
    if positive:
        return f"{subject} {plain}"
    if rest.startswith(("only ", "just ")):  # "is not only" would deny nothing
        return f"it is not the case that {subject} {plain}"
    if auxiliary == "must":  # "must not" would forbid it
        return say(subject, f"has to {rest}", positive=False)
    denial = "cannot" if auxiliary == "can" else f"{auxiliary} not"
    return f"{subject} {denial} {rest}".rstrip()


def ask(subject: str, predicate: str) -> str:
    subject, auxiliary, rest, _ = _parts(subject, predicate)
    return as_sentence(f"{auxiliary} {subject} {rest}".rstrip(), "?")


@memo.by_sentence
def _parts(subject: str, predicate: str) -> tuple[str, str, str, str]:
    """The subject; the auxiliary that a denial needs, and what follows it; and the plain phrase."""
    if owner := _SPEAKER.match(subject):
        predicate = _in_person_of(owner[1], predicate)
    subject, predicate = _own(subject), _I_AND_NEXT.sub(_i_or_me, _own(predicate))
    words = predicate.split(" ")
    at = int(len(words) > 1 and is_adverb(words[0]))
    adverbs, verb, rest = words[:at], words[at], words[at + 1 :]
    is_plural = _is_plural(subject)
    agreeing = _agreeing(verb, subject, is_plural)
    plain, subject = " ".join([*adverbs, agreeing, *rest]), _NO_ONE.get(subject, subject)
    if verb in ("is", "are", "was", "were") or verb in MODAL_VERBS or _is_perfect(verb, rest):
        return subject, agreeing, " ".join([*adverbs, *rest]), plain
    auxiliary = "did" if is_past(verb) else "do" if is_plural or subject == "I" else "does"
    return subject, auxiliary, " ".join([*adverbs, verb_base(verb), *rest]), plain


def _in_person_of(speaker: str, predicate: str) -> str:
    predicate = re.sub(r"\btheir\b", _OWN[speaker], predicate)
    predicate = re.sub(r"\bthemselves\b", _SELF[speaker], predicate)
    if speaker == "I":
        predicate = predicate.replace("they are", "I am").replace("they were", "I was")
    return re.sub(r"\bthey\b", speaker, predicate)


def _i_or_me(found: re.Match[str]) -> str:
    """It is a subject where a verb follows, which may have been written for a third person."""
    before, following = found[1], found[2] or ""
    if not before.islower():  # "Title I"
        return found[0]
    is_finite = following in (*MODAL_VERBS, "am", "is", "was", "has", "have", "had", "do", "does")
    earlier = found.string[: found.start()].split()
    follows_verb = set(earlier) <= MODAL_VERBS or earlier[-1] in RELATIVES
    if is_finite or ("VERB" in word_classes(following) and not follows_verb):
        return f"{before} I {_agreeing(following, 'I', is_plural=False)}"
    return f"{before} me {following}".rstrip()


def _own(text: str) -> str:
    return re.sub(r"\b(I|you|we|it)'s(?= \w)", lambda found: _OWN.get(found[1], "its"), text)


def _agreeing(verb: str, subject: str, is_plural: bool) -> str:
    if verb == "is":
        return "am" if subject == "I" else "are" if is_plural else verb
    if verb == "was":
        return "were" if is_plural else verb
    return verb_base(verb) if (is_plural or subject == "I") and has_s(verb) else verb


def is_adverb(word: str) -> bool:
    return word in _FREQUENCY or (word.endswith("ly") and "VERB" not in word_classes(word))


def _is_perfect(verb: str, rest: list[str]) -> bool:
    following = next((word for word in rest if not is_adverb(word)), "")
    return verb in ("has", "have", "had") and is_participle(following)


@memo.by_word
def is_participle(word: str) -> bool:
    if "VERB" not in word_classes(word):
        return word.endswith("ed") and not word_classes(word)
    return word == "been" or inflected(verb_base(word), "VBN") == word or word.endswith("ed")


@memo.by_word
def is_past(verb: str) -> bool:
    """Of a verb in the third person, so that one with no "-s" can only be past."""
    lemmas = lemminflect.getAllLemmas(verb, "VERB").get("VERB", ())
    is_inflected = any(verb in lemminflect.getAllInflections(v).get("VBD", ()) for v in lemmas)
    return is_inflected or (not lemmas and verb.endswith("ed"))


@memo.by_word
def _is_plural(subject: str) -> bool:
    words = subject.split()
    head = next(
        (words[at - 1] for at, w in enumerate(words) if at and w in PREPOSITIONS), words[-1]
    )
    is_common = len(words) > 1 and (words[0].lower() in {"the", *POSSESSIVES} or "'s " in subject)
    many = has_s(head.lower()) and "NOUN" in word_classes(head.lower())
    return subject in ("we", "you", "they") or (many and (is_common or subject.islower()))

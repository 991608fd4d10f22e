"""Generated sentences as an encyclopaedia words them: what there is, and what a named thing is."""

from collections.abc import Callable, Sequence
from random import Random

from fairr_jax.data.english import phrases
from fairr_jax.data.english import word_lists as lists
from fairr_jax.data.english.meanings import Worded, listed
from fairr_jax.data.english.phrases import Phrase, worded
from fairr_jax.data.english.templates import sentence
from fairr_jax.data.english.vocabulary import a, nonsense, plural_of
from fairr_jax.language.inflection import add_s, word_classes
from fairr_jax.language.written_words import inflected, verb_base

_PLACING = ("in", "in", "in", "on", "near", "from", "at")
_HANDLING = "buy sell keep supply import store use repair inspect design accept carry".split()
_LINKING = ("of", "of", "of the", "for", "and")


def report_sentence(rng: Random) -> Worded:
    text, meaning = rng.choice(_KINDS)(rng)
    return sentence(text), meaning


def _title(rng: Random) -> str:
    """A name of several words, which may look like a plural or hold a small word."""
    first = rng.choice((nonsense, phrases.adjective, phrases.noun))(rng).title()
    last = rng.choice((phrases.noun(rng), plural_of(phrases.noun(rng)), nonsense(rng))).title()
    return f"{first} {rng.choice(_LINKING)} {last}" if rng.random() < 0.15 else f"{first} {last}"


def _named(rng: Random) -> str:
    return _title(rng) if rng.random() < 0.6 else rng.choice(lists.NAMES).capitalize()


def _kind(rng: Random) -> str:
    return f"{phrases.adjective(rng)} " * (rng.random() < 0.4) + phrases.noun(rng)


def _deed(rng: Random) -> Phrase:
    while True:
        said = phrases.phrase(rng, 0)
        is_verb = said.is_present and "VERB" in word_classes(verb_base(said.verb))
        if is_verb and said.verb not in ("is", "has") and "their" not in said.said:
            return said


def _in_the_past(deed: Phrase) -> str:
    return f"{inflected(verb_base(deed.verb), 'VBD')} {deed.rest}".strip()


def _what_there_is(rng: Random) -> Worded:
    kind, is_plural, is_denied = _kind(rng), rng.random() < 0.35, rng.random() < 0.45
    if rng.random() < 0.4:
        described = f"{rng.choice(_PLACING)} {_title(rng)}"
        meant = f"X: is {described}"
    else:
        said = phrases.phrase(rng, 0.1)
        described = f"{rng.choice(('that', 'who', 'which'))} {worded(said, rng, plural=is_plural)}"
        meant = said.of("X")
    counted = f"is no {kind}" if is_denied else f"is {a(kind)}"
    if is_plural:
        counted = f"are {'no ' if is_denied else rng.choice(('', 'some '))}{plural_of(kind)}"
    return f"there {counted} {described}", f"{'not ' * is_denied}some ( X: is {a(kind)} & {meant} )"


def _what_one_did(rng: Random) -> Worded:
    """In the past tense, "a pilot" is some pilot and not every one."""
    kind, did = _kind(rng), _in_the_past(_deed(rng))
    who = rng.choice((a(kind), a(kind), f"some {kind}", f"at least one {kind}"))
    return f"{who} {did}", f"some ( X: is {a(kind)} & X: {did} )"


def _introduced(rng: Random) -> Worded:
    name, kind, deed = _named(rng), _kind(rng), _deed(rng)
    said, place = worded(deed, rng), f"{rng.choice(_PLACING)} {_title(rng)}"
    meaning, past = f"{name}: is {a(kind)} ; {deed.of(name)}", _in_the_past(deed)
    return rng.choice(
        [
            (f"{name} is {a(kind)} that {said}", meaning),
            (f"{name} was {a(kind)} that {past}", f"{name}: was {a(kind)} ; {name}: {past}"),
            (f"{name}, {rng.choice(('', 'which is ', 'who is '))}{a(kind)}, {said}", meaning),
            (f"{name} is {a(kind)} {place}", f"{name}: is {a(kind)} ; {name}: is {place}"),
            (f"{name} {said}", deed.of(name)),
            (f"{name} can {verb_base(deed.verb)} {deed.rest}".strip(), _able(name, deed)),
        ]
    )


def _able(subject: str, deed: Phrase) -> str:
    return f"{subject}: can {verb_base(deed.verb)} {deed.meant.partition(' ')[2]}".strip()


def _unable(rng: Random) -> Worded:
    name, deed, is_twice = _named(rng), _deed(rng), rng.random() < 0.4
    text = f"{name} is {'not ' * is_twice}unable to {verb_base(deed.verb)} {deed.rest}".strip()
    return text, "not " * (not is_twice) + _able(name, deed)


def _none_of(rng: Random) -> Worded:
    """One "not" covers a whole list with "or"."""
    name, verb = _named(rng), rng.choice(_HANDLING)
    nouns = [phrases.noun(rng) for _ in range(rng.randint(2, 4))]
    if rng.random() < 0.5:
        meant = [f"is {a(noun)}" for noun in nouns]
        items = [a(nouns[0]), *(map(a, nouns[1:]) if rng.random() < 0.5 else nouns[1:])]
        lead = "is not"
    else:
        items, lead = [*map(plural_of, nouns)], f"does not {verb}"
        meant = [f"{add_s(verb)} {item}" for item in items]
    meaning = " ; ".join(f"not {name}: {each}" for each in meant)
    return f"{name} {lead} {listed(items, rng, 'or')}", meaning


def _shared_words(rng: Random) -> Worded:
    """The words before and after a list belong to each of its items."""
    verb, count = rng.choice(_HANDLING), rng.randint(2, 4)
    if rng.random() < 0.5:
        items, tail = [phrases.adjective(rng) for _ in range(count)], plural_of(phrases.noun(rng))
    else:
        items = [plural_of(phrases.noun(rng)) for _ in range(count)]
        tail = f"{rng.choice(('from', 'for', 'in'))} {rng.choice((a(_kind(rng)), _title(rng)))}"
    name, kind, joint = _named(rng), phrases.noun(rng), rng.choice(("and", "or"))
    said, objects = f"{listed(items, rng, joint)} {tail}", [f"{item} {tail}" for item in items]
    if rng.random() < 0.4:
        allowed = " & ".join(f"X: can {verb} {each}" for each in objects)
        return f"{plural_of(kind)} may {verb} {said}", f"X: is {a(kind)} => {allowed}"
    mark = " ; " if joint == "and" else " | "
    meaning = mark.join(f"{name}: {add_s(verb)} {each}" for each in objects)
    return f"{name} {add_s(verb)} {said}", meaning


_KINDS: Sequence[Callable[[Random], Worded]] = [
    *(_what_there_is, _introduced, _shared_words) * 3,
    *(_what_one_did, _none_of) * 2,
    _unable,
]

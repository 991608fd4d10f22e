"""Sentences outside the language, which the composer learns to refuse."""

from random import Random

from fairr_jax.data.english import word_lists as lists
from fairr_jax.data.english.templates import sentence, verb_phrase
from fairr_jax.data.english.vocabulary import (
    adjective,
    class_noun,
    entity,
    nonsense,
    noun_phrase,
    plural_of,
    predicate,
)
from fairr_jax.data.triples import Triple

_FRAMES = """{name} {does} or {does2}
{name} is either {adjective} or {adjective2}
{name} is {adjective} or {adjective2}
{name} or {name2} {does}
either {name} {does} or {name2} {does2}
if something {does} or {does2} then it {does3}
if someone is {adjective} or {adjective2}, they {do}
if {name} {does} or {name2} {does2} then {name} {does3}
every {noun} is {adjective} or {adjective2}
{nouns} {do} or {do2}
{hedge} {nouns} {do}
{hedge} {nouns} {do}
{hedge} {adjective} {nouns} {do}
{hedge} of the {nouns} {do}
not every {noun} {does}
only {name} {does}
{name} {does} only if {name2} {does2}
{name} {does} unless {name2} {does2}
unless {name} {does}, {name2} {does2}
{name} {does} if and only if {name2} {does2}
{name} {does} because {name2} {does2}
{name} never {verbs} {thing}
{name} is never {adjective}
{nouns} never {verb} {thing}
{name} is more {adjective} than {name2}
{name} is {adjective}er than {name2}
{name} has {bound} {number} {nouns}
anyone who is {bound} {number} {does}
if someone has {bound} {number} {nouns} then they {do}
if someone {verbs} someone else then they {do}
if someone {verbs} something then it {does}
if a {noun} {verbs} another {noun} then the other {noun} {does}
if something {verbs} {name} then {name} {verbs2} it
if someone {verbs} {name} then {name} {verbs2} them
everyone who {verbs} someone {does}
{name} {verbs} {everyone}
{name} {verbs} {every} {noun}
{everyone} {does}
there is a {noun}
there are {adjective} {nouns}
{pronoun} {does}
{pronouns} {do}
{name} was {adjective}
{name} did not {verb} {thing}
{asking} {does}
{verb} the {noun}
the {adjective} {noun}
{foreign}
{foreign}
{foreign}
{foreign}""".splitlines()

_CHOICES = {
    "hedge": ("some", "some", "most", "most", "only", "only", "many", "few", "not all"),
    "bound": ("more than", "less than", "at least", "at most", "over", "under"),
    "everyone": ("everyone", "everything", "someone", "something", "nobody", "nothing"),
    "every": ("every", "each", "some", "any"),
    "pronoun": ("he", "she"),
    "pronouns": ("they", "we", "you", "I"),
    "asking": ("who", "what"),
}
_FOREIGN = (
    "de la le les el es est ist un une die der das si se il en et und son con van a in an".split()
)


class _Filler(dict[str, str]):
    """Draws each field of a frame when it is first asked for."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def __missing__(self, field: str) -> str:
        self[field] = self._draw(field.rstrip("23"))
        return self[field]

    def _draw(self, kind: str) -> str:
        rng = self.rng
        match kind:
            case "do" | "does":
                said = Triple("", *predicate(rng), rng.random() < 0.85)
                return verb_phrase(said, plural=kind == "do")
            case "verb" | "verbs":
                return verb_phrase(Triple("", rng.choice(lists.VERBS), ""), plural=kind == "verb")
            case "nouns":
                return plural_of(class_noun(rng))
            case "number":
                return str(rng.randint(2, 99))
            case "foreign":
                words = [
                    nonsense(rng) + rng.choice(("", "", "", "s")) for _ in range(rng.randint(2, 6))
                ]
                for _ in range(rng.randint(1, 3)):
                    words.insert(rng.randrange(len(words)), rng.choice(_FOREIGN))
                return " ".join(words)
        makers = {"name": entity, "noun": class_noun, "adjective": adjective, "thing": noun_phrase}
        return makers[kind](rng) if kind in makers else rng.choice(_CHOICES[kind])


def unreadable_sentence(rng: Random) -> str:
    return sentence(rng.choice(_FRAMES).format_map(_Filler(rng)))

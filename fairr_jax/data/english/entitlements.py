"""Generated sentences on what is needed for something, and on who gets or must do what."""

from collections.abc import Callable, Sequence
from random import Random

from fairr_jax.data.english import phrases
from fairr_jax.data.english import word_lists as lists
from fairr_jax.data.english.long_phrases import (
    any_of,
    bullets,
    classes,
    listed,
    long_condition,
    long_outcome,
    said_to_you,
)
from fairr_jax.data.english.meanings import Worded
from fairr_jax.data.english.phrases import Phrase, plainly, worded
from fairr_jax.data.english.templates import sentence
from fairr_jax.data.english.vocabulary import a, plural_of
from fairr_jax.language.inflection import add_s
from fairr_jax.language.written_words import verb_base

_SCHEMES = "Grant Allowance Payment Credit Benefit Insurance Support Loan Pension Program".split()
_GRANTING = "granted to,paid to,available to,awarded to,open to,issued to,offered to".split(",")
_HANDLING = "check inspect register refuse approve report label review repair insure sign".split()
_KEEPING = "holds,keeps,provides,meets,follows,complies with,pays,sells,submits".split(",")
_KEPT = "certificates records codes standards fees permits reports rules services".split()


def entitlement_sentence(rng: Random) -> Worded:
    text, meaning = rng.choice(_KINDS)(rng)
    is_whole = " * " in text or text.endswith("?")
    return (text[0].upper() + text[1:] if is_whole else sentence(text)), meaning


def _scheme(rng: Random) -> str:
    words = [phrases.adjective(rng)] * (rng.random() < 0.6) + phrases.noun(rng).split()
    name = " ".join(word.capitalize() for word in [*words, rng.choice(_SCHEMES)])
    return f"the {name}" if rng.random() < 0.4 else name


def _infinitive(said: Phrase) -> str:
    verb = "be" if said.verb == "is" else verb_base(said.verb)
    return f"{'not ' * (not said.positive)}{verb} {said.rest}".strip().replace("their ", "your ")


def _necessary(rng: Random) -> Worded:
    """The "must" of a requirement is no duty: whoever qualifies does meet it."""
    scheme, joint = _scheme(rng), rng.choice(("and", "and", "or"))
    aim, reached = rng.choice(
        [
            ("qualify", "qualifies"),
            (f"qualify for {scheme}", f"qualifies for {scheme}"),
            ("be eligible", "is eligible"),
            (f"be eligible for {scheme}", f"is eligible for {scheme}"),
            *((f"{verb} {scheme}", f"can {verb} {scheme}") for verb in ("get", "apply for")),
        ]
    )
    kind, roll = phrases.noun(rng), rng.random()
    who, subject, given = "you", "X", f"X: {reached}"
    if roll < 0.25:
        who, subject = f"your {kind}", f"X's {kind}"
    elif roll < 0.5:
        who, given = rng.choice((a(kind), plural_of(kind))), f"X: is {a(kind)} & {given}"
    conditions = [long_condition(rng, 0.08) for _ in range(rng.choice((1, 1, 2, 2, 3)))]
    needs, roll = [*map(_infinitive, conditions)], rng.random()
    meaning = (
        f"{given} => {(' & ' if joint == 'and' else ' | ').join(c.of(subject) for c in conditions)}"
    )
    opening = f"{rng.choice(('to', 'to', 'in order to'))} {aim}, {who} must"
    if needs[1:] and roll < 0.4:
        return f"{opening}: {bullets(needs, joint, rng)}", meaning
    said = listed(needs, joint + rng.choice(("", " must")), rng) if needs[1:] else needs[0]
    return (f"{who} must {said} to {aim}" if roll > 0.75 else f"{opening} {said}"), meaning


def _granted(rng: Random) -> Worded:
    scheme, given, roll = _scheme(rng), f"is {rng.choice(_GRANTING)}", rng.random()
    if roll < 0.25:
        name = rng.choice(lists.NAMES).capitalize()
        asked = f"is {scheme} {given.removeprefix('is ')} {name}?"
        return rng.choice((asked, f"{scheme} {given} {name}")), f"{scheme}: {given} {name}"
    kinds, meant = classes(rng, 2)
    kinds, needed = (kinds, any_of(meant)) if rng.random() < 0.4 else (kinds[:1], meant[0])
    conditions = [long_condition(rng) for _ in range(rng.randint(1, 3))]
    said = [worded(each, rng, plural=True) for each in conditions]
    clause = (
        f": {bullets(said, 'and', rng)}" if said[1:] and roll > 0.6 else f" {' and '.join(said)}"
    )
    needed = " & ".join([needed, *(each.of("X") for each in conditions)])
    text = f"{scheme} {given} {' and '.join(map(plural_of, kinds))} who{clause}"
    return text, f"{needed} => {scheme}: {given} X"


def _handled(rng: Random) -> Worded:
    """An object with a clause of its own gets a variable."""
    agent, thing, said = phrases.noun(rng), phrases.noun(rng), phrases.phrase(rng)
    verb, modal = rng.choice(_HANDLING), rng.choice(("", "must ", "must ", "can "))
    lead = rng.choice(("", "all ", "every ", "any "))
    is_plural = lead in ("", "all ")
    described = (
        f"{plural_of(thing) if is_plural else thing} that {worded(said, rng, plural=is_plural)}"
    )
    conditions = f"X: is {a(agent)} & Y: is {a(thing)} & {said.of('Y')}"
    text = f"{plural_of(agent)} {modal}{verb} {lead}{described}"
    return text, f"{conditions} => X: {modal}{verb if modal else add_s(verb)} Y"


def _announced(rng: Random) -> Worded:
    (kinds, meant), outcome = classes(rng, 5), long_outcome(rng)
    frame = rng.choice(("people", "types of people", "items", "groups"))
    lead = f"the following {frame} {worded(outcome, rng, plural=True)}"
    items = bullets([*map(plural_of, kinds)], rng.choice(("", "", "and")), rng)
    return f"{lead}: {items}", f"{' | '.join(meant)} => {outcome.of('X')}"


def _items_with_conditions(rng: Random) -> Worded:
    verb, shared = rng.choice(("pays", "gets", "needs", "can claim")), long_condition(rng)
    items = [(_scheme(rng), long_condition(rng, 0)) for _ in range(2)]
    joint = rng.choice(("if", "- if", "when"))
    said = [f"{scheme} {joint} you {said_to_you(own, rng)}" for scheme, own in items]
    lead, given = f"you {said_to_you(plainly(verb), rng)}", ""
    if rng.random() < 0.5:
        lead, given = f"if you {said_to_you(shared, rng)}, {lead}", f"{shared.of('X')} & "
    rules = (f"{given}{own.of('X')} => X: {verb} {scheme}" for scheme, own in items)
    return f"{lead}: * {' * '.join(said)}", " ; ".join(rules)


def _shared_noun(rng: Random) -> Worded:
    """ "Holds fire, gas and water certificates" holds each of the three."""
    verb, head, outcome = rng.choice(_KEEPING), rng.choice(_KEPT), long_outcome(rng)
    sorts = [phrases.noun(rng) for _ in range(rng.randint(2, 3))]
    said, name = plainly(f"{verb} {listed(sorts, 'and', rng)} {head}"), phrases.name(rng)
    if rng.random() < 0.5:
        text = f"{name} {worded(said, rng, plural=phrases.is_plural(name))}"
        return text, " ; ".join(f"{name}: {verb} {sort} {head}" for sort in sorts)
    needed = " & ".join(f"X: {verb} {sort} {head}" for sort in sorts)
    text = f"you {said_to_you(outcome, rng)} if you {said_to_you(said, rng)}"
    return text, f"{needed} => {outcome.of('X')}"


_KINDS: Sequence[Callable[[Random], Worded]] = (
    *[_necessary] * 3,
    *[_granted, _handled] * 2,
    _announced,
    _items_with_conditions,
    _shared_noun,
)

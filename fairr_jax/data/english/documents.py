"""Long generated sentences, built as official documents build theirs, with their meanings."""

from collections.abc import Callable, Sequence
from random import Random

from fairr_jax.data.english import phrases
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
from fairr_jax.data.english.phrases import plainly, worded
from fairr_jax.data.english.templates import sentence
from fairr_jax.data.english.vocabulary import a, plural_of

_TAKING = ("receives", "holds", "pays", "employs", "owns", "rents", "uses", "provides", "has")
_TAILS = """directly,abroad,for the same period,for the same child,in the UK,from the council,on a
regular basis,at the same address,for business purposes,within the county,through an agency"""
_SORTS = {
    "on {} leave": "maternity paternity adoption parental sick study unpaid compassionate",
    "in {} education": "full-time part-time higher approved secondary vocational",
    "on {} duty": "active night reserve jury emergency",
    "in {} care": "foster residential hospital respite kinship",
}


def document_sentence(rng: Random) -> Worded:
    text, meaning = rng.choice(_KINDS)(rng)
    return (text[0].upper() + text[1:] if " * " in text else sentence(text)), meaning


def _classes_with_a_clause(rng: Random) -> Worded:
    """The clause holds of every class, and not of the last alone."""
    (kinds, meant), outcome = classes(rng, 3), long_outcome(rng)
    conditions, joint = (
        [long_condition(rng) for _ in range(rng.choice((1, 2, 2)))],
        rng.choice(("and", "or")),
    )
    lead = f" {rng.choice((joint, joint.upper()))} {rng.choice(('', 'who '))}"
    clause = lead.join(worded(each, rng, plural=True) for each in conditions)
    said = [each.of("X") for each in conditions]
    needed = any_of(said) if joint == "or" and said[1:] else " & ".join(said)
    subject = f"{listed([*map(plural_of, kinds)], 'and', rng)} who {clause}"
    text = f"{subject} {worded(outcome, rng, plural=True)}"
    return text, f"{any_of(meant)} & {needed} => {outcome.of('X')}"


def _shared_head(rng: Random) -> Worded:
    frame, sorts = rng.choice(list(_SORTS.items()))
    chosen = rng.sample(sorts.split(), rng.randint(2, 3))
    kind, condition, outcome = phrases.noun(rng), long_condition(rng, 0), long_outcome(rng)
    during = (
        f"{rng.choice(('while', 'while', 'and are'))} {frame.format(listed(chosen, 'or', rng))}"
    )
    result, premise = (worded(each, rng, plural=True) for each in (outcome, condition))
    states = any_of([f"X: is {frame.format(sort)}" for sort in chosen])
    meaning = f"X: is {a(kind)} & {condition.of('X')} & {states} => {outcome.of('X')}"
    return f"{plural_of(kind)} {result} if they {premise} {during}", meaning


def _shared_tail(rng: Random) -> Worded:
    verb, tail = rng.choice(_TAKING), " ".join(rng.choice(_TAILS.split(",")).split())
    objects, outcome = [a(phrases.noun(rng)) for _ in range(rng.randint(2, 3))], long_outcome(rng)
    spoken = (
        [objects[0], *(o.partition(" ")[2] for o in objects[1:])] if rng.random() < 0.4 else objects
    )
    premise = said_to_you(plainly(f"{verb} {listed(spoken, 'or', rng)} {tail}"), rng)
    meaning = " | ".join(f"X: {verb} {each} {tail}" for each in objects)
    result = said_to_you(outcome, rng)
    text = rng.choice((f"you {result} if you {premise}", f"if you {premise}, you {result}"))
    return text, f"{meaning} => {outcome.of('X')}"


def _aged_class(rng: Random) -> Worded:
    kind, age, condition, outcome = (
        phrases.noun(rng),
        rng.randint(5, 80),
        long_condition(rng),
        long_outcome(rng),
    )
    said, bound = rng.choice(
        (("over {}", "over"), ("under {}", "under"), ("aged {} or over", "at least"))
    )
    premise, result = (worded(each, rng, plural=True) for each in (condition, outcome))
    meaning = f"X: is {a(kind)} & X: is {bound} {age} years old & {condition.of('X')}"
    return (
        f"{plural_of(kind)} {said.format(age)} who {premise} {result}",
        f"{meaning} => {outcome.of('X')}",
    )


def _listed_conditions(rng: Random) -> Worded:
    conditions, outcome = [long_condition(rng) for _ in range(rng.randint(2, 5))], long_outcome(rng)
    joint, roll, kind = rng.choice(("and", "or")), rng.random(), phrases.noun(rng)
    said = [each.of("X") for each in conditions]
    needed = " & ".join(said) if joint == "and" else any_of(said)
    if roll < 0.35:
        how_many = "any" if joint == "or" else "all" if said[2:] else "both"
        how_many += " of" * (joint == "or" or rng.random() < 0.6)
        lead = f"you {said_to_you(outcome, rng)} if {how_many} the following apply"
        items = bullets([f"you {said_to_you(each, rng)}" for each in conditions], "", rng)
        return f"{lead}: {items}", f"{needed.strip('( )')} => {outcome.of('X')}"
    if roll < 0.7:
        items = bullets([worded(each, rng, plural=True) for each in conditions], joint, rng)
        lead = f"{plural_of(kind)} {worded(outcome, rng, plural=True)} if they"
        return f"{lead}: {items}", f"X: is {a(kind)} & {needed} => {outcome.of('X')}"
    kinds, meant = classes(rng, 4)
    kind = f"{rng.choice(('eligible', 'qualified', 'approved', 'covered'))} {kind}"
    who = rng.choice(("who", "and who"))
    lead = f"{a(kind)} is any person who is {a(listed(kinds, 'or', rng))} {who}"
    items = bullets(
        [worded(each, rng) for each in conditions],
        rng.choice((joint, "")) if joint == "and" else joint,
        rng,
    )
    return f"{lead}: {items}", f"{any_of(meant)} & {needed} => X: is {a(kind)}"


def _included(rng: Random) -> Worded:
    kinds, meant = classes(rng, 6)
    whole = f"{rng.choice(('eligible', 'qualifying', 'covered', 'exempt'))} {phrases.noun(rng)}"
    plurals = [*map(plural_of, kinds)]
    items = rng.choice((f" {listed(plurals, 'and', rng)}", f": {bullets(plurals, '', rng)}"))
    return f"{plural_of(whole)} include{items}", f"{' | '.join(meant)} => X: is {a(whole)}"


def _described_person(rng: Random) -> Worded:
    name, kind, age, said = (
        phrases.name(rng),
        phrases.noun(rng),
        rng.randint(2, 90),
        long_condition(rng),
    )
    if phrases.is_plural(name) or said.said != said.meant:
        return _described_person(rng)
    aged = f"{name} is {a(f'{age}-year-old {kind}')} who {worded(said, rng)}"
    if rng.random() < 0.4:
        return aged, f"{name}: is {age} years old ; {name}: is {a(kind)} ; {said.of(name)}"
    frame, sorts = rng.choice(list(_SORTS.items()))
    state, said = frame.format(rng.choice(sorts.split())), said._replace(positive=True)
    return f"{name} {worded(said, rng)} while {state}", f"{said.of(name)} ; {name}: is {state}"


_KINDS: Sequence[Callable[[Random], Worded]] = (
    *[_listed_conditions] * 3,
    *[_classes_with_a_clause, _shared_tail] * 2,
    _shared_head,
    _aged_class,
    _included,
    _described_person,
)

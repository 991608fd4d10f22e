"""Long generated sentences, built as official documents build theirs, with their meanings."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from random import Random

from fairr_jax.data.corpus import corpus
from fairr_jax.data.english import phrases
from fairr_jax.data.english.meanings import Worded
from fairr_jax.data.english.phrases import Phrase, plainly, worded
from fairr_jax.data.english.templates import sentence
from fairr_jax.data.english.vocabulary import a, plural_of
from fairr_jax.logic.meaning import atoms_of, parse_meaning

_UNFIT = re.compile(
    r"\b(?:[XYZW]|not|used|and|or|that|if|you|they|it|them|their|over|under|at \w+st)\b|\d"
)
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


@cache
def _long_predicates() -> list[str]:
    atoms = (atom for pair in corpus() for atom in atoms_of(*parse_meaning(pair.meaning)))
    said = (atom.predicate for atom in atoms if len(atom.predicate.split()) > 3)
    return sorted(
        {text for text in said if not _UNFIT.search(text) and not re.match(r"\w+ly ", text)}
    )


def _condition(rng: Random, denials: float = 0.15) -> Phrase:
    if rng.random() < 0.15:
        return phrases.amount(rng, bounded=True)
    while (text := rng.choice(_long_predicates())).startswith(("can ", "must ")):
        pass
    return plainly(text, rng.random() >= denials)


def _outcome(rng: Random) -> Phrase:
    return plainly(rng.choice(_long_predicates()), rng.random() > 0.2)


def _you(said: Phrase, rng: Random) -> str:
    return worded(said, rng, plural=True, one=True).replace("their ", "your ")


def _listed(parts: Sequence[str], joint: str, rng: Random) -> str:
    comma = "," * (len(parts) > 2 and rng.random() < 0.5)
    return f"{', '.join(parts[:-1])}{comma} {joint} {parts[-1]}"


def _any_of(meanings: Sequence[str]) -> str:
    return f"( {' | '.join(meanings)} )"


def _classes(rng: Random, most: int) -> tuple[list[str], list[str]]:
    kinds = [phrases.noun(rng) for _ in range(rng.randint(2, most))]
    return kinds, [f"X: is {a(kind)}" for kind in kinds]


def _classes_with_a_clause(rng: Random) -> Worded:
    """The clause holds of every class, and not of the last alone."""
    (kinds, meant), outcome = _classes(rng, 3), _outcome(rng)
    conditions, joint = (
        [_condition(rng) for _ in range(rng.choice((1, 2, 2)))],
        rng.choice(("and", "or")),
    )
    lead = f" {rng.choice((joint, joint.upper()))} {rng.choice(('', 'who '))}"
    clause = lead.join(worded(each, rng, plural=True) for each in conditions)
    said = [each.of("X") for each in conditions]
    needed = _any_of(said) if joint == "or" and said[1:] else " & ".join(said)
    subject = f"{_listed([*map(plural_of, kinds)], 'and', rng)} who {clause}"
    text = f"{subject} {worded(outcome, rng, plural=True)}"
    return text, f"{_any_of(meant)} & {needed} => {outcome.of('X')}"


def _shared_head(rng: Random) -> Worded:
    frame, sorts = rng.choice(list(_SORTS.items()))
    chosen = rng.sample(sorts.split(), rng.randint(2, 3))
    kind, condition, outcome = phrases.noun(rng), _condition(rng, 0), _outcome(rng)
    during = (
        f"{rng.choice(('while', 'while', 'and are'))} {frame.format(_listed(chosen, 'or', rng))}"
    )
    result, premise = (worded(each, rng, plural=True) for each in (outcome, condition))
    states = _any_of([f"X: is {frame.format(sort)}" for sort in chosen])
    meaning = f"X: is {a(kind)} & {condition.of('X')} & {states} => {outcome.of('X')}"
    return f"{plural_of(kind)} {result} if they {premise} {during}", meaning


def _shared_tail(rng: Random) -> Worded:
    verb, tail = rng.choice(_TAKING), " ".join(rng.choice(_TAILS.split(",")).split())
    objects, outcome = [a(phrases.noun(rng)) for _ in range(rng.randint(2, 3))], _outcome(rng)
    spoken = (
        [objects[0], *(o.partition(" ")[2] for o in objects[1:])] if rng.random() < 0.4 else objects
    )
    premise = _you(plainly(f"{verb} {_listed(spoken, 'or', rng)} {tail}"), rng)
    meaning = " | ".join(f"X: {verb} {each} {tail}" for each in objects)
    result = _you(outcome, rng)
    text = rng.choice((f"you {result} if you {premise}", f"if you {premise}, you {result}"))
    return text, f"{meaning} => {outcome.of('X')}"


def _aged_class(rng: Random) -> Worded:
    kind, age, condition, outcome = (
        phrases.noun(rng),
        rng.randint(5, 80),
        _condition(rng),
        _outcome(rng),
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


def _bullets(items: Sequence[str], joint: str, rng: Random) -> str:
    """With the joint after each item, after the last but one, or nowhere."""
    ending = rng.choice(("; {}", ", {}", " {}")).format(rng.choice((joint, joint.upper()))) * bool(
        joint
    )
    marked = range(rng.choice((0, len(items) - 2)), len(items) - 1)
    case = rng.choice((str, lambda item: item[0].upper() + item[1:]))
    return " ".join(f"* {case(item)}{ending * (n in marked)}" for n, item in enumerate(items))


def _listed_conditions(rng: Random) -> Worded:
    conditions, outcome = [_condition(rng) for _ in range(rng.randint(2, 5))], _outcome(rng)
    joint, roll, kind = rng.choice(("and", "or")), rng.random(), phrases.noun(rng)
    said = [each.of("X") for each in conditions]
    needed = " & ".join(said) if joint == "and" else _any_of(said)
    if roll < 0.35:
        how_many = "any" if joint == "or" else "all" if said[2:] else "both"
        how_many += " of" * (joint == "or" or rng.random() < 0.6)
        lead = f"you {_you(outcome, rng)} if {how_many} the following apply"
        items = _bullets([f"you {_you(each, rng)}" for each in conditions], "", rng)
        return f"{lead}: {items}", f"{needed.strip('( )')} => {outcome.of('X')}"
    if roll < 0.7:
        items = _bullets([worded(each, rng, plural=True) for each in conditions], joint, rng)
        lead = f"{plural_of(kind)} {worded(outcome, rng, plural=True)} if they"
        return f"{lead}: {items}", f"X: is {a(kind)} & {needed} => {outcome.of('X')}"
    kinds, meant = _classes(rng, 4)
    kind = f"{rng.choice(('eligible', 'qualified', 'approved', 'covered'))} {kind}"
    who = rng.choice(("who", "and who"))
    lead = f"{a(kind)} is any person who is {a(_listed(kinds, 'or', rng))} {who}"
    items = _bullets(
        [worded(each, rng) for each in conditions],
        rng.choice((joint, "")) if joint == "and" else joint,
        rng,
    )
    return f"{lead}: {items}", f"{_any_of(meant)} & {needed} => X: is {a(kind)}"


def _included(rng: Random) -> Worded:
    kinds, meant = _classes(rng, 6)
    whole = f"{rng.choice(('eligible', 'qualifying', 'covered', 'exempt'))} {phrases.noun(rng)}"
    plurals = [*map(plural_of, kinds)]
    items = rng.choice((f" {_listed(plurals, 'and', rng)}", f": {_bullets(plurals, '', rng)}"))
    return f"{plural_of(whole)} include{items}", f"{' | '.join(meant)} => X: is {a(whole)}"


def _described_person(rng: Random) -> Worded:
    name, kind, age, said = (
        phrases.name(rng),
        phrases.noun(rng),
        rng.randint(2, 90),
        _condition(rng),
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

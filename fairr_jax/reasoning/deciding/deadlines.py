"""The other ways in which a case or a question speaks of a policy's deadlines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fairr_jax.entailment import asking
from fairr_jax.language.verbs import as_sentence
from fairr_jax.language.written_words import inflected
from fairr_jax.logic.rules import Origin, Rule
from fairr_jax.logic.terms import Literal
from fairr_jax.logic.values import Bound, Undecided, are_apart, is_within
from fairr_jax.reading.formulas import Atom, Compound, Formula, mark_of, rewritten
from fairr_jax.reading.phrasebook import Phrasebook
from fairr_jax.reading.phrases import say_bound
from fairr_jax.reading.priorities import Clause, conclusion_of
from fairr_jax.reasoning.exact.evidence import Finding, likes_of, value_fact, with_gaps
from fairr_jax.runtime.tasks import Task

_DUTY = re.compile(r"must (?P<verb>\w+)(?P<rest>.*?) (?P<deadline>(?:on or )?before \{.*\})")
_COUNTED = re.compile(r"(.*) on or before \{([^-+*/]+) ([-+]) (\w+ [a-z]+)\}")
_APART = {"+": "at most {} after", "-": "at least {} before"}


def with_deadlines(clauses: Sequence[Clause]) -> list[Clause]:
    return [*clauses, *(each for clause in clauses for each in _kept(clause))]


def by_length_of_time(
    book: Phrasebook, deadline: Literal, sentences: Sequence[Origin]
) -> Task[Finding | None]:
    """A case may say "five days later", and give no date."""
    subject, predicate = book.atom(deadline)
    if not (counted := _COUNTED.fullmatch(predicate)):
        return None
    done, event, sign, length = counted.groups()
    limit = book.literal(Atom(subject, f"{done} {_APART[sign].format(length)} {event}"))
    quotes, likes = {each.text: each for each in sentences}, likes_of(limit, book)
    verdict = yield from asking.values_found(list(quotes), with_gaps(limit, book), likes)
    if not (stated := value_fact(limit, verdict, quotes)):
        return None
    (fact,), (allowed,) = stated.conclusions, limit.bounds
    (apart,) = fact.bounds
    assert isinstance(apart, Bound) and isinstance(allowed, Bound)
    try:
        is_met = is_within(apart, allowed)
        if not (is_met or are_apart(apart, allowed)):
            return None
    except Undecided:
        return None
    compared = f"{say_bound(apart)} {'is' if is_met else 'is not'} {say_bound(allowed)}"
    origin = replace(stated.origin, text=as_sentence(compared))
    side = deadline if is_met else deadline.opposite()
    return Finding(book.sentence(fact), verdict, Rule((), (side,), origin))


def _kept(clause: Clause) -> Iterator[Clause]:
    """What must be done by some time is done in time if, and only if, it is done by then."""
    duty = conclusion_of(clause.formula)
    is_plain = not clause.ranks and mark_of(clause.formula) in ("", "=>")
    if not (is_plain and isinstance(duty, Atom) and (found := _DUTY.fullmatch(duty.predicate))):
        return
    done = inflected(found["verb"], "VBZ") + found["rest"]
    sides = tuple(Atom(duty.subject, f"{done} {each}") for each in ("in time", found["deadline"]))

    def in_time(part: Formula) -> Formula:
        return Compound("==", sides) if part == duty else part

    yield replace(clause, formula=rewritten(clause.formula, in_time))

"""A policy's clauses as they apply to one case: "you" is the person, and things are not counted."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fairr_jax.language.verbs import in_sentence
from fairr_jax.language.written_words import inflected
from fairr_jax.reading.english import plain_sentence
from fairr_jax.reading.formulas import (
    VARIABLE,
    Atom,
    Compound,
    Formula,
    atoms_of,
    mark_of,
    rewritten,
)
from fairr_jax.reading.priorities import Clause, conclusion_of

_YOU = re.compile(r"\b[Yy]ou(?='s|$)")
_DEADLINE = re.compile(r"must (?P<verb>\w+)(?P<rest>.*?) (?P<deadline>(?:on or )?before \{.*\})")


def for_one_case(clauses: Sequence[Clause]) -> list[Clause]:
    return [replace(clause, formula=rewritten(clause.formula, _of_one_case)) for clause in clauses]


def kept_deadlines(clauses: Sequence[Clause]) -> list[Clause]:
    """What must be done by some time is done in time if, and only if, it is done by then."""
    duties = (
        (clause, duty, found)
        for clause in clauses
        if not clause.ranks and mark_of(clause.formula) in ("", "=>")
        if isinstance(duty := conclusion_of(clause.formula), Atom)
        if (found := _DEADLINE.fullmatch(duty.predicate))
    )
    return [replace(each, formula=_kept(each.formula, duty, at)) for each, duty, at in duties]


def _kept(formula: Formula, duty: Atom, found: re.Match[str]) -> Formula:
    done = " ".join(filter(None, [inflected(found["verb"], "VBZ"), found["rest"].strip()]))
    sides = (Atom(duty.subject, f"{done} {each}") for each in ("in time", found["deadline"]))
    kept = Compound("==", tuple(sides))
    return rewritten(formula, lambda part: kept if part == duty else part)


def _of_one_case(formula: Formula) -> Formula:
    """A case names no things to count or to go through, so it is asked how many, or whether all."""
    match formula:
        case Atom(subject, predicate):
            return Atom(_YOU.sub("I", subject), predicate)
        case Compound("things", (part,), least):
            return Atom("there", f"is at least {least} cases in which {_clause(part)}")
        case Compound("all", (Compound("=>"),)):
            return Atom("it", f"is always so that {_clause(formula.parts[0])}")
    return formula


def _clause(formula: Formula) -> str:
    bound = {atom.subject for atom in atoms_of(formula)}

    def unlettered(part: Formula) -> Formula:
        if not isinstance(part, Atom):
            return part
        return Atom(*(VARIABLE.sub(lambda f: "one" if f[0] in bound else "it", s) for s in part))

    return in_sentence(plain_sentence(rewritten(formula, unlettered))).lower()

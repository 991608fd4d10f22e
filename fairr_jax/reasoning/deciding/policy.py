"""A policy's clauses as they apply to one case: "you" is the person, and things are not counted."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fairr_jax.language.verbs import in_sentence
from fairr_jax.reading.english import plain_sentence
from fairr_jax.reading.formulas import (
    VARIABLE,
    Atom,
    Compound,
    Formula,
    atoms_of,
    rewritten,
)
from fairr_jax.reading.priorities import Clause

_YOU = re.compile(r"\b[Yy]ou(?='s|$)")


def for_one_case(clauses: Sequence[Clause]) -> list[Clause]:
    return [replace(clause, formula=rewritten(clause.formula, _of_one_case)) for clause in clauses]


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

"""What a rule says of the things that a theory's facts name, by its form alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fairr_jax.language.verbs import MODAL_VERBS
from fairr_jax.language.written_words import verb_base
from fairr_jax.reading.formulas import (
    VARIABLES,
    Atom,
    Compound,
    Formula,
    atoms_of,
    mark_of,
    rewritten,
    variables_of,
)
from fairr_jax.reading.priorities import Clause


def with_owners(clauses: Sequence[Clause]) -> list[Clause]:
    """A rule's "the item" is X's, where the facts speak only of Ann's item and Bo's."""
    subjects = {atom.subject.lower() for atom in _facts(clauses)}
    owned = {"the " + each.partition("'s ")[2] for each in subjects if "'s " in each} - subjects
    if not owned:
        return list(clauses)
    return [replace(each, formula=_owned(each.formula, owned)) for each in clauses]


def of_each_in_a_role(clauses: Sequence[Clause]) -> Iterator[Clause]:
    """A condition on X's child may be met by any child of X that the facts name."""
    relations = (atom.predicate.partition(" of ") for atom in _facts(clauses))
    roles = {said.split(" ", 2)[-1]: said for said, of, _ in relations if of and _is_role(said)}
    for clause in clauses if roles else ():
        yield from _of_each(clause, roles)


def duties(clauses: Sequence[Clause], asked: Sequence[Atom]) -> Iterator[Clause]:
    """Whoever does a thing must meet its requirement. It is said only where a "must" asks."""
    atoms = (*asked, *atoms_of(*(each.formula for each in clauses)))
    verbs = {a.predicate.split()[1] for a in atoms if a.predicate.startswith("must ")}
    for clause in clauses if verbs else ():
        if isinstance(clause.formula, Compound) and clause.formula.mark == "only if":
            benefit, required = clause.formula.parts
            own = (each for each in _duties(required) if each.predicate.split()[1] in verbs)
            yield from (replace(clause, formula=Compound("=>", (benefit, each))) for each in own)


def _facts(clauses: Sequence[Clause]) -> list[Atom]:
    return atoms_of(*(each.formula for each in clauses if not variables_of(each.formula)))


def _is_role(said: str) -> bool:
    return said.startswith(("is the ", "is a ", "is an "))


def _owned(formula: Formula, owned: set[str]) -> Formula:
    def of_x(part: Formula) -> Formula:
        if isinstance(part, Atom) and part.subject.lower() in owned:
            return Atom(f"X's {part.subject[len('the ') :]}", part.predicate)
        return part

    return rewritten(formula, of_x) if "X" in variables_of(formula) else formula


def _of_each(clause: Clause, roles: dict[str, str]) -> Iterator[Clause]:
    formula = clause.formula
    if not (isinstance(formula, Compound) and formula.mark == "=>"):
        return
    subjects = {atom.subject for atom in atoms_of(formula.parts[0])}
    role = next((each for each in roles if f"X's {each}" in subjects), None)
    letter = next((each for each in VARIABLES if each not in variables_of(formula)), None)
    if not (role and letter):
        return

    def named(part: Formula) -> Formula:
        if not isinstance(part, Atom):
            return part
        return Atom(*(side.replace(f"X's {role}", letter) for side in part))

    related = Atom(letter, f"{roles[role]} of X")
    yield replace(clause, formula=Compound("=>", (related, rewritten(formula, named))))


def _duties(required: Formula) -> Iterator[Atom]:
    parts = required.parts if isinstance(required, Compound) and mark_of(required) == "&" else ()
    for part in parts or (required,):
        if isinstance(part, Atom):
            verb, _, rest = part.predicate.partition(" ")
            if verb not in MODAL_VERBS:
                yield Atom(part.subject, f"must {verb_base(verb)} {rest}".rstrip())

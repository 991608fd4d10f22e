"""The exact reasoner for classical logic: a SAT solver on the instances that bear on a question."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from pysat.solvers import Solver

from fairr_jax.logic.matching import binding
from fairr_jax.logic.plain import BOOKKEEPING_MARK, Clause, PlainRule, Sign

MAX_INSTANCES = 50_000
Disjunction = tuple[Clause, ...]
_Atom = tuple[str, tuple[str, ...]]


class TooLarge(Exception):
    """A question bears on more instances than the limit."""


def as_disjunction(rule: PlainRule) -> Disjunction:
    return (*(condition.opposite() for condition in rule.conditions), *rule.conclusions)


class Instances:
    """Only what is connected with a question is grounded, so a contradiction elsewhere is idle."""

    def __init__(self, rules: Iterable[PlainRule]) -> None:
        self._ground = defaultdict[_Atom, list[Disjunction]](list)
        self._open = defaultdict[str, list[tuple[Clause, Disjunction]]](list)
        self._tables = defaultdict[str, dict[Clause, None]](dict)  # what bookkeeping says, whole
        self._names: dict[str, None] = {}
        self._instances: dict[_Atom, list[Disjunction]] = {}
        for disjunction in map(as_disjunction, dict.fromkeys(rules)):
            for clause in disjunction:
                variables = clause.variables
                self._names.update((a, None) for a in clause.arguments if a not in variables)
                if clause.predicate[0] == BOOKKEEPING_MARK:
                    self._tables[clause.predicate].update(
                        [(clause, None)] * (len(disjunction) == 1)
                    )
                elif variables:
                    self._open[clause.predicate].append((clause, disjunction))
                else:
                    self._ground[clause[1:]].append(disjunction)

    def is_satisfiable(self, about: Iterable[Clause], supposed: Iterable[Clause] = ()) -> bool:
        """Whether the supposed facts fit the part of the theory that bears on these clauses."""
        numbers: dict[_Atom, int] = {}
        instances = self._connected(clause[1:] for clause in about)
        rows = [
            [
                numbers.setdefault(c[1:], len(numbers) + 1) * (1 if c.sign == Sign.HOLDS else -1)
                for c in disjunction
            ]
            for disjunction in (*instances, *((fact,) for fact in supposed))
        ]
        with Solver("minisat22", bootstrap_with=rows) as solver:
            return bool(solver.solve())

    def instances_of(self, rules: Iterable[PlainRule]) -> list[Clause]:
        """Every clause of every instance of these rules."""
        found = (each for rule in rules for each in self._completed(as_disjunction(rule)))
        return [clause for disjunction in found for clause in disjunction]

    def _connected(self, atoms: Iterable[_Atom]) -> set[Disjunction]:
        seen, found = set(atoms), set[Disjunction]()
        waiting = list(seen)
        while waiting:
            for instance in self._mentioning(waiting.pop()):
                if instance not in found:
                    found.add(instance)
                    new = {clause[1:] for clause in instance} - seen
                    seen |= new
                    waiting += new
            if len(found) > MAX_INSTANCES:
                raise TooLarge
        return found

    def _mentioning(self, atom: _Atom) -> list[Disjunction]:
        if atom not in self._instances:
            partial = list(self._ground.get(atom, ()))
            for clause, disjunction in self._open.get(atom[0], ()):
                if (names := binding(clause, Clause(clause.sign, *atom))) is not None:
                    partial.append(tuple(each.renamed(names) for each in disjunction))
            self._instances[atom] = [whole for each in partial for whole in self._completed(each)]
        return self._instances[atom]

    def _completed(self, disjunction: Sequence[Clause]) -> Iterator[Disjunction]:
        """With names for its variables in every way that the bookkeeping allows."""
        for at, clause in enumerate(disjunction):
            if clause.predicate[0] == BOOKKEEPING_MARK:
                table, wanted = self._tables[clause.predicate], clause.opposite()
                rows = table if clause.variables else [wanted] * (wanted in table)
                rest = (*disjunction[:at], *disjunction[at + 1 :])
                for names in (binding(wanted, row) for row in rows):
                    if names is not None:
                        yield from self._completed([each.renamed(names) for each in rest])
                return
        variables = list(dict.fromkeys(v for clause in disjunction for v in clause.variables))
        if len(self._names) ** len(variables) > MAX_INSTANCES:
            raise TooLarge
        for choice in product(self._names, repeat=len(variables)):
            names = dict(zip(variables, choice, strict=True))
            yield tuple(clause.renamed(names) for clause in disjunction)

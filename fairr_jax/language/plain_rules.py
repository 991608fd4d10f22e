"""One formula as plain facts and rules: forward as written, or in every direction."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, product
from math import prod

from fairr_jax.errors import InputError
from fairr_jax.language.phrasebook import OWNS, Phrasebook
from fairr_jax.logic.meaning import (
    QUANTIFIERS,
    Atom,
    Compound,
    Formula,
    marks_of,
    negated,
    variables_of,
)
from fairr_jax.logic.normal_forms import (
    MAX_CASES,
    Group,
    Node,
    combinations,
    disjunctions,
    free_variables,
    renamed,
)
from fairr_jax.logic.plain import (
    BOOKKEEPING_MARK,
    MAX_ARGUMENTS,
    VARIABLE_MARK,
    Clause,
    PlainRule,
    Sign,
)

THING = f"{BOOKKEEPING_MARK}thing"  # holds of every name, to give a free variable its values
HELPER_MARK = "~"  # begins a predicate that stands for part of one rule
_MOST_ALTERNATIVES = 16  # of one rule, before each "or" gets a helper of its own
_Scope = dict[str, str]  # the variable that each letter stands for


def owned(part: str, thing: str, owner: str) -> Clause:
    return Clause(Sign.HOLDS, f"{BOOKKEEPING_MARK}owned {part}", (thing, owner))


def ordered(conditions: Iterable[Clause], conclusions: Sequence[Clause]) -> PlainRule:
    """Each condition shares a variable with an earlier one where it can, and assumptions go last.

    Bookkeeping gives values to "X's car", and to variables that no other condition has.
    """
    given = list(dict.fromkeys(conditions))
    variables = list(dict.fromkeys(v for each in (*given, *conclusions) for v in each.variables))
    waiting = [clause for clause in given if not clause.is_assumption]
    for variable in variables:
        owner, _, part = variable.partition(OWNS)
        waiting += [owned(part, variable, owner)] if part else []
    result, bound = [], set[str]()
    while waiting:
        near = (c for c in waiting if not c.variables or not bound.isdisjoint(c.variables))
        waiting.remove(chosen := next(near, waiting[0]) if bound else waiting[0])
        result.append(chosen)
        bound.update(chosen.variables)
    result += [Clause(Sign.HOLDS, THING, (each,)) for each in variables if each not in bound]
    return PlainRule((*result, *(c for c in given if c.is_assumption)), tuple(conclusions))


def classical_rules(disjunction: Sequence[Clause]) -> Iterator[PlainRule]:
    """Each part follows when the others fail; and where several are positive, they are cases."""
    for clause in reversed(disjunction):
        yield ordered((other.opposite() for other in disjunction if other != clause), [clause])
    cases = [clause for clause in disjunction if clause.sign == Sign.HOLDS]
    if len(cases) > 1:
        yield ordered((other.opposite() for other in disjunction if other not in cases), cases)


class Translator:
    """For the formulas of one theory. `helpers` collects the rules of helper predicates."""

    def __init__(self, book: Phrasebook, things: Sequence[str], *, closed: bool) -> None:
        self._book, self._things, self._closed = book, things, closed
        self._numbers = count(1)
        self.helpers: list[PlainRule] = []
        self.helped: dict[str, tuple[Node, tuple[str, ...]]] = {}  # what each helper stands for
        self.counted_everyone = False

    def node(self, formula: Formula, *, as_condition: bool = False) -> Node:
        """Under `closed`, a "not" in a condition means that nothing shows it."""
        return self._node(formula, True, _own_letters(formula, {}), as_condition and self._closed)

    def forward(self, formula: Formula) -> list[PlainRule]:
        if isinstance(formula, Atom) and not (fact := self._book.clause(formula)).variables:
            return [PlainRule((), (fact,))]
        return list(self._asserted(formula, [], _own_letters(formula, {})))

    def classical(self, formula: Formula) -> list[tuple[Clause, ...]]:
        """A rule with an exception runs forward only."""
        if "unless" in marks_of(formula):
            return []
        return disjunctions(self._with_witnesses(self.node(formula)))

    def _node(self, formula: Formula, positive: bool, scope: _Scope, failing: bool) -> Node:
        if isinstance(formula, Atom):
            clause = self._book.clause(formula)
            clause = renamed(clause, scope) if clause.variables else clause  # type: ignore[assignment]
            return clause if positive else clause.unshown() if failing else clause.opposite()
        mark, parts = formula
        if mark == "not":
            return self._node(parts[0], not positive, scope, failing)
        if mark in QUANTIFIERS:
            inner = scope | self._bound_by(formula, scope)
            bound = tuple(name for letter, name in inner.items() if letter not in scope)
            mark = mark if positive else "all" if mark != "all" else "some"
            return Group(mark, (self._node(parts[0], positive, inner, failing),), bound)
        if mark not in ("&", "|"):
            one, other = parts
            if mark in ("=>", "unless"):
                rewritten = Compound("|", (negated(one) if mark == "=>" else one, other))
            else:
                other = other if (mark == "xor") == positive else negated(other)
                sides = (one, other), (negated(one), negated(other))
                rewritten, positive = Compound("&", tuple(Compound("|", s) for s in sides)), True
            return self._node(rewritten, positive, scope, failing)
        mark = mark if positive else "|" if mark == "&" else "&"
        return Group(mark, tuple(self._node(part, positive, scope, failing) for part in parts))

    def _bound_by(self, quantified: Compound, scope: _Scope) -> _Scope:
        number = next(self._numbers)
        return {letter: f"{letter}{number}" for letter in _own_letters(quantified.parts[0], scope)}

    def _asserted(self, formula: Formula, given: list[Node], scope: _Scope) -> Iterator[PlainRule]:
        match formula:
            case Compound("=>", (condition, conclusion)):
                needed = self._node(condition, True, scope, self._closed)
                yield from self._asserted(conclusion, [*given, needed], scope)
            case Compound("==", parts):
                for side in (parts, parts[::-1]):
                    yield from self._asserted(Compound("=>", side), given, scope)
            case Compound("unless", (rule, exception)):
                excepted = Group("unshown", (self._node(exception, True, scope, self._closed),))
                yield from self._asserted(rule, [*given, excepted], scope)
            case Compound("&", parts):
                yield from chain(*(self._asserted(part, given, scope) for part in parts))
            case Compound("all", (part,)):
                yield from self._asserted(part, given, scope | self._bound_by(formula, scope))
            case _:
                stated = self._with_witnesses(self._node(formula, True, scope, False))
                for clause in _certain(stated):
                    yield from self._rules(given, clause)

    def _rules(self, given: Sequence[Node], conclusion: Clause) -> list[PlainRule]:
        plain = (node for node in given if node[0] != "unshown")
        outside = free_variables(conclusion, *plain)
        cases = self._cases(Group("&", tuple(given)), outside)
        return [ordered(case, [conclusion]) for case in cases]

    def _cases(self, node: Node, outside: Sequence[str]) -> list[tuple[Clause, ...]]:
        """The ways in which a condition can hold."""
        if isinstance(node, Clause):
            return [(node,)]
        if node.mark == "unshown":
            (part,) = node.parts
            if part[0] == "|":
                each = tuple(Group("unshown", (side,)) for side in part.parts)
                return self._cases(Group("&", each), outside)
            is_plain = isinstance(part, Clause) and not part.is_assumption
            is_plain = is_plain and {*outside} >= {*free_variables(part)}
            return [((part if is_plain else self._helper(part, outside)).unshown(),)]  # type: ignore[union-attr]
        if node.mark == "all":
            if len(self._things) ** len(node.bound) > MAX_CASES:
                raise InputError(f'its "all" is about over the limit of {MAX_CASES} things')
            self.counted_everyone = True
            (part,) = node.parts
            single = part if isinstance(part, Clause) else self._helper(part, free_variables(part))
            choices = product(self._things, repeat=len(node.bound))
            every = [renamed(single, dict(zip(node.bound, c, strict=True))) for c in choices]
            return [tuple(every)] if every else []  # type: ignore[arg-type]
        parts = [self._cases(part, [*outside, *node.bound]) for part in node.parts]
        if node.mark == "|":
            return list(chain(*parts))
        if prod(map(len, parts)) > _MOST_ALTERNATIVES:
            parts = [
                cases if len(cases) < 2 else [(self._helper(part, free_variables(part)),)]
                for part, cases in zip(node.parts, parts, strict=True)
            ]
        return combinations(parts)

    def _helper(self, node: Node, outside: Sequence[str]) -> Clause:
        shared = tuple(each for each in free_variables(node) if each in outside)
        if len(shared) > MAX_ARGUMENTS:
            raise InputError(f"a part of it relates over the limit of {MAX_ARGUMENTS} things")
        helper = Clause(Sign.HOLDS, f"{HELPER_MARK}{next(self._numbers)}", shared)
        self.helped[helper.predicate] = node, shared
        self.helpers += self._rules([node], helper)
        return helper

    def _with_witnesses(self, node: Node) -> Node:
        """Each "some" gets a thing of its own, or one for each value of the variable round it."""
        if isinstance(node, Clause):
            return node
        if node.mark == "some":
            owners = free_variables(node)
            if len(owners) > 1:
                raise InputError('its "some" depends on more than one variable')
            lead = f"{owners[0]}{OWNS}#" if owners else "#"
            names = {each: f"{lead}{next(self._numbers)}" for each in node.bound}
            node = Group("&", (renamed(node.parts[0], names),))
        return node._replace(parts=tuple(map(self._with_witnesses, node.parts)))


def _own_letters(formula: Formula, scope: _Scope) -> _Scope:
    """The variables that occur outside every quantifier of the formula, less those of `scope`."""
    if isinstance(formula, Atom):
        letters = [VARIABLE_MARK + letter for letter in variables_of(formula)]
        return {letter: letter for letter in letters if letter not in scope}
    parts = () if formula.mark in QUANTIFIERS else formula.parts
    return {letter: letter for part in parts for letter in _own_letters(part, scope)}


def _certain(node: Node) -> list[Clause]:
    """The clauses that hold whichever case does."""
    if isinstance(node, Clause):
        return [node]
    return [] if node.mark == "|" else [each for part in node.parts for each in _certain(part)]

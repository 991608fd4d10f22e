"""One formula as the engine's rules: forward as written, or in every direction."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, product
from math import prod
from typing import NamedTuple

from fairr_jax.errors import InputError
from fairr_jax.logic.conditions import (
    MAX_CASES,
    NEVER,
    Group,
    Node,
    certain,
    choices,
    disjunctions,
    free_variables,
    one_of_each,
    with_binding,
)
from fairr_jax.logic.rules import Origin, Rule, in_every_direction, ordered_rule
from fairr_jax.logic.terms import Literal, Predicate, Term, Variable, Witness
from fairr_jax.reading.formulas import (
    BINDING,
    Atom,
    Compound,
    Formula,
    free_letters,
    joined,
    mark_of,
    marks_of,
    negated,
    variables_of,
)
from fairr_jax.reading.phrasebook import Phrasebook

_MOST_ALTERNATIVES = 16  # of one rule, before each "or" gets a helper of its own
_Scope = dict[Variable, Term]  # the variable that each letter stands for


class _Need(NamedTuple):
    literal: Literal
    is_unshown: bool = False


class Translator:
    """For the formulas of one theory. `helpers` collects the rules of helper predicates."""

    def __init__(self, book: Phrasebook, things: Sequence[Term], *, closed: bool) -> None:
        self._book, self._things, self._closed = book, things, closed
        self._numbers = count(1)
        self.helpers: list[Rule] = []
        self.helped: dict[Predicate, tuple[Node, tuple[Variable, ...]]] = {}
        self.counted_everyone = False

    def node(self, formula: Formula, *, as_condition: bool = False) -> Node:
        """Under `closed`, a "not" in a condition means that nothing shows it."""
        return self._node(formula, True, _own_letters(formula, {}), as_condition and self._closed)

    def forward(self, formula: Formula, origin: Origin, *, denies: bool = False) -> list[Rule]:
        """With `denies`, a requirement denies what it is for where it fails, and says no more."""
        if isinstance(formula, Atom) and not (fact := self._book.literal(formula)).variables:
            return [Rule((), (fact,), origin)]
        rules = self._asserted(formula, [], _own_letters(formula, {}), denies)
        return [replace(rule, origin=origin) for rule in rules]

    def classical(self, formula: Formula, origin: Origin) -> list[Rule]:
        parts = disjunctions(self._with_witnesses(self.node(formula)))
        return [rule for part in parts for rule in in_every_direction(part, origin)]

    def _node(self, formula: Formula, positive: bool, scope: _Scope, failing: bool) -> Node:
        if isinstance(formula, Atom):
            literal = self._book.literal(formula).bound(scope)
            if positive:
                return literal
            return Group("unshown", (literal,)) if failing else literal.opposite()
        mark, parts = formula.mark, formula.parts
        if mark == "not":
            return self._node(parts[0], not positive, scope, failing)
        if mark in BINDING:
            return self._quantified(formula, positive, scope, failing)
        if mark not in ("&", "|", "parts"):
            return self._node(*_as_and_or(formula, positive), scope, failing)
        nodes = tuple(self._node(part, positive, scope, failing) for part in parts)
        if mark == "parts":
            least = formula.least if positive else max(len(parts) - formula.least + 1, 0)
            return Group(mark, nodes, least=least)
        return Group(mark if positive else "|" if mark == "&" else "&", nodes)

    def _quantified(self, formula: Compound, positive: bool, scope: _Scope, failing: bool) -> Node:
        mark, (part,) = formula.mark, formula.parts
        if mark == "things" and not positive:  # there may always be more than are named
            counted = self._quantified(formula, True, scope, failing)
            return Group("unshown", (counted,)) if failing else NEVER
        own = self._bound_by(formula, scope)
        bound = tuple(each for each in own.values() if isinstance(each, Variable))
        mark = mark if positive else "all" if mark != "all" else "some"
        inner = self._node(part, positive, scope | own, failing)
        return Group(mark, (inner,), bound, formula.least) if bound or mark == "things" else inner

    def _bound_by(self, quantified: Compound, scope: _Scope) -> _Scope:
        number = next(self._numbers)
        letters = _own_letters(quantified.parts[0], scope)
        return {letter: Variable(f"{letter.name}{number}") for letter in letters}

    def _asserted(
        self, formula: Formula, given: list[Node], scope: _Scope, denies: bool
    ) -> Iterator[Rule]:
        def asserted(part: Formula, *more: Node) -> Iterator[Rule]:
            return self._asserted(part, [*given, *more], scope, denies)

        match formula:
            case Compound("only if", (benefit, required)) if denies:
                rules = asserted(_denial(benefit, required))
                yield from (replace(rule, is_requirement=True) for rule in rules)
            case Compound("=>" | "only if", (condition, conclusion)):
                yield from asserted(conclusion, self._node(condition, True, scope, self._closed))
            case Compound("==", (defined, definition)):
                yield from asserted(Compound("only if", (defined, definition)))
                yield from asserted(Compound("=>", (definition, defined)))
            case Compound("unless", (rule, exception)):
                yield from asserted(rule, self._exception(exception, rule, given, scope))
            case Compound("&", parts):
                yield from chain(*map(asserted, parts))
            case Compound("all", (part,)):
                inner = scope | self._bound_by(formula, scope)
                yield from self._asserted(part, given, inner, denies)
            case _:
                for literal in certain(
                    self._with_witnesses(self._node(formula, True, scope, False))
                ):
                    yield from self._rules(given, literal)

    def _exception(self, formula: Formula, rule: Formula, given: list[Node], scope: _Scope) -> Node:
        """A variable that only the exception has stands for anything that would raise it."""
        while isinstance(rule, Compound) and rule.mark == "unless":
            rule = rule.parts[0]
        letters = map(Variable, variables_of(rule))
        shared = {*free_variables(*given), *(scope.get(letter) for letter in letters)}
        node = self._node(formula, True, scope, self._closed)
        own = tuple(each for each in free_variables(node) if each not in shared)
        return Group("unshown", (Group("some", (node,), own) if own else node,))

    def _rules(self, given: Sequence[Node], conclusion: Literal) -> list[Rule]:
        cases = self._cases(Group("&", tuple(given)))
        return [
            ordered_rule(
                (need.literal for need in case if not need.is_unshown),
                [conclusion],
                unless=[need.literal for need in case if need.is_unshown],
            )
            for case in cases
        ]

    def _cases(self, node: Node) -> list[tuple[_Need, ...]]:
        """The ways in which a condition can hold."""
        if not isinstance(node, Group):
            return [(_Need(node),)]
        if node.mark == "unshown":
            return self._unshown(node.parts[0])
        if node.mark == "parts":
            return self._cases(choices("|", "&", node.parts, node.least))
        if node.mark == "things":
            return [(_Need(self._count(node)),)]
        if node.mark == "all":
            return self._every(node)
        parts = [self._cases(part) for part in node.parts]
        if node.mark == "|":
            return list(chain(*parts))
        if prod(map(len, parts)) > _MOST_ALTERNATIVES:
            parts = [
                cases if len(cases) < 2 else [(_Need(self._helper(part)),)]
                for part, cases in zip(node.parts, parts, strict=True)
            ]
        return one_of_each(parts)

    def _unshown(self, part: Node) -> list[tuple[_Need, ...]]:
        if isinstance(part, Group) and part.mark == "|":
            each = tuple(Group("unshown", (side,)) for side in part.parts)
            return self._cases(Group("&", each))
        if isinstance(part, Group):
            part = self._helper(part)
        return [(_Need(part, is_unshown=True),)]

    def _every(self, node: Group) -> list[tuple[_Need, ...]]:
        if len(self._things) ** len(node.bound) > MAX_CASES:
            raise InputError(f'its "all" is about over the limit of {MAX_CASES} things')
        self.counted_everyone = True
        (part,) = node.parts
        single = self._helper(part) if isinstance(part, Group) else part
        each = product(self._things, repeat=len(node.bound))
        every = [_Need(single.bound(dict(zip(node.bound, c, strict=True)))) for c in each]
        return [tuple(every)] if every else []

    def _count(self, node: Group) -> Literal:
        shared = tuple(free_variables(node))
        one = self._helper(Group("some", node.parts, node.bound[1:]))
        enough = Literal(Predicate("enough", is_helper=True), shared)
        self.helped[enough.predicate] = node, shared
        self.helpers.append(Rule((one,), (enough,), least=node.least))
        return enough

    def _helper(self, node: Node) -> Literal:
        shared = tuple(free_variables(node))
        helper = Literal(Predicate("part of a rule", is_helper=True), shared)
        self.helped[helper.predicate] = node, shared
        self.helpers += self._rules([node], helper)
        return helper

    def _with_witnesses(self, node: Node) -> Node:
        """Each "some" gets a thing of its own, or one for each value of the variable round it."""
        if not isinstance(node, Group):
            return node
        if node.mark in ("some", "things"):
            owners = free_variables(node)
            owner = owners[0] if owners else None
            if owners[1:]:
                raise InputError('its "some" depends on more than one variable')
            witnesses = {each: Witness(owner, next(self._numbers)) for each in node.bound}
            node = Group("&", (with_binding(node.parts[0], witnesses),))
        return replace(node, parts=tuple(map(self._with_witnesses, node.parts)))


def runs_both_ways(formula: Formula) -> bool:
    """A rule with an exception, or one that counts things, runs forward only."""
    return {"unless", "things", "only"}.isdisjoint(marks_of(formula))


def _as_and_or(formula: Compound, positive: bool) -> tuple[Formula, bool]:
    one, other = formula.parts
    if formula.mark in ("=>", "only if", "unless"):
        return Compound("|", (one if formula.mark == "unless" else negated(one), other)), positive
    other = other if (formula.mark == "xor") == positive else negated(other)
    sides = (one, other), (negated(one), negated(other))
    return Compound("&", tuple(Compound("|", each) for each in sides)), True


def _denial(benefit: Formula, required: Formula) -> Formula:
    """Of "is a poet and is shortlisted", the last is what is denied."""
    is_joined = isinstance(benefit, Compound) and mark_of(benefit) == "&"
    *given, last = benefit.parts if isinstance(benefit, Compound) and is_joined else (benefit,)
    is_existential = not {*variables_of(benefit)} >= {*variables_of(required)}
    fails = negated(Compound("some", (required,)) if is_existential else required)
    return Compound("=>", (joined("&", *given, fails), negated(last)))


def _own_letters(formula: Formula, scope: _Scope) -> _Scope:
    letters = map(Variable, free_letters(formula))
    return {letter: letter for letter in letters if letter not in scope}

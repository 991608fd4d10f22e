"""A slow, obvious reasoner that shares no code with the engine. It tries every name for every
variable, and runs every rule until nothing changes.

A formula is a tuple that opens with its mark. A fact is `(subject, phrase, object, sign)`.
"""

import operator
from dataclasses import dataclass, field
from itertools import product

import z3

COMPARE = {
    "over": operator.gt,
    "under": operator.lt,
    "at least": operator.ge,
    "at most": operator.le,
}


@dataclass
class Rule:
    number: int
    condition: tuple
    conclusion: tuple
    unless: tuple | None = None
    excepted: list = field(default_factory=list)  # conditions in sentences of their own
    despite: list = field(default_factory=list)
    subject_to: list = field(default_factory=list)


@dataclass
class Theory:
    """`values` has each name's cost and budget, where they are stated."""

    names: list
    facts: list
    values: dict
    rules: list


def written(formula):
    match formula:
        case "atom", subject, phrase, thing:
            return f"{subject}: {phrase} {thing}".strip()
        case "cost", subject, relation, limit:
            return f"{subject}'s cost: is {relation} ${limit}"
        case "sum", subject, relation, extra:
            return f"{subject}'s cost: is {relation} {{2 * {subject}'s budget - ${extra}}}"
        case "not", part:
            return f"not ( {written(part)} )"
        case (("some" | "all") as mark, _, part):
            return f"{mark} ( {written(part)} )"
        case "count", _, part, least:
            return f"at least {least} ( {written(part)} )"
        case "of", least, *parts:
            return f"at least {least} of ( {' | '.join(map(written, parts))} )"
        case mark, *parts:
            return f"( {f' {mark} '.join(map(written, parts))} )"


def _fact(formula, binding, sign=True):
    if formula[0] == "not":
        return _fact(formula[1], binding, not sign)
    _, subject, phrase, thing = formula
    return binding.get(subject, subject), phrase, binding.get(thing, thing), sign


def _compared(formula, binding, values):
    """None where a value is not stated."""
    mark, subject, relation, number = formula
    cost, budget = (values.get((binding.get(subject, subject), of)) for of in ("cost", "budget"))
    if cost is None or (mark == "sum" and budget is None):
        return None
    return COMPARE[relation](cost, number if mark == "cost" else 2 * budget - number)


class Chained:
    """The well-founded meaning, under forward or closed logic."""

    def __init__(self, theory, *, closed):
        self.theory, self.closed, self.sure = theory, closed, set()
        while True:
            self.possible = self._derived(self.sure)
            if (sure := self._derived(self.possible)) == self.sure:
                break
            self.sure = sure

    def answer(self, statement):
        """For a fact or its denial."""
        fact = _fact(statement, {})
        holds, fails = map(self._is_proved, (fact, (*fact[:3], not fact[3])))
        return ("Unknown", "False", "True", "Contradiction")[2 * holds + fails]

    def _is_proved(self, fact):
        by_failure = self.closed and not fact[3] and (*fact[:3], True) not in self.possible
        return fact in self.sure or by_failure

    def _derived(self, shown):
        known = {_fact(fact, {}) for fact in self.theory.facts}
        while not (new := set(self._conclusions(known, shown))) <= known:
            known |= new
        return known

    def _conclusions(self, known, shown):
        """Beside facts, they say where a rule has an exception and where it has lost."""
        rules, names = self.theory.rules, self.theory.names
        for rule, x, y in product(rules, names, names):
            binding = {"X": x, "Y": y}
            fact = _fact(rule.conclusion, binding)
            exceptions = filter(None, [rule.unless, *rule.excepted])
            if any(self._holds(each, True, binding, known, shown) for each in exceptions):
                yield "exception", rule.number, x
            is_barred = {("exception", rule.number, x), ("lost", rule.number, fact)} & shown
            if not is_barred and self._holds(rule.condition, True, binding, known, shown):
                yield fact
                weaker = [other.number for other in rules if rule.number in other.subject_to]
                yield from (("lost", n, (*fact[:3], not fact[3])) for n in rule.despite + weaker)

    def _holds(self, formula, sign, binding, known, shown):
        def holds(part, sign=sign, **more):
            return self._holds(part, sign, binding | more, known, shown)

        names = self.theory.names
        match formula:
            case "atom", *_ if self.closed and not sign:
                return _fact(formula, binding) not in shown
            case "atom", *_:
                return _fact(formula, binding, sign) in known
            case (("cost" | "sum"), *_):
                found = _compared(formula, binding, self.theory.values)
                return found is sign or (self.closed and found is None and not sign)
            case "not", part:
                return holds(part, not sign)
            case "=>", first, second:
                return holds(("|", ("not", first), second))
            case (("&" | "|") as mark, *parts):
                return (all if (mark == "&") == sign else any)(map(holds, parts))
            case (("some" | "all") as mark, letter, part):
                each = (holds(part, **{letter: name}) for name in names)
                return all(each) if (mark == "all") == sign else any(each)
            case "of", least, *parts:
                return sum(map(holds, parts)) >= (least if sign else len(parts) - least + 1)
            case "count", letter, part, least if sign:
                return sum(holds(part, **{letter: name}) for name in names) >= least
        raise AssertionError(formula)


def for_z3(formula, things, values, binding):
    def inner(part, **more):
        return for_z3(part, things, values, binding | more)

    match formula:
        case "atom", *_:
            return z3.Bool(str(_fact(formula, binding)))
        case (("cost" | "sum"), *_):
            found = _compared(formula, binding, values)
            return z3.FreshBool() if found is None else z3.BoolVal(found)
        case (("some" | "all") as mark, letter, part):
            return (z3.And if mark == "all" else z3.Or)(
                [inner(part, **{letter: t}) for t in things]
            )
        case "of", least, *parts:
            return z3.AtLeast(*map(inner, parts), least)
        case mark, *parts:
            marks = {"not": z3.Not, "&": z3.And, "|": z3.Or, "xor": z3.Xor, "=>": z3.Implies}
            return (marks | {"==": operator.eq})[mark](*map(inner, parts))

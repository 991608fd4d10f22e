"""The forward chainer: everything that follows from some rules, shallowest first."""

from collections import defaultdict, deque
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from fairr_jax.logic.guards import Compute
from fairr_jax.logic.proof import SuppositionKind
from fairr_jax.logic.rules import Origin, Rule
from fairr_jax.logic.terms import (
    MAX_NESTING,
    Binding,
    Literal,
    Term,
    Witness,
    is_ground,
    matched,
    nesting,
)
from fairr_jax.logic.values import Undecided

MAX_FACTS = 2_000_000  # helpers and comparisons too
_NONE: frozenset["Fact"] = frozenset()
NO_RULE = Rule((), ())


@dataclass(eq=False, slots=True)
class Fact:
    """Drawn by `rule` from `premises`, where nothing showed any of `assumed`.

    With a `kind` it is a move in a proof by contradiction, and may have `text` for a literal.
    """

    literal: Literal | None
    rule: Rule = NO_RULE
    premises: tuple["Fact", ...] = ()
    assumed: tuple[Literal, ...] = ()
    binding: Binding | None = None  # kept where the rule computes
    number: int = -1
    supposing: frozenset["Fact"] = _NONE  # the open suppositions that it rests on
    kind: SuppositionKind | None = None
    text: str = ""

    @property
    def origin(self) -> Origin:
        return self.rule.origin

    @property
    def is_inference(self) -> bool:
        """Whether a written rule drew it."""
        return self.rule.origin.kind == "written" and bool(self.rule.conditions or self.assumed)


class Case(NamedTuple):
    """One of these holds."""

    sides: tuple[Literal, ...]
    premises: tuple[Fact, ...]


class _Match(NamedTuple):
    """A rule whose first conditions have been met."""

    rule: Rule
    binding: Binding
    used: tuple[Fact, ...]
    under: tuple[Fact, ...]  # the supposition that gave the rule


def ancestry(facts: Iterable[Fact]) -> list[Fact]:
    """These facts and all that they rest on, premises before conclusions."""
    found = set(facts)
    waiting = list(found)
    while waiting:
        new = set(waiting.pop().premises) - found
        found |= new
        waiting += new
    return sorted(found, key=lambda fact: fact.number)


class Derivation:
    """A fact keeps its first derivation, from earlier facts, so no proof is a circle.

    An exception holds if it is among `shown`, which by default is what is known so far.
    """

    def __init__(self, most_inferences: int, shown: Container[Literal] | None = None) -> None:
        self.known: dict[Literal, Fact] = {}
        self.repeats = defaultdict[Literal, list[Fact]](list)  # kept only where rules are ranked
        self.inferences: list[Fact] = []
        self.cases: list[Case] = []
        self.cases_about = defaultdict[Term, list[Case]](list)
        self.clashes: list[tuple[Fact, Fact]] = []
        self.undecided: list[tuple[tuple[Fact, ...], str]] = []  # values that would not compare
        self.is_cut_short = False
        self.relates_things = False  # so that what holds of one may bear on another
        self._is_ranked = False
        self._shown = self.known if shown is None else shown
        self._most_inferences = most_inferences
        self._facts = defaultdict[Hashable, list[Fact]](list)
        self._waiting = defaultdict[Hashable, list[_Match]](list)
        self._ways = defaultdict[tuple[Rule, Literal], list[tuple[Fact, ...]]](list)
        self._new = deque[Fact]()
        self._trail: list[list[Any]] | None = None  # while something is supposed
        self._numbers = count()

    def give(self, rules: Iterable[Rule], supposition: Fact | None = None) -> None:
        for rule in rules:
            self._is_ranked |= rule.may_lose
            if not (supposition or self.relates_things):
                self.relates_things = rule.relates_things
            self._advance([_Match(rule, {}, (), (supposition,) if supposition else ())])

    def run(self, until: Callable[[], bool] = lambda: False) -> None:
        while self._new and not (self.is_cut_short or until()):
            fact = self._new.popleft()
            assert fact.literal
            keys = _keys(fact.literal)
            waiting = [match for key in keys for match in self._waiting.get(key, ())]
            for key in keys:
                self._append(self._facts[key], fact)
            self._advance([longer for match in waiting if (longer := _extended(match, fact))])

    def matching(self, pattern: Literal) -> Iterator[tuple[Fact, Binding]]:
        for fact in self._facts.get(_key(pattern), ()):
            assert fact.literal
            if (binding := matched(pattern.terms, fact.literal.terms, {})) is not None:
                yield fact, binding

    def numbered(self, fact: Fact) -> Fact:
        fact.number = next(self._numbers)
        if self._trail is not None and not fact.supposing and fact.kind != "discharge":
            fact.supposing = _NONE.union(*(premise.supposing for premise in fact.premises))
        return fact

    def add(self, fact: Fact) -> None:
        literal = fact.literal
        assert literal
        if literal in self.known:
            if self._is_ranked and self._trail is None:
                self.repeats[literal].append(fact)
            return
        is_counted = fact.is_inference
        if (
            len(self.known) >= MAX_FACTS
            or len(self.inferences) + is_counted > self._most_inferences
        ):
            self.is_cut_short = True
            return
        self.known[literal] = self.numbered(fact)
        self._new.append(fact)
        if is_counted:
            self.inferences.append(fact)
        if opposite := self.known.get(literal.opposite()):
            self.clashes.append((fact, opposite))

    def bookmark(self) -> Callable[[], None]:
        """Gives a function that forgets all that was added since. Nothing may be pending now."""
        outer, was_cut_short = self._trail, self.is_cut_short
        trail = self._trail = list[list[Any]]()
        lists: list[list[Any]] = [self.inferences, self.cases, self.clashes, self.undecided]
        sizes, known = [len(each) for each in lists], len(self.known)

        def restore() -> None:
            for items in trail:
                items.pop()
            for items, size in zip(lists, sizes, strict=True):
                del items[size:]
            while len(self.known) > known:
                self.known.popitem()
            self._new.clear()
            self._trail, self.is_cut_short = outer, was_cut_short

        return restore

    def _advance(self, matches: list[_Match]) -> None:
        matches.reverse()
        while matches:
            match = matches.pop()
            if len(match.used) == len(match.rule.conditions):
                self._conclude(match)
                continue
            key = _key(match.rule.conditions[len(match.used)].bound(match.binding))
            self._append(self._waiting[key], match)
            facts = reversed(self._facts.get(key, ()))
            matches += [longer for fact in facts if (longer := _extended(match, fact))]

    def _conclude(self, match: _Match) -> None:
        rule, premises = match.rule, match.used
        # Under a supposition an exception might hold, or a stronger rule apply.
        if self._trail is not None and (rule.unless or rule.may_lose):
            return
        if (binding := self._guarded(match) if rule.guards else match.binding) is None:
            return
        assumed = tuple([each.bound(binding) for each in rule.unless])
        if assumed and any(each in self._shown for each in assumed):
            return
        sides = tuple([each.bound(binding) for each in rule.conclusions])
        if _grows_without_end(match, sides):
            return
        if rule.least > 1:
            if any(isinstance(t, Witness) for t in {*_terms_of(premises)} - {*sides[0].terms}):
                return  # it may be one of those that have a name
            self._append(ways := self._ways[rule, sides[0]], premises)
            if len(ways) != rule.least:
                return
            premises = tuple(fact for way in ways for fact in way)
        if len(sides) > 1:
            self.cases.append(case := Case(sides, premises))
            for thing in dict.fromkeys(thing for side in sides for thing in side.things):
                self._append(self.cases_about[thing], case)
        else:
            kept = binding if rule.guards else None
            self.add(Fact(sides[0], rule, premises + match.under, assumed, kept))

    def _guarded(self, match: _Match) -> Binding | None:
        binding: Binding | None = match.binding
        try:
            for guard in match.rule.guards:
                binding = None if binding is None else guard.passed(binding)
        except Undecided as reason:
            self.undecided.append((match.used, str(reason)))
            return None
        return binding

    def _append(self, items: list[Any], item: object) -> None:
        items.append(item)
        if self._trail is not None:
            self._trail.append(items)


def _extended(match: _Match, fact: Fact) -> _Match | None:
    rule, binding, used, under = match
    # Comparing is transitive, so what one comparison gave would give another nothing new.
    if rule.guards and fact.rule.only_compares:
        return None
    assert fact.literal
    longer = matched(rule.conditions[len(used)].terms, fact.literal.terms, binding)
    return None if longer is None else _Match(rule, longer, (*used, fact), under)


def _grows_without_end(match: _Match, conclusions: Iterable[Literal]) -> bool:
    """A name may, and so may a sum that is given its own result."""
    rule, _, used, _ = match
    if rule.guards and isinstance(rule.guards[-1], Compute):
        return _is_computed_from(used[0], used[1:])
    owned = [term for each in conclusions for term in each.terms if type(term) is not str]
    if not (owned and used) or (depth := nesting(owned)) <= MAX_NESTING:
        return False
    return depth > nesting(_terms_of(used))


def _is_computed_from(fact: Fact, operands: Iterable[Fact]) -> bool:
    found = set(operands)
    waiting = list(found)
    while waiting:
        if (last := waiting.pop()).origin.kind != "written":
            waiting += set(last.premises) - found
            found.update(last.premises)
    return fact in found


def _terms_of(facts: Iterable[Fact]) -> list[Term]:
    return [term for fact in facts if fact.literal for term in fact.literal.terms]


def _keys(fact: Literal) -> list[Hashable]:
    predicate, terms, positive = fact
    keys: list[Hashable] = [fact, (predicate, positive)]
    if len(terms) > 1:
        keys += [(predicate, positive, at, term) for at, term in enumerate(terms)]
    return keys


def _key(pattern: Literal) -> Hashable:
    """One that every fact which fits has."""
    predicate, terms, positive = pattern
    ground = [at for at, term in enumerate(terms) if is_ground(term)]
    if len(ground) == len(terms):
        return pattern
    return (predicate, positive, ground[0], terms[ground[0]]) if ground else (predicate, positive)

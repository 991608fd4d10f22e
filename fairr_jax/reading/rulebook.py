"""A theory's meanings as the engine's rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, takewhile
from typing import Literal as Choice

from fairr_jax.errors import InputError
from fairr_jax.language.verbs import in_sentence
from fairr_jax.logic import arithmetic
from fairr_jax.logic.conditions import Group, Node, with_binding
from fairr_jax.logic.rules import HELPER, LINK, Origin, Rule, disjunction_of, in_every_direction
from fairr_jax.logic.solving import Solution, solve
from fairr_jax.logic.terms import THING, Literal, Predicate, Term, Witness, is_ground
from fairr_jax.reading.clauses import Translator, runs_both_ways
from fairr_jax.reading.corollaries import duties, of_each_in_a_role
from fairr_jax.reading.english import plain_sentence
from fairr_jax.reading.formulas import (
    VARIABLE,
    Atom,
    Compound,
    Formula,
    atoms_of,
    joined,
    mark_of,
    negated,
    subformulas,
    variables_of,
)
from fairr_jax.reading.links import links
from fairr_jax.reading.phrasebook import Phrasebook
from fairr_jax.reading.phrases import words_of
from fairr_jax.reading.priorities import Clause, Priorities, following_on

MAX_LINKS = 200_000
Mode = Choice["forward", "classical", "closed", "policy"]
_OPEN = ("forward", "classical")  # elsewhere, a duty that no rule gives would be denied
_EVERYONE = 'it takes "all" to mean the things that the theory names'
_FOLLOWS_ON = "it was taken to hold of everyone, though it may only go on from the rule before it"


class Rulebook:
    """`asked` are a question's atoms: their names and phrases take part, but say nothing.

    As a `policy`, rules run forward, and a requirement denies what it is for.
    """

    def __init__(self, clauses: Sequence[Clause], mode: Mode, asked: Sequence[Atom] = ()) -> None:
        self.mode, self.priorities = mode, Priorities(clauses)
        ranked = self.priorities.clauses
        more = [*of_each_in_a_role(ranked), *(duties(ranked, asked) if mode in _OPEN else ())]
        self._clauses = [*ranked, *more]
        atoms = [*atoms_of(*(clause.formula for clause in (*clauses, *more))), *asked]
        self.book = Phrasebook(atoms, names_objects=mode == "closed")
        self.things = list(filter(self.book.is_thing, self.book.names.written))
        ranged = self._of_a_case(clauses) if mode == "policy" else self.things
        self.translator = Translator(self.book, ranged, closed=mode == "closed")
        self.refused: dict[str, str] = {}  # the keys of sentences that are past a limit, and why
        # Why a proof that uses a sentence may be wrong.
        self.caveats = dict.fromkeys(following_on(clauses), _FOLLOWS_ON)
        self._rivals = {origin for pair in self.priorities.rivals for origin in pair}
        self.written = self._from_sentences()
        self._asked = [self.book.literal(atom) for atom in asked]
        self.links = self._links()

    @cached_property
    def rules(self) -> list[Rule]:
        """The forward ones come first, so that proofs prefer them."""
        rules = [*self.written, *self.translator.helpers, *self.links]
        if self.mode == "classical":
            distinct: dict[object, Rule] = {}
            for rule in (*rules, *self._other_directions()):
                is_plain = not (rule.unless or rule.may_lose or rule.least > 1)
                key = (frozenset(rule.conditions), rule.conclusions) if is_plain else rule
                distinct.setdefault(key, rule)
            rules = list(distinct.values())
        rules += self._arithmetic(rules)
        return rules + (
            _as_things([*self.things, *_witnesses(rules)]) if _needs_things(rules) else []
        )

    @cached_property
    def individuals(self) -> list[Term]:
        """The things that are named, and those that are only known to exist or to be owned."""
        said = (each for rule in self.written for each in rule.conclusions)
        terms = (term for literal in said for term in literal.things if is_ground(term))
        return list(dict.fromkeys([*self.things, *filter(self.book.is_thing, terms)]))

    @cached_property
    def ranked(self) -> list[Rule]:
        """Those that may win against another, or lose."""
        return [rule for rule in self.written if rule.may_lose]

    def solved(self) -> Solution:
        return solve(self.rules, self.priorities.outranks)

    def supposing(self, formula: Formula) -> list[Rule]:
        """What is added to the classical rules to suppose this."""
        rules = self.translator.classical(formula, HELPER)
        if self._names_things:
            return rules + _as_things(_witnesses(rules))
        needs = _needs_things(rules)
        return rules + (_as_things([*self._all_things, *_witnesses(rules)]) if needs else [])

    def sentence(self, literal: Literal) -> str:
        """Also for one with variables, and for a helper."""
        if literal.predicate is THING:
            return "The theory names such a thing."
        if not literal.predicate.is_helper and not literal.variables:
            return self.book.sentence(literal)
        return plain_sentence(Compound("some", (self._formula(literal),)))

    def assumption(self, literal: Literal) -> str:
        return f"Nothing shows that {in_sentence(self.sentence(literal))}."

    def is_said(self, literal: Literal) -> bool:
        """Whether it has English."""
        return not literal.predicate.is_helper or literal.predicate in self.translator.helped

    def rule_text(self, rule: Rule) -> str:
        conditions = [self._formula(each) for each in rule.conditions if self.is_said(each)]
        conclusion = joined("|", *map(self._formula, rule.conclusions))
        whole = Compound("=>", (joined("&", *conditions), conclusion)) if conditions else conclusion
        return plain_sentence(whole)

    def _of_a_case(self, clauses: Sequence[Clause]) -> list[Term]:
        """What "no ..." ranges over: whatever a case speaks of, and such of the policy's own names
        as it describes in a rule's words.
        """
        self.book.names.note(("it",))
        atoms = atoms_of(*(clause.formula for clause in clauses))
        of_any = {atom.predicate for atom in atoms if VARIABLE.fullmatch(atom.subject)}
        named = (a.subject for a in atoms if a.predicate in of_any and not variables_of(a))
        return [self.book.names.term(words_of(name)) for name in dict.fromkeys(["it", *named])]

    def _formula(self, node: Node) -> Formula:
        if isinstance(node, Group):
            parts = tuple(map(self._formula, node.parts))
            return Compound("not" if node.mark == "unshown" else node.mark, parts, node.least)
        if node.predicate.is_helper:
            part, variables = self.translator.helped[node.predicate]
            said = self._formula(with_binding(part, dict(zip(variables, node.terms, strict=True))))
        else:
            said = self.book.atom(node)
        return said if node.positive else negated(said)

    def _from_sentences(self) -> list[Rule]:
        rules: list[Rule] = []
        for clause in self._clauses:
            self.translator.counted_everyone = False
            try:
                rules += self._from_clause(clause, rules)
                for atom in atoms_of(clause.formula):
                    self.book.literal(atom)
            except InputError as error:
                self.refused[clause.origin.key] = str(error)
            if self.translator.counted_everyone and self.mode != "closed":
                self.caveats[clause.origin] = _EVERYONE
        return [rule for rule in rules if rule.origin.key not in self.refused]

    def _from_clause(self, clause: Clause, earlier: Sequence[Rule]) -> list[Rule]:
        formula, origin = clause.formula, clause.origin
        if isinstance(formula, Compound) and formula.mark == "only":
            return self._no_others(formula.parts[0], origin, earlier)
        if origin in self._rivals:
            rules = self.translator.forward(formula, origin, denies=True)
            return [replace(rule, may_lose=True) for rule in rules]
        rules = self.translator.forward(formula, origin, denies=self.mode == "policy")
        if self.mode == "classical" and not runs_both_ways(formula):
            rules += self.translator.forward(formula, origin, denies=True)
        return rules

    def _no_others(self, part: Formula, origin: Origin, earlier: Sequence[Rule]) -> list[Rule]:
        pattern = self.translator.node(part)
        if isinstance(pattern, Group) or len(pattern.variables) != 1:
            raise InputError('its "only" must be of one phrase with one variable')
        own = takewhile(lambda rule: rule.origin.key == origin.key, reversed(earlier))
        named = {rule.conclusions[0] for rule in own}
        each = (pattern.bound({pattern.variables[0]: thing}) for thing in self.things)
        return [Rule((), (fact.opposite(),), origin) for fact in each if fact not in named]

    def _other_directions(self) -> Iterator[Rule]:
        for clause in self._clauses:
            formula, origin = clause.formula, clause.origin
            is_strict = origin not in self._rivals and origin.key not in self.refused
            if is_strict and runs_both_ways(formula) and not _is_only_facts(formula):
                try:
                    yield from self.translator.classical(formula, origin)
                except InputError as error:
                    self.caveats[origin] = f"it runs forward only, as {error}"
        for rule in self.links:
            if rule.conditions:
                yield from in_every_direction(disjunction_of(rule), LINK)

    def _links(self) -> list[Rule]:
        wanted = [*self._asked, *(each for rule in self.written for each in rule.conditions)]
        open_phrases = {w.predicate for w in wanted if not all(map(is_ground, w.things[1:]))}
        found = list(dict.fromkeys(islice(links(self.book, open_phrases), MAX_LINKS + 1)))
        if len(found) > MAX_LINKS:
            raise InputError(f"the theory's phrases have over the limit of {MAX_LINKS:,} links")
        return found

    def _arithmetic(self, rules: Sequence[Rule]) -> list[Rule]:
        wanted = [*self._asked, *(c for rule in rules for c in (*rule.conditions, *rule.unless))]
        found: list[Rule] = []
        for literals, is_concluded in ((wanted, False), (_conclusions(self.written), True)):
            for literal in dict.fromkeys(literals) if self.book.sums else ():
                if meaning := self.book.sums.get(literal.predicate):
                    found += arithmetic.computing(literal, meaning, is_concluded=is_concluded)
        stated = (rule.conclusions[0].topic for rule in (*self.written, *found))
        disputed = _conclusions(self.ranked)
        return [*dict.fromkeys(found), *self.comparing([*wanted, *disputed, *stated])]

    def comparing(self, literals: Iterable[Literal]) -> list[Rule]:
        """What holds these literals' values against their thresholds."""
        compared, found = defaultdict[Predicate, dict[Literal, None]](dict), list[Rule]()
        for literal in literals:
            if literal.predicate.values and literal.predicate not in self.book.sums:
                compared[literal.predicate][literal] = None
        for predicate, each in compared.items():
            permits, is_total = self.book.permits(predicate), self.book.is_total(predicate)
            found += arithmetic.comparing(predicate, each, permits=permits, is_total=is_total)
        return list(dict.fromkeys(found))

    @cached_property
    def _names_things(self) -> bool:
        return _needs_things(self.rules)

    @cached_property
    def _all_things(self) -> list[Term]:
        return [*self.things, *_witnesses(self.rules)]


def _needs_things(rules: Iterable[Rule]) -> bool:
    return any(each.predicate is THING for rule in rules for each in rule.conditions)


def _witnesses(rules: Iterable[Rule]) -> list[Term]:
    terms = (term for rule in rules for each in rule.literals for term in each.terms)
    return [term for term in terms if isinstance(term, Witness) and is_ground(term)]


def _as_things(terms: Iterable[Term]) -> list[Rule]:
    return [Rule((), (Literal(THING, (thing,)),)) for thing in dict.fromkeys(terms)]


def _conclusions(rules: Iterable[Rule]) -> list[Literal]:
    return [each for rule in rules for each in rule.conclusions]


def _is_only_facts(formula: Formula) -> bool:
    """Whether it says no more than it does forward."""
    return all(
        mark_of(part) in ("", "some", "&")
        or (mark_of(part) == "not" and isinstance(negated(part), Atom))
        for part in subformulas(formula)
    )

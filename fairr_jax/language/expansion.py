"""A theory's meanings as the plain facts and rules that the networks work on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, count, islice, product

from fairr_jax.errors import InputError
from fairr_jax.language.english import in_sentence, plain_rule
from fairr_jax.language.links import links
from fairr_jax.language.phrasebook import OWNS, Phrasebook, name_key, words_of
from fairr_jax.language.plain_rules import THING, Translator, classical_rules, ordered, owned
from fairr_jax.language.rewriting import IMPERSONAL
from fairr_jax.logic.meaning import (
    Atom,
    Compound,
    Formula,
    Meaning,
    atoms_of,
    marks_of,
    negated,
    subformulas,
)
from fairr_jax.logic.normal_forms import Node, clauses_of, renamed
from fairr_jax.logic.plain import (
    BOOKKEEPING,
    BOOKKEEPING_MARK,
    Clause,
    LogicName,
    Origin,
    PlainRule,
    Premise,
    Sign,
    is_variable,
)

MAX_LINKS = 200_000
_EVERYONE = 'it takes "all" to mean the things that the theory names'


class Expansion:
    """`asked` are a question's atoms: their names and phrases take part, but say nothing."""

    def __init__(
        self,
        written: Sequence[tuple[Origin, Meaning]],
        logic: LogicName,
        asked: Sequence[Atom] = (),
    ) -> None:
        self._written, self.logic = written, logic
        atoms = [*(atom for _, meaning in written for atom in atoms_of(*meaning)), *asked]
        self.book = Phrasebook(atoms)
        self.things = [name for name in self.book.names if name not in IMPERSONAL]
        if logic == "closed":
            self._add_objects(atoms)
        self.translator = Translator(self.book, self.things, closed=logic == "closed")
        self.refused: dict[Origin, str] = {}  # the sentences that are past a limit, and why
        self._forward = self._from_sentences()
        self._forward += [Premise(rule, BOOKKEEPING) for rule in self.translator.helpers]
        wanted = [self.book.clause(atom) for atom in asked]
        wanted += (clause for rule, _ in self._forward for clause in rule.conditions)
        self._forward += self._links(
            {c.predicate for c in wanted if any(map(is_variable, c[2][1:]))}
        )
        self._sentences: dict[Clause, str] = {}

    @cached_property
    def premises(self) -> list[Premise]:
        return (
            self.classical if self.logic == "classical" else self._with_bookkeeping(self._forward)
        )

    @cached_property
    def marks(self) -> set[str]:
        """The connectives that the sentences use; a "not" before an atom is "not atom"."""
        parts = (part for _, meaning in self._written for part in subformulas(*meaning))
        return {
            "not atom" if part.mark == "not" and isinstance(part.parts[0], Atom) else part.mark
            for part in parts
            if isinstance(part, Compound)
        }

    @cached_property
    def individuals(self) -> list[str]:
        """The things that are named, and those that are only known to exist or to be owned."""
        facts = (rule.conclusions[0] for rule, _ in self.premises if len(rule.conclusions) == 1)
        names = (name for fact in facts for name in fact.arguments if not is_variable(name))
        return list(dict.fromkeys([*self.things, *names]))

    @cached_property
    def places(self) -> dict[str, int]:
        """Where each thing stands among those that the theory names."""
        return {name: place for place, name in enumerate(self.things)}

    @cached_property
    def classical(self) -> list[Premise]:
        """The forward premises first, so that proofs prefer them."""
        premises = list(self._forward)
        for origin, meaning in self._written:
            try:
                found = [each for formula in meaning for each in self._disjunctions(formula)]
            except InputError as error:
                if self.logic == "classical":
                    self.refused.setdefault(origin, str(error))
                continue
            premises += [Premise(rule, origin) for each in found for rule in classical_rules(each)]
        for rule, origin in self._forward:
            if origin.is_link and rule.conditions:
                said = [c.opposite() for c in rule.conditions if c.predicate[0] != BOOKKEEPING_MARK]
                premises += [
                    Premise(r, origin) for r in classical_rules([*said, *rule.conclusions])
                ]
        distinct: dict[tuple[frozenset[Clause], tuple[Clause, ...]], Premise] = {}
        for premise in premises:
            distinct.setdefault(
                (frozenset(premise.rule.conditions), premise.rule.conclusions), premise
            )
        return self._with_bookkeeping(list(distinct.values()))

    def _disjunctions(self, formula: Formula) -> list[tuple[Clause, ...]]:
        """None for a formula that says no more than its forward facts do."""
        is_plain = {"some", "&", "not"} >= {*marks_of(formula)} and all(
            isinstance(part.parts[0], Atom)
            for part in subformulas(formula)
            if isinstance(part, Compound) and part.mark == "not"
        )
        return [] if is_plain else self.translator.classical(formula)

    def supposing(self, formula: Formula) -> list[PlainRule]:
        """What is added to the classical premises to suppose this."""
        rules = [r for each in self.translator.classical(formula) for r in classical_rules(each)]
        if not any(c.variables or c.arguments[0][0] == "#" for r in rules for c in chain(*r)):
            return rules
        known = {rule for rule, _ in self.classical}
        more = self._bookkeeping([*(rule for rule, _ in self.classical), *rules])
        return rules + [rule for rule in more if rule not in known]

    def sentence(self, clause: Clause) -> str:
        if clause not in self._sentences:
            if clause.is_assumption:
                text = f"Nothing shows that {in_sentence(self.sentence(clause.unshown()))}."
            elif clause.predicate in self.translator.helped:
                node, variables = self.translator.helped[clause.predicate]
                node = renamed(node, dict(zip(variables, clause.arguments, strict=True)))
                text = plain_rule([], [Compound("some", (self._formula(node),))])
            else:
                text = self.book.sentence(clause)
            self._sentences[clause] = text
        return self._sentences[clause]

    def condition_text(self, clause: Clause) -> str:
        """Also for one with variables, and for a piece of bookkeeping."""
        if self.book.is_said(clause) and clause.variables and not clause.is_assumption:
            return plain_rule([], [Compound("some", (self._formula(clause),))])
        is_bookkeeping = clause.predicate[0] == BOOKKEEPING_MARK
        return "The theory names such a thing." if is_bookkeeping else self.sentence(clause)

    def rule_text(self, rule: PlainRule) -> str:
        conditions, conclusions = ([c for c in side if self.book.is_said(c)] for side in rule)
        return plain_rule([*map(self._formula, conditions)], [*map(self._formula, conclusions)])

    def _formula(self, node: Node) -> Formula:
        if isinstance(node, Clause):
            atom = self.book.atom(node)
            return atom if node.sign in (Sign.HOLDS, Sign.NOT_SHOWN_TO_FAIL) else negated(atom)
        return Compound(node.mark, tuple(map(self._formula, node.parts)))

    def _from_sentences(self) -> list[Premise]:
        premises = []
        for origin, meaning in self._written:
            self.translator.counted_everyone = False
            try:
                rules = [rule for formula in meaning for rule in self.translator.forward(formula)]
                for atom in atoms_of(*meaning):
                    self.book.clause(atom)
            except InputError as error:
                self.refused[origin] = str(error)
                continue
            if self.translator.counted_everyone and self.logic != "closed":
                origin = Origin(origin.key, origin.text, _EVERYONE)
            premises += [Premise(rule, origin) for rule in rules]
        return premises

    def _add_objects(self, atoms: Iterable[Atom]) -> None:
        """Where a "not" holds of everything by default, "the dog" of "chases the dog" counts."""
        objects = (words_of(atom.predicate) for atom in atoms)
        for words in (
            words[1:] for words in objects if words[0] != "is" and words[1:2] == ("the",)
        ):
            if words[1:] and (name := name_key(words)) not in self.things:
                self.things.append(name)

    def _links(self, open_phrases: set[str]) -> list[Premise]:
        found = dict.fromkeys(islice(links(self.book, open_phrases), MAX_LINKS + 1))
        if len(found) > MAX_LINKS:
            raise InputError(f"the theory's phrases have over the limit of {MAX_LINKS:,} links")
        taken = {origin.key for origin, _ in self._written}
        keys = (key for number in count(1) if (key := f"link{number}") not in taken)
        return [
            Premise(ordered(*rule), Origin(key, self.rule_text(rule), is_link=True))
            for rule, key in zip(found, keys, strict=False)
        ]

    def _with_bookkeeping(self, premises: list[Premise]) -> list[Premise]:
        rules = self._bookkeeping([rule for rule, _ in premises])
        return premises + [Premise(rule, BOOKKEEPING) for rule in rules]

    def _bookkeeping(self, rules: Sequence[PlainRule]) -> Iterator[PlainRule]:
        """The facts that say which things there are, and whose each "X's car" is."""
        wanted = dict.fromkeys(
            c.predicate for r in rules for c in r.conditions if c.predicate[0] == BOOKKEEPING_MARK
        )
        if not wanted:
            return
        names = (name for rule in rules for c in clauses_of(*chain(*rule)) for name in c.arguments)
        things = [*self.things, *dict.fromkeys(name for name in names if name[0] == "#")]
        for predicate, thing in product(wanted, things):
            part = predicate.partition(" ")[2]
            if predicate == THING:
                yield PlainRule((), (Clause(Sign.HOLDS, THING, (thing,)),))
            elif OWNS not in thing or part[0] == "#":
                yield PlainRule((), (owned(part, f"{thing}{OWNS}{part}", thing),))

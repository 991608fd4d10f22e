"""Why a statement is Unknown: the single facts that would settle it, and the nearest rule.

The conditions behind the statement are proposed, and each is tried by a whole search with that
fact added.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, product
from typing import Any, Protocol

from fairr_jax.answers.options import EngineName, SearchName
from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Result
from fairr_jax.answers.theory_input import TheoryInput, as_sentences
from fairr_jax.documents.corrections import with_correction
from fairr_jax.documents.sentence import Sentence
from fairr_jax.errors import InputError
from fairr_jax.logic.exact import Closure, closure
from fairr_jax.logic.matching import binding
from fairr_jax.logic.meaning import negated, write_meaning
from fairr_jax.logic.plain import Clause, LogicName, Sign, is_variable
from fairr_jax.logic.theory import Theory
from fairr_jax.paper.proposer import (
    Proposer,
)
from fairr_jax.reasoning.expanded import ExpandedTheory
from fairr_jax.reasoning.wanted import Backwards

MAX_WHY_SENTENCES = 200
MAX_CANDIDATES = 2_000


class Prover(Protocol):
    """What asking why needs of a `Reasoner`."""

    @property
    def reader(self) -> object: ...

    @property
    def can_read(self) -> bool: ...

    def read(self, theory: TheoryInput) -> list[Reading]: ...

    def read_with(
        self, theory: TheoryInput, statements: Sequence[str]
    ) -> tuple[list[Reading], list[Reading]]: ...

    def prove_many(
        self,
        problems: Iterable[tuple[TheoryInput, Sequence[str]]],
        *,
        search: SearchName | None = None,
        budget: int | None = None,
        logic: LogicName = "forward",
        engine: EngineName = "networks",
    ) -> Iterator[list[Result]]: ...


@dataclass(frozen=True)
class NearestRule:
    key: str
    rule: str
    unmet: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"key": self.key, "rule": self.rule, "unmet": list(self.unmet)}


@dataclass(frozen=True)
class MissingFact:
    """`result` is what the networks answered, True or False, with `fact` added to the theory."""

    fact: str
    result: Result

    def to_dict(self) -> dict[str, Any]:
        plain = self.result.to_dict()
        return {"fact": self.fact, "answer": plain["answer"], "steps": plain["steps"]}


def check_why_size(theory: Theory | Sequence[Sentence]) -> None:
    count = len(theory.sentences if isinstance(theory, Theory) else theory)
    if count > MAX_WHY_SENTENCES:
        raise InputError(
            f"the theory has {count:,} sentences; the limit for asking why is {MAX_WHY_SENTENCES}"
        )


def missing_facts(
    reasoner: Prover,
    theory: TheoryInput,
    statements: Sequence[str],
    *,
    search: SearchName | None = None,
    budget: int | None = None,
    logic: LogicName = "forward",
    engine: EngineName = "networks",
) -> list[tuple[MissingFact, ...]]:
    """For each statement, shortest proof first; none for one that is not Unknown.

    The statement and its opposite are left out, and so is a fact whose opposite is known.
    """
    theory = as_sentences(theory)
    check_why_size(theory)
    if not reasoner.can_read:
        raise InputError("asking why needs a reader, or a composer that was trained to restate")
    prove_many = partial(
        reasoner.prove_many, search=search, budget=budget, logic=logic, engine=engine
    )
    (plain,) = prove_many([(theory, statements)])
    unknown = {result.statement: result for result in plain if result.answer == "Unknown"}
    if not unknown:
        return [() for _ in statements]
    if reasoner.reader:
        readings, asked_about = reasoner.read_with(theory, list(unknown))
        expanded = ExpandedTheory(readings, logic)
        candidates = {each.text: _conditions_behind(each, expanded) for each in asked_about}
    else:
        proposer = Proposer(reasoner.read, plain[0].readings, list(unknown))
        candidates = {text: proposer.candidates(result) for text, result in unknown.items()}
    if any(len(each) > MAX_CANDIDATES for each in candidates.values()):
        raise InputError(f"asking why would try over the limit of {MAX_CANDIDATES:,} facts")
    facts = {fact: text for each in candidates.values() for fact, text in each.items()}
    asked = [[text for text in candidates if fact in candidates[text]] for fact in facts]
    problems = zip((_with_fact(theory, text) for text in facts.values()), asked, strict=True)
    found: dict[str, list[MissingFact]] = {text: [] for text in (*statements, *candidates)}
    for fact, results in zip(facts, prove_many(problems), strict=True):
        for result in results:
            if result.answer in ("True", "False"):
                found[result.statement].append(MissingFact(fact, result))
    return [
        tuple(sorted(found[text], key=lambda each: (len(each.result.steps), each.fact)))
        for text in statements
    ]


def _with_fact(theory: Theory | Sequence[Sentence], fact: str) -> Theory | list[Sentence]:
    if not isinstance(theory, Theory):
        return [*theory, Sentence(fact, "fact")]
    key = "assumed"
    while key in theory.sentences:
        key += "_"
    return Theory({**theory.facts, key: fact}, theory.rules)


def _conditions_behind(statement: Reading, theory: ExpandedTheory) -> dict[str, str]:
    """Each as English, and as a sentence that needs no reading."""
    _, question, _ = theory.question(statement)
    if question is None:
        return {}
    expansion, candidates = question.expansion, {}
    known = closure([rule for rule, _ in expansion.premises]).true
    goals = [side for clause in question.clauses for side in (clause, clause.opposite())]
    barred = known | (
        {*goals} if len(question.clauses) == 1 else {c.opposite() for c in question.clauses}
    )
    for wanted in Backwards(expansion.premises).wanted(goals, known):
        places = (expansion.things if is_variable(each) else [each] for each in wanted.arguments)
        for names in islice(product(*places), MAX_CANDIDATES + 1):
            fact = wanted._replace(arguments=names)
            is_said = expansion.book.is_said(fact) and not any("#" in name for name in names)
            if is_said and fact not in barred and fact.opposite() not in known:
                atom = expansion.book.atom(fact)
                formula = write_meaning((atom if fact.sign == Sign.HOLDS else negated(atom),))
                text = expansion.sentence(fact)
                candidates[text] = with_correction(text, formula)
    return candidates


def nearest_rule(
    reasoner: Prover, theory: TheoryInput, statement: str, logic: LogicName
) -> NearestRule | None:
    """Of the rules that would conclude the statement or its opposite, the one that lacks least."""
    if not reasoner.reader:
        return None
    readings, (asked,) = reasoner.read_with(theory, [statement])
    _, question, _ = ExpandedTheory(readings, logic).question(asked)
    if question is None:
        return None
    expansion, found = question.expansion, []
    derived, backwards = (
        closure([rule for rule, _ in expansion.premises]),
        Backwards(expansion.premises),
    )
    for goal in (side for clause in question.clauses for side in (clause, clause.opposite())):
        for rule, origin in backwards.rules_for(goal):
            if origin.key and (unmet := _unmet(rule.conditions, derived)):
                texts = tuple(expansion.condition_text(clause) for clause in unmet)
                rank = origin.is_link, len(unmet), -len(rule.conditions)
                found.append((rank, NearestRule(origin.key, origin.text, texts)))
    return min(found, key=lambda pair: pair[0])[1] if found else None


def _unmet(conditions: Sequence[Clause], derived: Closure) -> list[Clause]:
    """The fewest that fail, whatever the variables stand for."""
    if not conditions:
        return []
    first, rest = conditions[0], conditions[1:]
    if not first.variables:
        return [first] * (not derived.holds(first)) + _unmet(rest, derived)
    bindings = (binding(first, fact) for fact in sorted(derived.true))
    ways = [
        _unmet([c.renamed(names) for c in rest], derived)
        for names in islice(filter(None, bindings), 20)
    ]
    return min(ways, key=len) if ways else [first, *_unmet(rest, derived)]

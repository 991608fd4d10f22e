"""Why a statement is Unknown: the single facts that would settle it, and the nearest rule.

The conditions behind the statement are proposed, and each is tried by a whole search with that
fact added.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from copy import copy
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
from fairr_jax.logic.conditions import literals_of
from fairr_jax.logic.relevance import Backwards
from fairr_jax.logic.solving import Solution
from fairr_jax.logic.terms import Literal, Witness, is_ground, nested
from fairr_jax.logic.theory import LogicName, Theory
from fairr_jax.paper.proposer import Proposer
from fairr_jax.reading.formulas import negated
from fairr_jax.reading.notation import write_formula
from fairr_jax.reading.passages import Passage
from fairr_jax.reasoning.exact.theory import ReadTheory

MAX_WHY_SENTENCES = 200
MAX_CANDIDATES = 2_000
_WALKED_PER_FACT = 10  # conditions, of which many cannot be stated
_MOST_TRIED = 20  # facts for one condition of the nearest rule


class Prover(Protocol):
    """What asking why needs of a `Reasoner`."""

    @property
    def reader(self) -> object: ...

    @property
    def can_read(self) -> bool: ...

    def read(self, theory: TheoryInput) -> list[Reading]: ...

    def read_with(
        self, theory: TheoryInput, statements: Sequence[str]
    ) -> tuple[list[Passage], list[Passage]]: ...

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
    """`result` is the answer, True or False, with `fact` added to the theory."""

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
        passages, asked_about = reasoner.read_with(theory, list(unknown))
        read = ReadTheory(passages, logic)
        pairs = zip(unknown, asked_about, strict=True)
        candidates = {text: _conditions_behind(each, read) for text, each in pairs}
    else:
        proposer = Proposer(reasoner.read, plain[0].readings, list(unknown))
        candidates = {text: proposer.candidates(result) for text, result in unknown.items()}
    _check_count(max(map(len, candidates.values())))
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


def _check_count(candidates: int) -> None:
    if candidates > MAX_CANDIDATES:
        raise InputError(f"asking why would try over the limit of {MAX_CANDIDATES:,} facts")


def _with_fact(theory: Theory | Sequence[Sentence], fact: str) -> Theory | list[Sentence]:
    if not isinstance(theory, Theory):
        longer = copy(theory) if isinstance(theory, list) else list(theory)  # with any rulings
        longer.append(Sentence(fact, "fact"))
        return longer
    key = "assumed"
    while key in theory.sentences:
        key += "_"
    return Theory({**theory.facts, key: fact}, theory.rules)


def _conditions_behind(statement: Passage, theory: ReadTheory) -> dict[str, str]:
    """Each as English, and as a sentence that needs no reading."""
    _, question = theory.question(statement)
    if question is None:
        return {}
    rulebook, candidates = question.rulebook, {}
    known = rulebook.solved().known
    goals = [side for literal in question.literals for side in (literal, literal.opposite())]
    own = (
        goals if len(question.literals) == 1 else [c.opposite() for c in literals_of(question.yes)]
    )
    for wanted in _behind(goals, Backwards(rulebook.rules), known):
        letters = list(dict.fromkeys(wanted.variables))
        for names in islice(product(rulebook.things, repeat=len(letters)), MAX_CANDIDATES + 1):
            fact = wanted.bound(dict(zip(letters, names, strict=True)))
            if not any(each in known for each in (fact, fact.opposite())) and fact not in own:
                atom, text = rulebook.book.atom(fact), rulebook.sentence(fact)
                formula = write_formula(atom if fact.positive else negated(atom))
                candidates[text] = with_correction(text, formula)
    return candidates


def _behind(goals: list[Literal], backwards: Backwards, known: Container[Literal]) -> list[Literal]:
    """The goals and the conditions behind them that a sentence could state, nearest first."""
    found, seen = list(goals), set(goals)
    for goal in found:
        _check_count(len(found) // _WALKED_PER_FACT)
        for rule in backwards.rules_about(goal):
            is_for_it = any(each.positive == goal.positive for each in rule.conclusions)
            for each in (*rule.conditions, *rule.unless) if is_for_it else ():
                if each not in seen and each not in known:
                    seen.add(each)
                    found.append(each)
    return list(filter(_can_be_stated, found))


def _can_be_stated(literal: Literal) -> bool:
    is_unnamed = any(isinstance(t, Witness) for thing in literal.things for t in nested(thing))
    has_values = all(map(is_ground, literal.bounds))
    return has_values and not (literal.predicate.is_helper or is_unnamed)


def nearest_rule(
    reasoner: Prover, theory: TheoryInput, statement: str, logic: LogicName
) -> NearestRule | None:
    """Of the rules that would conclude the statement or its opposite, the one that lacks least."""
    if not reasoner.reader:
        return None
    passages, (asked,) = reasoner.read_with(theory, [statement])
    _, question = ReadTheory(passages, logic).question(asked)
    if question is None:
        return None
    rulebook, found = question.rulebook, []
    solution = rulebook.solved()
    backwards = Backwards(rule for rule in rulebook.rules if rule.origin.kind == "written")
    for rule in (rule for goal in question.literals for rule in backwards.rules_about(goal)):
        texts = [rulebook.sentence(each) for each in _unmet(rule.conditions, solution)]
        texts += (rulebook.assumption(each) for each in rule.unless if each in solution.known)
        if texts:
            rank = len(texts), -len(rule.conditions)
            found.append((rank, NearestRule(rule.origin.key, rule.origin.text, tuple(texts))))
    return min(found, key=lambda pair: pair[0])[1] if found else None


def _unmet(conditions: Sequence[Literal], solution: Solution) -> list[Literal]:
    """The fewest that fail, whatever the variables stand for."""
    general = [each for each in conditions if each.variables]
    failed = [each for each in conditions if not each.variables and each not in solution.known]
    if not general:
        return failed
    first, *rest = general
    fitting = islice(solution.derivation.matching(first), _MOST_TRIED)
    ways = [_unmet([each.bound(binding) for each in rest], solution) for _, binding in fitting]
    return failed + (min(ways, key=len) if ways else [first, *_unmet(rest, solution)])

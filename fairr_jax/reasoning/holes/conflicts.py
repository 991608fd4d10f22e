"""Rules that can clash, and rules that can never apply."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from fairr_jax.answers.hole import Hole
from fairr_jax.documents.sentence import Sentence
from fairr_jax.entailment import asking
from fairr_jax.logic.rules import Origin, Rule
from fairr_jax.logic.solving import Solution, source
from fairr_jax.logic.terms import Literal, Term
from fairr_jax.logic.theory import quote
from fairr_jax.reasoning.exact.bridges import Pair, Phrases, bridge, plain_of
from fairr_jax.reasoning.exact.evidence import root_of
from fairr_jax.reasoning.holes.examples import Examples, ranges_of
from fairr_jax.runtime.tasks import Task, together

_SOMETHING = re.compile("^Something(?= )")


def conflicts(examples: Examples, *, may_guess: bool) -> Task[list[Hole]]:
    """The selector says which conclusions deny each other, and which conditions exclude others."""
    links = (yield from _denials(examples)) if may_guess else []
    by_topic, found = defaultdict[Literal, list[Rule]](list), dict[frozenset[Origin], Hole]()
    for rule in (each for each in examples.written if not each.is_requirement):
        by_topic[rule.conclusions[0].topic].append(rule)
    pairs = [pair for rules in by_topic.values() for pair in combinations(rules, 2)]
    pairs += (
        pair
        for link in links
        for pair in product(by_topic[link.conditions[0].topic], by_topic[link.conclusions[0].topic])
    )
    places = {clause.origin: clause.sentence for clause in examples.rulebook.priorities.clauses}
    for one, other in pairs:
        origins = frozenset((one.origin, other.origin))
        if (
            origins in found
            or one.conclusions == other.conclusions
            or _are_alternatives(one, other, places)
        ):
            continue
        case = examples.case([*one.conditions, *other.conditions])
        if case is None or not _clash(examples.solved(case, links), origins, case):
            continue
        if not (may_guess and (yield from _exclude_each_other(one, other, examples))):
            found[origins] = _conflict(one, other, examples.said(case))
    return list(dict.fromkeys(found.values()))


def never_applying(examples: Examples) -> Iterator[Hole]:
    by_sentence = defaultdict[Origin, list[Rule]](list)
    for rule in (each for each in examples.written if each.conditions):
        by_sentence[rule.origin].append(rule)
    for origin, rules in by_sentence.items():
        obstacles = [_obstacle(rule, examples) for rule in rules]
        if all(each is not None for each in obstacles):
            others = tuple(
                dict.fromkeys(o for each in obstacles for o in each or () if o.key != origin.key)
            )
            why = (
                f"{quote(others[0].text)} always stands in its way"
                if others
                else "its conditions cannot all hold"
            )
            keys = (origin.key, *(each.key for each in others[:1]))
            yield Hole("never applies", f"{quote(origin.text)} can never apply: {why}.", keys)


def _obstacle(rule: Rule, examples: Examples) -> list[Origin] | None:
    """The sentences that keep it from applying; None if it can apply."""
    if examples.case(rule.conditions) is None:
        return []
    solution = examples.solved(rule.conditions)
    if denial := next(
        filter(None, (solution.known.get(c.opposite()) for c in rule.conditions)), None
    ):
        return [source(denial).origin] if source(denial).origin.key else []
    if any(each in solution.known for each in rule.unless):
        return []
    denial = solution.known.get(rule.conclusions[0].opposite())
    stronger = denial and source(denial)
    outranks = examples.rulebook.priorities.outranks
    if stronger and (stronger.rule.is_requirement or outranks(stronger.origin, rule.origin)):
        return [stronger.origin]
    return None


def _denials(examples: Examples) -> Task[list[Rule]]:
    book = examples.rulebook.book
    concluded = list(dict.fromkeys(rule.conclusions[0] for rule in examples.written))
    phrases = Phrases(concluded, book)
    pairs = [
        Pair(other, each)
        for each in concluded
        for other in phrases.like(each)
        if _may_deny(plain_of(other, book), plain_of(each, book))
    ]
    found = yield from together(bridge(pair, book) for pair in dict.fromkeys(pairs))
    links = (each.fact for each in found if each.fact)
    return [link for link in links if link.conclusions[0].opposite() in concluded]


def _may_deny(one: Literal, other: Literal) -> bool:
    """A ban on returns does not clash with how long the window for them is."""
    return one.terms[0] == other.terms[0] and bool(one.bounds) == bool(other.bounds)


def _are_alternatives(one: Rule, other: Rule, places: dict[Origin, Sentence]) -> bool:
    """Rows of one table, or parts of one sentence, that name different kinds."""
    first, second = places[one.origin], places[other.origin]
    is_together = first is second or (
        first.is_row and second.is_row and first.block == second.block
    )
    kinds = [
        {c for c in rule.conditions if not c.predicate.values and c.positive}
        for rule in (one, other)
    ]
    return is_together and not (kinds[0] <= kinds[1] or kinds[1] <= kinds[0])


def _clash(solution: Solution, origins: frozenset[Origin], case: Sequence[Literal]) -> bool:
    """A case that the policy itself rules out shows nothing."""
    if any(each.opposite() in solution.known for each in case):
        return False
    return any(
        {source(a).origin, source(b).origin} == origins for a, b in solution.derivation.clashes
    )


def _exclude_each_other(one: Rule, other: Rule, examples: Examples) -> Task[bool]:
    """As being a dog and being a cat do. The selector may see it from only one side."""
    sides = _excludes(one, other, examples), _excludes(other, one, examples)
    return any((yield from together(sides)))


def _excludes(one: Rule, other: Rule, examples: Examples) -> Task[bool]:
    own, theirs = (
        [c for c in rule.conditions if c not in rival.conditions and not c.predicate.values]
        for rule, rival in ((one, other), (other, one))
    )

    def said_of(subject: Term, conditions: Sequence[Literal]) -> list[str]:
        about = (c for c in conditions if root_of(c.terms[0]) == root_of(subject))
        return [_SOMETHING.sub("It", each) for each in examples.said(about)]  # the same one

    verdicts = yield from together(
        asking.judged(said_of(c.terms[0], own), condition)
        for c in theirs
        if c.positive
        for condition in said_of(c.terms[0], [c])
    )
    return any(verdict.finding == "fails" for verdict in verdicts)


def _conflict(one: Rule, other: Rule, example: tuple[str, ...]) -> Hole:
    shared = ranges_of(one.conditions).keys() & ranges_of(other.conditions).keys()
    texts = f"{quote(one.origin.text)} and {quote(other.origin.text)}"
    message = (
        f"{texts} {'overlap' if shared else 'can both apply'}, and neither is marked as winning."
    )
    keys = tuple(dict.fromkeys((one.origin.key, other.origin.key)))
    return Hole("overlap" if shared else "conflict", message, keys, example)

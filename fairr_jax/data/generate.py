"""Generated theories as labelled records in ProofWriter's meta format."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from random import Random
from typing import Any
from typing import Literal as OneOf

from fairr_jax.data.closed_world import ClosedWorld
from fairr_jax.data.english.everyday import word_rule
from fairr_jax.data.english.templates import plain_fact, templated_rule
from fairr_jax.data.english.vocabulary import (
    everyday_vocabulary,
    proofwriter_vocabulary,
    templated_vocabulary,
)
from fairr_jax.data.forms import representation
from fairr_jax.data.triples import Triple, TripleRule, World
from fairr_jax.data.worlds import Vocabulary, sample_world
from fairr_jax.errors import InputError
from fairr_jax.logic.proof import Proof

Style = OneOf["templates", "everyday", "proofwriter"]
# Each style's words, and the deepest proof that they have room for.
_STYLES: dict[Style, tuple[Callable[[Random, int], Vocabulary], int]] = {
    "templates": (templated_vocabulary, 30),
    "everyday": (everyday_vocabulary, 30),
    "proofwriter": (proofwriter_vocabulary, 5),
}
_LARGEST_PROOF = 300  # steps, written out as a tree
_FAILURES = 0.6  # the share of rules with room for a "not" that get one


def generate_records(
    theories: int,
    *,
    seed: int = 0,
    depth: int = 3,
    style: Style = "templates",
    closed: bool = False,
) -> Iterator[dict[str, Any]]:
    """Consistent theories, each with a True and a False question at every depth up to `depth`.

    In a `closed` one, what cannot be derived is false, and no question is Unknown.
    """
    if not 0 <= depth <= (deepest := _STYLES[style][1]):
        raise InputError(f"a depth of {depth} is outside the limits of 0 to {deepest}")
    for number in range(1, theories + 1):
        rng = Random(f"{seed}/{style}/{depth}/{number}" + ("/closed" if closed else ""))
        record = _record(_world(rng, depth, style, closed), rng, style, closed)
        name = f"Generated-{style}{'-CWA' if closed else ''}-D{depth}-{seed}-{number}"
        yield {"id": name, "maxD": depth, **record}


def _world(rng: Random, depth: int, style: Style, closed: bool) -> World:
    vocabulary_of = _STYLES[style][0]
    while True:
        # A deep chain needs room, or its own rules open shortcuts.
        vocabulary = vocabulary_of(rng, depth * depth // 2 if depth > 5 else depth + 3)
        facts, rules = rng.randint(2, 16), depth + rng.randint(1, 4)
        rules += rng.randint(0, 2) if style == "proofwriter" else 0  # its theories have up to nine
        widest = 3 if style == "everyday" else 2
        world = sample_world(rng, vocabulary, facts=facts, rules=rules, chain=depth, widest=widest)
        if not _has_depth(world, depth):
            continue
        if not closed:
            return world
        meant = ClosedWorld(_with_failures(world, rng, widest))
        if meant.is_settled and _has_depth(meant.reduct[0], depth):
            return meant.written


def _has_depth(world: World, depth: int) -> bool:
    """And is consistent, with no proof too large to write out."""
    if world.depth != depth or not world.is_consistent:
        return False
    sizes = dict.fromkeys(world.facts, 0)
    for conclusion, step in world.derivations.items():
        sizes[conclusion] = 1 + sum(sizes[premise] for premise in step.premises)
    return max(sizes.values()) <= _LARGEST_PROOF


def _with_failures(world: World, rng: Random, widest: int) -> World:
    """Some rules get a "not" that no sentence states. Those of the proofs still apply."""
    users = {step.rule: step.entity for step in world.derivations.values()}
    rules = list(world.rules)
    for number, rule in enumerate(world.rules):
        denied = rng.choice(world.literals).about(rule.conditions[0].subject)
        denied = denied._replace(positive=True)
        blocks = number in users and denied.bind(users[number]) in world.depths
        is_new = {denied, denied.opposite()}.isdisjoint(rule.literals)
        if len(rule.conditions) < widest and is_new and not blocks and rng.random() < _FAILURES:
            rules[number] = TripleRule((*rule.conditions, denied.opposite()), rule.conclusion)
    return World(world.facts, tuple(rules))


def _record(world: World, rng: Random, style: Style, closed: bool = False) -> dict[str, Any]:
    people = rng.random() < 0.5
    triples = {f"triple{n}": _entry(fact) for n, fact in enumerate(world.facts, 1)}
    rules = {}
    for number, rule in enumerate(world.rules, 1):
        if style == "everyday":
            text = word_rule(rule.conditions, [rule.conclusion], rng).text
        else:
            text = templated_rule(rule, rng, people=people)
        variable = "someone" if people else "something"
        rules[f"rule{number}"] = {"text": text, "representation": representation(rule, variable)}
    if closed:
        questions = _closed_questions(ClosedWorld(world), rng)
    else:
        numbers = range(len(world.rules))
        questions = (_question(world, numbers, each) for each in statements_about(world, rng))
    return {
        "theory": " ".join(entry["text"] for entry in (*triples.values(), *rules.values())),
        "triples": triples,
        "rules": rules,
        "questions": {f"Q{n}": question for n, question in enumerate(questions, 1)},
    }


def _closed_questions(meant: ClosedWorld, rng: Random) -> Iterator[dict[str, Any]]:
    """What the open world would leave Unknown is settled by failure, and has no proof."""
    world, numbers = meant.reduct
    for statement in statements_about(world, rng):
        question = _question(world, numbers, statement)
        if question["answer"] == "Unknown":
            question |= {"answer": not statement.positive}
        yield question


def _entry(literal: Triple) -> dict[str, str]:
    return {"text": plain_fact(literal), "representation": representation(literal)}


def statements_about(world: World, rng: Random) -> list[Triple]:
    statements = []
    for depth in sorted(set(world.depths.values())):
        level = [literal for literal, found in world.depths.items() if found == depth]
        statements += [rng.choice(level), rng.choice(level).opposite()]
    possible = dict.fromkeys(part.about(name) for part in world.literals for name in world.entities)
    unknown = [literal for literal in possible if world.answer(literal) == "Unknown"]
    chosen = rng.sample(unknown, min(len(unknown), len(statements)))
    return statements + [rng.choice((literal, literal.opposite())) for literal in chosen]


def _question(world: World, written: Sequence[int], statement: Triple) -> dict[str, Any]:
    """`written` has the place among the written rules of each of the world's."""
    answer = world.answer(statement)
    question = {"question": plain_fact(statement), "representation": representation(statement)}
    if answer == "Unknown":
        return question | {"answer": answer, "proofs": "[]"}
    proved = statement if answer == "True" else statement.opposite()
    names, numbers = dict[Triple, str](), count(1)

    def proof(literal: Triple, named: bool) -> Proof:
        if literal not in world.derivations:
            return Proof(f"triple{world.facts.index(literal) + 1}")
        step = world.derivations[literal]
        if literal not in names:
            names[literal] = f"int{next(numbers)}"
        premises = tuple(proof(premise, named) for premise in step.premises)
        return Proof(f"rule{written[step.rule] + 1}", premises, names[literal] if named else None)

    with_intermediates: dict[str, Any] = {
        "representation": str(proof(proved, True)),
        "intermediates": {name: _entry(literal) for literal, name in names.items()} or [],
    }
    return question | {
        "answer": answer == "True",
        "QDep": world.depths[proved],
        "strategy": "proof" if answer == "True" else "inv-proof",
        "proofs": f"[({proof(proved, False)})]",
        "proofsWithIntermediates": [with_intermediates],
    }

"""Crowded theories: up to 30 names that share words, and rules of up to four conditions."""

from collections.abc import Iterator
from random import Random
from typing import Any

from fairr_jax.data.english import word_lists as lists
from fairr_jax.data.english.templates import plain_fact, templated_rule
from fairr_jax.data.english.vocabulary import crowded_names
from fairr_jax.data.triples import VARIABLE, Triple, TripleRule, World

_ATTRIBUTES = [word for word in lists.ADJECTIVES if word not in (*lists.STATES, "old", "well")]
_QUESTIONS = 20


def crowded_records(theories: int, seed: int = 0) -> Iterator[dict[str, Any]]:
    """Consistent theories as plain text, each with labelled questions."""
    for number in range(1, theories + 1):
        rng = Random(f"{seed}/crowded/{number}")
        while not (world := _world(rng)).is_consistent or not world.derivations:
            pass
        people = rng.random() < 0.5
        rules = (templated_rule(rule, rng, people=people) for rule in world.rules)
        questions = (
            {"question": plain_fact(statement), "answer": world.answer(statement)}
            for statement in _statements(world, rng)
        )
        yield {
            "id": f"Crowded-{seed}-{number}",
            "theory": " ".join([*map(plain_fact, world.facts), *rules]),
            "questions": {f"Q{n}": question for n, question in enumerate(questions, 1)},
        }


def _world(rng: Random) -> World:
    names, attributes = crowded_names(rng), rng.sample(_ATTRIBUTES, rng.randint(7, 12))
    predicates = [("is", word, rng.random() > 0.12) for word in attributes]
    predicates += [
        (rng.choice(("like", "see", "need")), name, True) for name in names[: rng.randint(0, 2)]
    ]
    fullness, given = rng.choice((0.4, 0.6, 0.8)), predicates[: len(predicates) * 2 // 3]
    facts = [Triple(name, *said) for name in names for said in given if rng.random() < fullness]
    rules = []
    for _ in range(rng.randint(3, 30)):
        *conditions, conclusion = rng.sample(predicates, rng.choice((2, 3, 4, 4, 5, 5)))
        rules.append(
            TripleRule(
                tuple(Triple(VARIABLE, *c) for c in conditions), Triple(VARIABLE, *conclusion)
            )
        )
    return World(tuple(rng.sample(facts, len(facts))), tuple(rules))


def _statements(world: World, rng: Random) -> list[Triple]:
    derived = rng.choices(list(world.derivations), k=_QUESTIONS // 2)
    others = [rng.choice(world.rules).conclusion.bind(rng.choice(world.entities)) for _ in derived]
    return [each if rng.random() < 0.5 else each.opposite() for each in (*derived, *others)]

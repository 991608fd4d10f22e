"""Composer examples: a rule with its premises, or with a near miss."""

from random import Random

from fairr_jax.data.english.templates import plain_fact
from fairr_jax.data.near_misses import loosely, near_miss
from fairr_jax.data.triples import TripleRule
from fairr_jax.data.worlds import Vocabulary
from fairr_jax.paper.composer.protocol import ComposeQuery, ComposerExample


def compose_example(
    rule: TripleRule, vocabulary: Vocabulary, text: str, refusals: float, rng: Random
) -> ComposerExample:
    """A rule with exactly its premises, or, for a share of `refusals`, with a near miss."""
    entity = rng.choice(vocabulary.entities)
    given = [condition.bind(entity) for condition in rule.conditions]
    if rng.random() < refusals:
        at, roll = rng.randrange(len(given)), rng.random()
        if roll < 0.15 and len(given) > 1:
            del given[at]
        elif roll < 0.3:
            extra = (rule.conclusion.bind(entity), near_miss(given[at], vocabulary, rng))
            given.append(rng.choice((*extra, given[at].about(rng.choice(vocabulary.entities)))))
        elif roll < 0.37:
            given[at] = rule.conclusion.bind(entity)
        else:
            given[at] = near_miss(given[at], vocabulary, rng)
    given = list(dict.fromkeys(given))
    rng.shuffle(given)
    fitting = [f.subject for f in given if {c.bind(f.subject) for c in rule.conditions} == {*given}]
    query = ComposeQuery(text, tuple(loosely(fact, rng, 0.03 if refusals else 0) for fact in given))
    return ComposerExample(query, tuple(plain_fact(rule.conclusion.bind(s)) for s in fitting[:1]))

"""Sentences on ProofWriter's templates with their meanings, to train the readers."""

from random import Random

from fairr_jax.data.english import word_lists as lists
from fairr_jax.data.english.meanings import Worded
from fairr_jax.data.english.phrases import plainly
from fairr_jax.data.english.templates import plain_fact, templated_rule, verb_phrase
from fairr_jax.data.english.vocabulary import (
    crowded_names,
    proofwriter_vocabulary,
    templated_vocabulary,
)
from fairr_jax.data.triples import VARIABLE, Triple, TripleRule, World
from fairr_jax.data.worlds import Vocabulary, sample_world


def _notation(meaning: Triple | TripleRule) -> str:
    if isinstance(meaning, TripleRule):
        return (
            f"{' & '.join(map(_notation, meaning.conditions))} => {_notation(meaning.conclusion)}"
        )
    subject = "X" if meaning.subject == VARIABLE else meaning.subject
    return plainly(verb_phrase(meaning._replace(positive=True)), meaning.positive).of(subject)


def templated(rng: Random) -> Worded:
    """As ProofWriter words it."""
    roll = rng.random()
    words = (proofwriter_vocabulary if roll < 0.45 else templated_vocabulary)(rng, 0)
    if roll > 0.75:
        names = crowded_names(rng)[:3]
        attributes = [("is", word) for word in rng.sample(lists.ADJECTIVES, 8)]
        words = Vocabulary(names, [*attributes, (rng.choice(lists.VERBS), names[0])])
    world = sample_world(rng, words, facts=3, rules=1, widest=4)
    if roll > 0.85:
        said = (
            Triple(VARIABLE, *p, rng.random() > 0.12)
            for p in rng.sample(words.predicates, rng.randint(3, 6))
        )
        *conditions, conclusion = said
        world = World(world.facts, (TripleRule(tuple(conditions), conclusion),))
    if rng.random() < 0.2:
        fact = world.facts[0] if rng.random() < 0.6 else world.facts[0].opposite()
        return plain_fact(fact), _notation(fact)
    return templated_rule(world.rules[0], rng, people=rng.random() < 0.5), _notation(world.rules[0])

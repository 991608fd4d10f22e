"""Facts that nearly fit a condition, or fit it in other words."""

from random import Random

from fairr_jax.data.english.templates import plain_fact
from fairr_jax.data.english.vocabulary import lookalike, lookalike_predicate, plural_of
from fairr_jax.data.triples import Triple
from fairr_jax.data.worlds import Vocabulary


def near_miss(literal: Triple, vocabulary: Vocabulary, rng: Random) -> Triple:
    subject, verb, rest, positive = literal
    roll, other = rng.random(), rng.choice(vocabulary.predicates)
    if roll < 0.22:
        return literal.opposite()
    if roll < 0.45:
        return literal.about(rng.choice(vocabulary.entities))
    if roll < 0.52 and subject != "it":
        return literal.about(lookalike(subject, rng))
    if roll < 0.62 and verb != "is" and rest in vocabulary.entities:
        return Triple(rest, verb, str(subject), positive)
    if roll < 0.8:
        return Triple(subject, *lookalike_predicate((verb, rest), rng), positive)
    return Triple(subject, *other, positive)


def loosely(fact: Triple, rng: Random, chance: float) -> str:
    """A fact whose object may differ from the rule's in article or number, as people's do."""
    article, _, noun = fact.object.partition(" ")
    if article in ("a", "an", "the") and rng.random() < chance:
        variants = [noun, f"the {noun}", f"a {noun}"]
        if fact.verb != "is":
            variants.append(plural_of(noun))
        fact = fact._replace(object=rng.choice(variants))
    return plain_fact(fact)

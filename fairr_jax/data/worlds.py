"""Random logical forms of theories: a chain of rules among near misses and dead ends."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from fairr_jax.data.triples import VARIABLE, Triple, TripleRule, World

Predicate = tuple[str, str]  # a literal's verb and object


class Vocabulary(NamedTuple):
    entities: Sequence[str]
    predicates: Sequence[Predicate]


class _Builder:
    def __init__(self, rng: Random, vocabulary: Vocabulary, negation: float, widest: int) -> None:
        self.rng, self.vocabulary, self.negation, self.widest = rng, vocabulary, negation, widest
        self.known: list[Triple] = []

    def literal(self, subject: str | None = None) -> Triple:
        subject = subject or self.rng.choice(self.vocabulary.entities)
        predicate = self.rng.choice(self.vocabulary.predicates)
        return Triple(subject, *predicate, self.rng.random() >= self.negation)

    def unsettled(self, subject: str | None = None) -> Triple | None:
        for _ in range(12):
            literal = self.literal(subject)
            if literal not in self.known and literal.opposite() not in self.known:
                return literal
        return None

    def known_about(self, subject: str) -> Triple:
        about = [fact for fact in self.known if fact.subject == subject]
        return self.rng.choice(about if about and self.rng.random() < 0.8 else self.known)

    def near(self, subject: str) -> Triple:
        """Something that holds, or misses by one part."""
        literal, roll = self.known_about(subject), self.rng.random()
        if roll < 0.22:
            return self.literal(subject)
        if roll < 0.26 and self.negation:
            return literal.opposite()
        if roll < 0.30 and literal.object in self.vocabulary.entities:
            swapped = next(e for e in self.vocabulary.entities if e == literal.object)
            return Triple(swapped, literal.verb, str(literal.subject), literal.positive)
        return literal.about(self.rng.choice(self.vocabulary.entities)) if roll < 0.36 else literal

    def width(self) -> int:
        roll = self.rng.random()
        return min(self.widest, 1 + (roll > 0.52) + (roll > 0.85) + (roll > 0.975))

    def generalise(self, subject: str, conditions: list[Triple], conclusion: Triple) -> TripleRule:
        """Mostly with the variable in place of `subject`; its first mention opens the rule."""
        if self.rng.random() < 0.8:
            conditions = [c.about(VARIABLE) if c.subject == subject else c for c in conditions]
            self.rng.shuffle(conditions)
            if self.widest < 3 or self.rng.random() < 0.8:
                conditions.sort(key=lambda condition: condition.subject != VARIABLE)
            if any(condition.subject == VARIABLE for condition in conditions):
                keeps_name = conclusion.subject != subject or self.rng.random() < 0.04
                conclusion = conclusion if keeps_name else conclusion.about(VARIABLE)
        return TripleRule(tuple(dict.fromkeys(conditions)), conclusion)


def sample_world(
    rng: Random, vocabulary: Vocabulary, *, facts: int, rules: int, chain: int = 0, widest: int = 2
) -> World:
    """`chain` of the rules each build on the one before; a rule has at most `widest` conditions."""
    builder = _Builder(rng, vocabulary, rng.choice((0, 0, 0.15, 0.3)), widest)
    for _ in range(facts):
        builder.known += filter(None, [builder.unsettled()])
    given, made = list(builder.known), list[TripleRule]()
    elsewhere = rng.choice((0.03, 0.3))
    latest = rng.choice(given)
    for _ in range(min(chain, rules)):
        subject = latest.subject
        conclusion = builder.unsettled(None if rng.random() < elsewhere else subject)
        if conclusion is None:
            break
        others = [builder.known_about(subject) for _ in range(builder.width() - 1)]
        made.append(builder.generalise(subject, [latest, *others], conclusion))
        builder.known.append(latest := conclusion)
    while len(made) < rules:
        subject = rng.choice(builder.known).subject
        conditions = [builder.near(subject) for _ in range(builder.width())]
        if rng.random() < 0.35:
            conclusion = builder.near(subject)
        else:
            conclusion = builder.literal(None if rng.random() < elsewhere else subject)
        if conclusion not in conditions or rng.random() < 0.2:
            made.append(builder.generalise(subject, conditions, conclusion))
    rng.shuffle(made)
    if rng.random() < 0.6:
        given.sort(key=lambda fact: fact.subject)
    return World(tuple(given), tuple(made))

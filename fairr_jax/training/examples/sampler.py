"""Endless training examples for each module, from generated worlds or a file's."""

from collections.abc import Callable, Sequence
from math import ceil
from random import Random

from fairr_jax.data.english.everyday import SentenceWithMeaning
from fairr_jax.data.english.templates import plain_fact, plain_rule, templated_rule
from fairr_jax.data.english.unreadable import unreadable_sentence
from fairr_jax.data.english.vocabulary import everyday_vocabulary, templated_vocabulary
from fairr_jax.data.generate import statements_about
from fairr_jax.data.triples import TripleRule, World
from fairr_jax.data.worlds import Vocabulary, sample_world
from fairr_jax.paper.baselines.examples import Context
from fairr_jax.paper.baselines.notation import BaselineExample
from fairr_jax.paper.composer.examples import compose_example
from fairr_jax.paper.composer.protocol import ComposerExample
from fairr_jax.paper.composer.restating_examples import (
    everyday_fact,
    everyday_rule,
    in_familiar_words,
    restate_example,
    weather,
)
from fairr_jax.paper.fact_selector.examples import fact_example, fact_example_in
from fairr_jax.paper.fact_selector.protocol import FactExample
from fairr_jax.paper.rule_selector.examples import rule_example, rule_example_in
from fairr_jax.paper.rule_selector.protocol import RuleExample
from fairr_jax.paper.search_states import draw_search_state
from fairr_jax.training.config import Mixture
from fairr_jax.training.examples.renaming import renamed

_FAMILIAR = 0.35
_FIRST_SHARE = 0.1  # of a file's worlds, the smallest, with which growth begins
_EVERYDAY_WRITING = 0.87  # of sentences to restate; the templates are few and quickly learned


class Sampler:
    """Draws from `worlds`, or with none from the generator. `growth`, up to 1, scales the size."""

    def __init__(self, mixture: Mixture, worlds: Sequence[World] = ()) -> None:
        self.mixture = mixture
        self.worlds = sorted(worlds, key=lambda world: len(world.facts) + 2 * len(world.rules))

    def rule_selector(self, rng: Random, growth: float) -> RuleExample:
        world, wording = self._whole_theory(rng, growth)
        if _happens(self.mixture.searching, rng):
            return rule_example_in(draw_search_state(world, rng), world, wording)
        return rule_example(world, wording, rng)

    def fact_selector(self, rng: Random, growth: float) -> FactExample:
        if _happens(self.mixture.searching, rng):
            world, wording = self._whole_theory(rng, growth)
            return fact_example_in(draw_search_state(world, rng), world, wording, rng)
        crowded = rng.random() < 0.08 * growth
        facts, crowd = rng.randint(1, round(4 + 18 * growth)), rng.randint(6, 14)
        world, vocabulary, wording = self._draw(
            rng, growth, facts, 1, entities=crowd if crowded else 0
        )
        return fact_example(world, vocabulary, wording, rng)

    def composer(self, rng: Random, growth: float) -> ComposerExample:
        if rng.random() < self.mixture.restating:
            example = restate_example(self._written_sentence(rng), rng)
            return in_familiar_words(example, rng) if rng.random() < _FAMILIAR else example
        world, vocabulary, wording = self._draw(rng, growth, 4, 1)
        rule = rng.choice(world.rules)
        return compose_example(rule, vocabulary, wording(rule), self.mixture.refusals, rng)

    def iter(self, rng: Random, growth: float) -> BaselineExample:
        return rng.choice(list(Context.worded(*self._whole_theory(rng, growth)).inferences(rng)))

    def all(self, rng: Random, growth: float) -> BaselineExample:
        context = Context.worded(*self._whole_theory(rng, growth))
        statement = rng.choice(statements_about(context.world, rng))
        return context.question(statement, plain_fact(statement))

    def _whole_theory(
        self, rng: Random, growth: float
    ) -> tuple[World, Callable[[TripleRule], str]]:
        facts = rng.randint(1, round(4 + 12 * growth))
        rules = rng.randint(round(1 + 3 * growth), round(3 + 6 * growth))
        if rng.random() < 0.08:
            facts, rules = rng.randint(1, 6), rng.randint(1, round(3 + 17 * growth))
        world, _, wording = self._draw(rng, growth, facts, rules, rng.randint(1, 3 + rules // 3))
        return world, wording

    def _written_sentence(self, rng: Random) -> SentenceWithMeaning:
        roll = rng.random()
        if not self.worlds and rng.random() < _EVERYDAY_WRITING and self.mixture.everyday:
            if roll < 0.08:
                return SentenceWithMeaning(unreadable_sentence(rng), ())
            return everyday_fact(rng) if roll < 0.36 else everyday_rule(rng)
        world = rng.choice(self.worlds) if self.worlds else _small_templated_world(rng)
        if roll < 0.25:
            fact = rng.choice(world.facts)
            return SentenceWithMeaning(plain_fact(fact), (fact,))
        rule = rng.choice(world.rules)
        return SentenceWithMeaning(templated_rule(rule, rng, people=rng.random() < 0.5), (rule,))

    def _draw(
        self, rng: Random, growth: float, facts: int, rules: int, chain: int = 0, entities: int = 0
    ) -> tuple[World, Vocabulary, Callable[[TripleRule], str]]:
        people, plain = rng.random() < 0.5, rng.random() < self.mixture.plain
        if self.worlds:
            smallest = ceil(len(self.worlds) * max(growth, _FIRST_SHARE))
            world = _varied(self.worlds[rng.randrange(smallest)], facts, rules, rng)
            world = renamed(world, rng) if _happens(self.mixture.renamed, rng) else world
            vocabulary = _vocabulary_of(world)
        else:
            everyday = rng.random() < self.mixture.everyday
            make = everyday_vocabulary if everyday else templated_vocabulary
            vocabulary, plain = make(rng, rules, entities), plain or everyday
            widest = 4 if everyday or rng.random() < 0.2 else 2
            world = sample_world(
                rng, vocabulary, facts=facts, rules=rules, chain=chain, widest=widest
            )
            if everyday and not world.rules[0].has_variable and rng.random() < 0.1:
                first, *others = world.rules
                first = first._replace(conditions=(weather(rng), *first.conditions[1:]))
                world = World(world.facts, (first, *others))
        if plain:
            return world, vocabulary, plain_rule
        return world, vocabulary, lambda rule: templated_rule(rule, rng, people=people)


def _happens(share: float, rng: Random) -> bool:
    """A share of zero draws nothing, and so changes no other example."""
    return share > 0 and rng.random() < share


def _small_templated_world(rng: Random) -> World:
    return sample_world(rng, templated_vocabulary(rng), facts=3, rules=1, widest=3)


def _varied(world: World, facts: int, rules: int, rng: Random) -> World:
    """A file's world in a new order, often cut down, so that it is not learned by heart."""
    if rng.random() < 0.3:
        kept = rng.sample(world.facts, min(len(world.facts), max(facts, len(world.facts) - 3)))
    else:
        order = rng.sample(world.entities, len(world.entities))
        kept = sorted(world.facts, key=lambda fact: order.index(fact.subject))
    count = len(world.rules) if rng.random() < 0.5 else max(rules, len(world.rules) - 3)
    varied = World(tuple(kept), tuple(rng.sample(world.rules, min(count, len(world.rules)))))
    # A cut can remove a shortcut, and a model must see no deeper proof than its data has.
    return varied if varied.depth <= world.depth else world


def _vocabulary_of(world: World) -> Vocabulary:
    return Vocabulary(world.entities, list(dict.fromkeys(each[1:3] for each in world.literals)))

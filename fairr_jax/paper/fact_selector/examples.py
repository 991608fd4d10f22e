"""Fact-selector and composer examples: one rule among facts that fit it, or nearly do."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from fairr_jax.data.english.templates import plain_fact
from fairr_jax.data.near_misses import loosely, near_miss
from fairr_jax.data.triples import Triple, TripleRule, World, new_steps
from fairr_jax.data.worlds import Vocabulary
from fairr_jax.language.content_words import content_words
from fairr_jax.paper.fact_selector.protocol import FactExample, FactQuery
from fairr_jax.paper.search_states import SearchState

_ANY_RULE = 0.1


def fact_example(
    world: World, vocabulary: Vocabulary, wording: Callable[[TripleRule], str], rng: Random
) -> FactExample:
    rule = rng.choice(world.rules)
    facts = _crowd(world, rule, vocabulary, rng)
    text, statement = wording(rule), None
    if rng.random() < 0.6:
        predicate = rng.choice((rule.conclusion[1:3], rng.choice(vocabulary.predicates)))
        statement = plain_fact(
            Triple(rng.choice(vocabulary.entities), *predicate, rng.random() < 0.5)
        )
    sentences = {fact: loosely(fact, rng, 0.02) for fact in facts}
    if rng.random() < 0.65:
        words = set(content_words(text))
        sharing = {f: s for f, s in sentences.items() if words.intersection(content_words(s))}
        sentences = sharing or sentences
    return _labelled(statement, rule, text, sentences)


def fact_example_in(
    state: SearchState, world: World, wording: Callable[[TripleRule], str], rng: Random
) -> FactExample:
    """Mostly of a rule that yields something, as the rule selector would choose."""
    statement, known = state
    steps = new_steps(world.satisfiable, known)
    near = [step for step in steps if statement and step.entity in ("", statement.subject)]
    steps = rng.choice((near, near, steps)) or steps
    is_any = not steps or rng.random() < _ANY_RULE
    rule = rng.choice(world.rules) if is_any else world.rules[rng.choice(steps).rule]
    sentences = {fact: plain_fact(fact) for fact in known}
    return _labelled(statement and plain_fact(statement), rule, wording(rule), sentences)


def _labelled(
    statement: str | None, rule: TripleRule, text: str, sentences: Mapping[Triple, str]
) -> FactExample:
    """Of several bindings that yield something new, the right one is that of the subject which
    the input mentions first. The statement opens the input, so its subject has priority.
    """
    query = FactQuery(statement, text, tuple(sentences.values()))
    applications = World(tuple(sentences), (rule,)).applications
    satisfied = [step for step in applications if all(p in sentences for p in step.premises)]
    new = [step for step in satisfied if step.conclusion not in sentences]
    mentions = [word for s in (statement or text, text, *query.facts) for word in content_words(s)]

    def first_mention(entity: str) -> list[int]:
        return [
            mentions.index(word) for word in reversed(content_words(entity)) if word in mentions
        ]

    chosen = min(new, key=lambda step: first_mention(step.entity)).premises if new else ()
    hints = tuple(
        (
            any(condition.bind(fact.subject) == fact for condition in rule.conditions),
            rule.conclusion.bind(fact.subject) == fact,
            any(fact in step.premises for step in satisfied),
            any(fact in step.premises for step in new),
            any(fact.subject == step.entity for step in new),
        )
        for fact in sentences
    )
    return FactExample(query, tuple(n for n, f in enumerate(sentences) if f in chosen), hints)


def _crowd(world: World, rule: TripleRule, vocabulary: Vocabulary, rng: Random) -> Sequence[Triple]:
    """The world's facts, with more bindings of the rule begun, completed or used up."""
    added, fullness, used = [], rng.choice((0, 0.5, 0.8, 0.95)), rng.choice((0, 0.3, 0.7))
    for entity in vocabulary.entities if rule.has_variable else [""]:
        added += [c.bind(entity) for c in rule.conditions if rng.random() < fullness]
        if rng.random() < used * (1 if entity else 0.5):
            added.append(rule.conclusion.bind(entity))
    if rule.has_variable and rule.conclusion in added and rng.random() < 0.7:
        added = [fact for fact in added if fact != rule.conclusion]
    added = [near_miss(f, vocabulary, rng) if rng.random() < 0.12 else f for f in added]
    facts = list(dict.fromkeys((*world.facts, *added)))
    rng.shuffle(facts)
    return facts

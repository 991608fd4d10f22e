from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairr_jax.data.english.replacement_words import PAPER_POOLS
from fairr_jax.data.english.templates import plain_rule
from fairr_jax.data.english.vocabulary import proofwriter_vocabulary
from fairr_jax.data.triples import VARIABLE, Triple, TripleRule, World
from fairr_jax.data.worlds import sample_world
from fairr_jax.paper.fact_selector.examples import fact_example_in
from fairr_jax.paper.rule_selector.examples import rule_example_in
from fairr_jax.paper.rule_selector.subwords import RuleSubwords
from fairr_jax.paper.search_states import SearchState, draw_search_state
from fairr_jax.runtime.layout import collate
from fairr_jax.training.examples.renaming import renamed
from fairr_jax.training.losses import rule_loss
from tests.models import tiny


def are(subject, *kinds):
    return tuple(Triple(subject, "is", kind) for kind in kinds)


def rule(*kinds):
    *conditions, conclusion = are(VARIABLE, *kinds)
    return TripleRule(tuple(conditions), conclusion)


WORLD = World(
    (*are("Bob", "red", "big"), *are("Ann", "red")),
    (rule("red", "big"), rule("big", "kind"), rule("kind", "red")),
)
STATE = SearchState(Triple("Ann", "is", "big"), dict.fromkeys(WORLD.facts))
LAYOUT = RuleSubwords(tiny.tokenizer(), side_targets=True)
seeds = st.integers(0, 999)


def arrays_in(state):
    return LAYOUT.training_arrays(rule_example_in(state, WORLD, plain_rule), Random(0))


def random_world(rng):
    return sample_world(rng, proofwriter_vocabulary(rng), facts=6, rules=5, chain=3)


def test_every_rule_that_yields_something_is_right_and_one_is_best():
    arrays = arrays_in(STATE)
    chosen, best = (arrays[name][arrays[name] >= 0].tolist() for name in ("chosen", "best"))
    assert (chosen, best) == ([0, 1, 1, 0], [1, 0, 0])


def test_side_targets_stand_at_the_words_that_they_speak_of():
    arrays = arrays_in(STATE)
    marked = [
        (LAYOUT.tokenizer.decode([token], False).strip(), "".join(map(str, side[side >= 0])))
        for token, side in zip(arrays["ids"], arrays["side"], strict=True)
        if side.max() >= 0
    ]
    facts = [("red", "00"), ("big", "00"), ("red", "10")]
    first = [("</s>", "10100"), ("red", "11010"), ("big", "10010")]
    second = [("</s>", "00001"), ("big", "10010"), ("kind", "00000")]
    assert marked[:9] == [*facts, *first, *second]


def loss_of(state, scores):
    arrays = arrays_in(state)
    batch = collate([arrays], {"ids": len(arrays["ids"])}, LAYOUT.pad_id, size=2)
    outputs = np.zeros((*batch["ids"].shape, 65), np.float32)  # as wide as a head of 0.1
    outputs[0, arrays["chosen"] >= 0, 0] = scores
    return float(rule_loss(lambda *_, key: outputs, batch, None).loss)


def test_the_loss_minds_a_rule_that_yields_nothing_more_than_a_detour():
    best, detour, idle = (loss_of(STATE, [0, *s]) for s in ([9, 6, -9], [6, 9, -9], [6, 6, 9]))
    assert best < detour < best + 1 < idle


def test_the_loss_minds_an_early_stop_more_than_a_late_one():
    settled = STATE._replace(statement=WORLD.facts[0])
    stop, go = [0, -3, -9, -9], [0, 1, -9, -9]
    early = loss_of(STATE, stop) - loss_of(STATE, go)
    assert early > loss_of(settled, go) - loss_of(settled, stop) > 0


@given(seeds)
def test_a_state_holds_only_what_follows(seed):
    rng = Random(seed)
    world = random_world(rng)
    known = draw_search_state(world, rng).known
    assert known and known.keys() <= world.depths.keys()


@pytest.mark.parametrize(("subject", "fact"), [("Ann", 1), ("Bob", 0)])
def test_the_statements_subject_is_bound_first(subject, fact):
    world = World((*are("Bob", "red"), *are("Ann", "red")), (rule("red", "big"),))
    state = SearchState(Triple(subject, "is", "kind"), dict.fromkeys(world.facts))
    assert fact_example_in(state, world, plain_rule, Random(0)).chosen == (fact,)


@given(seeds)
def test_renaming_keeps_the_logic_and_uses_no_word_of_the_robustness_tests(seed):
    rng = Random(seed)
    world = random_world(rng)
    other = renamed(world, rng)
    assert list(other.depths.values()) == list(world.depths.values())
    words = {word for literal in other.literals for word in " ".join(literal[:3]).split()}
    assert words.isdisjoint(word for pool in PAPER_POOLS.values() for word in pool)

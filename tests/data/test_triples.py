from random import Random

from hypothesis import given
from hypothesis import strategies as st

from fairr_jax.data.english.templates import plain_fact, plain_rule, read_template, templated_rule
from fairr_jax.data.triples import Triple, TripleRule, World, shortest_ways
from fairr_jax.paper.rule_selector.examples import rule_example


def world_of(*sentences):
    forms = [read_template(sentence) for sentence in sentences]
    rules = tuple(TripleRule(form[:-1], form[-1]) for form in forms if len(form) > 1)
    return World(tuple(form[0] for form in forms if len(form) == 1), rules)


def ann(attribute):
    return Triple("ann", "is", attribute)


CHAIN = world_of(
    "Ann is red.",
    "Red things are big.",
    "Big things are kind.",
    "Kind things are big.",
    "Red things are not cold.",
    "If someone is big and not nice then they are sad.",
)


def test_depths_and_answers():
    assert [CHAIN.depths[ann(word)] for word in ("red", "big", "kind")] == [0, 1, 2]
    answers = [CHAIN.answer(ann(word)) for word in ("kind", "cold", "sad")]
    assert answers == ["True", "False", "Unknown"]


def test_a_contradiction_is_seen():
    world = world_of("Ann is red.", "Ann is not big.", "Red things are big.")
    assert world.answer(ann("big")) == "Contradiction"
    assert not world.is_consistent


def test_shortest_ways_leave_out_detours():
    needed = shortest_ways(CHAIN.satisfiable, dict.fromkeys(CHAIN.facts), [ann("kind")])
    assert sorted(step.rule for step in needed) == [0, 1]


def test_the_right_rule_always_yields_something_new():
    examples = [rule_example(CHAIN, plain_rule, Random(seed)) for seed in range(60)]
    due = [(each.query, number) for each in examples for number in each.best]
    assert len(due) > 10
    for query, number in due:
        assert world_of(*query.facts, query.rules[number]).derivations


literals = st.builds(
    lambda subject, predicate, positive: Triple(subject, *predicate, positive),
    st.sampled_from(["?", "bob", "the bald eagle"]),
    st.sampled_from([("is", "red"), ("is", "big"), ("watch", "the cat"), ("worry", "the hen")]),
    st.booleans(),
)


@given(st.lists(literals, min_size=2, max_size=4), st.randoms(), st.booleans())
def test_templates_read_back(parts, rng, people):
    text = templated_rule(TripleRule(tuple(parts[:-1]), parts[-1]), rng, people=people)
    assert read_template(text) == tuple(parts)
    assert read_template(plain_fact(parts[0].about("bob"))) == (parts[0].about("bob"),)

"""The driver and the solver, with exact stand-ins for the networks."""

from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairr_jax import InputError, Reasoner, Step, Theory
from fairr_jax.data.english.templates import plain_fact, read_template
from fairr_jax.data.triples import TripleRule, World, new_steps
from fairr_jax.paper.search.fact_sets import likeliest_sets
from fairr_jax.reasoning import RuleScores

SEARCHES = ["full", "goal", "paper"]
CHAIN = "Ann is red. Bob is blue. Red things are big. Big things are kind. Blue things are cold."


def world_of(rule, facts):
    *conditions, conclusion = read_template(rule)
    return World(
        tuple(read_template(f)[0] for f in facts), (TripleRule(tuple(conditions), conclusion),)
    )


def firing(rule, facts):
    world = world_of(rule, facts)
    return new_steps(world.applications, dict.fromkeys(world.facts))


class Exact:
    """All three modules in one, and a record of what each was shown."""

    trained_for = ("exhaust", "refuse")

    def __init__(self):
        self.seen = {"rule": [], "fact": [], "compose": []}

    def score_rules(self, queries):
        self.seen["rule"] += queries
        return [RuleScores(0, [1 if firing(r, q.facts) else -1 for r in q.rules]) for q in queries]

    def score_facts(self, queries):
        self.seen["fact"] += queries
        premises = [[p for s in firing(q.rule, q.facts)[:1] for p in s.premises] for q in queries]
        return [
            [9 if read_template(fact)[0] in used else -9 for fact in query.facts]
            for query, used in zip(queries, premises, strict=True)
        ]

    def compose(self, queries):
        self.seen["compose"] += queries
        steps = [
            [step for step in firing(q.rule, q.facts) if len(step.premises) == len(q.facts)]
            for q in queries
        ]
        return [plain_fact(found[0].conclusion) if found else None for found in steps]


BY_TOPIC = (*Exact.trained_for, "keep_to_topics")


def exact(**replacements):
    modules = type("Changed", (Exact,), replacements)()
    return Reasoner(modules, modules, modules)


@pytest.mark.parametrize("search", SEARCHES)
def test_a_chain(search):
    result = exact().prove(CHAIN, "Ann is not kind.", search=search)
    assert (result.answer, result.proof) == ("False", "((((triple1) -> rule1)) -> rule2)")
    assert result.steps == (
        Step("Red things are big.", ("Ann is red.",), "Ann is big."),
        Step("Big things are kind.", ("Ann is big.",), "Ann is kind."),
    )


@pytest.mark.parametrize("search", SEARCHES)
def test_each_module_sees_only_what_the_paper_allows(search):
    reasoner = exact()
    reasoner.prove(CHAIN, "Ann is nice.", search=search)
    seen, rules = reasoner.composer.seen, CHAIN.replace(". ", ".|").split("|")[2:]
    statement = None if search == "full" else "Ann is nice."
    assert {query.statement for query in seen["rule"] + seen["fact"]} == {statement}
    assert len(seen["fact"]) >= 3
    for query in seen["fact"]:
        assert vars(query).keys() == {"statement", "rule", "facts"}
        assert query.rule in rules
        assert not set(query.facts) & set(rules)
    assert [vars(query) for query in sorted(seen["compose"], key=lambda query: query.rule)] == [
        {"rule": "Big things are kind.", "facts": ("Ann is big.",)},
        {"rule": "Blue things are cold.", "facts": ("Bob is blue.",)},
        {"rule": "Red things are big.", "facts": ("Ann is red.",)},
    ]


def test_goal_stops_at_the_first_proof_and_full_does_not():
    assert exact().prove(CHAIN, "Ann is big.", search="goal").inferences == ("Ann is big.",)
    assert len(exact().prove(CHAIN, "Ann is big.").inferences) == 3


def test_only_paper_obeys_an_early_stop():
    timid = exact(score_rules=lambda _, qs: [RuleScores(1, [0] * len(q.rules)) for q in qs])
    answers = [timid.prove(CHAIN, "Ann is kind.", search=search).answer for search in SEARCHES]
    assert answers == ["True", "True", "Unknown"]


@pytest.mark.parametrize("search", ["goal", "paper"])
def test_an_unknown_is_doubted_when_a_chosen_rule_gave_no_step(search):
    blind = exact(score_facts=lambda _, qs: [[-9] * len(q.facts) for q in qs])
    (doubt,) = blind.prove(CHAIN, "Ann is kind.", search=search).doubts
    assert (doubt.sentence, "expected a step" in doubt.message) == ("rule1", True)
    assert exact().prove(CHAIN, "Bob is kind.", search=search).doubts == ()


@pytest.mark.parametrize("rule", ["Whoever is red is big.", "Be red, and be big."])
def test_with_no_reader_a_rule_that_was_taken_as_a_fact_is_a_doubt(rule):
    (doubt,) = exact().prove(f"Ann is red. {rule}", "Ann is big.").doubts
    assert (doubt.sentence, "taken as a fact" in doubt.message) == ("triple2", True)
    assert exact().prove(f"Ann is red.\nFact: {rule}", "Ann is big.").doubts == ()


def test_goal_obeys_stop_if_the_fact_selector_never_learned_to_choose_nothing():
    timid = exact(
        score_rules=lambda _, qs: [RuleScores(1, [0] * len(q.rules)) for q in qs], trained_for=()
    )
    assert timid.prove(CHAIN, "Ann is kind.", search="goal").answer == "Unknown"
    assert timid.composer.seen["fact"] == []
    eager = exact(trained_for=())
    assert eager.prove(CHAIN, "Ann is big.", search="goal").inferences == ("Ann is big.",)
    assert len(eager.prove(CHAIN, "Ann is big.", search="paper").inferences) == 3


def test_a_contradiction_has_both_proofs():
    theory = "Tom is green. Tom is not round. Green things are round."
    plain = exact().prove(theory, "Tom is round.").to_dict()
    assert plain["answer"] == "Contradiction"
    assert (plain["proof"], plain["opposite_proof"]) == ("((triple1) -> rule1)", "triple2")
    assert [result.statement for result in exact().infer(theory).contradictions] == [
        "Tom is round."
    ]


@pytest.mark.parametrize("search", SEARCHES)
def test_a_budget_says_when_it_ran_out(search):
    short = exact().prove(CHAIN, "Ann is kind.", search=search, budget=1)
    assert (short.answer, len(short.inferences)) == ("Unknown", 1)
    assert "budget of 1" in short.warnings[0]
    assert exact().prove(CHAIN, "Ann is kind.", search=search, budget=3).warnings == ()


def test_a_composer_that_never_repeats_itself_is_stopped(monkeypatch):
    monkeypatch.setattr("fairr_jax.answers.options.MAX_INFERENCES", 20)
    numbers = count()
    endless = exact(compose=lambda _, queries: [f"N{next(numbers)} is red." for _ in queries])
    assert "limit of 20" in endless.prove(CHAIN, "Ann is kind.").warnings[0]


def test_a_silent_composer_is_counted_and_never_guessed_for():
    silent = exact(compose=lambda _, queries: [None] * len(queries), trained_for=())
    result = silent.prove(CHAIN, "Ann is big.")
    assert (result.answer, result.inferences) == ("Unknown", ())
    assert "nothing usable for 1" in result.warnings[0]


def test_only_a_composer_that_can_refuse_is_handed_guesses():
    def unsure(_, queries):
        return [[-1] * len(query.facts) for query in queries]

    assert exact(score_facts=unsure).prove(CHAIN, "Ann is big.").answer == "True"
    naive = exact(score_facts=unsure, trained_for=())
    assert naive.default_search == "paper"
    assert naive.prove(CHAIN, "Ann is big.", search="full").answer == "Unknown"
    assert naive.composer.seen["compose"] == []


@pytest.mark.parametrize("trained_for", [(), ("exhaust", "refuse")])
def test_only_the_paper_search_shows_facts_that_share_no_word_with_the_rule(trained_for):
    for search in SEARCHES:
        reasoner = exact(trained_for=trained_for)
        assert reasoner.prove(CHAIN, "Ann is big.", search=search).answer == "True"
        asked = [q for q in reasoner.fact_selector.seen["fact"] if q.rule == "Red things are big."]
        assert ("Bob is blue." in asked[0].facts) == (search == "paper")


def test_proofs_cite_the_keys_that_were_given():
    theory = Theory({"f": "Ann is red."}, {"sent9": "Red things are big."})
    assert exact().prove(theory, "Ann is big.").proof == "((f) -> sent9)"


@given(st.lists(st.floats(-9, 9), max_size=9))
def test_guesses_are_few_and_likeliest_first(logits):
    logits = [*logits, 5.0]
    sums = [sum(logits[n] for n in facts) for facts in likeliest_sets(logits, 4)]
    assert 1 <= len(sums) <= 4
    assert sums == sorted(sums, reverse=True)


def test_facts_that_are_doubted_together_are_guessed_together():
    assert likeliest_sets([-11, -9, -4, -4, -5], 4)[0] == (2, 3, 4)
    assert likeliest_sets([-11, -9], 4) == []


names, attributes = st.sampled_from(["Al", "Bo", "Cy", "Di"]), st.sampled_from("pqrst")
facts = st.builds("{} is {}.".format, names, attributes)
rules = st.one_of(
    st.builds("If someone is {} and {} then they are {}.".format, *[attributes] * 3),
    st.builds("If {} is {} and someone is {} then they are {}.".format, names, *[attributes] * 3),
)


@pytest.mark.parametrize("is_large", [False, True])
@settings(max_examples=40)
@given(st.lists(facts, min_size=1, max_size=14), st.lists(rules, max_size=6), st.booleans())
def test_full_derives_the_exact_closure_in_windows_too(is_large, facts, rules, windows):
    forms = [read_template(rule) for rule in rules]
    world = World(
        tuple(read_template(fact)[0] for fact in facts),
        tuple(TripleRule(f[:-1], f[-1]) for f in forms),
    )
    reasoner = exact(
        fits=lambda _, query: len(query.facts) <= 3 or not windows,
        is_large=is_large,
        trained_for=BY_TOPIC if is_large else Exact.trained_for,
    )
    derived = reasoner.prove(" ".join(facts + rules), "Al is p.").inferences
    assert sorted(derived) == sorted(map(plain_fact, world.derivations))


def test_a_large_rule_selector_ranks_once_and_a_fruitless_subject_is_not_shown_again():
    reasoner = exact(is_large=True, trained_for=BY_TOPIC)
    theory = "Cy is big. Cy is kind. Ann is red. Red things are big. Big things are kind."
    assert reasoner.prove(theory, "Ann is kind.").answer == "True"
    seen = reasoner.composer.seen
    assert len(seen["rule"]) == 1
    assert [query.facts for query in seen["fact"] if query.rule.startswith("Big")] == [
        ("Cy is big.", "Cy is kind."),
        ("Ann is big.",),
        ("Ann is kind.",),
    ]


def test_facts_whose_conclusion_was_passed_over_are_shown_again():
    def in_order(self, queries):
        return [RuleScores(0, [-n for n in range(len(query.rules))]) for query in queries]

    reasoner = exact(trained_for=BY_TOPIC, score_rules=in_order)
    theory = "Ann is red. Red, blue things are old. Red things are kind. Red things are big."
    assert reasoner.prove(theory, "Ann is big.", search="goal").answer == "True"


def test_a_fact_selector_that_is_torn_between_subjects_is_shown_each_alone():
    def all_that_serve(self, queries):
        self.seen["fact"] += queries
        return [[3] * len(query.facts) for query in queries]

    reasoner = exact(score_facts=all_that_serve, trained_for=BY_TOPIC)
    theory = "Ann is red. Bob is red. Bob is big. Ann is big. Red, big things are kind."
    derived = reasoner.prove(theory, "Ann is kind.").inferences
    shown = {query.facts for query in reasoner.composer.seen["fact"]}
    assert {("Ann is red.", "Ann is big."), ("Bob is red.", "Bob is big.")} <= shown
    assert sorted(derived) == ["Ann is kind.", "Bob is kind."]


def test_a_fact_selector_that_chose_a_near_miss_looks_again_without_it():
    def misled(self, queries):
        lure = "The dog likes the cat."
        scores = {"The cat is red.": 9, lure: 2}
        return [
            [scores.get(fact, -9 if lure in query.facts else 2) for fact in query.facts]
            for query in queries
        ]

    theory = "The cat is red. The dog likes the cat. The cat likes the dog. "
    theory += "If the cat is red and the cat likes the dog then the dog is big."
    result = exact(score_facts=misled, trained_for=BY_TOPIC).prove(theory, "The dog is big.")
    assert result.steps[0].facts == ("The cat is red.", "The cat likes the dog.")


def test_guesses_wait_until_the_chosen_facts_have_failed():
    def unsure_of_bob(self, queries):
        return [[2 if fact == "Ann is red." else -2 for fact in q.facts] for q in queries]

    reasoner = exact(score_facts=unsure_of_bob)
    theory = "Ann is red. Bob is red. Red things are big."
    assert reasoner.prove(theory, "Ann is big.", search="goal").answer == "True"
    assert [query.facts for query in reasoner.composer.seen["compose"]] == [("Ann is red.",)]
    assert reasoner.prove(theory, "Bob is big.", search="goal").answer == "True"


def test_any_other_fact_selector_sees_old_facts_beside_new_ones_since_it_may_join_them():
    reasoner = exact()
    reasoner.prove(CHAIN + " Cy is big. Cy is kind.", "Ann is kind.")
    seen = [query.facts for query in reasoner.composer.seen["fact"] if query.rule.startswith("Big")]
    assert len(seen) > 1 and all("Cy is big." in facts for facts in seen)


def test_facts_that_are_too_many_for_the_composer_are_a_doubt():
    narrow = exact(fits=lambda _, query: hasattr(query, "statement") or len(query.facts) < 2)
    theory = "Ann is red. Ann is big. Red, big things are kind. Red things are old."
    result = narrow.prove(theory, "Ann is kind.")
    assert (result.answer, result.inferences) == ("Unknown", ("Ann is old.",))
    assert [doubt.cause for doubt in result.doubts] == ["module"]


def test_results_keep_their_order_in_a_long_stream():
    problems = [(CHAIN if n % 3 else "Ann is red.", ["Ann is kind."]) for n in range(300)]
    answers = [results[0].answer for results in exact().prove_many(problems, search="goal")]
    assert answers == ["True" if n % 3 else "Unknown" for n in range(300)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"statement": " "}, "empty"),
        ({"search": "deep"}, "no such search"),
        ({"budget": -1}, "negative"),
        ({"theory": "Ann is red.\n" * 50_001}, "limit"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        exact().prove(**{"theory": CHAIN, "statement": "Ann is big."} | arguments)

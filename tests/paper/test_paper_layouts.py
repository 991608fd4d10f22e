from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairr_jax import InputError
from fairr_jax.paper.composer.protocol import ComposeQuery, ComposerExample, RestateQuery
from fairr_jax.paper.composer.subwords import ComposerSubwords
from fairr_jax.paper.fact_selector.protocol import FactExample, FactQuery
from fairr_jax.paper.fact_selector.subwords import FactSubwords
from fairr_jax.paper.rule_selector.protocol import RuleExample, RuleQuery
from fairr_jax.paper.rule_selector.subwords import RuleSubwords
from fairr_jax.runtime.model_folder import PartConfig, load_config, named_model, parse_config
from tests.models import tiny

RULES, FACTS = RuleSubwords(tiny.tokenizer()), FactSubwords(tiny.tokenizer())
COMPOSER = ComposerSubwords(tiny.tokenizer())
END = 2
sentences = st.lists(st.sampled_from(["Ann", "is", "</s>", "<pad>", "Zoë"]), min_size=1).map(
    " ".join
)
several = st.lists(sentences, min_size=1, max_size=4).map(tuple)


def text_after(ids, position):
    following = ids[position + 1 :].tolist()
    return RULES.tokenizer.decode(following[: following.index(END)])


@given(sentences, several, several)
def test_each_scored_position_opens_its_own_sentence(statement, facts, rules):
    encoded = RULES.encode(RuleQuery(statement, facts, rules))
    opened = [text_after(encoded.ids, position) for position in encoded.scored]
    assert opened == [text.lower() for text in (statement, *rules)]
    encoded = FACTS.encode(FactQuery(statement, rules[0], facts))
    assert [text_after(encoded.ids, at) for at in encoded.scored] == [f.lower() for f in facts]


@pytest.mark.parametrize(("best", "targets"), [((), [1, 0, 0]), ((1,), [0, 0, 1])])
def test_the_first_position_means_stop(best, targets):
    example = RuleExample(RuleQuery("a", ("b",), ("c", "d")), best)
    chosen = RULES.training_arrays(example, Random(0))["chosen"]
    assert chosen[chosen >= 0].tolist() == targets


def test_fact_targets_follow_the_facts():
    example = FactExample(FactQuery(None, "r", ("a", "b", "c")), (0, 2))
    chosen = FACTS.training_arrays(example, Random(0))["chosen"]
    assert chosen[chosen >= 0].tolist() == [1, 0, 1]


@given(sentences)
def test_a_conclusion_comes_back_only_if_it_ended(conclusion):
    example = ComposerExample(ComposeQuery("Rule.", ("One.", "Two.")), (conclusion,))
    arrays = COMPOSER.training_arrays(example, Random(0))
    assert COMPOSER.tokenizer.decode(arrays["ids"].tolist()) == "one. two.rule."
    assert COMPOSER.decode(example.query, arrays["target"].tolist()) == (conclusion.lower(),)
    assert COMPOSER.decode(example.query, arrays["target"][:-1].tolist()) == ()


def test_the_composer_may_refuse_but_not_restate():
    refusal = ComposerExample(ComposeQuery("Rule.", ("One.",)), ())
    target = COMPOSER.training_arrays(refusal, Random(0))["target"].tolist()
    assert (target, COMPOSER.decode(refusal.query, target)) == ([END], ())
    with pytest.raises(InputError, match="does not restate"):
        COMPOSER.encode(RestateQuery("Ann is red."))


EXACT = {"steps_from": {"generated": ["the exact reasoner"]}}
FREE_TEXT = {"steps_from": {"mine.jsonl": ["a file of steps"]}}


@pytest.mark.parametrize(
    ("trained_on", "expected"),
    [
        (load_config(named_model("base") / "fact_selector", "fact_selector").trained_on, True),
        (FREE_TEXT | {"after": EXACT}, False),
        (EXACT | {"after": FREE_TEXT}, False),
        ({}, False),
    ],
)
def test_an_older_selector_keeps_to_topics_if_it_learned_no_free_text(trained_on, expected):
    config = PartConfig(
        module="fact_selector",
        network=tiny.ROBERTA,
        layout="paper",
        max_input=9,
        trained_on=trained_on,
    )
    stored = config.model_dump(mode="json", exclude={"overrules_reader"})
    assert (
        "keep_to_topics" in parse_config(stored | {"format_version": 2}, "").trained_for
    ) == expected
    assert parse_config(stored, "").trained_for == ()

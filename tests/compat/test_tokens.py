"""Sentences become the ids and bits that the released weights were trained on."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from fairr_jax import InputError
from fairr_jax.language.word_tables import VERSION_1, tables_of
from fairr_jax.paper.baselines.notation import BaselineExample, BaselineQuery, Cited, Output
from fairr_jax.paper.baselines.words import BaselineWords
from fairr_jax.paper.composer.protocol import ComposeQuery
from fairr_jax.paper.composer.words import ComposerWords
from fairr_jax.paper.fact_selector.protocol import FactQuery
from fairr_jax.paper.fact_selector.words import FactWords
from fairr_jax.paper.rule_selector.protocol import RuleQuery
from fairr_jax.paper.rule_selector.words import RuleWords
from fairr_jax.reading.reader.protocol import ReadQuery
from fairr_jax.reading.reader.words import ReaderWords
from fairr_jax.reasoning.loading import load_layout
from fairr_jax.runtime.model_folder import MODULES, SHIPPED_MODEL, load_config

HERE = Path(__file__).parent
GOLDEN = json.loads((HERE / "df582f7/tokens.json").read_text("utf-8"))
GOLDEN |= json.loads((HERE / "reader_tokens.json").read_text("utf-8"))
FACT = "Ann is red."
QUERIES = {
    "rule_selector": lambda text: RuleQuery(FACT, (text,), (GOLDEN["sentences"][0],)),
    "fact_selector": lambda text: FactQuery(None, text, (FACT,)),
    "composer": lambda text: ComposeQuery(text, (FACT,)),
    "reader": ReadQuery,
}
NEW = {
    "rule_selector": lambda tables: RuleWords(None, tables),
    "fact_selector": lambda tables: FactWords(None, tables),
    "composer": lambda tables: ComposerWords(GOLDEN["new_composer"][0], 256, tables),
    "reader": lambda tables: ReaderWords([":", "not"], ["if", "the", "is", "red"], 32, tables),
}


def tokens(module, layout):
    inputs = (layout.encode(QUERIES[module](text)) for text in GOLDEN["sentences"])
    return [[each.ids.tolist(), each.words.T.tolist(), list(each.scored)] for each in inputs]


def part(module):
    return SHIPPED_MODEL / module


@pytest.mark.parametrize("module", MODULES)
def test_a_released_tokenizer_gives_the_released_tokens(module):
    layout = load_layout(part(module), load_config(part(module), module))
    assert tokens(module, layout) == GOLDEN[module]


def test_the_small_reader_keeps_its_tokens():
    assert tokens("reader", NEW["reader"](VERSION_1)) == GOLDEN["reader"]


def test_a_new_composer_lists_the_released_words():
    assert list(ComposerWords.with_extra_words([], 256).words) == GOLDEN["new_composer"][0]


def test_a_baseline_writes_the_released_ids():
    ids = dict(GOLDEN["baseline"][0])
    query = BaselineQuery(None, ("If Al is red then the cat does not swim.",), ("Al is red.",))
    proof = Cited(1, (Cited(2),), "The cat does not swim.")
    example = BaselineExample(query, Output(proof.conclusion, proof))
    target = BaselineWords(40, VERSION_1).training_arrays(example, Random(0))["target"]
    assert [n for n in target if 1 < n < 40] == [ids[w] for w in "the does not ; #".split()]


@pytest.mark.parametrize("module", NEW)
def test_a_tokenizer_is_read_with_the_tables_that_it_was_saved_with(module, tmp_path):
    own = NEW[module](replace(VERSION_1, names=()))
    own.save(tmp_path)
    loaded = load_layout(tmp_path, load_config(part(module), module))
    assert tokens(module, loaded) == tokens(module, own) != tokens(module, NEW[module](VERSION_1))


@pytest.mark.parametrize("change", [{"names": 7}, {"reader_shapes": ["("]}, {"variants": [["a"]]}])
def test_damaged_tables_are_refused(change):
    with pytest.raises(InputError, match="word tables are damaged"):
        tables_of({"tables": VERSION_1.stored() | change}, "tokenizer.json")

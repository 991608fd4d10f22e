"""The questions and the batches that both sides are given."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from fairr_jax.data.corpus import corpus
from fairr_jax.data.files.records import Record
from fairr_jax.entailment.pairs import entailment_corpus
from fairr_jax.entailment.protocol import EntailmentQuery
from fairr_jax.errors import InputError
from fairr_jax.logic.theory import Theory
from fairr_jax.models.pretrained import read_tokenizer
from fairr_jax.paper.composer.subwords import ComposerSubwords
from fairr_jax.paper.rule_selector.subwords import RuleSubwords
from fairr_jax.reasoning.loading import load_selector
from fairr_jax.runtime.hosts import Host
from fairr_jax.runtime.layout import Arrays, Layout, collate
from fairr_jax.training.batches import Batches, Finite
from fairr_jax.training.config import load_train_config
from fairr_jax.training.examples.paper_steps import PaperSteps
from fairr_jax.training.examples.theory_steps import steps_of
from race.side import Setup

_STEPS = 32  # whose padded lengths are averaged
_TRAINING_THEORIES = 100


class Inputs(NamedTuple):
    theories: Sequence[Record]
    sentences: Sequence[str]
    selecting: Arrays  # a rule selector's examples, padded as the authors would
    selecting_sorted: Arrays  # the same, padded as our training would
    composing: Arrays


def draw_inputs(
    records: Iterator[Record], setup: Setup, questions: int, sentences: int, batch: int
) -> Inputs:
    theories = list(_whole_theories(records, questions))
    if not (conclusions := _examples_of(theories, "composer")):
        raise InputError("nothing follows from the first theories, so there is no search to time")
    layout = RuleSubwords(read_tokenizer(setup.roberta))
    examples = _examples_of([*theories, *islice(records, _TRAINING_THEORIES)], "rule_selector")
    lengths = _padded_lengths(layout, examples)
    fitting = [each for each in examples if layout.length(each.query) <= min(lengths)]
    selecting, when_sorted = (_batch_of(layout, fitting, batch, length) for length in lengths)
    composing = _batch_of(ComposerSubwords(read_tokenizer(setup.t5)), conclusions, 4 * batch)
    composing["decoder_ids"] = np.maximum(composing.pop("target"), 0)
    written = sorted({pair.sentence for pair in corpus(held_out=True)})
    return Inputs(theories, Random(0).sample(written, sentences), selecting, when_sorted, composing)


def draw_pairs(setup: Setup, count: int) -> tuple[list[EntailmentQuery], list[EntailmentQuery]]:
    """Distinct held-out queries in a random order, and the same sorted by length."""
    held_out = dict.fromkeys(pair.example.query for pair in entailment_corpus(held_out=True))
    queries = Random(0).sample(list(held_out), min(count, len(held_out)))
    selector: Any = load_selector(setup.selector)
    return queries, sorted(queries, key=selector.layout.length)


def _whole_theories(records: Iterator[Record], questions: int) -> Iterator[Record]:
    """The next theories, until they have this many questions."""
    while questions > 0:
        record = next(records, None)
        if record is None or not isinstance(record.theory, Theory):
            raise InputError("the benchmark needs more labelled theories in the meta format")
        questions -= len(record.questions)
        yield record


def _examples_of(records: Sequence[Record], module: str) -> list[Any]:
    return [e for record in records for e in getattr(PaperSteps(steps_of(record)), module)()]


def _padded_lengths(layout: Layout, examples: Sequence[Any]) -> tuple[int, int]:
    """The authors' mean and ours, in the rule selector's training at the paper's batch size.

    The authors pad a shuffled batch to its longest example. We sort, and pad to the next shape.
    """
    recipe = load_train_config("paper", [f"steps={_STEPS}"]).rule_selector
    source = Finite("examples", 1, [("the benchmark's data", each) for each in examples])
    ours, rng = Batches(recipe, layout, [source], 0, Host(0, 1)), Random(0)
    lengths = [layout.length(each.query) for each in examples]
    shuffled = fmean(max(rng.choices(lengths, k=recipe.batch)) for _ in range(_STEPS))
    return math.ceil(shuffled), math.ceil(fmean(ours[n]["ids"].shape[1] for n in range(_STEPS)))


def _batch_of(layout: Layout, examples: Sequence[Any], size: int, length: int = 0) -> Arrays:
    rows = [layout.training_arrays(e, Random(0)) for e in Random(0).choices(examples, k=size)]
    lengths = {name: max(length, *(len(row[name]) for row in rows)) for name in rows[0]}
    return collate(rows, lengths, layout.pad_id)

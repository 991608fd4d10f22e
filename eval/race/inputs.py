"""The questions and the batches that both sides are given."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean
from typing import Any

from fairr_jax.errors import InputError
from fairr_jax.io.records import Record
from fairr_jax.logic.theory import Theory
from fairr_jax.runtime.hosts import Host
from fairr_jax.runtime.layout import Arrays, Layout, collate
from fairr_jax.training.batches import Batches, Finite
from fairr_jax.training.config import load_train_config
from fairr_jax.training.examples.paper_steps import PaperSteps
from fairr_jax.training.examples.theory_steps import steps_of

_STEPS = 32  # whose padded lengths are averaged


def whole_theories(records: Iterator[Record], questions: int) -> Iterator[Record]:
    """The next theories, until they have this many questions."""
    while questions > 0:
        record = next(records, None)
        if record is None or not isinstance(record.theory, Theory):
            raise InputError("the benchmark needs more labelled theories in the meta format")
        questions -= len(record.questions)
        yield record


def examples_of(records: Sequence[Record], module: str) -> list[Any]:
    return [e for record in records for e in getattr(PaperSteps(steps_of(record)), module)()]


def padded_lengths(layout: Layout, examples: Sequence[Any]) -> dict[str, int]:
    """Each side's mean, in the rule selector's training at the paper's batch size.

    The authors pad a shuffled batch to its longest example. We sort, and pad to the next shape.
    """
    recipe = load_train_config("paper", [f"steps={_STEPS}"]).rule_selector
    source = Finite("examples", 1, [("the benchmark's data", each) for each in examples])
    ours, rng = Batches(recipe, layout, [source], 0, Host(0, 1)), Random(0)
    lengths = [layout.length(each.query) for each in examples]
    return {
        "ours": math.ceil(fmean(ours[step]["ids"].shape[1] for step in range(_STEPS))),
        "pytorch": math.ceil(
            fmean(max(rng.choices(lengths, k=recipe.batch)) for _ in range(_STEPS))
        ),
    }


def batch_of(layout: Layout, examples: Sequence[Any], size: int, length: int = 0) -> Arrays:
    rows = [layout.training_arrays(e, Random(0)) for e in Random(0).choices(examples, k=size)]
    lengths = {name: max(length, *(len(row[name]) for row in rows)) for name in rows[0]}
    return collate(rows, lengths, layout.pad_id)

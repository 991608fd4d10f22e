"""The composer in the step language: a rule and one fact give a shorter rule, or at last a fact.

The network sees the rule's first condition, the fact, and one later clause, which it writes anew.
So its input is as short for a rule of twenty conditions as for a rule of one.
"""

from collections.abc import Sequence
from random import Random
from typing import cast

import numpy as np

from fairr_jax.logic.plain import Clause, PlainRule, Sign
from fairr_jax.paper.composer.protocol import ComposeQuery, RewriteExample, ShortenQuery
from fairr_jax.paper.slots import (
    END,
    FIRST_NAME,
    FIRST_PREDICATE,
    FIRST_SIGN,
    REFUSE,
    Ids,
    SlotLayout,
    SlotNetwork,
    encoded,
    to_ids,
)
from fairr_jax.runtime.layout import Arrays

_SIGNS = tuple(Sign)


class ComposerSlots(SlotLayout):
    def training_arrays(self, example: RewriteExample, rng: Random) -> Arrays:
        ids, slots = to_ids(example.condition, example.fact, example.clause)
        target = [REFUSE]
        if written := example.rewritten:
            target = [FIRST_SIGN + written.sign, slots[written.predicate]]
            target += [slots[argument] for argument in written.arguments]
        return encoded(ids).arrays() | {"target": np.array([*target, END], np.int32)}


def _well_formed(output: np.ndarray) -> Ids:
    """A sign, a predicate and its arguments; nothing for a refusal, or for anything else."""
    ids = output.tolist()
    sign, predicate, *arguments = [*ids[: ids.index(END)]] if END in ids[2:] else [REFUSE, REFUSE]
    is_clause = FIRST_SIGN <= sign < FIRST_PREDICATE <= predicate < FIRST_NAME
    is_clause = is_clause and all(each >= FIRST_NAME for each in arguments)
    return (sign - FIRST_SIGN, predicate, *arguments) if is_clause else ()


class StepComposer(SlotNetwork[Ids]):
    clauses = 3

    def compose(self, queries: Sequence[ComposeQuery]) -> Sequence[str | None]:
        return cast("Sequence[str | None]", self.twin().compose(queries))

    def shorten(self, queries: Sequence[ShortenQuery]) -> list[PlainRule | None]:
        inputs = [
            [to_ids(conditions[0], fact, clause) for clause in (*conditions[1:], *conclusions)]
            for (conditions, conclusions), fact in queries
        ]
        written = self._compute((ids for row in inputs for ids, _ in row), _well_formed)
        rules: list[PlainRule | None] = []
        for query, row in zip(queries, inputs, strict=True):
            clauses = tuple(filter(None, (_clause(written[ids], slots) for ids, slots in row)))
            left = len(query.rule.conditions) - 1
            is_whole = len(clauses) == len(row)
            rules.append(PlainRule(clauses[:left], clauses[left:]) if is_whole else None)
        return rules


def _clause(written: Ids, slots: dict[str, int]) -> Clause | None:
    named = dict(zip(slots.values(), slots, strict=True))
    try:
        predicate, *arguments = [named[each] for each in written[1:]]
    except (KeyError, ValueError):
        return None
    return Clause(_SIGNS[written[0]], predicate, tuple(arguments))

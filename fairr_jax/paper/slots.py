"""The step language as tokens: each clause is a sign, a predicate and three arguments.

Predicates, names and variables are numbered as they first occur, so a network cannot tell one word
from another, and there are few enough inputs to try them all.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np

from fairr_jax.io.writing import write_json
from fairr_jax.logic.plain import MAX_ARGUMENTS, VARIABLE_MARK, Clause
from fairr_jax.models.arrays import Weights
from fairr_jax.runtime.layout import Arrays, Encoded, collate
from fairr_jax.runtime.model_folder import PartConfig
from fairr_jax.runtime.programs import Programs

T = TypeVar("T")
Ids = tuple[int, ...]

# Stored models depend on the order of these ids.
PAD, END, REFUSE, START, NO_ARGUMENT, FIRST_SIGN = range(6)
FIRST_PREDICATE, FIRST_NAME, FIRST_VARIABLE, VOCABULARY = 9, 12, 21, 32
CLAUSE_TOKENS = 2 + MAX_ARGUMENTS
_BATCH = 32


def to_ids(*clauses: Clause) -> tuple[Ids, dict[str, int]]:
    """The ids, and the id of each predicate and argument. Predicates never equal names."""
    ids, slots = [START], dict[str, int]()
    predicate, name, variable = FIRST_PREDICATE, FIRST_NAME, FIRST_VARIABLE
    for sign, said, arguments in clauses:
        if said not in slots:
            slots[said], predicate = predicate, predicate + 1
        ids += FIRST_SIGN + sign, slots[said]
        for argument in arguments:
            if argument not in slots:
                if argument[0] == VARIABLE_MARK:
                    slots[argument], variable = variable, variable + 1
                else:
                    slots[argument], name = name, name + 1
            ids.append(slots[argument])
        ids += [NO_ARGUMENT] * (MAX_ARGUMENTS - len(arguments))
    return tuple(ids), slots


class SlotLayout:
    pad_id = PAD

    def save(self, folder: Path) -> None:
        write_json(folder / "tokenizer.json", {"kind": "slots"})

    def length(self, query: Sequence[Clause]) -> int:
        return 1 + CLAUSE_TOKENS * len(query)

    def encode(self, query: Sequence[Clause]) -> Encoded:
        return encoded(to_ids(*query)[0])


def encoded(ids: Ids) -> Encoded:
    rows = [
        (1 << at, token * (token >= FIRST_PREDICATE), (at + 4) // CLAUSE_TOKENS, at, 0)
        for at, token in enumerate(ids)
    ]
    return Encoded(np.array(ids, np.int32), np.array(rows, np.int32), (0,))


def _batch(inputs: Sequence[Ids]) -> Arrays:
    return collate([encoded(ids).arrays() for ids in inputs], {"ids": len(inputs[0])}, PAD, _BATCH)


class SlotNetwork(Generic[T]):
    """Each distinct input is computed once. There are few, so all results are kept.

    A query in English, from beside a module that takes whole rules, goes to the `twin` network.
    """

    own_reader: Any = None  # of the model that it is part of
    clauses: int  # in each input

    def __init__(
        self,
        config: PartConfig,
        layout: Any,
        weights: Weights,
        source: str,
        twin: Callable[[], Any],
    ) -> None:
        self.twin = cache(twin)
        self.config, self.layout, self.trained_for = config, layout, config.trained_for
        self.programs = Programs(config, weights, source)
        self._results: dict[Ids, T] = {}

    def forget(self) -> None:
        self._results.clear()

    def prepare(self) -> None:
        """Begins to compile its one shape."""
        self.programs.prepare(_batch([(PAD,) * (1 + CLAUSE_TOKENS * self.clauses)]))

    def fits(self, query: Any) -> bool:
        return bool(self.twin().fits(query))

    def _compute(self, inputs: Iterable[Ids], read: Callable[[np.ndarray], T]) -> dict[Ids, T]:
        new = [ids for ids in dict.fromkeys(inputs) if ids not in self._results]
        runs = [new[start : start + _BATCH] for start in range(0, len(new), _BATCH)]
        batches = [*map(_batch, runs)]
        for run, outputs in zip(runs, self.programs.start(batches) if new else (), strict=True):
            self._results.update(zip(run, map(read, outputs.result()[0]), strict=False))
        return self._results

"""The two sides take turns at the same work, and their times are compared."""

import multiprocessing
import os
import resource
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from importlib import import_module
from importlib.metadata import version
from itertools import chain, islice, product
from typing import Any, cast

import numpy as np

from fairr_jax.errors import InputError
from fairr_jax.io.records import Record
from fairr_jax.models.configs import RobertaConfig
from fairr_jax.models.pretrained import read_config, read_tokenizer
from fairr_jax.modules.composer.subwords import ComposerSubwords
from fairr_jax.modules.rule_selector.subwords import RuleSubwords
from fairr_jax.runtime.layout import Arrays
from race.decisions import Decisions
from race.inputs import batch_of, examples_of, padded_lengths, whole_theories
from race.side import MATRIX_SIZE, Setup, Side, megabytes

FORMAT_VERSION = 1
_TRAINING_THEORIES = 100
_SIDES = {"ours": "ours.Ours", "pytorch": "pytorch.PyTorch"}
METHOD = (
    "Both sides run their full forward passes on the same pretrained weights, and then follow the "
    "same recorded decisions, which are the published training targets. Compilation is not timed."
)
_own: list[Side] = []  # in a worker process, its one side


@dataclass(frozen=True)
class Workload:
    turns: int
    questions: int  # in a turn, at least
    batch: int  # of a training step and of a bare forward pass
    seconds: float = 0  # a shorter search is repeated, since a machine's speed wanders
    quick: bool = False  # leaves out our `paper` search, which no speedup is taken from


def _enter(side: str, setup: Setup) -> None:
    module, name = _SIDES[side].split(".")
    _own.append(getattr(import_module(f"race.{module}"), name)(setup))


def _timed(method: str, *arguments: Any) -> tuple[float, Any]:
    began = time.perf_counter()
    result = getattr(_own[0], method)(*arguments)
    return time.perf_counter() - began, result


def _peak_megabytes() -> int:
    return megabytes(resource.getrusage(resource.RUSAGE_SELF))


class _Race:
    def __init__(self, workers: dict[str, ProcessPoolExecutor], workload: Workload) -> None:
        self.workers, self.workload = workers, workload

    def call(self, side: str, method: str, *arguments: Any) -> tuple[float, Any]:
        return self.workers[side].submit(_timed, method, *arguments).result()

    def peaks(self) -> dict[str, int]:
        return {side: pool.submit(_peak_megabytes).result() for side, pool in self.workers.items()}

    def race(self, method: str, *batch: Arrays) -> tuple[dict[str, float], dict[str, Any]]:
        """Each side's median seconds after one call that is not timed, and that call's result.

        With two batches, each side gets its own.
        """
        given = {"ours": batch[:1], "pytorch": batch[-1:]}
        first = {side: self.call(side, method, *given[side])[1] for side in _SIDES}
        turns = range(2 * self.workload.turns + 1)
        times = [[self.call(side, method, *given[side])[0] for side in _SIDES] for _ in turns]
        return dict(zip(_SIDES, np.median(times, 0).tolist(), strict=True)), first

    def searches(self, turns: Sequence[Sequence[Record]]) -> dict[str, float]:
        """Questions a second. The authors' loop has one search, so it runs once a turn."""
        runs = [("ours", "goal"), ("pytorch", "paper"), ("ours", "full")]
        runs += [] if self.workload.quick else [("ours", "paper")]
        seconds = dict.fromkeys(runs, 0.0)
        for records, run in product(turns, runs):
            seconds[run] += self._search(records, *run)
        total = sum(len(record.questions) for record in chain(*turns))
        return {f"{side}_{search}": total / spent for (side, search), spent in seconds.items()}

    def _search(self, records: Sequence[Record], side: str, search: str) -> float:
        """The mean seconds of the runs that did not have to compile."""
        problems = [(r.theory, [q.text for q in r.questions.values()]) for r in records]
        times: list[float] = []
        while not times or sum(times) < self.workload.seconds:
            _, compiled = self.call(side, "compile_seconds")
            spent, answers = self.call(side, "answer", problems, search)
            if answers != [question.answer for r in records for question in r.questions.values()]:
                raise InputError("the recorded decisions do not lead to the file's labels")
            if self.call(side, "compile_seconds")[1] == compiled:
                times.append(spent)
        return sum(times) / len(times)


def run_benchmark(
    records: Iterator[Record], roberta: str, t5: str, workload: Workload
) -> dict[str, Any]:
    turns = [list(whole_theories(records, workload.questions)) for _ in range(workload.turns)]
    theories, sizes = list(chain(*turns)), cast(RobertaConfig, read_config(roberta, "roberta"))
    decisions, t5_tokens = Decisions(theories), read_tokenizer(t5)
    if not decisions.conclusions:
        raise InputError("nothing follows from the first theories, so there is no search to time")
    longest = max(len(t5_tokens.encode(text.lower())) for text in decisions.conclusions)
    layout = RuleSubwords(read_tokenizer(roberta))
    examples = examples_of([*theories, *islice(records, _TRAINING_THEORIES)], "rule_selector")
    lengths = padded_lengths(layout, examples)
    fitting = [each for each in examples if layout.length(each.query) <= min(lengths.values())]
    selecting, theirs_padded = (
        batch_of(layout, fitting, workload.batch, lengths[s]) for s in _SIDES
    )
    conclusions = examples_of(theories, "composer")
    composing = batch_of(ComposerSubwords(t5_tokens), conclusions, 4 * workload.batch)
    composing["decoder_ids"] = np.maximum(composing.pop("target"), 0)
    setup, spawn = Setup(roberta, t5, decisions, longest), multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn) as ours, ProcessPoolExecutor(1, spawn) as theirs:
        race = _Race({"ours": ours, "pytorch": theirs}, workload)
        for side, pool in race.workers.items():
            pool.submit(_enter, side, setup).result()
        products, _ = race.race("multiply")
        forward = {"roberta": _forward(race, "roberta", selecting)}
        forward["t5"] = _forward(race, "t5", composing)
        rates, inference_peaks = race.searches(turns), race.peaks()
        steps, _ = race.race("train", selecting, theirs_padded)
        compiling, peaks = race.call("ours", "compile_seconds")[1], race.peaks()
    matrix_rate = 2 * MATRIX_SIZE**3 / min(products.values())
    reached = _operations(sizes, *selecting["ids"].shape) / forward["roberta"]["seconds"]["ours"]
    return {
        "format_version": FORMAT_VERSION,
        "speedup": {
            "same_search": rates["ours_goal"] / rates["pytorch_paper"],
            "whole_dataset": max(rates["ours_full"], rates["ours_goal"]) / rates["pytorch_paper"],
            "train_step": steps["pytorch"] / steps["ours"],
        },
        "questions_per_second": rates,
        "training": {
            "examples_per_second": {side: workload.batch / spent for side, spent in steps.items()},
            "padded_length": lengths,
        },
        "forward": forward,
        "matrix_product": {"gflops": matrix_rate / 1e9, "share_reached": reached / matrix_rate},
        "compile_seconds": compiling,
        "peak_host_megabytes": {"inference": inference_peaks, "training": peaks},
        "setup": {
            "roberta": roberta,
            "t5": t5,
            "questions": sum(len(record.questions) for record in theories),
            "cores": os.cpu_count(),
            "versions": {name: version(name) for name in ("jax", "torch", "transformers")},
        },
        "method": METHOD,
    }


def _forward(race: _Race, network: str, batch: Arrays) -> dict[str, Any]:
    seconds, outputs = race.race(network, batch)
    real = batch["mask"] > 0 if network == "roberta" else ...
    return {
        "shape": list(batch["ids"].shape),
        "seconds": seconds,
        "speedup": seconds["pytorch"] / seconds["ours"],
        "largest_difference": float(abs(outputs["ours"] - outputs["pytorch"])[real].max()),
    }


def _operations(sizes: RobertaConfig, rows: int, length: int) -> int:
    """Multiplications and additions in RoBERTa's matrix products."""
    per_token = 4 * sizes.width**2 + 2 * sizes.width * (sizes.feed_forward + length)
    return 2 * per_token * sizes.layers * rows * length

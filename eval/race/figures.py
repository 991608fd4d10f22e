"""What is raced, in each precision, and the speedups that follow from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, cast, get_args

from fairr_jax.data.files.records import Record
from fairr_jax.models.configs import RobertaConfig
from fairr_jax.models.pretrained import read_config
from fairr_jax.runtime.layout import Arrays
from race.inputs import Inputs, draw_inputs, draw_pairs
from race.side import MATRIX_SIZE, Precision, Setup
from race.turns import SIDES, Race, Timed, racing

FORMAT_VERSION = 2
Figures = dict[str, Any]


@dataclass(frozen=True)
class Workload:
    questions: int  # at least
    sentences: int  # also the pairs for the entailment selector
    batch: int  # of a training step and of a bare forward pass
    turns: int = 3
    other_turns: int = 1  # in a precision other than float32
    seconds: float = 0  # a shorter search is repeated, since a machine's speed wanders
    precisions: Sequence[Precision] = get_args(Precision)


def run_benchmark(records: Iterator[Record], setup: Setup, workload: Workload) -> Figures:
    inputs = draw_inputs(records, setup, workload.questions, workload.sentences, workload.batch)
    measured = {
        precision: _measure(replace(setup, precision=precision), inputs, workload)
        for precision in workload.precisions
    }
    rates = {precision: _contested_rates(figures) for precision, figures in measured.items()}
    best = {
        contest: {side: max(rates, key=lambda p: rates[p][contest][side]) for side in SIDES}
        for contest in rates["float32"]
    }
    return {
        "format_version": FORMAT_VERSION,
        "speedup": {name: r["ours"] / r["pytorch"] for name, r in rates["float32"].items()},
        "speedup_best": {
            name: rates[each["ours"]][name]["ours"] / rates[each["pytorch"]][name]["pytorch"]
            for name, each in best.items()
        },
        "best_precision": best,
        **measured.pop("float32"),
        **{str(precision): figures for precision, figures in measured.items()},
        "setup": {"questions": sum(len(record.questions) for record in inputs.theories)},
    }


def _contested_rates(figures: Figures) -> dict[str, dict[str, float]]:
    searches = figures["questions_per_second"]
    fastest = max(rate for name, rate in searches.items() if name.startswith("ours"))
    return {
        "same_search": {"ours": searches["ours_paper"], "pytorch": searches["pytorch_paper"]},
        "whole_dataset": {"ours": fastest, "pytorch": searches["pytorch_paper"]},
        "train_step": figures["training"]["examples_per_second"],
        "reader": figures["reading"]["sentences_per_second"],
        "entailment": figures["entailment"]["pairs_per_second"],
    }


def _measure(setup: Setup, inputs: Inputs, workload: Workload) -> Figures:
    turns = workload.turns if setup.precision == "float32" else workload.other_turns
    with racing(setup) as race:
        figures = _searches(race, inputs.theories, workload.seconds, setup.precision)
        peaks = {"inference": race.peaks()}
        reads = race.medians(turns, "read", inputs.sentences)
        figures["reading"] = {
            "sentences_per_second": _rates(len(inputs.sentences), reads),
            "same_meanings": _share_equal(reads["ours"].result, reads["pytorch"].result),
        }
        if setup.precision == "float32":
            figures |= _bare_passes(race, setup, inputs, turns)
        compiling = race.call("ours", "compile_seconds").result
    with racing(setup) as race:  # or its network would count in the peak memory above
        figures["entailment"] = _entailment(race, setup, workload.sentences, turns)
    with racing(setup) as race:  # as a training run has a process to itself
        steps = race.medians(turns, "train", inputs.selecting)
        when_sorted = race.mean(0, "ours", "train", inputs.selecting_sorted)
        figures["training"] = {
            "examples_per_second": _rates(workload.batch, steps),
            "padded_length": inputs.selecting["ids"].shape[1],
            "sorted_length": inputs.selecting_sorted["ids"].shape[1],
            "gain_from_sorting": steps["ours"].seconds / when_sorted.seconds,
        }
        return figures | {
            "compile_seconds": compiling + race.call("ours", "compile_seconds").result,
            "peak_host_megabytes": peaks | {"training": race.peaks()},
        }


def _searches(race: Race, theories: Sequence[Record], seconds: float, precision: str) -> Figures:
    problems = [(r.theory, [q.text for q in r.questions.values()]) for r in theories]
    labels = [question.answer for r in theories for question in r.questions.values()]
    searches = [("ours", "paper"), ("pytorch", "paper"), ("ours", "full")]
    if precision == "float32":  # slow, and in no speedup
        searches.append(("ours", "goal"))
    runs = {
        f"{side}_{search}": race.mean(seconds, side, "answer", problems, search)
        for side, search in searches
    }
    return {
        "questions_per_second": _rates(len(labels), runs),
        "right_answers": {
            name: _share_equal([each.answer for each in run.result], labels)
            for name, run in runs.items()
        },
        "inferences_per_question": {
            name: fmean(each.inferences for each in run.result) for name, run in runs.items()
        },
        "same_decisions": _share_equal(runs["ours_paper"].result, runs["pytorch_paper"].result),
    }


def _entailment(race: Race, setup: Setup, count: int, turns: int) -> Figures:
    shuffled, by_length = draw_pairs(setup, count)
    runs = race.medians(turns, "judge", shuffled)
    runs["pytorch_sorted"] = race.mean(0, "pytorch", "judge", by_length)
    both = list(zip(runs["ours"].result, runs["pytorch"].result, strict=True))
    return {
        "pairs_per_second": _rates(len(shuffled), runs),
        "same_findings": fmean(ours.finding == theirs.finding for ours, theirs in both),
        "largest_difference": max(abs(ours.score - theirs.score) for ours, theirs in both),
    }


def _bare_passes(race: Race, setup: Setup, inputs: Inputs, turns: int) -> Figures:
    def forward(network: str, batch: Arrays) -> Figures:
        ours, theirs = race.medians(turns, network, batch).values()
        real = batch["mask"] > 0 if network == "roberta" else ...
        return {
            "shape": list(batch["ids"].shape),
            "seconds": {"ours": ours.seconds, "pytorch": theirs.seconds},
            "speedup": theirs.seconds / ours.seconds,
            "largest_difference": float(abs(ours.result - theirs.result)[real].max()),
        }

    passes = {
        "roberta": forward("roberta", inputs.selecting),
        "t5": forward("t5", inputs.composing),
    }
    rate = max(_rates(2 * MATRIX_SIZE**3, race.medians(turns, "multiply")).values())
    sizes = cast(RobertaConfig, read_config(setup.roberta, "roberta"))
    reached = (
        _operations(sizes, *inputs.selecting["ids"].shape) / passes["roberta"]["seconds"]["ours"]
    )
    return {
        "forward": passes,
        "matrix_product": {"gflops": rate / 1e9, "share_reached": reached / rate},
    }


def _rates(count: int, runs: dict[str, Timed]) -> dict[str, float]:
    return {name: count / run.seconds for name, run in runs.items()}


def _share_equal(these: Sequence[Any], those: Sequence[Any]) -> float:
    return fmean(this == that for this, that in zip(these, those, strict=True))


def _operations(sizes: RobertaConfig, rows: int, length: int) -> int:
    """Multiplications and additions in RoBERTa's matrix products."""
    per_token = 4 * sizes.width**2 + 2 * sizes.width * (sizes.feed_forward + length)
    return 2 * per_token * sizes.layers * rows * length

"""Training a model folder: everything is checked first, and then each module has its turn."""

import logging
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, cast

import numpy as np

from fairr_jax.errors import InputError
from fairr_jax.models.adapters import is_adapted
from fairr_jax.models.arrays import Weights, fingerprint
from fairr_jax.models.checkpoint_files import Progress
from fairr_jax.models.weights import named_arrays
from fairr_jax.reading.notation import SKIP_OTHER
from fairr_jax.reading.reader.protocol import Reader, ReadQuery
from fairr_jax.reasoning.loading import load_network
from fairr_jax.runtime.hosts import gather, join
from fairr_jax.runtime.layout import Layout
from fairr_jax.runtime.model_folder import (
    BASELINES,
    ENTAILMENT,
    MODULES,
    READERS,
    WEIGHTS_FILE,
    ModuleName,
    PartConfig,
    load_part,
)
from fairr_jax.training.batches import Batches, Finite, Source
from fairr_jax.training.config import TrainConfig
from fairr_jax.training.examples.datasets import Dataset, open_data
from fairr_jax.training.examples.entailment_sources import entailment_sources, held_out_pairs
from fairr_jax.training.examples.reader_sources import held_out_corpus, listed_pairs, reader_sources
from fairr_jax.training.examples.sources import WRITTEN, TrainingSource, listed, load_sources
from fairr_jax.training.fit import Fitted, Job
from fairr_jax.training.initial_model import NAMED, initial_part
from fairr_jax.training.losses import LOSSES
from fairr_jax.training.memory import reuse_memory
from fairr_jax.training.recipe import with_reader, without_reader
from fairr_jax.training.run_folder import RunFolder, is_slots_run, is_without_reader
from fairr_jax.training.start import starting_point, stored_layout
from fairr_jax.training.step import split_batch

log = logging.getLogger(__name__)
_READER: tuple[ModuleName] = ("reader",)


def train_model(run: TrainConfig, out: str | Path, modules: Sequence[ModuleName] = MODULES) -> None:
    """Trains these modules into `out`, each from its latest checkpoint if it has one."""
    reuse_memory()
    join()
    data, dev = open_data(run.data, run.dev, run.archive)
    lacks_reader = is_without_reader(out) and list(modules) != ["reader"]
    if lacks_reader:
        modules = without_reader(modules)
    else:
        run, modules = with_reader(run, modules, data)
    modules = [name for name in modules if _can_go_on(out, name)]
    names = (*MODULES, *BASELINES) if lacks_reader else (*MODULES, *BASELINES, *_READER)
    parts = {name: initial_part(run.init, name, None) for name in names}
    # A model without an entailment selector uses the shipped one, so that needs no copy.
    parts[ENTAILMENT] = None if run.init in NAMED else initial_part(run.init, ENTAILMENT, None)
    # The quick checks come before any data or weights are loaded.
    folders = _for_each(
        modules, lambda name: _checked_folder(run, name, out, data, dev, parts[name], lacks_reader)
    )
    plans = _for_each(modules, lambda name: _Plan(run, name, folders[name], data, dev))
    kept = {
        name: _load_whole(part, name)
        for name, part in parts.items()
        if part and name not in (*modules, *BASELINES) and (part / WEIGHTS_FILE).exists()
    }
    for name in modules:
        plans.pop(name).carry_out()
    # So that fine-tuning one module leaves a whole model.
    for name, (config, layout, weights) in kept.items():
        RunFolder(out, name, {}).adopt(config, layout, weights)


def _can_go_on(out: str | Path, name: ModuleName) -> bool:
    if not is_slots_run(out, name):
        return True
    log.warning(
        "%s: its run has the slots layout, which is gone, and is left as it is. The model opens "
        "without it; to train this module anew, remove %s/%s",
        *(name, out, name),
    )
    return False


def _for_each(modules: Sequence[ModuleName], make: Callable[[ModuleName], Any]) -> dict[str, Any]:
    """Reports the faults of all modules, on all hosts, together."""
    made: dict[str, Any] = {}
    faults: dict[str, list[str]] = {}
    for name in modules:
        try:
            made[name] = make(name)
        except InputError as error:
            faults.setdefault(str(error), []).append(name)
    own = [f"{', '.join(names)}: {fault}" for fault, names in faults.items()]
    if found := dict.fromkeys(fault for host in gather(own) for fault in host):
        raise InputError(" | ".join(found))
    return made


def _load_whole(part: Path, name: ModuleName) -> tuple[PartConfig, Layout, Weights]:
    config, weights = load_part(part, name)
    return config, stored_layout(part, config), weights


def _checked_folder(
    run: TrainConfig,
    name: ModuleName,
    out: str | Path,
    data: list[Dataset],
    dev: list[Dataset],
    adoptable: Path | None,
    lacks_reader: bool,
) -> RunFolder:
    config = run.of(name)
    if config.steps != 0:
        split_batch(config)
    part = initial_part(run.init, name, config.layout)
    settings = {
        "seed": run.seed,
        "data": [dataset.identity for dataset in data],
        "dev": [dataset.identity for dataset in dev],
        # Shipped weights go by their name, so that a run outlives an upgrade.
        "init": run.init if run.init in NAMED else part and fingerprint(load_part(part, name)[1]),
        "without_reader": lacks_reader,
        **config.model_dump(mode="json", by_alias=True),
        "network": config.network.model_dump(mode="json", exclude_unset=True),
    }
    folder = RunFolder(out, name, settings)
    folder.check(adoptable)
    return folder


def _as_notation(plain: Sequence[str]) -> str:
    """A meaning that is given in plain English is put into the notation by the shipped reader."""
    readings = _shipped_reader().read([ReadQuery(sentence) for sentence in plain])
    return " ; ".join(reading.formula for reading in readings) or SKIP_OTHER


@cache
def _shipped_reader() -> Reader:
    return cast(Reader, load_network(READERS["small"], "reader"))


class _Plan:
    """One module, ready to train. Making it writes nothing."""

    def __init__(
        self,
        run: TrainConfig,
        name: ModuleName,
        folder: RunFolder,
        data: list[Dataset],
        dev: list[Dataset],
    ) -> None:
        config = run.of(name)
        data = data if config.steps != 0 else []
        if name == "reader":
            sources = [
                TrainingSource(
                    each, [WRITTEN], frozenset({"context"} if config.layout == "paper" else ())
                )
                for each in reader_sources(config, data, _as_notation)
            ]
        elif name == ENTAILMENT:
            sources = entailment_sources(config, data)
        else:
            sources = load_sources(name, config, data)
        if config.steps != 0 and not sources:
            raise InputError("nothing to train on; give --data, or set generated above 0")
        self.folder, self.job = folder, None
        init = initial_part(run.init, name, config.layout)
        self.start = starting_point(name, config, sources, run.seed, init)
        if stored := folder.resumed_part():
            self.start = self.start.resumed(*stored)
        if config.steps == 0:
            return
        streams = [each.source for each in sources]
        held_out: list[Source | None] = []
        if name == "reader":
            held_out += [listed_pairs(config, dataset, _as_notation) for dataset in dev]
            held_out += [] if any(held_out) else [held_out_corpus(config, self.start.layout)]
        elif name == ENTAILMENT:
            held_out += held_out_pairs(dev)
        else:
            held_out += [listed(name, config, each).source for each in dev if not each.pairs]
        scored = [source for source in held_out if isinstance(source, Finite) and source.examples]
        if not scored and any(isinstance(source, Finite) for source in streams):
            log.info("%s: with no --dev data, its dev score is on training examples", name)
        batches = Batches(config, self.start.layout, streams, run.seed, join())
        adapted = self.start.config.pretrained is not None
        self.job = Job(
            name, folder.path, self.start.network, LOSSES[name], batches, scored, adapted
        )

    def carry_out(self) -> None:
        config, layout = self.start.config, self.start.layout
        if self.folder.has_only_result:
            log.info("%s: its run has ended already", config.module)
            return
        self.folder.begin(config, layout)
        if self.job:
            fitted = self.job.run()
        else:
            fitted = Fitted(named_arrays(self.start.network()), 0, 0, 0, Progress())
        summary = {
            "steps": fitted.steps,
            "resumed_from_step": fitted.resumed_from_step,
            "parameters_sha256": fingerprint(fitted.weights),
            "weights_step": fitted.weights_step,
            **fitted.progress.model_dump(mode="json", include={"format_version", "last", "best"}),
        }
        history = config.trained_on | {"steps": fitted.weights_step}
        described = config.model_copy(update={"trained_on": history})
        weights = fitted.weights
        if config.pretrained:  # an adapter is small enough to ship, at half the width
            weights = {n: array.astype(np.float16) for n, array in weights.items() if is_adapted(n)}
        self.folder.finish(described, layout, weights, summary)

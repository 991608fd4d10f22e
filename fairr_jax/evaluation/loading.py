"""A model folder as systems, described by what its parts say of their training."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import jax

from fairr_jax.baselines.loading import load_baseline
from fairr_jax.baselines.provers import ProofWriterAll, ProofWriterIter
from fairr_jax.errors import InputError
from fairr_jax.evaluation.systems import NOT_RECORDED, Prover, System
from fairr_jax.io.json_files import read_json
from fairr_jax.models.arrays import fingerprint
from fairr_jax.modules.loading import load_network
from fairr_jax.reasoning.options import SearchName
from fairr_jax.reasoning.reasoner import Reasoner
from fairr_jax.runtime.model_folder import BASELINES, MODULES, SHIPPED_MODEL, ModuleName

_BASELINES = {"iter": ProofWriterIter, "all": ProofWriterAll}


def load_system(
    model: Path | None, search: SearchName | None = None, checkpoint: str | None = None
) -> System:
    """With no `model`, the shipped one; with no `search`, the one that it was trained for.

    A baseline is opened by its own folder, such as `run/iter`.
    """
    folder = model or SHIPPED_MODEL
    if not folder.is_dir():
        raise InputError(f"{folder}: no such model folder")
    baseline = baseline_in(folder)
    places = {baseline: folder} if baseline else {module: folder / module for module in MODULES}
    load = load_baseline if baseline else load_network
    networks: list[Any] = [load(place, module, checkpoint) for module, place in places.items()]
    prover: Prover
    if baseline:
        name, prover = f"ProofWriter {baseline.capitalize()}", _BASELINES[baseline](*networks)
        if search:
            raise InputError(f"{folder}: a ProofWriter baseline has no choice of search")
    else:
        name, prover = "FaiRR", (reasoner := Reasoner(*networks))
        search = search or reasoner.default_search

    def forget() -> None:
        for network in networks:
            network.forget()

    runs = [run for network in networks for run in _runs(network.config.trained_on)]
    return System(
        prover,
        model=f"{name}, {model or 'shipped'}",
        search=search,
        training_data=_training_data(runs),
        deepest_training_proof=_deepest_proof(runs),
        weights_sha256=_fingerprint(networks, places.values()),
        forget=forget,
    )


def baseline_in(folder: Path) -> ModuleName | None:
    config = read_json(folder / "config.json") if (folder / "config.json").is_file() else None
    module = config.get("module") if isinstance(config, dict) else None
    return module if module in BASELINES else None


def _runs(trained_on: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    """A part's own training run, after those of the parts that it started from."""
    if "after" in trained_on:
        yield from _runs(trained_on["after"])
    yield trained_on


def _training_data(runs: Iterable[Mapping[str, Any]]) -> str:
    return ", ".join(
        dict.fromkeys(name for run in runs for name in run.get("data", [NOT_RECORDED]))
    )


def _deepest_proof(runs: Sequence[Mapping[str, Any]]) -> str:
    if any("generated" in run.get("data", ()) for run in runs):
        return "no limit"
    depths = [run.get("deepest_proof") for run in runs]
    return NOT_RECORDED if None in depths else str(max(filter(None, depths), default=0))


def _fingerprint(networks: Sequence[Any], folders: Iterable[Path]) -> str:
    """Of the weights that were loaded, which a name such as "latest" does not pin down."""
    digest = hashlib.sha256()
    for network, folder in zip(networks, folders, strict=True):
        digest.update(network.config.model_dump_json().encode())
        digest.update(fingerprint(jax.device_get(network.programs.weights)).encode())
        for tokenizer in sorted(folder.glob("tokenizer*")):
            digest.update(tokenizer.read_bytes())
    return digest.hexdigest()

"""A model folder as systems, described by what its parts say of their training."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from fairr_jax.answers.options import SearchName
from fairr_jax.errors import InputError
from fairr_jax.evaluation.entrants import NOT_RECORDED, Entrant, Prover
from fairr_jax.models.arrays import fingerprint
from fairr_jax.paper.baselines.loading import load_baseline
from fairr_jax.paper.baselines.provers import ProofWriterAll, ProofWriterIter
from fairr_jax.reading.reader.auto import AutoReader
from fairr_jax.reasoning.loading import load_model, model_folder, selector_folder
from fairr_jax.reasoning.own_modules import import_own
from fairr_jax.reasoning.reasoner import Reasoner
from fairr_jax.runtime.model_folder import (
    BASELINES,
    ENTAILMENT,
    MODULES,
    READERS,
    SHIPPED_MODEL,
    ModuleName,
    load_part,
    load_weights,
    stored_field,
)
from fairr_jax.runtime.network import Network

_BASELINES = {"iter": ProofWriterIter, "all": ProofWriterAll}


class _Part(NamedTuple):
    network: Any
    folder: Path
    weights: str  # of those that were loaded, which a name such as "latest" does not pin down


def load_system(
    model: Path | None,
    search: SearchName | None = None,
    checkpoint: str | None = None,
    *,
    reader: str | None = None,
    selector: str | None = None,
    own_modules: Mapping[str, str] | None = None,
) -> Entrant:
    """With no `model`, the shipped one; with no `search`, the one that it was trained for.

    A baseline is opened by its own folder, such as `run/iter`. `own_modules` gives the import
    path of each module that a user's own replaces.
    """
    folder, paths = model_folder(model), dict(own_modules or {})
    if baseline := baseline_in(folder):
        choices = {"search": search, "reader": reader, "selector": selector, "modules": paths}
        for what, given in choices.items():
            if given:
                raise InputError(f"{folder}: a ProofWriter baseline has no choice of {what}")
        network = load_baseline(folder, baseline, checkpoint)
        name = f"ProofWriter {baseline.capitalize()}, {model}"
        return _described(_BASELINES[baseline](network), name, [_part(network, folder, checkpoint)])
    if reader and "reader" in paths:
        raise InputError("give either --reader or --module reader=..., not both")
    if selector and ENTAILMENT in paths:
        raise InputError(f"give either --selector or --module {ENTAILMENT}=..., not both")
    own = {name: import_own(name, path) for name, path in paths.items()}
    loaded = dict(zip(MODULES, load_model(model, checkpoint), strict=True))
    rules, facts, composer = ({**loaded, **own}[name] for name in MODULES)
    reasoner = Reasoner(
        rules, facts, composer, own.get("reader", reader), own.get(ENTAILMENT, selector)
    )
    parts = [_part(loaded[name], folder / name, checkpoint) for name in MODULES if name not in own]
    reader_name = paths.get("reader")
    if reasoner.reader and not reader_name:
        reader_name, read_by = _reader_parts(reasoner, folder, reader, checkpoint)
        parts += read_by
    judges, judged_by = reasoner.entailment_selector, []
    if isinstance(judges, Network):
        is_own = model is not None and not selector and (folder / ENTAILMENT).is_dir()
        place = selector_folder(folder if is_own else selector or "shipped")
        stored = _stored(place, ENTAILMENT, checkpoint if is_own else None)
        judged_by.append(stored._replace(network=judges))
    swapped = (f", with {path} as {name.replace('_', ' ')}" for name, path in paths.items())
    system = _described(reasoner, f"FaiRR, {model or 'shipped'}{''.join(swapped)}", parts)
    search = search or reasoner.default_search
    return replace(
        system,
        search=search,
        reader=reader_name,
        selector=paths.get(ENTAILMENT, selector),
        own_modules=paths,
        weights_sha256=_fingerprint([*parts, *judged_by]),
    )


def _part(network: Network, folder: Path, checkpoint: str | None) -> _Part:
    """From its files, since the exact engine never loads it."""
    if network.replaces_slots:
        folder, checkpoint = SHIPPED_MODEL / network.config.module, None
    return _Part(network, folder, fingerprint(load_weights(folder, checkpoint)[1]))


def _reader_parts(
    reasoner: Reasoner, model: Path, asked: str | None, checkpoint: str | None
) -> tuple[str, list[_Part]]:
    """From its files, since a large reader is not loaded while its readings are in the cache."""
    if isinstance(reasoner.reader, AutoReader):
        return "auto", [_stored(folder, "reader") for folder in READERS.values()]
    if not hasattr(reasoner.reader, "config"):
        return asked or "that of your module", []
    is_own = not asked and (model / "reader").is_dir()
    name = asked or (str(model / "reader") if is_own else "small")
    folder = READERS.get(name, Path(name))
    folder = folder / "reader" if (folder / "reader").is_dir() else folder
    _, weights = load_part(folder, "reader", checkpoint if is_own else None)
    shipped = (each for each, place in READERS.items() if place == folder)
    return next(shipped, name), [_Part(reasoner.reader, folder, fingerprint(weights))]


def _stored(folder: Path, module: ModuleName, checkpoint: str | None = None) -> _Part:
    config, weights = load_part(folder, module, checkpoint)
    return _Part(SimpleNamespace(config=config, forget=lambda: None), folder, fingerprint(weights))


def _described(prover: Prover, name: str, parts: Sequence[_Part]) -> Entrant:
    configs = [part.network.config for part in parts]
    runs = [(config.module, run) for config in configs for run in _runs(config.trained_on)]
    proving = [run for module, run in runs if module != "reader"]  # a reader learns from no proof
    reading = [run for module, run in runs if module == "reader"]
    data = _training_data(proving) or NOT_RECORDED

    def forget() -> None:
        for part in parts:
            part.network.forget()

    return Entrant(
        prover,
        model=name,
        training_data=f"{data}; reader: {_training_data(reading)}" if reading else data,
        deepest_training_proof=_deepest_proof(proving) if proving else NOT_RECORDED,
        weights_sha256=_fingerprint(parts),
        forget=forget,
    )


def baseline_in(folder: Path) -> ModuleName | None:
    module = stored_field(folder, "module")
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


def _fingerprint(parts: Iterable[_Part]) -> str:
    digest = hashlib.sha256()
    for network, folder, weights in parts:
        digest.update(network.config.model_dump_json().encode())
        digest.update(weights.encode())
        for tokenizer in sorted(folder.glob("tokenizer*")):
            digest.update(tokenizer.read_bytes())
    return digest.hexdigest()

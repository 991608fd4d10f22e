"""Who learns from the data, when the model that a run starts from has a reader."""

import logging
from collections.abc import Sequence

from fairr_jax.runtime.model_folder import ModuleName
from fairr_jax.training.config import ModuleConfig, TrainConfig, load_train_config
from fairr_jax.training.examples.datasets import Dataset
from fairr_jax.training.initial_model import initial_part, layout_of

log = logging.getLogger(__name__)


def without_reader(modules: Sequence[ModuleName]) -> Sequence[ModuleName]:
    """A model that began with no reader gets one only when it is asked for alone."""
    if "reader" not in modules or len(modules) == 1:
        return modules
    log.info("this model has no reader, so none is trained")
    return [name for name in modules if name != "reader"]


def with_reader(
    run: TrainConfig, modules: Sequence[ModuleName], data: Sequence[Dataset]
) -> tuple[TrainConfig, Sequence[ModuleName]]:
    """In a model that has a reader, wordings are for it, and the composer does not restate."""
    layout = layout_of(initial_part(run.init, "reader", None), "reader")
    if layout is None:
        return run, without_reader(modules) if run.init else modules
    usual = load_train_config("finetune").of("reader")
    reader, composer = run.reader or usual, run.composer
    if "composer" in modules and "reader" not in modules and any(d.has_wordings for d in data):
        has_steps = any(dataset.has_steps for dataset in data)
        modules = [*modules, "reader"] if has_steps else ["reader"]
        log.info("the reader learns the wordings%s", "" if has_steps else "; the rest is copied")
        if reader.steps == usual.steps and composer.steps is not None:
            reader = reader.model_copy(update={"steps": composer.steps})
    if any(dataset.step_file and dataset.has_steps for dataset in data):
        log.warning(
            "this model reads each sentence into plain words first, so steps in other wording will "
            "change no answer; teach it wordings, or use the preset `finetune-base`"
        )
    if (layout, reader.layout) == ("paper", "words") and "reader" in modules:
        log.info("reader: it is pretrained, so all but its length is set as in the preset english")
        reader = _taking(load_train_config("english").of("reader"), reader)
    if composer.layout == "words":
        mixture = composer.mixture.model_copy(update={"restating": 0.0})
        forget = tuple(dict.fromkeys([*composer.forget, "restate"]))
        composer = composer.model_copy(update={"mixture": mixture, "forget": forget})
    return run.model_copy(update={"reader": reader, "composer": composer}), modules


def _taking(config: ModuleConfig, other: ModuleConfig) -> ModuleConfig:
    kept = other.model_dump(include={"steps", "epochs", "file_weight"})
    return config.model_copy(update=kept)

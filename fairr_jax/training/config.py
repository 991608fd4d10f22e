"""Typed training configs, read from a preset or a YAML file."""

from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from fairr_jax.errors import InputError
from fairr_jax.io.reading import open_text
from fairr_jax.runtime.model_folder import (
    BASELINES,
    ENTAILMENT,
    MODULES,
    Ability,
    LayoutName,
    ModuleName,
    NetworkConfig,
)
from fairr_jax.settings import Settings

_Share = Annotated[float, Field(ge=0, le=1)]


class Mixture(Settings):
    """Shares of the kinds of example."""

    everyday: _Share = 0.0  # in everyday words, and not ProofWriter's templates
    plain: _Share = 0.0  # of templated rules: as the composer restates them
    refusals: _Share = 0.0  # of the composer's premises: not fitting the rule
    restating: _Share = 0.0  # of the composer's examples: restating a sentence
    searching: _Share = 0.0  # of the selectors' examples: a hard state of the paper's search
    renamed: _Share = 0.0  # of a file's theories: with other subjects or attributes


class OptimizerConfig(Settings):
    name: Literal["muon", "adamw", "adafactor"] = "muon"
    learning_rate: PositiveFloat
    warmup: _Share = 0.01  # share of the steps
    decay: _Share = 0.7  # last share of the steps, linearly down to zero
    weight_decay: NonNegativeFloat = 0.0
    clip_norm: PositiveFloat | None = None
    betas: tuple[_Share, _Share] = (0.9, 0.999)  # AdamW's
    epsilon: PositiveFloat = 1e-8  # AdamW's


class FitConfig(Settings):
    """All that the loop needs to know, whatever network it trains."""

    steps: NonNegativeInt | None = None
    epochs: PositiveFloat | None = None  # passes over the data, when `steps` is not given
    batch: PositiveInt  # examples in one update, over all devices
    microbatch: PositiveInt | None = None  # at most this many on a device at once
    workers: NonNegativeInt = 0  # other processes that make the batches, to keep a GPU busy
    # Padded (input, target) lengths, each compiled once. A batch takes the first that fits it.
    shapes: tuple[tuple[PositiveInt, NonNegativeInt], ...] = Field(min_length=1)
    optimizer: OptimizerConfig
    average_over: Literal["examples", "targets"] = "examples"
    growth: _Share = 0.0  # share of the steps in which theories reach full size
    checkpoint_every: PositiveInt = 1000
    dev_every: PositiveInt | Literal["epoch"] = 1000
    dev_batches: PositiveInt | Literal["all"] = 16
    patience: PositiveInt | None = None  # dev scores without a gain before the run stops
    keep: Literal["last", "best"] = "last"  # which weights the run leaves

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.steps is None and self.epochs is None:
            raise ValueError("give steps or epochs")
        if self.shapes[-1] != tuple(map(max, zip(*self.shapes, strict=True))):
            raise ValueError("the last of the shapes must hold all the others")
        return self


class ModuleConfig(FitConfig):
    network: NetworkConfig
    layout: LayoutName = "words"
    # Off, each word of the data files gets an embedding of its own.
    anonymous_words: bool = Field(default=True, alias="slots")
    pretrained: str | None = None  # a hub name or a folder: gives sizes, tokenizer and weights
    revision: str | None = None  # of `pretrained` on the hub
    random_weights: bool = False  # take only the sizes and the tokenizer from `pretrained`
    side_targets: bool = False  # for a selector with the paper layout; word-level ones have them
    examples: Literal["search", "paper", "paper_exhaustive"] = "search"  # made from a theory
    mixture: Mixture = Mixture()
    generated: NonNegativeFloat = 1.0  # the generator's weight among the data sources
    corpus: NonNegativeFloat = 1.0  # the same of the corpus, for a reader or entailment selector
    file_weight: PositiveFloat = 1.0  # scales every data file's weight for this module
    forget: tuple[Ability, ...] = ()  # abilities that the new part should not claim

    @field_validator("layout", mode="before")
    @classmethod
    def _still_exists(cls, layout: Any) -> Any:
        if layout == "slots":
            raise ValueError("the slots layout is gone; drop it, with its sizes and shapes")
        return layout


_MODULE_KEYS = {field.alias or name for name, field in ModuleConfig.model_fields.items()}


class TrainConfig(Settings):
    seed: int = Field(0, ge=0, lt=2**32)
    init: str | None = None  # a model folder, "shipped" or "english"
    data: tuple[str, ...] = ()  # files or TFDS names, each with an optional ":WEIGHT"
    dev: tuple[str, ...] = ()
    archive: str | None = None  # a local copy of the ProofWriter archive
    rule_selector: ModuleConfig
    fact_selector: ModuleConfig
    composer: ModuleConfig
    reader: ModuleConfig | None = None
    entailment_selector: ModuleConfig | None = None
    modules: tuple[ModuleName, ...] = MODULES  # those that are trained unless one is named
    iter: ModuleConfig | None = None  # the baselines are trained only when asked for by name
    all: ModuleConfig | None = None

    def of(self, module: ModuleName) -> ModuleConfig:
        config: ModuleConfig | None = getattr(self, module)
        if config is None:
            raise InputError(f"the config has no section named {module}")
        return config


def load_train_config(preset_or_file: str, overrides: Sequence[str] = ()) -> TrainConfig:
    """`overrides` are `KEY=VALUE` texts such as `composer.optimizer.learning_rate=1e-3`.

    A module's field without a module's name, such as `batch=8`, changes them all.
    """
    values = _read(preset_or_file)
    for override in overrides:
        key, equals, value = override.partition("=")
        if not equals:
            raise InputError(f"--set {override}: expected KEY=VALUE")
        change = _parse_yaml(value, f"--set {key}")
        for name in reversed(key.split(".")):
            change = {name: change}
        is_bare = key.partition(".")[0] in _MODULE_KEYS
        sections = [*MODULES, *filter(values.get, ("reader", ENTAILMENT, *BASELINES))]
        values = _merged(values, dict.fromkeys(sections, change) if is_bare else change)
    return TrainConfig.parse(values, preset_or_file)


def _read(preset_or_file: str) -> dict[str, Any]:
    """A file may say `extends: PRESET`, and give only what differs."""
    folder = Path(str(resources.files("fairr_jax.configs")))
    presets = {path.stem: path for path in folder.glob("*.yaml")}
    known = ", ".join(sorted(presets))
    path = presets.get(preset_or_file, Path(preset_or_file))
    if not path.is_file():
        raise InputError(f"{preset_or_file}: no such preset or file; the presets are {known}")
    with open_text(path) as file:
        values = _parse_yaml(file.read(), str(path))
    if not isinstance(values, dict):
        raise InputError(f"{path}: expected a mapping of settings")
    if "extends" not in values:
        return values
    if (parent := str(values.pop("extends"))) not in presets:
        raise InputError(f"{path}: extends {parent}, but the presets are {known}")
    return dict(_merged(_read(parent), values))


def _parse_yaml(text: str, source: str) -> Any:
    try:
        return yaml.safe_load(text)
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{source}: broken YAML: {error}") from None


def _merged(values: Any, changes: Any) -> Any:
    """A changed copy, since YAML anchors let modules share a mapping."""
    if not (isinstance(values, dict) and isinstance(changes, dict)):
        return changes
    if "pretrained" in changes and values.get("pretrained") not in (None, changes["pretrained"]):
        values = values | {"revision": None}  # it was another network's
    return values | {key: _merged(values.get(key), change) for key, change in changes.items()}

"""One module's part of a model folder: `config.json`, a tokenizer and `model.safetensors`."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import numpy as np
import safetensors.numpy
from pydantic import Field, NonNegativeInt, PositiveInt

from fairr_jax.errors import InputError
from fairr_jax.io.json_files import read_json
from fairr_jax.io.writing import replacing, write_json
from fairr_jax.models.arrays import Weights, fingerprint, read_safetensors
from fairr_jax.models.configs import Pretrained, RobertaConfig, T5Config
from fairr_jax.models.hub import tokenizer_file
from fairr_jax.runtime import cache
from fairr_jax.runtime.layout import Layout
from fairr_jax.settings import Settings

if TYPE_CHECKING:
    from flax import nnx
    from tokenizers import Tokenizer

    from fairr_jax.models.classifier import Classifier
    from fairr_jax.models.selector import Selector
    from fairr_jax.models.t5 import T5

FORMAT_VERSION = 3
WEIGHTS_FILE = "model.safetensors"
ModuleName = Literal[
    "rule_selector", "fact_selector", "composer", "reader", "entailment_selector", "iter", "all"
]
SELECTORS: tuple[ModuleName, ...] = ("rule_selector", "fact_selector")
MODULES: tuple[ModuleName, ...] = (*SELECTORS, "composer")
ENTAILMENT: ModuleName = "entailment_selector"
BASELINES: tuple[ModuleName, ...] = ("iter", "all")  # ProofWriter's; each is one T5
NetworkConfig = Annotated[RobertaConfig | T5Config, Field(discriminator="kind")]

LayoutName = Literal["words", "paper"]
Ability = Literal["exhaust", "refuse", "restate", "keep_to_topics", "context"]
"""What a module was trained for beyond the paper.

exhaust: a selector works without a statement, and picks nothing when nothing new follows.
refuse: the composer writes nothing for premises that do not fit the rule.
restate: the composer turns one written sentence into plain facts or rules.
keep_to_topics: the fact selector never joins facts about two subjects that the rule does not name.
context: a reader sees what stands round a sentence, and takes a list in pieces.
"""


class PartConfig(Settings):
    format_version: Literal[3] = 3
    module: ModuleName
    network: NetworkConfig
    layout: LayoutName
    pretrained: Pretrained | None = None  # if given, the part holds only an adapter for it
    side_outputs: NonNegativeInt = 0
    max_input: PositiveInt  # tokens; larger theories are scored in windows
    max_output: NonNegativeInt = 0
    sure: float = Field(default=0.9, ge=0, le=1)  # the least confidence that draws no doubt
    overrules_reader: bool = False  # a composer that restates even beside its model's reader
    trained_for: tuple[Ability, ...] = ()
    trained_on: dict[str, Any] = Field(default_factory=dict)

    def build(self, rngs: "nnx.Rngs") -> "Selector | Classifier | T5":
        from fairr_jax.models.classifier import Classifier
        from fairr_jax.models.selector import Selector
        from fairr_jax.models.t5 import T5

        if isinstance(self.network, T5Config):
            return T5(self.network, rngs)
        if self.module == ENTAILMENT:
            return Classifier(self.network, rngs)
        return Selector(self.network, self.side_outputs, rngs)


def save_part(folder: Path, config: PartConfig, layout: Layout, weights: Weights) -> None:
    with replacing(folder / WEIGHTS_FILE) as scratch:
        scratch.write_bytes(safetensors.numpy.save(weights))
    describe_part(folder, config, layout)


def describe_part(folder: Path, config: PartConfig, layout: Layout) -> None:
    """All but the weights. A run writes this first, so that its checkpoints can be opened."""
    layout.save(folder)
    portable = config.model_copy(update={"network": config.network.portable()})
    write_json(folder / "config.json", portable.model_dump(mode="json"))


def load_weights(folder: Path, checkpoint: str | int | None = None) -> tuple[int | None, Weights]:
    """The arrays, and the step of the checkpoint that they came from, if any."""
    weights, checkpoints = folder / WEIGHTS_FILE, folder / "checkpoints"
    if checkpoint not in (None, "best", "latest") and not str(checkpoint).isdecimal():
        raise InputError(f"{checkpoint}: no such checkpoint; use best, latest or a step")
    # An imported part, or one copied into a mixed model, has just one set of weights.
    if checkpoint is None or (checkpoint in ("best", "latest") and not checkpoints.is_dir()):
        if not weights.exists() and checkpoints.is_dir():
            raise InputError(f"{folder}: its run has not ended; open a checkpoint, such as latest")
        return None, read_safetensors(weights)
    from fairr_jax.models.checkpoint_files import read_parameters

    return read_parameters(checkpoints, checkpoint)


def parse_config(stored: Any, source: str) -> PartConfig:
    """The one place where an older format is brought up to date."""
    version = stored.get("format_version") if isinstance(stored, dict) else None
    if version not in range(1, FORMAT_VERSION + 1):
        raise InputError(
            f"{source}: format version {version}; this release reads 1 to {FORMAT_VERSION}"
        )
    if stored.get("layout") == "slots":
        raise InputError(f"{source}: the slots layout is gone; the exact engine does its work")
    config = PartConfig.parse(stored | {"format_version": FORMAT_VERSION}, source)
    if version == FORMAT_VERSION:
        return config
    # Version 2 only added fields. `word_tables.tables_of` gives an old tokenizer its tables.
    abilities = config.trained_for
    is_large_fact_selector = (config.module, config.layout) == ("fact_selector", "paper")
    if is_large_fact_selector and _origins(config.trained_on) == {"the exact reasoner"}:
        abilities = (*abilities, "keep_to_topics")
    changes = {"trained_for": abilities, "overrules_reader": "restate" in abilities}
    return config.model_copy(update=changes)


def _origins(run: dict[str, Any]) -> set[str]:
    sources = run.get("steps_from", {"": ["not recorded"]}).values()
    own = {origin for each in sources for origin in each}
    return own | _origins(run["after"]) if "after" in run else own


def stored_field(folder: Path, name: str) -> Any:
    """Unchecked, of a folder that may hold no part."""
    stored = read_json(path) if (path := folder / "config.json").is_file() else None
    return stored.get(name) if isinstance(stored, dict) else None


def is_slots_part(folder: Path) -> bool:
    """Whether it is a network of release 0.1 that only imitated the exact engine."""
    return bool(stored_field(folder, "layout") == "slots")


def load_config(folder: Path, module: ModuleName) -> PartConfig:
    path = folder / "config.json"
    if not path.is_file():
        raise InputError(
            f"{folder.parent}: not a whole model folder: it has no {module}/config.json"
        )
    config = parse_config(read_json(path), str(path))
    if config.module != module:
        raise InputError(f"{folder}: holds a {config.module}, not a {module}")
    return config


SHIPPED_MODEL = Path(__file__).parents[1] / "weights"
_BASE_MODEL = SHIPPED_MODEL / "base"  # the paper's design: adapters on pretrained networks
READERS = {"small": SHIPPED_MODEL / "reader", "english": SHIPPED_MODEL / "english"}


def load_part(
    folder: Path, module: ModuleName, checkpoint: str | int | None = None
) -> tuple[PartConfig, Weights]:
    """`checkpoint` is "best", "latest" or a step; without it, the weights that the run left."""
    config = load_config(folder, module)
    step, weights = load_weights(folder, checkpoint)
    if broken := [name for name, array in weights.items() if not np.isfinite(array).all()]:
        raise InputError(f"{folder}: its weights are not finite, as in {broken[0]}")
    if step is not None:
        config = config.model_copy(update={"trained_on": config.trained_on | {"steps": step}})
    return config, weights


def read_subwords(folder: Path, pretrained: Pretrained | None = None) -> "Tokenizer":
    """An adapter may leave its tokenizer to the pretrained network, as the shipped ones do."""
    from tokenizers import Tokenizer

    path = folder / "tokenizer.json"
    if pretrained and not path.exists():
        path = tokenizer_file(pretrained.name, pretrained.revision)
    try:
        return Tokenizer.from_file(str(path))
    except Exception as error:  # tokenizers raises nothing narrower
        raise InputError(f"{path}: cannot read the tokenizer: {error}") from None


def in_precision(config: PartConfig, precision: str | None = None) -> PartConfig:
    """A large network as it is run: in float32, whatever it was trained in, unless asked."""
    precision = precision or os.environ.get("FAIRR_PRECISION") or "float32"
    if precision not in ("float32", "bfloat16"):
        raise InputError(f"FAIRR_PRECISION is {precision!r}; use float32 or bfloat16")
    if config.layout != "paper":
        return config
    parts = {"network": config.network, "pretrained": config.pretrained}
    changed = {n: p.model_copy(update={"dtype": precision}) for n, p in parts.items() if p}
    return config.model_copy(update=changed)


def weights_identity(config: PartConfig, weights: Weights) -> str:
    described = config.model_dump_json(include={"network", "pretrained"})
    return hashlib.sha256((described + fingerprint(weights)).encode()).hexdigest()[:32]


def frozen_part(
    module: ModuleName, network: RobertaConfig | T5Config, base: Pretrained, adapter: Weights
) -> Weights:
    """What a module takes from the pretrained network, with `adapter` merged in."""
    from fairr_jax.models.pretrained import frozen_classifier, frozen_weights

    return (frozen_classifier if module == ENTAILMENT else frozen_weights)(network, base, adapter)


def without_adapter(
    config: PartConfig, adapter: Weights
) -> tuple[PartConfig, Callable[[], Weights]]:
    """The plain network that an adapter makes of its pretrained one, fetched if need be."""
    base = config.pretrained
    if base is None:
        return config, adapter.copy
    network = config.network.model_copy(update={"adapter_rank": 0, "dtype": base.dtype})

    def merge() -> Weights:
        head = {name: array for name, array in adapter.items() if name.startswith("head.")}
        return frozen_part(config.module, network, base, adapter) | head

    def kept() -> Weights:
        """In the order in which they will be read, so that none has to be copied."""
        from fairr_jax.models.arrangement import all_turned, is_quicker_turned

        identity = weights_identity(config, adapter)
        if not is_quicker_turned(base.dtype):
            return cache.merged_weights(identity, merge)
        return all_turned(cache.merged_weights(f"{identity}-turned", lambda: all_turned(merge())))

    return config.model_copy(update={"network": network, "pretrained": None}), kept


def named_model(name: str | Path) -> Path:
    """`base` is the shipped model of that name, unless a folder here has the name too."""
    is_shipped = str(name) == "base" and not Path(name, "composer").is_dir()
    return _BASE_MODEL if is_shipped else Path(name)

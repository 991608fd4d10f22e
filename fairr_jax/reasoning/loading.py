"""Opening one module's part of a model folder, whatever its layout."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fairr_jax.errors import InputError
from fairr_jax.io.json_files import read_json
from fairr_jax.language.word_tables import tables_of
from fairr_jax.models.arrays import Weights
from fairr_jax.paper.composer.network import NetworkComposer
from fairr_jax.paper.composer.slots import ComposerSlots, StepComposer
from fairr_jax.paper.composer.words import ComposerWords
from fairr_jax.paper.fact_selector.network import NetworkFactSelector
from fairr_jax.paper.fact_selector.slots import FactSlots, StepFactSelector
from fairr_jax.paper.fact_selector.words import FactWords
from fairr_jax.paper.rule_selector.network import NetworkRuleSelector
from fairr_jax.paper.rule_selector.words import RuleWords
from fairr_jax.paper.selector_words import WordList
from fairr_jax.reading.reader.network import NetworkReader
from fairr_jax.reading.reader.words import ReaderWords
from fairr_jax.runtime.layout import Layout
from fairr_jax.runtime.model_folder import (
    MODULES,
    READERS,
    SHIPPED_MODEL,
    WHOLE_RULES_MODEL,
    ModuleName,
    PartConfig,
    in_precision,
    load_part,
    named_model,
    read_subwords,
    weights_identity,
    without_adapter,
)
from fairr_jax.runtime.network import Network

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_NETWORKS: dict[ModuleName, type[Network]] = {
    "rule_selector": NetworkRuleSelector,
    "fact_selector": NetworkFactSelector,
    "composer": NetworkComposer,
}


_STEP_NETWORKS = {"fact_selector": StepFactSelector, "composer": StepComposer}


def wrap(config: PartConfig, layout: Layout, weights: Weights, source: str = "") -> Any:
    source = source or config.module
    plain, merged = without_adapter(config, weights)
    if config.module == "reader":
        return NetworkReader(plain, layout, merged, source, weights_identity(config, weights))
    if config.layout == "slots":
        twin = partial(load_network, WHOLE_RULES_MODEL / config.module, config.module)
        return _STEP_NETWORKS[config.module](plain, layout, merged(), source, twin)
    return _NETWORKS[config.module](plain, layout, merged(), source)


def load_network(folder: Path, module: ModuleName, checkpoint: str | int | None = None) -> Any:
    config, weights = load_part(folder, module, checkpoint)
    return wrap(in_precision(config), load_layout(folder, config), weights, str(folder))


def model_folder(model: str | Path | None) -> Path:
    folder = SHIPPED_MODEL if model is None else named_model(model)
    if not folder.is_dir():
        raise InputError(f"{folder}: no such model folder")
    return folder


def load_model(
    model: str | Path | None, checkpoint: str | int | None = None
) -> tuple[Any, Any, Any]:
    """The two selectors and the composer, each with the model's reader as its `own_reader`."""
    folder = model_folder(model)
    rules, facts, composer = (load_network(folder / name, name, checkpoint) for name in MODULES)
    reader = None
    if (folder / "reader").is_dir():
        reader = load_reader(folder / "reader", checkpoint)
    elif "steps" in (*facts.trained_for, *composer.trained_for):
        reader = load_reader("small")
    rules.own_reader = facts.own_reader = composer.own_reader = reader
    return rules, facts, composer


def load_reader(name: str | Path, checkpoint: str | int | None = None) -> NetworkReader:
    """A shipped one by its name, a reader's own folder, or a model folder that has one."""
    folder = READERS.get(str(name), Path(name))
    folder = folder / "reader" if (folder / "reader").is_dir() else folder
    if not (folder / "config.json").is_file():
        raise InputError(
            f"{name}: no such reader; use {', '.join(READERS)} or a folder that has one"
        )
    reader: NetworkReader = load_network(folder, "reader", checkpoint)
    if reader.config.layout == "words":
        reader.advice = "; --reader english may do better"
    return reader


def load_layout(folder: Path, config: PartConfig) -> Layout:
    if config.layout == "paper":
        return paper_layout(
            config.module,
            read_subwords(folder, config.pretrained),
            side_targets=bool(config.side_outputs),
        )
    if config.layout == "slots":
        return slot_layout(config.module)
    selector = RuleWords if config.module == "rule_selector" else FactWords
    stored = read_json(path := folder / "tokenizer.json")
    size, tables = config.network.vocabulary, tables_of(stored, str(path))
    match config.module, stored:
        case "reader", {"writable": list(writable), "words": list(words)}:
            return ReaderWords(writable, words, size, tables)
        case "composer", {"words": list(words)}:
            return ComposerWords(words, size, tables)
        case "rule_selector" | "fact_selector", {"words": list(words)}:
            return selector(WordList(words, size, tables), tables)
        case "rule_selector" | "fact_selector", {"kind": "words"}:
            return selector(None, tables)
    raise InputError(f"{path}: not a word tokenizer")


def slot_layout(module: ModuleName) -> Layout:
    if module not in ("fact_selector", "composer"):
        raise InputError("only the fact selector and the composer have the slots layout")
    return FactSlots() if module == "fact_selector" else ComposerSlots()


def paper_layout(
    module: ModuleName, tokenizer: "Tokenizer", *, side_targets: bool = False
) -> Layout:
    from fairr_jax.paper.composer.subwords import ComposerSubwords
    from fairr_jax.paper.fact_selector.subwords import FactSubwords
    from fairr_jax.paper.rule_selector.subwords import RuleSubwords
    from fairr_jax.reading.reader.subwords import ReaderSubwords

    layouts: dict[ModuleName, Callable[[Tokenizer], Layout]] = {
        "rule_selector": partial(RuleSubwords, side_targets=side_targets),
        "fact_selector": partial(FactSubwords, side_targets=side_targets),
        "composer": ComposerSubwords,
        "reader": ReaderSubwords,
    }
    return layouts[module](tokenizer)

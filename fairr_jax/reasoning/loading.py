"""Opening one module's part of a model folder, whatever its layout."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fairr_jax.entailment.network import NetworkEntailmentSelector
from fairr_jax.entailment.protocol import EntailmentSelector
from fairr_jax.errors import InputError
from fairr_jax.io.json_files import read_json
from fairr_jax.language.word_tables import tables_of
from fairr_jax.models.arrays import Weights
from fairr_jax.paper.composer.network import NetworkComposer
from fairr_jax.paper.composer.words import ComposerWords
from fairr_jax.paper.fact_selector.network import NetworkFactSelector
from fairr_jax.paper.fact_selector.words import FactWords
from fairr_jax.paper.rule_selector.network import NetworkRuleSelector
from fairr_jax.paper.rule_selector.words import RuleWords
from fairr_jax.paper.selector_words import WordList
from fairr_jax.reading.reader.auto import AutoReader
from fairr_jax.reading.reader.network import NetworkReader
from fairr_jax.reading.reader.protocol import Reader
from fairr_jax.reading.reader.words import ReaderWords
from fairr_jax.reasoning.own_modules import import_own
from fairr_jax.runtime.layout import Layout
from fairr_jax.runtime.model_folder import (
    ENTAILMENT,
    MODULES,
    READERS,
    SHIPPED_MODEL,
    ModuleName,
    PartConfig,
    in_precision,
    is_slots_part,
    load_config,
    load_part,
    load_weights,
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
    ENTAILMENT: NetworkEntailmentSelector,
}


def wrap(
    config: PartConfig, layout: Callable[[], Layout], weights: Weights, source: str = ""
) -> Any:
    source = source or config.module
    plain, merged = without_adapter(config, weights)
    if config.module == "reader":
        return NetworkReader(plain, layout(), merged, source, weights_identity(config, weights))
    return _NETWORKS[config.module](plain, layout, merged, source)


def load_network(folder: Path, module: ModuleName, checkpoint: str | int | None = None) -> Any:
    """A fault in the part's files is found now, and a pretrained network is fetched later."""
    if module != "reader" and is_slots_part(folder):
        shipped = _shipped_network(module)
        shipped.replaces_slots = True
        return shipped
    config, weights = load_part(folder, module, checkpoint)
    layout = cache(partial(load_layout, folder, config))
    if not config.pretrained:
        layout()
    return wrap(in_precision(config), layout, weights, str(folder))


def _shipped_network(module: ModuleName) -> Network:
    folder = SHIPPED_MODEL / module
    config = load_config(folder, module)
    layout = partial(load_layout, folder, config)
    return _NETWORKS[module](config, layout, lambda: load_weights(folder)[1], str(folder))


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
    if model is None and checkpoint is None:
        rules, facts, composer = map(_shipped_network, MODULES)
        rules.is_default = facts.is_default = composer.is_default = True
    else:
        rules, facts, composer = (load_network(folder / name, name, checkpoint) for name in MODULES)
    restates = "restate" in composer.trained_for and not composer.replaces_slots
    reader = None
    if model is None and checkpoint is None:
        reader = load_reader("auto")
    elif (folder / "reader").is_dir() and not composer.config.overrules_reader:
        reader = load_reader(folder / "reader", checkpoint)
    elif (facts.replaces_slots or composer.replaces_slots) and not restates:
        reader = load_reader("auto")
    rules.own_reader = facts.own_reader = composer.own_reader = reader
    if model is not None and (folder / ENTAILMENT).is_dir():
        composer.own_selector = load_selector(folder, checkpoint)
    return rules, facts, composer


def load_reader(name: str | Path, checkpoint: str | int | None = None) -> Reader:
    """A shipped one by its name, a folder that has one, `llm:MODEL`, or your own `module:name`."""
    prefix, _, rest = str(name).partition(":")
    if str(name) == "auto":
        sure = load_config(READERS["english"], "reader").sure
        return AutoReader(network_reader("small"), partial(network_reader, "english"), sure)
    if prefix == "llm" and rest:
        from fairr_jax.llm.model import LanguageModel

        return LanguageModel(rest)
    if is_import_path(name):
        own: Reader = import_own("reader", str(name), option="--reader ")
        return own
    return network_reader(name, checkpoint)


def network_reader(name: str | Path, checkpoint: str | int | None = None) -> NetworkReader:
    folder = READERS.get(str(name), Path(name))
    folder = folder / "reader" if (folder / "reader").is_dir() else folder
    if not (folder / "config.json").is_file():
        raise InputError(
            f"{name}: no such reader; use auto, {', '.join(READERS)}, a folder that has one, "
            "module:name or llm:MODEL"
        )
    reader: NetworkReader = load_network(folder, "reader", checkpoint)
    return reader


def load_selector(
    name: str | Path = "shipped", checkpoint: str | int | None = None
) -> EntailmentSelector:
    """The shipped entailment selector, a folder that has one, or your own `module:name`.

    Only its config is read before the first query.
    """
    if is_import_path(name):
        own: EntailmentSelector = import_own(ENTAILMENT, str(name), option="--selector ")
        return own
    folder = selector_folder(name)
    if not (folder / "config.json").is_file():
        raise InputError(
            f"{name}: no such entailment selector; use shipped, a folder or module:name"
        )
    config = in_precision(load_config(folder, ENTAILMENT))

    def weights() -> Weights:
        _, merged = without_adapter(config, load_part(folder, ENTAILMENT, checkpoint)[1])
        return merged()

    plain, _ = without_adapter(config, {})
    layout = partial(load_layout, folder, config)
    return NetworkEntailmentSelector(plain, layout, weights, str(folder))


def selector_folder(name: str | Path) -> Path:
    folder = SHIPPED_MODEL if str(name) == "shipped" else Path(name)
    return folder / ENTAILMENT if (folder / ENTAILMENT).is_dir() else folder


def is_import_path(name: str | Path) -> bool:
    prefix, _, rest = str(name).partition(":")
    return prefix != "llm" and rest.isidentifier() and not Path(name).exists()


def load_layout(folder: Path, config: PartConfig) -> Layout:
    if (
        config.layout == "paper"
        and config.module == "reader"
        and "context" not in config.trained_for
    ):
        from fairr_jax.reading.reader.subwords import ReaderSubwords

        return ReaderSubwords(read_subwords(folder, config.pretrained))
    if config.layout == "paper":
        return paper_layout(
            config.module,
            read_subwords(folder, config.pretrained),
            side_targets=bool(config.side_outputs),
        )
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


def paper_layout(
    module: ModuleName, tokenizer: "Tokenizer", *, side_targets: bool = False
) -> Layout:
    from fairr_jax.entailment.subwords import EntailmentSubwords
    from fairr_jax.paper.composer.subwords import ComposerSubwords
    from fairr_jax.paper.fact_selector.subwords import FactSubwords
    from fairr_jax.paper.rule_selector.subwords import RuleSubwords
    from fairr_jax.reading.reader.documents import DocumentSubwords

    layouts: dict[ModuleName, Callable[[Tokenizer], Layout]] = {
        "rule_selector": partial(RuleSubwords, side_targets=side_targets),
        "fact_selector": partial(FactSubwords, side_targets=side_targets),
        "composer": ComposerSubwords,
        ENTAILMENT: EntailmentSubwords,
        "reader": DocumentSubwords,
    }
    return layouts[module](tokenizer)

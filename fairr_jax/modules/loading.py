"""Opening one module's part of a model folder, whatever its layout."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fairr_jax.errors import InputError
from fairr_jax.io.json_files import read_json
from fairr_jax.models.arrays import Weights
from fairr_jax.modules.composer.network import NetworkComposer
from fairr_jax.modules.composer.words import ComposerWords
from fairr_jax.modules.fact_selector.network import NetworkFactSelector
from fairr_jax.modules.fact_selector.words import FactWords
from fairr_jax.modules.rule_selector.network import NetworkRuleSelector
from fairr_jax.modules.rule_selector.words import RuleWords
from fairr_jax.modules.selector_words import WordList
from fairr_jax.runtime.layout import Layout
from fairr_jax.runtime.model_folder import ModuleName, PartConfig, load_part, read_subwords
from fairr_jax.runtime.network import Network

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_NETWORKS: dict[ModuleName, type[Network]] = {
    "rule_selector": NetworkRuleSelector,
    "fact_selector": NetworkFactSelector,
    "composer": NetworkComposer,
}


def wrap(config: PartConfig, layout: Layout, weights: Weights, source: str = "") -> Any:
    return _NETWORKS[config.module](config, layout, weights, source or config.module)


def load_network(folder: Path, module: ModuleName, checkpoint: str | int | None = None) -> Any:
    config, weights = load_part(folder, module, checkpoint)
    return wrap(config, load_layout(folder, config), weights, str(folder))


def load_layout(folder: Path, config: PartConfig) -> Layout:
    if config.layout == "paper":
        return paper_layout(config.module, read_subwords(folder))
    selector = RuleWords if config.module == "rule_selector" else FactWords
    match config.module, read_json(folder / "tokenizer.json"):
        case "composer", {"words": list(words)}:
            return ComposerWords(words, config.network.vocabulary)
        case "rule_selector" | "fact_selector", {"words": list(words)}:
            return selector(WordList(words, config.network.vocabulary))
        case "rule_selector" | "fact_selector", {"kind": "words"}:
            return selector()
    raise InputError(f"{folder / 'tokenizer.json'}: not a word tokenizer")


def paper_layout(module: ModuleName, tokenizer: "Tokenizer") -> Layout:
    from fairr_jax.modules.composer.subwords import ComposerSubwords
    from fairr_jax.modules.fact_selector.subwords import FactSubwords
    from fairr_jax.modules.rule_selector.subwords import RuleSubwords

    layouts: dict[ModuleName, Callable[[Tokenizer], Layout]] = {
        "rule_selector": RuleSubwords,
        "fact_selector": FactSubwords,
        "composer": ComposerSubwords,
    }
    return layouts[module](tokenizer)

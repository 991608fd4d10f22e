"""Opening a baseline's folder."""

from pathlib import Path

from fairr_jax.errors import InputError
from fairr_jax.io.json_files import read_json
from fairr_jax.language.word_tables import tables_of
from fairr_jax.paper.baselines.network import NetworkBaseline
from fairr_jax.paper.baselines.subwords import BaselineSubwords
from fairr_jax.paper.baselines.words import BaselineWords
from fairr_jax.runtime.layout import Layout
from fairr_jax.runtime.model_folder import ModuleName, PartConfig, load_part, read_subwords


def load_baseline(folder: Path, name: ModuleName, checkpoint: str | None = None) -> NetworkBaseline:
    config, weights = load_part(folder, name, checkpoint)
    layout = load_baseline_layout(folder, config)
    return NetworkBaseline(config, lambda: layout, weights.copy, str(folder))


def load_baseline_layout(folder: Path, config: PartConfig) -> Layout:
    if config.layout == "paper":
        return BaselineSubwords(read_subwords(folder))
    path = folder / "tokenizer.json"
    match stored := read_json(path):
        case {"kind": "words"}:
            return BaselineWords(config.network.vocabulary, tables_of(stored, str(path)))
    raise InputError(f"{path}: not a word tokenizer")

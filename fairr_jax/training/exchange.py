"""Parts to and from PyTorch: Hugging Face folders, and the authors' Lightning checkpoints."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from fairr_jax.entailment.protocol import FINDINGS
from fairr_jax.errors import InputError
from fairr_jax.io.json_files import read_json
from fairr_jax.io.writing import check_local, write_json
from fairr_jax.models import pretrained
from fairr_jax.models.arrays import Weights, as_parameters, check_fit
from fairr_jax.models.selector import selector_weights
from fairr_jax.models.torch_names import to_torch
from fairr_jax.models.weights import named_shapes
from fairr_jax.reasoning.loading import load_layout, paper_layout
from fairr_jax.runtime import model_folder
from fairr_jax.runtime.layout import Layout
from fairr_jax.runtime.model_folder import ENTAILMENT, ModuleName, PartConfig

_NOTES = "fairr.json"  # our own config, so that a round trip loses nothing
_LIGHTNING_PREFIXES = ("text_encoder.", "reasoner.")
_CLASSIFIER_NAMES = {"pooler": "classifier.dense", "head": "classifier.out_proj"}
_AUTHORS_LENGTHS = 512, 128
_SPECIAL_TOKENS = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}


def export_model(
    model: Path, out: Path, modules: Sequence[ModuleName], checkpoint: str | None = None
) -> None:
    export_parts({module: model / module for module in modules}, out, checkpoint)


def export_parts(
    parts: Mapping[ModuleName, Path], out: Path, checkpoint: str | None = None
) -> None:
    """The paper's selectors become a `RobertaForTokenClassification` with one label, the entailment
    selector a `RobertaForSequenceClassification`, and any other part a T5.
    """
    configs = {module: model_folder.load_config(part, module) for module, part in parts.items()}
    if unfit := [module for module, config in configs.items() if config.layout != "paper"]:
        raise InputError(
            f"{parts[unfit[0]].parent}: {', '.join(unfit)}: transformers has no network with our "
            "word-level inputs; only parts with the paper layout can be exported"
        )
    with _new_folders(out, list(parts)) as scratch:
        for module, part in parts.items():
            config, weights = _merged(*model_folder.load_part(part, module, checkpoint))
            folder = scratch / module
            tensors = (
                to_torch(config.network, weights)
                if config.network.kind == "t5"
                else _selector_tensors(config, weights)
            )
            write_json(folder / "config.json", _torch_config(config))
            write_json(folder / _NOTES, config.model_dump(mode="json"))
            load_layout(part, configs[module]).save(folder)
            tokenizer = {"tokenizer_class": "PreTrainedTokenizerFast", **_SPECIAL_TOKENS}
            write_json(folder / "tokenizer_config.json", tokenizer)
            safetensors.numpy.save_file(
                tensors, folder / model_folder.WEIGHTS_FILE, {"format": "pt"}
            )


def import_model(sources: Mapping[ModuleName, str], out: Path, base: str | None = None) -> None:
    """A source is a Hugging Face folder or name, or a Lightning checkpoint.

    A checkpoint holds no config or tokenizer; they come from `base`, or the model that it names.
    """
    with _new_folders(out, list(sources)) as scratch:
        for module, source in sources.items():
            if Path(source).is_file():
                tensors, named = _read_lightning(Path(source))
                if not (described_by := base or named):
                    raise InputError(f"{source}: names no pretrained model; give --base")
            else:
                tensors, described_by = pretrained.read_tensors(source), source
            model_folder.save_part(
                scratch / module, *_imported(module, tensors, source, described_by)
            )


def _merged(config: PartConfig, weights: Weights) -> tuple[PartConfig, Weights]:
    """PyTorch gets the whole network, with any adapter added in float32, and no side outputs."""
    exact = model_folder.in_precision(config, "float32")
    plain, merged = model_folder.without_adapter(exact, weights)
    if config.module == ENTAILMENT:
        return plain, as_parameters(merged())
    weights = {
        name: np.ascontiguousarray(array[..., :1]) if name.startswith("head.") else array
        for name, array in merged().items()
    }
    return plain.model_copy(update={"side_outputs": 0}), weights


def _torch_config(config: PartConfig) -> dict[str, Any]:
    values = pretrained.torch_config(config.network)
    if config.network.kind == "t5":
        return values | {"architectures": ["T5ForConditionalGeneration"]}
    if config.module == ENTAILMENT:
        labels = dict(enumerate(FINDINGS))
        return values | {"architectures": ["RobertaForSequenceClassification"], "id2label": labels}
    return values | {"architectures": ["RobertaForTokenClassification"], "id2label": {0: "score"}}


def _selector_tensors(config: PartConfig, weights: Weights) -> Weights:
    inner = {n.removeprefix("encoder."): a for n, a in weights.items() if n.startswith("encoder.")}
    tensors = {f"roberta.{key}": each for key, each in to_torch(config.network, inner).items()}
    linears = _CLASSIFIER_NAMES if config.module == ENTAILMENT else {"head": "classifier"}
    for ours, theirs in linears.items():
        tensors[f"{theirs}.weight"] = np.ascontiguousarray(weights[f"{ours}.kernel"].T)
        tensors[f"{theirs}.bias"] = weights[f"{ours}.bias"]
    return tensors


def _imported(
    module: ModuleName, tensors: Weights, source: str, described_by: str
) -> tuple[PartConfig, Layout, Weights]:
    network = pretrained.read_config(described_by, "t5" if module == "composer" else "roberta")
    longest_input, longest_output = _AUTHORS_LENGTHS
    if network.kind == "t5":
        network, weights = pretrained.convert(network, tensors, source)
    else:
        if not {"classifier.weight", "classifier.bias"} <= tensors.keys():
            raise InputError(f"{source}: has no classifier, so it is not a trained selector")
        longest_input, longest_output = network.positions - network.pad_id - 1, 0
        head = {
            "kernel": tensors.pop("classifier.weight").T,
            "bias": tensors.pop("classifier.bias"),
        }
        weights = selector_weights(pretrained.convert(network, tensors, source)[1], head)
    config = PartConfig(
        module=module,
        network=network,
        layout="paper",
        max_input=longest_input,
        max_output=longest_output,
        trained_on={"imported_from": Path(source).name},
    )
    if (notes := Path(source) / _NOTES).is_file():
        stored = model_folder.parse_config(read_json(notes), str(notes))
        if stored.module != module:
            raise InputError(f"{source}: holds a {stored.module}, not a {module}")
        config = stored.model_copy(update={"network": network})
    layout = paper_layout(module, pretrained.read_tokenizer(described_by))
    check_fit(named_shapes(config.build), weights, source)
    return config, layout, as_parameters(weights)


def _read_lightning(path: Path) -> tuple[Weights, str | None]:
    """The tensors, and the name of the pretrained model. No code in the file is run."""
    try:
        import torch
    except ImportError:
        raise InputError(f"{path}: a Lightning checkpoint needs `pip install torch`") from None
    try:
        stored = torch.load(path, map_location="cpu", weights_only=True)
        tensors = {key: tensor.float().numpy() for key, tensor in stored["state_dict"].items()}
        named = stored.get("hyper_parameters", {}).get("hf_name")
    except Exception as error:  # unpickling can raise almost anything
        raise InputError(
            f"{path}: not a Lightning checkpoint of only tensors and plain values "
            f"({type(error).__name__})"
        ) from None
    for prefix in _LIGHTNING_PREFIXES:
        tensors = {key.removeprefix(prefix): tensor for key, tensor in tensors.items()}
    return tensors, named if isinstance(named, str) else None


@contextmanager
def _new_folders(out: Path, names: Sequence[str]) -> Iterator[Path]:
    """A scratch folder whose subfolders move into `out` only if the block succeeds."""
    check_local(out)
    if taken := [name for name in names if (out / name).exists()]:
        raise InputError(f"{out}: already has a {taken[0]}; remove it, or choose another --out")
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.parent, prefix=".fairr-") as scratch:
            yield Path(scratch)
            out.mkdir(exist_ok=True)
            for name in names:
                shutil.move(Path(scratch) / name, out / name)
    except OSError as error:
        raise InputError(f"{out}: cannot write here: {error.strerror}") from None

"""A pretrained model's files, from a folder or the Hugging Face hub."""

import json
import logging
from pathlib import Path

from safetensors import SafetensorError, safe_open

from fairr_jax.errors import InputError, Unreachable
from fairr_jax.models.downloads import progress_keywords, refuse_if_failed

log = logging.getLogger(__name__)
_WHOLE, _INDEX = "model.safetensors", "model.safetensors.index.json"
_TOKENIZER = "tokenizer.json"
_DESCRIPTIONS = ("config.json", _TOKENIZER, "tokenizer_config.json", "special_tokens_map.json")


def weight_files(name: str | Path, revision: str | None = None) -> list[Path]:
    """One file, or shards. They are fetched by name, as a hub may be unable to list its files."""
    if Path(name).is_dir():
        files = sorted(Path(name).glob(_WHOLE)) or sorted(Path(name).glob("model-*.safetensors"))
        for file in files:
            if damage := _damage(file):
                raise InputError(f"{file}: cannot read the weights: {damage}")
    else:
        files = _from_hub(str(name), revision)
    if not files:
        raise InputError(
            f"{name}: has no model.safetensors. Open it once with transformers and PyTorch, "
            "call save_pretrained, and give that folder"
        )
    return files


def tokenizer_file(name: str, revision: str | None = None) -> Path:
    file = Path(name, _TOKENIZER) if Path(name).is_dir() else _fetch(name, _TOKENIZER, revision)
    if not file:
        raise InputError(f"{name}: has no {_TOKENIZER}")
    return file


def mend_descriptions(name: str | Path, revision: str | None) -> None:
    """Fetches again any cached file that transformers would stumble over."""
    from huggingface_hub import try_to_load_from_cache

    for file in () if Path(name).is_dir() else _DESCRIPTIONS:
        cached = try_to_load_from_cache(str(name), file, revision=revision)
        if isinstance(cached, str) and _damage(Path(cached)):
            _fetch(str(name), file, revision)


def _from_hub(name: str, revision: str | None) -> list[Path]:
    try:
        if whole := _fetch(name, _WHOLE, revision):
            return [whole]
    except Unreachable:
        # Without the hub, the copy here may still be in shards.
        if not (shards := _shards(name, revision)):
            raise
        return shards
    return _shards(name, revision)


def _shards(name: str, revision: str | None) -> list[Path]:
    if not (index := _fetch(name, _INDEX, revision)):
        return []
    try:
        shards = sorted(set(json.loads(index.read_text("utf-8"))["weight_map"].values()))
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"{name}: its {_INDEX} is damaged") from None
    files = [_fetch(name, shard, revision) for shard in shards]
    return list(filter(None, files)) if all(files) else []


def _fetch(name: str, file: str, revision: str | None) -> Path | None:
    """The hub's client trusts its cache, and would hand over a damaged copy for ever."""
    if not (path := _download(name, file, revision)) or not (damage := _damage(path)):
        return path
    log.warning("%s is damaged, and is fetched again: %s", path, damage)
    try:
        fresh = _download(name, file, revision, force_download=True)
    except InputError:
        fresh = None
    if not fresh or _damage(fresh):
        raise InputError(f"{path}: is damaged, and the hub gave no whole copy; try again online")
    return fresh


def _damage(path: Path) -> str | None:
    try:
        if path.suffix == ".json":
            json.loads(path.read_bytes())
        else:
            safe_open(path, "numpy")  # it checks the header, and the file's length
    except (OSError, ValueError, SafetensorError) as error:
        return str(error)
    return None


def _download(
    name: str, file: str, revision: str | None, *, force_download: bool = False
) -> Path | None:
    from huggingface_hub import errors, hf_hub_download

    refuse_if_failed(name)
    options = {"revision": revision, "force_download": force_download, **progress_keywords(name)}
    try:
        return Path(hf_hub_download(name, file, **options))
    except errors.RemoteEntryNotFoundError:
        return None
    except errors.LocalEntryNotFoundError:
        raise Unreachable.of(name) from None
    except Exception as error:  # the hub's client and its HTTP library raise many kinds
        reason = str(error).strip().partition("\n")[0]
        raise InputError(f"{name}: not a Hugging Face model that can be opened: {reason}") from None

"""A pretrained model's weight files, from a folder or the Hugging Face hub."""

import json
from pathlib import Path

from fairr_jax.errors import InputError

_WHOLE, _INDEX = "model.safetensors", "model.safetensors.index.json"


def weight_files(name: str | Path, revision: str | None = None) -> list[Path]:
    """One file, or shards. They are fetched by name, as a hub may be unable to list its files."""
    if whole := _file(name, _WHOLE, revision):
        return [whole]
    if index := _file(name, _INDEX, revision):
        shards = sorted(set(json.loads(index.read_text("utf-8"))["weight_map"].values()))
        if all(files := [_file(name, shard, revision) for shard in shards]):
            return list(filter(None, files))
    raise InputError(
        f"{name}: has no model.safetensors. Open it once with transformers and PyTorch, "
        "call save_pretrained, and give that folder"
    )


def _file(name: str | Path, file: str, revision: str | None) -> Path | None:
    if Path(name).is_dir():
        return Path(name, file) if Path(name, file).is_file() else None
    from huggingface_hub import errors, hf_hub_download

    try:
        return Path(hf_hub_download(str(name), file, revision=revision))
    except errors.RemoteEntryNotFoundError:
        return None
    except errors.LocalEntryNotFoundError:
        raise InputError(
            f"{name}: cannot be fetched from the hub, and there is no copy here"
        ) from None
    except Exception as error:  # the hub's client and its HTTP library raise many kinds
        reason = str(error).strip().partition("\n")[0]
        raise InputError(f"{name}: not a Hugging Face model that can be opened: {reason}") from None

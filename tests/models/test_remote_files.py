"""The hub and a bucket, both played by stand-ins in this process."""

import json
from typing import ClassVar

import fsspec
import huggingface_hub
import numpy as np
import pytest
import safetensors.numpy
from etils.epath import backend, gpath
from huggingface_hub import errors

from fairr_jax import InputError
from fairr_jax.models.checkpoint_files import absolute, saved_steps
from fairr_jax.models.hub import mend_descriptions, tokenizer_file, weight_files

WEIGHTS = safetensors.numpy.save({"x": np.ones(9)})


class NotOnTheHub(errors.RemoteEntryNotFoundError):
    def __init__(self):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Serves the files of `tmp_path`, and raises the given error for any other."""

    def serve(error):
        def download(name, file, revision, force_download):
            assert (name, revision) == ("org/model", "abc")
            if not (tmp_path / file).exists():
                raise error
            return str(tmp_path / file)

        monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)

    return serve


@pytest.mark.parametrize("absent", [NotOnTheHub(), errors.LocalEntryNotFoundError("offline")])
def test_shards_are_fetched_by_name(hub, tmp_path, absent):
    hub(absent)
    index = {"weight_map": {"x": "b", "y": "a", "z": "a"}}
    (tmp_path / "model.safetensors.index.json").write_text(json.dumps(index))
    for name in ("a", "b"):
        (tmp_path / name).write_bytes(WEIGHTS)
    assert weight_files("org/model", "abc") == [tmp_path / "a", tmp_path / "b"]


@pytest.mark.parametrize(
    ("error", "complaint"),
    [
        (NotOnTheHub(), "has no model.safetensors"),
        (errors.LocalEntryNotFoundError("offline"), "cannot be fetched from the hub"),
        (RuntimeError("timed out\nand more"), "can be opened: timed out$"),
    ],
)
def test_a_failed_fetch_says_why(hub, error, complaint):
    hub(error)
    with pytest.raises(InputError, match=complaint):
        weight_files("org/model", "abc")


@pytest.mark.parametrize("is_online", [True, False])
@pytest.mark.parametrize(
    ("file", "whole", "use"),
    [
        ("model.safetensors", WEIGHTS, weight_files),
        ("tokenizer.json", b"{}", tokenizer_file),
        ("config.json", b"{}", mend_descriptions),
    ],
    ids=["weights", "tokenizer", "config"],
)
def test_a_damaged_copy_is_fetched_again_or_named(
    tmp_path, monkeypatch, file, whole, use, is_online
):
    def download(name, asked, revision, force_download):
        if force_download and not is_online:
            raise ValueError("Force download failed")
        if force_download:
            (tmp_path / asked).write_bytes(whole)
        return str(tmp_path / asked)

    def cached(name, asked, revision):
        return str(tmp_path / asked) if asked == file else None

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", cached)
    (tmp_path / file).write_bytes(whole[:-1])
    if is_online:
        use("org/model", "abc")
        assert (tmp_path / file).read_bytes() == whole
    else:
        with pytest.raises(InputError, match=f"{file}: is damaged"):
            use("org/model", "abc")


class Bucket(fsspec.AbstractFileSystem):
    """Names and no folders, with listings cached as gcsfs caches them."""

    protocol, cachable = ("gs", "gcs"), False
    objects: ClassVar[set[str]] = set()

    def ls(self, path, detail=True, **_):
        path = self._strip_protocol(path)
        found = self.dircache.get(path)
        if found is None:
            rests = (n[len(path) + 1 :] for n in self.objects if n.startswith(f"{path}/"))
            kinds = {r.partition("/")[0]: "directory" if "/" in r else "file" for r in rests}
            found = [{"name": f"{path}/{n}", "type": kind, "size": 0} for n, kind in kinds.items()]
            self.dircache[path] = found
        return found if detail else [entry["name"] for entry in found]


@pytest.fixture
def objects(monkeypatch):
    monkeypatch.setattr(gpath, "_is_tf_installed", lambda: False)
    monkeypatch.setattr(fsspec, "filesystem", lambda name, **options: Bucket(**options))
    monkeypatch.setattr(Bucket, "objects", set())
    monkeypatch.setitem(fsspec.config.conf, "gcs", {})
    forget = backend.fsspec_backend._get_filesystem.cache_clear
    forget()
    yield Bucket.objects
    forget()


def test_a_bucket_shows_another_hosts_save_once_it_is_committed(objects):
    folder = absolute("gs://bucket/checkpoints")
    objects.update({"bucket/checkpoints/1/state", "bucket/checkpoints/1/commit_success.txt"})
    assert saved_steps(folder) == [1]
    objects.add("bucket/checkpoints/2/state")
    assert saved_steps(folder) == [1]
    objects.add("bucket/checkpoints/2/commit_success.txt")
    assert saved_steps(folder) == [2, 1]

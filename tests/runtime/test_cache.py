import numpy as np
import pytest
from ml_dtypes import bfloat16

from fairr_jax.runtime import cache
from fairr_jax.runtime.cache import merged_weights

WEIGHTS = {"a.kernel": np.arange(6).reshape(2, 3).astype(bfloat16), "b": np.ones(5, np.float32)}


def assert_whole(found):
    assert {n: (a.dtype, a.tolist()) for n, a in found.items()} == {
        n: (a.dtype, a.tolist()) for n, a in WEIGHTS.items()
    }


@pytest.mark.parametrize("kept", [0, 4, 40, -3])
def test_merged_weights_are_kept_and_a_cut_file_heals(kept, tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRR_CACHE_DIR", str(tmp_path))
    assert_whole(merged_weights("name", WEIGHTS.copy))
    (path,) = (tmp_path / "merged").iterdir()
    path.write_bytes(path.read_bytes()[:kept])
    assert_whole(merged_weights("name", WEIGHTS.copy))
    assert_whole(merged_weights("name", lambda: pytest.fail("they were merged again")))


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("FAIRR_CACHE_DIR", str(tmp_path / "file"))
    assert_whole(merged_weights("name", WEIGHTS.copy))


def test_readings_that_cannot_be_kept_draw_one_warning(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("FAIRR_CACHE_DIR", str(tmp_path / "file"))
    monkeypatch.setattr(cache.log, "warning", (warnings := []).append)
    cache.keep({"a": 1})
    assert (cache.recall("a"), len(warnings)) == ({}, 1)

"""Caches stay within their limits, and heal."""

import os
import subprocess
import sys

import pytest

from fairr_jax.io.pruning import prune
from fairr_jax.runtime import cache

COMPILE = """
from fairr_jax.cli.process import run_script
def double():
    import jax
    print(jax.jit(lambda x: 2 * x)(21))
run_script(double)
"""


def test_the_files_used_longest_ago_go_first(tmp_path):
    for age, name in enumerate("abcd"):
        (tmp_path / name).write_bytes(b"12345")
        os.utime(tmp_path / name, (100 - age, 100 - age))
    prune(tmp_path.iterdir(), 12)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b"]


def test_damaged_compiled_code_is_replaced(tmp_path):
    def run():
        variables = os.environ | {"JAX_COMPILATION_CACHE_DIR": str(tmp_path)}
        done = subprocess.run([sys.executable, "-c", COMPILE], env=variables, capture_output=True)
        return done.stdout, done.stderr

    run()
    (entry,) = tmp_path.glob("*-cache")
    entry.write_bytes(b"damaged")
    assert run() == (b"42\n", b"")
    assert len(entry.read_bytes()) > 100


def test_damaged_readings_are_dropped_and_kept_again(tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRR_CACHE_DIR", str(tmp_path))
    cache.keep({"a": 1})
    (tmp_path / "readings" / "cache.db").write_bytes(b"damaged" * 100)
    assert cache.recall("a") == {}
    cache.keep({"a": 2})
    assert cache.recall("a") == {"a": 2}


@pytest.mark.parametrize("command", [("generate",), ("predict", "data.csv"), ("eval", "data.csv")])
def test_a_bucket_is_not_taken_for_a_local_folder(fairr, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data.csv").write_text("theory,question,answer\nAnn is red.,Ann is red.,true\n")
    outcome = fairr(*command, "--out", "gs://bucket/out")
    assert (outcome.status, [path.name for path in tmp_path.iterdir()]) == (2, ["data.csv"])
    assert "gs://bucket/out: only `fairr train` writes to a bucket" in outcome.err

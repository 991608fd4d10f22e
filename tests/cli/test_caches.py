"""Caches stay within their limits, heal, and are their user's alone."""

import os
import stat
import subprocess
import sys

import pytest

from fairr_jax.io.pruning import prune

COMPILE = """
from fairr_jax.cli.process import run_script
def double():
    import jax
    print(jax.jit(lambda x: 2 * x)(21))
run_script(double)
"""
FROM_PYTHON = """
import jax
from fairr_jax.runtime.hosts import join
from fairr_jax.runtime.kept_programs import programs_folder
join(), programs_folder()
print(jax.jit(lambda x: 2 * x)(21))
"""
KEEP_ALL = """
import os
from fairr_jax.cli.process import run_script
def keep_all():
    import jax, numpy
    from fairr_jax.page.drafts import open_draft
    from fairr_jax.runtime import cache, programs
    made, draft = [], open_draft(None)
    jax.jit(lambda x: 2 * x)(21)
    programs._stored(["a"], lambda: made.append(1) or b"code")
    cache.merged_weights("a", lambda: made.append(1) or {"a": numpy.ones(2)})
    state = {0: "kept", 2: "made"}[len(made)]
    print(cache.recall("a"), (draft.read() or {}).get("version"), state)
    cache.keep({"a": 1})
    draft.write({"version": 1, "saved": 1, "changes": {}})
os.umask(0)
run_script(keep_all)
"""


def python(script, **variables):
    variables = {
        n: str(value) for n, value in (os.environ | variables).items() if value is not None
    }
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, env=variables, capture_output=True, text=True)
    return done.stdout, done.stderr


def test_the_files_used_longest_ago_go_first(tmp_path):
    for age, name in enumerate("abcd"):
        (tmp_path / name).write_bytes(b"12345")
        os.utime(tmp_path / name, (100 - age, 100 - age))
    prune([tmp_path / "gone meanwhile", *tmp_path.iterdir()], 12)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b"]


def test_damaged_compiled_code_is_replaced(tmp_path):
    python(COMPILE, JAX_COMPILATION_CACHE_DIR=tmp_path)
    (entry,) = tmp_path.glob("*-cache")
    entry.write_bytes(b"damaged")
    assert python(COMPILE, JAX_COMPILATION_CACHE_DIR=tmp_path) == ("42\n", "")
    assert len(entry.read_bytes()) > 100


@pytest.mark.parametrize(
    "script", [COMPILE, "import jax" + COMPILE, FROM_PYTHON], ids=["command", "script", "python"]
)
def test_code_is_loaded_only_from_a_folder_that_others_cannot_write(tmp_path, script):
    (tmp_path / "open").mkdir()
    python(script, JAX_COMPILATION_CACHE_DIR=tmp_path / "open" / "jax")
    (entry,) = (tmp_path / "open" / "jax").glob("*-cache")
    entry.write_bytes(b"a load would stumble on this")
    (tmp_path / "open").chmod(0o777)
    out, err = python(script, JAX_COMPILATION_CACHE_DIR=entry.parent)
    assert (out, err.count("cache in"), "Error" in err) == ("42\n", 1, False)
    assert "other accounts can write" in " ".join(err.split())
    assert entry.read_bytes() == b"a load would stumble on this"


def test_a_run_keeps_private_files_or_none_at_all(tmp_path):
    home = {"HOME": tmp_path, "XDG_CACHE_HOME": "", "XDG_STATE_HOME": "", "FAIRR_CACHE_DIR": ""}
    home["JAX_COMPILATION_CACHE_DIR"] = None

    def files():
        return {path: (path.stat().st_mode, path.stat().st_mtime) for path in tmp_path.rglob("*")}

    assert python(KEEP_ALL, **home, FAIRR_KEEP_NOTHING=1) == ("{} None made\n", "")
    assert files() == {}
    assert python(KEEP_ALL, **home) == ("{} None made\n", "")
    kept = files()
    assert {"readings", "merged", "fairr-programs", "drafts"} <= {path.parent.name for path in kept}
    ours = {stat.filemode(kept[path][0]) for path in kept if not path.name.endswith("-cache")}
    assert ours == {"drwx------", "-rw-------"}
    assert python(KEEP_ALL, **home, FAIRR_KEEP_NOTHING=1) == ("{} None made\n", "")
    assert files() == kept
    assert python(KEEP_ALL, **home) == ("{'a': 1} 2 kept\n", "")


def test_any_command_closes_what_the_last_release_left_open(tmp_path):
    readings, drafts = tmp_path / "fairr-jax" / "readings", tmp_path / "fairr-jax" / "drafts"
    for path in readings / "cache.db", drafts / f"{'0' * 16}.json":
        path.parent.mkdir(parents=True)
        path.write_text("Ann is ill.")
    places = {"XDG_CACHE_HOME": tmp_path, "XDG_STATE_HOME": tmp_path, "FAIRR_CACHE_DIR": None}
    script = "from fairr_jax.cli.main import main; main(['--help'])"
    assert python(script, **places, JAX_COMPILATION_CACHE_DIR=None)[1] == ""
    assert (path.read_text(), (readings / "cache.db").exists()) == ("Ann is ill.", False)
    assert {each.stat().st_mode & 0o77 for each in (tmp_path / "fairr-jax").rglob("*")} == {0}


@pytest.mark.parametrize("command", [("generate",), ("predict", "data.csv"), ("eval", "data.csv")])
def test_a_bucket_is_not_taken_for_a_local_folder(fairr, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data.csv").write_text("theory,question,answer\nAnn is red.,Ann is red.,true\n")
    outcome = fairr(*command, "--out", "gs://bucket/out")
    assert (outcome.status, [path.name for path in tmp_path.iterdir()]) == (2, ["data.csv"])
    assert "gs://bucket/out: only `fairr train` writes to a bucket" in outcome.err

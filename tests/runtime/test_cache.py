import contextlib
import os
import pickle
import sqlite3
import stat
import sys
import time

import numpy as np
import pytest
from ml_dtypes import bfloat16

from fairr_jax.io import keeping
from fairr_jax.runtime import kept_readings, kept_weights
from fairr_jax.runtime.cache import keep, merged_weights, recall
from fairr_jax.runtime.kept_programs import may_hold_code

WEIGHTS = {"a.kernel": np.arange(6).reshape(2, 3).astype(bfloat16), "b": np.ones(5, np.float32)}
DATABASE = "readings/readings-v1.sqlite"
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")


@pytest.fixture(autouse=True)
def warnings(tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRR_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(keeping.log, "warning", lambda text, *parts: said.append(text % parts))
    said = []
    return said


def assert_whole(found):
    assert {n: (a.dtype, a.tolist()) for n, a in found.items()} == {
        n: (a.dtype, a.tolist()) for n, a in WEIGHTS.items()
    }


def never():
    pytest.fail("they were merged again")


def flipped(content, at):
    return content[:at] + bytes([content[at] ^ 0x81]) + content[at + 1 :]


def test_merged_weights_with_any_byte_flipped_or_cut_anywhere_are_made_again(tmp_path):
    assert_whole(merged_weights("name", WEIGHTS.copy))
    (path,) = (tmp_path / "merged").iterdir()
    whole = path.read_bytes()
    for at in range(len(whole)):
        for damaged in flipped(whole, at), whole[:at]:
            path.write_bytes(damaged)
            assert_whole(merged_weights("name", WEIGHTS.copy))
            assert path.read_bytes() == whole
    assert_whole(merged_weights("name", never))


def test_one_network_cannot_pass_for_another(tmp_path):
    merged_weights("other", lambda: {"b": np.zeros(5)})
    (path,) = (tmp_path / "merged").iterdir()
    path.rename(path.with_stem("name"))
    assert_whole(merged_weights("name", WEIGHTS.copy))


def test_a_network_of_many_arrays_is_kept(warnings):
    merged_weights("name", lambda: {f"layers.{n}.kernel": np.full(1, n) for n in range(999)})
    assert (merged_weights("name", never)["layers.998.kernel"], warnings) == ([998], [])


def test_the_network_used_longest_ago_makes_room_and_other_files_stay(tmp_path, monkeypatch):
    monkeypatch.setattr(kept_weights, "_MOST_BYTES", 25_000)
    (folder := tmp_path / "merged").mkdir()
    for name in "mine.npy", f"{'a' * 32}-turned.npy":
        (folder / name).write_bytes(bytes(30_000))
    for name in "aba":
        merged_weights(name, lambda: {"w": np.zeros(10_000, np.uint8)})
        for path in folder.iterdir():
            os.utime(path, (path.stat().st_mtime - 9,) * 2)
    merged_weights("c", lambda: {"w": np.zeros(10_000, np.uint8)})
    assert sorted(path.stem for path in folder.iterdir()) == ["a", "c", "mine"]


def test_damage_to_the_readings_never_gives_a_wrong_one_and_heals(tmp_path):
    values = {"a": ["Ann: is red", 0.5], "b": ["Bob: is big", 1.0]}
    keep(values)
    whole = (tmp_path / DATABASE).read_bytes()
    places = [at for at, byte in enumerate(whole) if byte][::3]
    assert len(places) > 100
    for at in [*places, whole.index(b"red")]:
        (tmp_path / DATABASE).write_bytes(flipped(whole, at))
        found = recall("ab")
        assert found == {key: values[key] for key in found}
    assert found == {"b": values["b"]}
    (tmp_path / DATABASE).write_bytes(b"damaged" * 100)
    assert recall("ab") == {}
    keep(values)
    assert recall("ab") == values


class Planted:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def test_nothing_is_unpickled_and_the_last_releases_readings_go(tmp_path):
    keep({"a": 1})
    planted = pickle.dumps(Planted(tmp_path / "ran"))
    with contextlib.closing(sqlite3.connect(tmp_path / DATABASE)) as database, database:
        database.execute("UPDATE readings SET value = ?", [planted])
    (tmp_path / "readings/0a/1b").mkdir(parents=True)
    for name in "cache.db", "cache.db-wal", "0a/1b/c.val", "mine.txt":
        (tmp_path / "readings" / name).write_bytes(planted)
    assert (recall("a"), (tmp_path / "ran").exists()) == ({}, False)
    left = {path.name for path in tmp_path.rglob("*") if path.is_file()}
    assert left == {"readings-v1.sqlite", "mine.txt"}


def test_a_reading_is_erased_30_days_after_it_was_written_however_often_used(tmp_path, monkeypatch):
    start = time.time()
    keep({"old": "Ann is ill"})
    monkeypatch.setattr(time, "time", lambda: start + 29 * keeping.DAY_SECONDS)
    keep({"new": "Bob is well"})
    assert recall(["old"]) == {"old": "Ann is ill"}
    monkeypatch.setattr(time, "time", lambda: start + 31 * keeping.DAY_SECONDS)
    kept_readings.drop_expired()
    (file,) = (tmp_path / "readings").iterdir()
    assert (b"Ann" in file.read_bytes(), b"Bob" in file.read_bytes()) == (False, True)
    assert recall(["old", "new"]) == {"new": "Bob is well"}


def test_the_oldest_readings_make_room(tmp_path, monkeypatch):
    monkeypatch.setattr(kept_readings, "_MOST_BYTES", 100_000)
    for batch in range(10):
        keep({f"{batch}-{n}": "word " * 100 for n in range(50)})
    assert 70_000 < (tmp_path / DATABASE).stat().st_size <= 100_000
    assert list(recall(["0-0", "9-0"])) == ["9-0"]


@pytest.mark.parametrize("umask", [0, 0o022, 0o277])
def test_all_is_private_whatever_the_umask_and_a_named_folder_keeps_its_mode(tmp_path, umask):
    tmp_path.chmod(0o1777)
    usual = os.umask(umask)
    try:
        keep({"a": 1})
        merged_weights("name", WEIGHTS.copy)
        with kept_readings._opened(tmp_path / DATABASE) as database:
            database.execute("DELETE FROM readings")
            modes = {p.name: stat.S_IMODE(p.stat().st_mode) for p in tmp_path.rglob("*")}
    finally:
        os.umask(usual)
    files = ["readings-v1.sqlite", "readings-v1.sqlite-journal", "name.merged-v1"]
    assert modes == {"readings": 0o700, "merged": 0o700} | dict.fromkeys(files, 0o600)
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o1777


def linked(folder):
    folder.rename(folder.with_name("elsewhere"))
    folder.symlink_to("elsewhere")


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda folder: folder.chmod(0o777), id="open"),
        pytest.param(lambda folder: folder.chmod(0o1777), id="sticky"),
        pytest.param(lambda folder: folder.parent.chmod(0o777), id="in an open one"),
        pytest.param(linked, id="link"),
        pytest.param(lambda folder: os.chown(folder, 1234, -1), id="theirs", marks=as_root),
        pytest.param(
            lambda folder: os.chown(folder.parent, 1234, -1), id="in theirs", marks=as_root
        ),
    ],
)
def test_a_doubtful_folder_is_neither_read_nor_written(tmp_path, warnings, spoil):
    keep({"a": 1})
    spoil(folder := tmp_path / "readings")
    before = folder.stat().st_mode, (tmp_path / DATABASE).read_bytes()
    keep({"b": 2})
    assert (recall("ab"), len(warnings)) == ({}, 1)
    assert (folder.stat().st_mode, (tmp_path / DATABASE).read_bytes()) == before


def test_a_cache_that_cannot_be_written_costs_time_and_one_warning(tmp_path, monkeypatch, warnings):
    (tmp_path / "file").touch()
    monkeypatch.setenv("FAIRR_CACHE_DIR", str(tmp_path / "file"))
    assert_whole(merged_weights("name", WEIGHTS.copy))
    keep({"a": 1})
    assert (recall("a"), len(warnings)) == ({}, 1)


@pytest.mark.parametrize(
    ("place", "is_trusted"),
    [
        ("plain", True),
        ("sticky/new", True),
        ("to-plain", True),
        ("sticky", False),
        ("open/new", False),
        ("open/to-plain", False),
        ("to-open/new", False),
        ("open-entry", False),
        ("loop", False),
    ],
)
def test_where_code_may_be_kept(tmp_path, place, is_trusted, warnings):
    for name, mode in {
        "plain": 0o755,
        "open-entry": 0o755,
        "open": 0o777,
        "sticky": 0o1777,
    }.items():
        (tmp_path / name).mkdir()
        (tmp_path / name).chmod(mode)
    (tmp_path / "open-entry/jit-cache").touch()
    (tmp_path / "open-entry/jit-cache").chmod(0o666)
    links = {"to-plain": "plain", "open/to-plain": "plain", "to-open": "open", "loop": "loop"}
    for name, target in links.items():
        (tmp_path / name).symlink_to(tmp_path / target)
    assert may_hold_code(str(tmp_path / place)) == is_trusted
    assert (bool(warnings), (tmp_path / "open/new").exists()) == (not is_trusted, False)
    assert stat.S_IMODE((tmp_path / "plain").stat().st_mode) == 0o755


@pytest.mark.parametrize(("members", "is_trusted"), [([], True), (["bob"], False)])
@as_root
def test_a_group_may_write_if_it_is_the_user_alone(tmp_path, monkeypatch, members, is_trusted):
    import grp
    import pwd

    group = grp.struct_group((pwd.getpwuid(0).pw_name, "", 1234, members))
    monkeypatch.setattr(grp, "getgrgid", lambda number: group)
    os.chown(tmp_path, -1, 1234)
    tmp_path.chmod(0o775)
    assert may_hold_code(str(tmp_path)) == is_trusted


def test_a_bucket_is_trusted_unless_nothing_is_kept(monkeypatch):
    assert may_hold_code("gs://bucket/code")
    monkeypatch.setenv("FAIRR_KEEP_NOTHING", "1")
    assert not may_hold_code("gs://bucket/code")


def test_where_there_are_no_owners_and_every_mode_is_open_the_cache_works(tmp_path, monkeypatch):
    tmp_path.chmod(0o777)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.delattr(os, "geteuid")
        keep({"a": 1})
        assert (recall("a"), may_hold_code(str(tmp_path))) == ({"a": 1}, True)

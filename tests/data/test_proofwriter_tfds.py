"""The builder, on a small archive of the official one's shape, with its own MD5 and counts."""

import functools
import hashlib
import http.server
import json
import os
import subprocess
import sys
import threading
import zipfile
from random import Random

import pytest

from fairr_jax import InputError
from fairr_jax.training.config import load_train_config
from fairr_jax.training.examples.datasets import open_data
from fairr_jax.training.examples.sources import listed
from tests.training.theories import as_lines, record, stage_rows

pytest.importorskip("tensorflow_datasets", reason="needs the `data` extra")
from fairr_jax.data import proofwriter_tfds as builder

SIZES = {"train": 7, "dev": 4, "test": 2}
TABLE = {name: {s: (n, 3 * n) for s, n in SIZES.items()} for name in builder.TABLE_5}


def ids(variant, split):
    return [f"{variant}-{split}-{number}" for number in range(SIZES[split])]


@pytest.fixture
def archive(tmp_path, monkeypatch):
    path = tmp_path / "proofwriter.zip"
    with zipfile.ZipFile(path, "w") as made:
        for variant, folder in builder.FOLDERS.items():
            root = f"proofwriter-dataset-V2020.12.3/OWA/{folder}"
            for split in SIZES if variant in TABLE else ["test"]:
                made.writestr(
                    f"{root}/meta-{split}.jsonl", as_lines(map(record, ids(variant, split)))
                )
                closed = as_lines(map(record, ids(f"CWA-{variant}", split)[1:]))
                made.writestr(f"{root.replace('OWA', 'CWA')}/meta-{split}.jsonl", closed)
                if folder.startswith("depth"):
                    rows = (row for each in ids(variant, split) for row in stage_rows(each))
                    made.writestr(f"{root}/meta-stage-{split}.jsonl", as_lines(rows))
    monkeypatch.setattr(builder, "MD5", hashlib.md5(path.read_bytes()).hexdigest())
    monkeypatch.setattr(builder, "TABLE_5", TABLE)
    monkeypatch.setattr(builder, "URL", None)
    monkeypatch.setenv("TFDS_DATA_DIR", str(tmp_path / "prepared"))
    return path


def read_ids(variant, split, archive):
    return [each.id for each, _ in builder.read_split(variant, split, archive)]


@pytest.mark.parametrize("variant", builder.FOLDERS)
def test_each_dataset_gives_its_theories_in_order(variant, archive):
    assert read_ids(variant, "test", archive) == ids(variant, "test")


@pytest.fixture
def warnings(monkeypatch):
    said = []
    monkeypatch.setattr(builder.log, "warning", lambda text, *parts: said.append(text % parts))
    return said


def test_the_closed_world_half_has_its_own_names_and_counts(archive, warnings):
    assert read_ids("CWA-D5", "dev", archive) == ids("CWA-D5", "dev")[1:]
    pooled = read_ids("CWA-D0-D3", "train", archive)
    assert pooled[3:] == ids("CWA-D3", "train")[1:]
    assert all(name.startswith("CWA-") for name in pooled)
    assert not warnings


def test_a_count_that_differs_from_table_5_is_a_warning(archive, monkeypatch, warnings):
    monkeypatch.setattr(builder, "TABLE_5", TABLE | {"D1": TABLE["D1"] | {"dev": (50, 12)}})
    assert read_ids("D0-D3", "dev", archive) == authors_sample()["dev"]
    (warning,) = warnings
    assert "has 4 theories and 12 questions; the paper's Table 5 has 50 and 12" in warning


def authors_sample():
    rng, samples = Random(10), {}
    for split in SIZES:
        pool = [each for depth in range(3) for each in ids(f"D{depth}", split)]
        samples[split] = rng.sample(pool, len(pool) // 5) + ids("D3", split)
    return samples


def test_d0_d3_is_the_authors_seeded_sample(archive):
    assert {split: read_ids("D0-D3", split, archive) for split in SIZES} == authors_sample()


def test_the_sample_of_the_real_archive_is_a_fifth_of_table_5():
    sizes = [len(set(builder.sampled_fifth(split))) for split in builder.SPLITS]
    assert sizes == [6845, 985, 1958]


def test_training_takes_a_tfds_name_with_its_stages_and_dev_split(archive):
    config = load_train_config("paper")
    data, dev = open_data([*config.data, "proofwriter/ParaRules:2"], (), str(archive))
    sources = [listed("rule_selector", config.rule_selector, each) for each in (*data, dev[0])]
    assert [(len(each.source.examples), each.is_derived) for each in sources] == [
        (5 * 11, False),
        (5 * 7, True),
        (5 * 6, False),
    ]


def test_the_archive_is_downloaded_when_there_is_no_copy(archive, monkeypatch):
    serve = functools.partial(http.server.SimpleHTTPRequestHandler, directory=archive.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), serve) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(builder, "URL", f"http://127.0.0.1:{server.server_port}/{archive.name}")
        assert read_ids("D5", "dev", None) == ids("D5", "dev")
        server.shutdown()


def test_what_is_not_the_official_data_is_refused(archive, monkeypatch):
    with pytest.raises(InputError, match="no such dataset"):
        read_ids("D4", "train", archive)
    with pytest.raises(InputError, match="has no train split"):
        read_ids("birds-electricity", "train", archive)
    with pytest.raises(InputError, match="No such file"):
        read_ids("D1", "train", archive.with_name("absent.zip"))
    archive.write_bytes(archive.read_bytes() + b" ")
    with pytest.raises(InputError, match="its MD5 is"):
        read_ids("D2", "train", archive)


ELSEWHERE = """
import json, pathlib, sys
import fairr_jax.training.train_model
from fairr_jax.data import proofwriter_tfds as builder
builder.MD5, table, archive = json.loads(sys.argv[1])
builder.TABLE_5 = {name: {s: tuple(n) for s, n in row.items()} for name, row in table.items()}
found = [record.id for record, _ in builder.read_split("D0-D3", "dev", pathlib.Path(archive))]
print(json.dumps([found, "tensorflow" in sys.modules]))
"""


def test_another_process_gets_the_same_sample_and_leaves_tensorflow_alone(archive, tmp_path):
    (tmp_path / "site/tensorflow").mkdir(parents=True)
    (tmp_path / "site/tensorflow/__init__.py").write_text("raise SystemExit('it was imported')")
    path = os.pathsep.join([str(tmp_path / "site"), os.environ.get("PYTHONPATH", "")])
    done = subprocess.run(
        [sys.executable, "-c", ELSEWHERE, json.dumps([builder.MD5, TABLE, str(archive)])],
        env=os.environ | {"PYTHONPATH": path, "PYTHONHASHSEED": "7"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout.splitlines()[-1]) == [authors_sample()["dev"], False]

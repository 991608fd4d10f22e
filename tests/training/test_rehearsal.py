"""`train/rehearse.py` from its stand-in archive to its tables, on tiny networks."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from fairr_jax.data.generate import generate_records
from tests.models import tiny

pytest.importorskip("tensorflow_datasets")
SCRIPT = Path(__file__).parents[2] / "train/rehearse.py"


def test_two_hosts_are_killed_resume_and_make_the_tables(tmp_path):
    roberta = tiny.ROBERTA.model_copy(update={"positions": 514, "layers": 1})
    networks = {"roberta": roberta, "t5": tiny.T5_V1_0}
    theories = " ".join(each["theory"] for each in generate_records(20, style="proofwriter"))
    for name, config in networks.items():
        folder = tiny.write_folder(tmp_path / name, config)
        tiny.tokenizer(f"{theories} {theories.lower()}").save(str(folder / "tokenizer.json"))
    options = [f"--{name}={tmp_path / name}" for name in networks]
    run = subprocess.run(
        [sys.executable, SCRIPT, "--out", tmp_path / "out", "--table=precision_recall", *options],
        env=os.environ | {"JAX_DISABLE_MOST_OPTIMIZATIONS": "1"},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    assert "Resumed from step" in run.stdout
    assert (tmp_path / "out/tables/precision_recall.md").read_text()

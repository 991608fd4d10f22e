import contextlib
import io
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from fairr_jax.cli.main import main

# Set before JAX loads, so that the tests and their subprocesses compile each program once.
_COMPILED = Path(__file__).parents[1] / ".pytest_cache" / "jax"
os.environ.setdefault("JAX_COMPILATION_CACHE_DIR", str(_COMPILED))
os.environ.setdefault("FAIRR_CACHE_DIR", str(_COMPILED.with_name("fairr")))
os.environ.setdefault("JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS", "0")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The slowest files go first, so that both workers end together."""
    items.sort(key=lambda item: item.path.parent.name not in ("training", "models"))


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture(scope="session")
def fairr():
    """Runs the command in this process."""

    def run(*arguments):
        out, err = io.StringIO(), io.StringIO()
        redirected = contextlib.redirect_stdout(out), contextlib.redirect_stderr(err)
        with redirected[0], redirected[1], pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code or 0, out.getvalue(), err.getvalue())

    return run


@pytest.fixture(scope="session")
def reasoner():
    from tests.offline import offline_reasoner  # it loads JAX

    return offline_reasoner()


@pytest.fixture(scope="session")
def hub_models():
    if not os.environ.get("FAIRR_TEST_HUB"):
        pytest.skip("fetches several GB from the Hugging Face hub; set FAIRR_TEST_HUB=1")


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "judge.py").is_file():
        pytest.skip("needs the real data and the outside judge, in ../shared")
    return folder


@pytest.fixture(scope="session")
def judge(shared):
    """The outside judge's answer and proof accuracy for a predictions file."""

    def score(data, predictions):
        command = [sys.executable, shared / "judge.py", "score", data, predictions]
        words = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()
        return float(words[-3]), float(words[-1])

    return score

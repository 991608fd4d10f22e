import json
import os
import subprocess
import sys

import jax
import pytest
import yaml

from tests.models import tiny

SEVERAL_COMMANDS = """
import json, sys
from fairr_jax.cli.main import main
for arguments in json.loads(sys.argv[1]):
    try:
        main(arguments)
    except SystemExit as stop:
        if stop.code:
            raise
"""


@pytest.fixture(scope="module", autouse=True)
def hasty_compiling():
    """A tiny network takes far longer to optimise than to run."""
    jax.config.update("jax_disable_most_optimizations", True)
    yield
    jax.config.update("jax_disable_most_optimizations", False)


@pytest.fixture
def careful_compiling():
    """For a network of real size."""
    jax.config.update("jax_disable_most_optimizations", False)
    yield
    jax.config.update("jax_disable_most_optimizations", True)


@pytest.fixture(scope="session")
def spawn(tmp_path_factory):
    """Starts a process that runs `fairr` commands in turn. Compiling is shared, and hasty."""
    cache = {
        "JAX_COMPILATION_CACHE_DIR": str(tmp_path_factory.mktemp("compiled")),
        "JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS": "0",
        "JAX_DISABLE_MOST_OPTIMIZATIONS": "1",
    }
    started = []

    def start(*commands, devices=1, cwd=None, **variables):
        flags = f"--xla_force_host_platform_device_count={devices}"
        environment = cache | os.environ | {"JAX_PLATFORMS": "cpu", "XLA_FLAGS": flags} | variables
        arguments = [sys.executable, "-c", SEVERAL_COMMANDS, json.dumps(commands, default=str)]
        started.append(
            subprocess.Popen(arguments, cwd=cwd, env=environment, stderr=subprocess.PIPE, text=True)
        )
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def tiny_paper(tmp_path_factory):
    """A config file: `paper` on tiny pretrained networks."""
    folder = tmp_path_factory.mktemp("pretrained")
    quick = {
        "batch": 8,
        "shapes": [[96, 24]],
        "optimizer": {"learning_rate": 0.01},
        "dev_every": 1000,
        "network": {"dropout": 0},
    }
    selector = quick | {
        "pretrained": str(tiny.write_folder(folder / "roberta", tiny.ROBERTA)),
        "network": {"dropout": 0, "attention_dropout": 0},
    }
    composer = quick | {"pretrained": str(tiny.write_folder(folder / "t5", tiny.T5_V1_1))}
    modules = {"rule_selector": selector, "fact_selector": selector, "composer": composer}
    (folder / "tiny.yaml").write_text(yaml.safe_dump({"extends": "paper", "data": [], **modules}))
    return folder / "tiny.yaml"

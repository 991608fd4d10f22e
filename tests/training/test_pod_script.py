import os
import re
import shlex
import subprocess
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "train/tpu_pod.sh"


def test_the_arguments_reach_every_host_as_they_were_typed(tmp_path):
    (tmp_path / "gcloud").write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    (tmp_path / "gcloud").chmod(0o755)
    typed = ["train", "paper", "--set", "shapes=[[256, 64]]", "--out", "$my run"]
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    printed = subprocess.check_output([SCRIPT, "pod", "zone", *typed], env=environment, text=True)
    *options, command = printed.splitlines()
    assert options[-3:] == ["pod", "--zone=zone", "--worker=all"]
    words = shlex.split(command.removeprefix("--command="))
    assert words[:2] == ["FAIRR_COORDINATOR=auto", "setsid"]
    assert words[words.index("train") : words.index("</dev/null")] == typed


def test_the_pod_installs_into_the_environment_that_the_script_runs():
    """`python3 -m uv` would install for that Python, which on a pod is too old."""
    manual = (SCRIPT.parents[1] / "docs/tpu-pod.md").read_text()
    (environment,) = re.findall(r"uv pip install --python (\S+)", manual)
    assert f"fairr-jax/{environment}/bin/fairr" in SCRIPT.read_text()

"""python eval/scaling.py DATA"""

import json
import os
import shutil
import subprocess
import sys
import time
from itertools import islice, product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from growth import large_theory
from race.side import megabytes

from fairr_jax.cli.process import run_script
from fairr_jax.data.files.records import read_records

_STEPS = 20
_FAIRR = ("-m", "fairr_jax")


def scaling(data: Annotated[Path, typer.Argument(help="Theories for `fairr predict`.")]) -> None:
    """Time and memory of whole commands with the shipped model, start-up included."""
    with TemporaryDirectory() as scratch:
        os.environ.update(JAX_COMPILATION_CACHE_DIR=scratch, FAIRR_CACHE_DIR=scratch)
        theory, tenth = Path(scratch, "theory.txt"), Path(scratch, "tenth.jsonl")
        predict = (*_FAIRR, "predict", "--out", Path(scratch, "answers.jsonl"))
        _measure("predict, with an empty cache", *predict, data)
        _measure("predict again", *predict, data, keeps_readings=True)
        _measure("predict, with no readings kept", *predict, data)
        count = max(1, sum(1 for _ in read_records(data)) // 10)
        tenth.write_text(
            "".join(json.dumps(r.raw) + "\n" for r in islice(read_records(data), count))
        )
        _measure("predict a tenth of the theories", *predict, tenth)
        theory.write_text("All men are mortal. Socrates is a man.")
        for name in ("prove", "prove again"):
            _measure(name, *_FAIRR, "prove", theory, "Is Socrates mortal?")
        _measure("import JAX and Flax", "-c", "import jax, flax")
        for search, facts in product(("full", "goal"), (200, 2000)):
            text, statement = large_theory(Random(0), facts, _STEPS)
            theory.write_text(text)
            prove = (*_FAIRR, "prove", theory, statement, "--search", search, "--json")
            if len(json.loads(_measure(f"{facts} facts, {search}", *prove))["steps"]) != _STEPS:
                sys.exit("The proof was not found.")


def _measure(name: str, *arguments: str | Path, keeps_readings: bool = False) -> bytes:
    if not keeps_readings:
        shutil.rmtree(Path(os.environ["FAIRR_CACHE_DIR"], "readings"), ignore_errors=True)
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as process:
        printed = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise typer.Exit(os.waitstatus_to_exitcode(status))
    print(f"{name:32}{time.perf_counter() - began:7.1f} s{megabytes(usage):7} MB", flush=True)
    return printed


if __name__ == "__main__":
    run_script(scaling)

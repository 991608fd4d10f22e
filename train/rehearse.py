"""python train/rehearse.py --out DIR [--archive ZIP]

The `paper` preset from an archive to its tables, in a few steps on two local processes, which are
killed once and resumed. It finds the faults of a set-up before a pod is paid for.
"""

import json
import os
import socket
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from typing import Annotated

import typer

from fairr_jax.cli.process import run_script
from fairr_jax.cli.terminal import notify
from fairr_jax.data.generate import generate_records
from fairr_jax.errors import InputError
from fairr_jax.io.json_files import read_json
from fairr_jax.io.writing import replacing

_STEPS, _HOSTS = 6, 2
_DEPTHS = (0, 1, 2, 3, 5)
_TABLES = ("same_depth", "unseen_depth")
_Model = Annotated[str, typer.Option(help="A hub name or a folder, in place of the paper's.")]


def rehearse(
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder; it needs 12 GB.")],
    archive: Annotated[
        Path | None, typer.Option(metavar="ZIP", help="ProofWriter's; by default, a stand-in.")
    ] = None,
    roberta: _Model = "distilbert/distilroberta-base",
    t5: _Model = "google-t5/t5-small",
    table: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help=f"In place of {' and '.join(_TABLES)}.")
    ] = None,
) -> None:
    """Rehearse the paper's recipe on this machine."""
    if (out / "models").exists():
        raise InputError(f"{out}: holds a rehearsal already; choose another --out")
    os.environ["TFDS_DATA_DIR"] = str(out / "tfds")  # a stand-in must never reach a real run
    source = _prepare(archive, out)
    settings = [
        f"steps={_STEPS}",
        "checkpoint_every=2",
        "batch=2",
        "dev_every=100",
        "dev_batches=1",
    ]
    settings += [f"pretrained={roberta}", f"composer.pretrained={t5}", "shapes=[[512,32]]"]
    options = ["paper", "--archive", str(source), *(f"--set={each}" for each in settings)]
    first = out / "models" / "fairr" / "rule_selector"
    train = ["-m", "fairr_jax", "train", *options, "--out", str(first.parent)]
    notify("info", "Training on two processes, until the first checkpoint", "bold")
    _on_hosts(train, killed_after=first / "checkpoints" / "2")
    notify("info", "Both were killed. Resuming", "bold")
    _on_hosts(train)
    if not (step := read_json(first / "summary.json")["resumed_from_step"]):
        raise InputError(f"{first}: the run began again, and did not resume")
    reproduce = Path(__file__).parents[1] / "eval" / "reproduce.py"
    tables = [*(f"--table={name}" for name in table or _TABLES), "--theories=1", "--no-baselines"]
    if status := subprocess.call([sys.executable, reproduce, *options, *tables, "--out", out]):
        raise typer.Exit(status)
    print(f"Resumed from step {step} of {_STEPS}. The tables are in {out / 'tables'}.")


def _prepare(archive: Path | None, out: Path) -> Path:
    """Here, since two processes on one disk would both build it."""
    from fairr_jax.data.proofwriter_tfds import Proofwriter, prepare

    source = archive or _stand_in(out / "stand-in.zip")
    for variant in ("D0-D3", *(f"D{depth}" for depth in _DEPTHS)):
        options = {"config": variant, "data_dir": out / "tfds"}
        prepare(Proofwriter(archive=source, is_stand_in=not archive, **options))
    return source


def _stand_in(path: Path) -> Path:
    """Generated theories, laid out as the archive's are."""
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as made:
        for depth in _DEPTHS:
            for seed, split in enumerate(("train", "dev", "test")):
                records = generate_records(3, seed=seed, depth=depth, style="proofwriter")
                name = f"stand-in/OWA/depth-{depth}/meta-{split}.jsonl"
                made.writestr(name, "\n".join(map(json.dumps, records)))
    return path


def _on_hosts(arguments: list[str], killed_after: Path | None = None) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    shared = {"FAIRR_COORDINATOR": address, "FAIRR_HOSTS": str(_HOSTS), "JAX_PLATFORMS": "cpu"}
    hosts = [
        subprocess.Popen(
            [sys.executable, *arguments], env=os.environ | shared | {"FAIRR_HOST": str(n)}
        )
        for n in range(_HOSTS)
    ]
    try:
        while None in (statuses := [host.poll() for host in hosts]) and not any(statuses):
            if killed_after and killed_after.exists():
                return
            time.sleep(0.05)
        if failed := next(filter(None, statuses), None):
            raise typer.Exit(failed)
    finally:
        for host in hosts:
            host.kill()
        for host in hosts:  # only now, or the last would report the loss of the first
            host.wait()


if __name__ == "__main__":
    run_script(rehearse)

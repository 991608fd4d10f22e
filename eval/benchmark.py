"""python eval/benchmark.py [--quick] [--json] DATA"""

import json
import os
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
import yaml
from race.turns import Workload, run_benchmark

from fairr_jax.cli.process import run_script
from fairr_jax.errors import InputError
from fairr_jax.io.records import read_records

_Model = Annotated[str | None, typer.Option(help="A hub name or a folder, in place of the usual.")]


def benchmark(
    data: Annotated[Path, typer.Argument(help="Labelled theories; the first few are used.")],
    quick: Annotated[bool, typer.Option("--quick", help="Fewer questions and turns.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    roberta: _Model = None,
    t5: _Model = None,
) -> None:
    """Our speed against the authors' loop on PyTorch: base sizes on a CPU, the paper's on a GPU."""
    if not find_spec("torch"):
        raise InputError("the benchmark needs PyTorch: pip install torch")
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")  # three processes share a GPU
    import jax
    import torch

    device = jax.default_backend()
    if device != ("gpu" if torch.cuda.is_available() else "cpu"):
        raise InputError(f"JAX would use the {device}, and PyTorch another kind of device")
    roberta = roberta or f"FacebookAI/roberta-{'base' if device == 'cpu' else 'large'}"
    t5 = t5 or f"google-t5/t5-{'small' if device == 'cpu' else 'large'}"
    scale = 1 if device == "cpu" else 4
    turns = 1 if quick else 2
    workload = Workload(turns, 48 * turns * scale, 8 * scale, seconds=25, quick=quick)
    with closing(read_records(data)) as records:
        figures = run_benchmark(records, roberta, t5, workload)
    figures["setup"] |= {"data": data.name, "device": jax.devices()[0].device_kind}
    rounded = json.loads(json.dumps(figures), parse_float=lambda text: float(f"{float(text):.4g}"))
    print(json.dumps(rounded) if as_json else yaml.safe_dump(rounded, sort_keys=False))


if __name__ == "__main__":
    run_script(benchmark)

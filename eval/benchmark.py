"""python eval/benchmark.py [--quick] [--json] DATA"""

import json
import multiprocessing
import os
import platform
import re
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
import yaml
from race.figures import Workload, run_benchmark
from race.side import Setup

from fairr_jax.cli.process import run_script
from fairr_jax.data.files.records import read_records
from fairr_jax.errors import InputError
from fairr_jax.reasoning.loading import model_folder
from fairr_jax.runtime.model_folder import ENTAILMENT, MODULES, READERS, SHIPPED_MODEL
from fairr_jax.training.exchange import export_parts

_Pretrained = Annotated[
    str | None, typer.Option(help="A hub name or a folder, for training and the bare passes.")
]


def benchmark(
    data: Annotated[Path, typer.Argument(help="Labelled theories; the first few are used.")],
    quick: Annotated[bool, typer.Option("--quick", help="Fewer questions and turns.")] = False,
    bfloat16: Annotated[
        bool, typer.Option(help="Race in it too. A processor without it takes many times as long.")
    ] = True,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    model: Annotated[
        Path, typer.Option(metavar="DIR", help="Makes the searches; it needs the paper's layouts.")
    ] = Path("base"),
    selector: Annotated[
        Path, typer.Option(metavar="DIR", show_default=False, help="An entailment selector's part.")
    ] = SHIPPED_MODEL / ENTAILMENT,
    roberta: _Pretrained = None,
    t5: _Pretrained = None,
) -> None:
    """Our speed against PyTorch and transformers, on the same weights."""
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
    scale, more = 1 if device == "cpu" else 4, 1 if quick else 3
    workload = Workload(
        questions=32 * more * scale,
        sentences=96 * more * scale,
        batch=8 * scale,
        turns=1 + 2 * more,
        other_turns=more,
        seconds=10,
        precisions=("float32", "bfloat16") if bfloat16 else ("float32",),
    )
    with TemporaryDirectory() as scratch, closing(read_records(data)) as records:
        os.environ["FAIRR_CACHE_DIR"] = scratch  # for the merged weights of each precision
        setup = Setup(
            model_folder(model), READERS["english"], selector, Path(scratch, "hf"), roberta, t5
        )
        parts = {name: setup.model / name for name in MODULES}
        parts |= {"reader": setup.reader, ENTAILMENT: selector}
        # In a process of its own, since each side inherits this one's peak memory.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as exporter:
            exporter.submit(export_parts, parts, setup.exported).result()
        figures = run_benchmark(records, setup, workload)
    figures["setup"] |= {
        "model": str(model),
        "roberta": roberta,
        "t5": t5,
        "data": data.name,
        "device": jax.devices()[0].device_kind,
        "processor": _processor(),
        "cores": os.cpu_count(),
        "versions": {name: version(name) for name in ("jax", "torch", "transformers")},
    }
    rounded = json.loads(json.dumps(figures), parse_float=lambda text: float(f"{float(text):.4g}"))
    print(json.dumps(rounded) if as_json else yaml.safe_dump(rounded, sort_keys=False))


def _processor() -> str:
    about = Path("/proc/cpuinfo")
    named = about.exists() and re.search(r"model name\s*: (.*)", about.read_text())
    return named[1] if named else platform.processor()


if __name__ == "__main__":
    run_script(benchmark)

"""python eval/reproduce.py PRESET --out DIR"""

import json
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from fairr_jax.cli.process import run_script
from fairr_jax.cli.terminal import notify
from fairr_jax.data.generate import generate_records
from fairr_jax.errors import InputError
from fairr_jax.io.json_files import read_json
from fairr_jax.io.records import read_records
from fairr_jax.io.writing import write_json, writing
from fairr_jax.runtime.model_folder import BASELINES, MODULES, SELECTORS
from fairr_jax.training.config import load_train_config
from fairr_jax.training.examples.datasets import Dataset

_SHARES = (10, 30, 100)  # of ParaRules' training theories, in percent
_DEPTHS = {"train": 3, "d0": 0, "d1": 1, "d2": 2, "d3": 3, "d5": 5, "d10": 10, "d20": 20}
_OFFICIAL = {
    "train": ("D0-D3", "train"),
    **{f"d{depth}": (f"D{depth}", "test") for depth in (0, 1, 2, 3, 5)},
    "pararules-train": ("ParaRules", "train"),
    "pararules": ("ParaRules", "test"),
}
_GENERATED_TRAINING, _GENERATED_TEST = 8000, 100  # theories


def reproduce(
    preset: Annotated[str, typer.Argument(help="A preset or a YAML file, as for `fairr train`.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Gets data/, models/ and tables/.")],
    archive: Annotated[Path | None, typer.Option(metavar="ZIP", help="ProofWriter's.")] = None,
    files: Annotated[
        list[str] | None,
        typer.Option("--file", metavar="NAME=FILE", help=f"For any of {', '.join(_OFFICIAL)}."),
    ] = None,
    theories: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Test on the first N of each file.")
    ] = None,
    overrides: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="For every training.")
    ] = None,
) -> None:
    """The data, FaiRR, both baselines and every table. Run it again to continue."""
    run = _Run(preset, out, archive, _named(files or ()), theories, overrides or ())
    fairr = run.train("fairr", MODULES)
    run.train("fairr", BASELINES)
    both, everyone = [fairr, fairr / "iter"], [fairr, fairr / "iter", fairr / "all"]
    d3, d5 = run.data("d3"), run.data("d5")
    subjects = run.perturbed(d3, "subject", *run.first)
    run.table("same_depth", [*map(run.data, ("d0", "d1", "d2")), d3], everyone)
    run.table("unseen_depth", [d5, run.data("d10"), run.data("d20")], everyone)
    run.table("robustness", [d3], both)
    run.table("precision_recall", [d3], both)
    run.table("budgets", [d5], both)
    run.table("run_time", [d5], both)
    run.table("error_analysis", [d3, subjects], everyone)
    run.table("input_ablation", [subjects], both)
    one_each = ("--variants", "1", "--no-originals")
    added = [run.perturbed(run.data("train"), kind, *one_each) for kind in ("subject", "attribute")]
    run.table("augmentation", [d3], [fairr, run.train("augmented", MODULES, added)])
    if run.official or "pararules" in run.files:
        run.table("pararules", [run.data("pararules")], [*both, *map(run.with_pararules, _SHARES)])
    else:
        notify("warning", "No ParaRules table: it needs --file pararules=FILE", "yellow")
    notify("info", f"The tables are in {out / 'tables'}", "dim")


def _named(files: Iterable[str]) -> dict[str, str]:
    named = {name: path for name, _, path in (item.partition("=") for item in files)}
    for name, path in named.items():
        if name not in _OFFICIAL:
            raise InputError(f"--file {name}: the names are {', '.join(_OFFICIAL)}")
        if not Path(path).is_file():
            raise InputError(f"--file {name}={path}: no such file")
    if ("pararules" in named) != ("pararules-train" in named):
        raise InputError("--file pararules and --file pararules-train go together")
    return named


class _Run:
    """Each step leaves its file last, and is skipped once that file is there."""

    def __init__(
        self,
        preset: str,
        out: Path,
        archive: Path | None,
        files: dict[str, str],
        theories: int | None,
        overrides: Sequence[str],
    ) -> None:
        self.out, self.archive, self.files = out, archive, files
        self.first = ["--theories", str(theories)] if theories else []
        # The generator's proofs have no limit, and the paper trains to depth 3.
        settings = ["generated=0", *overrides]
        self.config = load_train_config(preset, settings)
        self.official = bool(archive) or "proofwriter/D0-D3" in self.config.data
        self._training = [preset, *(word for each in settings for word in ("--set", each))]
        self._training += ["--archive", str(archive)] if archive else []
        for baseline in BASELINES:
            self.config.of(baseline)
        config, stored = self.config.model_dump(mode="json"), out / "reproduce.json"
        plan = {"config": config, "official": self.official, "files": files, "theories": theories}
        plan["format_version"] = 1
        if stored.exists() and read_json(stored) != plan:
            raise InputError(f"{out}: holds a run with other settings; choose another --out")
        write_json(stored, plan)

    def data(self, name: str) -> Path:
        if name in self.files:
            return Path(self.files[name])
        if self.official and name in _OFFICIAL:
            variant, split = _OFFICIAL[name]
            dataset = Dataset(f"proofwriter/{variant}", 1, None, self.archive, split)
            return self._write(f"{variant}-{split}", (r.raw for r, _ in dataset.records()))
        depth, training = _DEPTHS[name], name == "train"
        records = generate_records(
            _GENERATED_TRAINING if training else _GENERATED_TEST,
            seed=0 if training else 1,
            depth=depth,
            style="proofwriter" if depth <= 5 else "templates",
        )
        return self._write(f"generated-{name}", records)

    def perturbed(self, source: Path, kind: str, *options: str) -> Path:
        path = self.out / "data" / f"{source.name.partition('.')[0]}-{kind}.jsonl"
        _step(path, "-m", "fairr_jax", "perturb", source, "--kind", kind, *options, "--out", path)
        return path

    def train(self, name: str, modules: Sequence[str], added: Sequence[Path] = ()) -> Path:
        """Each added file weighs as much as its share of the theories."""
        folder, usual = self.out / "models" / name, self.data("train")
        from_archive = self.official and "train" not in self.files  # with its stages and dev split
        sources = ["proofwriter/D0-D3" if from_archive else f"{usual}:1"]
        sources += [f"{path}:{_size(path) / _size(usual):.4g}" for path in added]
        data = [word for source in sources for word in ("--data", source)]
        for module in modules:
            options = [*self._training, *data, "--module", module, "--out", str(folder)]
            _step(folder / module / "summary.json", "-m", "fairr_jax", "train", *options)
        return folder

    def with_pararules(self, percent: int) -> Path:
        whole, name = self.data("pararules-train"), f"pararules-{percent}"
        part = islice(read_records(whole), max(1, _size(whole) * percent // 100))
        share = self._write(name, (record.raw for record in part))
        if self.config.composer.layout == "paper":
            return self.train(name, MODULES, [share])
        # Word-level selectors see only what the composer has restated.
        folder, models = self.train(name, ["composer"], [share]), self.out / "models"
        for module in SELECTORS:
            unwanted = shutil.ignore_patterns("checkpoints", "logs")
            shutil.copytree(
                models / "fairr" / module, folder / module, ignore=unwanted, dirs_exist_ok=True
            )
        return folder

    def table(self, name: str, data: Sequence[Path], models: Sequence[Path]) -> None:
        script, tables = Path(__file__).with_name(f"{name}.py"), self.out / "tables"
        options = [word for model in models for word in ("--model", str(model))]
        _step(tables / f"{name}.md", script, *data, *options, *self.first, "--out", tables)

    def _write(self, name: str, records: Iterable[Any]) -> Path:
        path = self.out / "data" / f"{name}.jsonl"
        if not path.exists():
            with writing(path) as file:
                file.writelines(json.dumps(record) + "\n" for record in records)
        return path


def _size(path: Path) -> int:
    return sum(1 for _ in read_records(path))


def _step(result: Path, *arguments: str | Path) -> None:
    """In a process of its own, which gives the device's memory back when it ends."""
    if result.exists():
        return
    command = list(map(str, arguments))
    notify("running", shlex.join(["python", *command]), "bold")
    if status := subprocess.call([sys.executable, *command], stdout=subprocess.DEVNULL):
        raise typer.Exit(status)


if __name__ == "__main__":
    run_script(reproduce)

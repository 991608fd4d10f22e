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
from fairr_jax.data.files.records import read_records
from fairr_jax.data.generate import generate_records
from fairr_jax.errors import InputError
from fairr_jax.io.json_files import read_json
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
# Each script's files, and the baselines that stand beside FaiRR.
_TABLES: dict[str, tuple[Sequence[str], Sequence[str]]] = {
    "same_depth": (("d0", "d1", "d2", "d3"), BASELINES),
    "unseen_depth": (("d5", "d10", "d20"), BASELINES),
    "robustness": (("d3",), ("iter",)),
    "precision_recall": (("d3",), ("iter",)),
    "budgets": (("d5",), ("iter",)),
    "run_time": (("d5",), ("iter",)),
    "error_analysis": (("d3", "subjects"), BASELINES),
    "input_ablation": (("subjects",), ("iter",)),
    "rule_selector_ablation": (("d5",), ()),
    "seeds": (("d3", "d5"), ()),
    "augmentation": (("d3",), ()),
    "pararules": (("pararules",), ("iter",)),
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
    tables: Annotated[
        list[str] | None,
        typer.Option("--table", metavar="NAME", help="Only this script's tables. Repeatable."),
    ] = None,
    seeds: Annotated[int, typer.Option(min=1, help="Train FaiRR this often, for `seeds`.")] = 1,
    baselines: Annotated[bool, typer.Option(help="Also train ProofWriter's two.")] = True,
) -> None:
    """The data, FaiRR, both baselines and every table. Run it again to continue.

    It also trains the variants that Table 11 and ParaRules need, and prints each step's command.
    The generator is off in training, so no proof is deeper than 3. With no archive, a small preset
    gets generated files, and the ParaRules table needs --file pararules=FILE and --file
    pararules-train=FILE. Other settings in the same folder are refused.
    """
    if unknown := set(tables or ()) - set(_TABLES):
        raise InputError(f"--table {min(unknown)}: the names are {', '.join(_TABLES)}")
    run = _Run(preset, out, archive, _named(files or ()), theories, overrides or (), seeds)
    for baseline in BASELINES if baselines else ():
        run.config.of(baseline)
    fairr = run.train("fairr", MODULES)
    for name in tables or _TABLES:
        if name == "pararules" and not (run.official or "pararules" in run.files):
            notify("warning", "No ParaRules table: it needs --file pararules=FILE", "yellow")
            continue
        data, rivals = _TABLES[name]
        rivals = rivals if baselines else ()
        models = [fairr, *(run.train("fairr", [rival]) / rival for rival in rivals)]
        run.table(name, [*map(run.data, data)], [*models, *run.variants(name)])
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
        seeds: int,
    ) -> None:
        self.out, self.archive, self.files, self.seeds = out, archive, files, seeds
        self.first = ["--theories", str(theories)] if theories else []
        # The generator's proofs have no limit, and the paper trains to depth 3.
        settings = ["generated=0", *overrides]
        self.config = load_train_config(preset, settings)
        self.official = bool(archive) or "proofwriter/D0-D3" in self.config.data
        self._training = [preset, *(word for each in settings for word in ("--set", each))]
        self._training += ["--archive", str(archive)] if archive else []
        config, stored = self.config.model_dump(mode="json"), out / "reproduce.json"
        plan = {"config": config, "official": self.official, "files": files, "theories": theories}
        plan |= {"seeds": seeds, "format_version": 1}
        if stored.exists() and not _agrees(read_json(stored), plan):
            raise InputError(f"{out}: holds a run with other settings; choose another --out")
        write_json(stored, plan)

    def data(self, name: str) -> Path:
        if name == "subjects":
            return self.perturbed(self.data("d3"), "subject", *self.first)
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

    def variants(self, table: str) -> list[Path]:
        """The further models that one table needs."""
        if table == "seeds":
            later = range(self.config.seed + 1, self.config.seed + self.seeds)
            return [self.train(f"seed-{seed}", MODULES, seed=seed) for seed in later]
        if table == "augmentation":
            one_each, kinds = ("--variants", "1", "--no-originals"), ("subject", "attribute")
            added = [self.perturbed(self.data("train"), kind, *one_each) for kind in kinds]
            return [self.train("augmented", MODULES, added)]
        return [*map(self.with_pararules, _SHARES)] if table == "pararules" else []

    def train(
        self, name: str, modules: Sequence[str], added: Sequence[Path] = (), seed: int | None = None
    ) -> Path:
        """Each added file weighs as much as its share of the theories."""
        folder, usual = self.out / "models" / name, self.data("train")
        from_archive = self.official and "train" not in self.files  # with its stages and dev split
        sources = ["proofwriter/D0-D3" if from_archive else f"{usual}:1"]
        sources += [f"{path}:{_size(path) / _size(usual):.4g}" for path in added]
        data = [word for source in sources for word in ("--data", source)]
        data += [] if seed is None else ["--set", f"seed={seed}"]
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


def _agrees(stored: Any, plan: Any) -> bool:
    """Settings that a later release added or pinned are no difference."""
    if not (isinstance(stored, dict) and isinstance(plan, dict)):
        return bool(stored == plan)
    same_work = stored.get("files") == plan.get("files") and stored.get("seeds", 1) == plan.get(
        "seeds", 1
    )
    compared = {key: value for key, value in stored.items() if (key, value) != ("revision", None)}
    return same_work and all(_agrees(value, plan.get(key)) for key, value in compared.items())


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

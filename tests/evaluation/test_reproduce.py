"""Which commands `eval/reproduce.py` runs. The commands themselves have their own tests."""

from itertools import pairwise
from pathlib import Path

import pytest
import typer

from eval import reproduce
from fairr_jax import InputError
from tests.evaluation.oracle import random_raw, write_lines


class Commands(list):
    failing = None

    def __call__(self, command, stdout):
        """Leaves the file that the real command leaves."""
        options = dict(pairwise(command))
        out, name = Path(options["--out"]), Path(command[1]).stem
        if name == self.failing:
            return 3
        if "--module" in options:
            name = f"{out.name}/{options['--module']}"
            out = out / options["--module"] / "summary.json"
        elif "--kind" in options:
            name = out.name
        else:
            out /= f"{name}.md"
        out.parent.mkdir(parents=True, exist_ok=True)
        write_lines(out, [random_raw(0)])
        self.append((name, command))
        return 0


@pytest.fixture
def commands(monkeypatch):
    monkeypatch.setattr(reproduce.subprocess, "call", commands := Commands())
    monkeypatch.setattr(reproduce, "_GENERATED_TRAINING", 4)
    monkeypatch.setattr(reproduce, "_GENERATED_TEST", 1)
    return commands


def test_every_experiment_runs_once_across_an_interruption(commands, tmp_path):
    para = write_lines(tmp_path / "para.jsonl", map(random_raw, range(10)))
    files = [f"pararules={para}", f"pararules-train={para}"]
    commands.failing = "budgets"
    with pytest.raises(typer.Exit) as stop:
        reproduce.reproduce("smoke", tmp_path, files=files)
    commands.failing = None
    reproduce.reproduce("smoke", tmp_path, files=files)
    ran = dict(commands)
    assert (stop.value.exit_code, len(ran)) == (3, len(commands))
    scripts = Path(reproduce.__file__).parent.glob("*.py")
    experiments = {path.stem for path in scripts if "run_experiment(" in path.read_text()}
    assert experiments | {"fairr/composer", "fairr/iter", "fairr/all"} <= ran.keys()
    assert "pararules" not in " ".join(ran["fairr/composer"]).replace(str(tmp_path), "")
    assert f"{tmp_path}/data/pararules-30.jsonl:0.75" in ran["pararules-30/composer"]


def test_other_settings_are_refused(commands, tmp_path):
    reproduce.reproduce("smoke", tmp_path)
    with pytest.raises(InputError, match="other settings"):
        reproduce.reproduce("smoke", tmp_path, overrides=["steps=1"])


def test_a_picked_table_trains_only_what_it_needs(commands, tmp_path):
    reproduce.reproduce("smoke", tmp_path, tables=["seeds"], seeds=2)
    modules = ("rule_selector", "fact_selector", "composer")
    trained = [f"{model}/{module}" for model in ("fairr", "seed-1") for module in modules]
    assert [name for name, _ in commands] == [*trained, "seeds"]
    assert "seed=1" in dict(commands)["seed-1/composer"]
    with pytest.raises(InputError, match="--table depth: the names are same_depth"):
        reproduce.reproduce("smoke", tmp_path, tables=["depth"])

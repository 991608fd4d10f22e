"""The docs' `sh` and `python` blocks run as printed, and their tables and links hold."""

import importlib
import re
import runpy
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from fairr_jax.reading.notation import parse_meaning

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, languages):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```({languages})\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.fixture
def in_a_clone(tmp_path, monkeypatch):
    for name in ("examples", "eval", "train"):
        shutil.copytree(ROOT / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "sh|python")], ids=lambda page: page.name
)
def test_snippets_run(page, fairr, in_a_clone, monkeypatch):
    names = {}
    for language, code in blocks(page, "sh|python"):
        if language == "python":
            exec(code, names)
            continue
        for line in code.replace("\\\n", " ").splitlines():
            program, *arguments = shlex.split(line, comments=True)
            if program == "fairr":
                outcome = fairr(*arguments)
                assert outcome.status == 0, outcome.err
                continue
            assert program == "python", line
            monkeypatch.setattr(sys, "argv", arguments)
            with pytest.raises(SystemExit) as stop:
                runpy.run_path(arguments[0], run_name="__main__")
            assert not stop.value.code


def test_the_readme_command_proves_its_example(fairr, in_a_clone):
    (_, command), *_ = blocks(ROOT / "README.md", "bash")
    outcome = fairr(*shlex.split(command.split("bin/fairr")[1]))
    assert (outcome.status, outcome.out.split()[0], outcome.err) == (0, "True", "")


def test_sentences_are_read_as_the_language_page_says(reasoner):
    text = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| [^|]+ \| ([^|]+\.) \| ([^|]+\.) \|$", text, re.MULTILINE)
    assert len(rows) > 15
    for written, meaning in rows:
        (reading,) = reasoner.read(written)
        assert (" ".join(reading.meaning), reading.warning) == (meaning, None)


def test_the_public_names_are_those_of_the_manual():
    text = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(fairr_jax[\w.]*)` \| (.+) \|$", text, re.MULTILINE)
    assert len(rows) == 6
    for name, listed in rows:
        module = importlib.import_module(name)
        assert sorted(module.__all__) == sorted(re.findall(r"`(\w+)`", listed))
        assert all(hasattr(module, each) for each in module.__all__)


def test_the_notation_page_is_in_the_notation():
    text = (ROOT / "docs" / "notation.md").read_text(encoding="utf-8").replace("\\|", "|")
    formulas = re.findall(r"^\| [^|]+ \| `(.+)` \|$", text, re.MULTILINE)
    assert len([parse_meaning(formula) for formula in formulas]) > 10


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []

"""What the second release wrote still opens, resumes and runs. `README.md` lists it."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from fairr_jax import Reasoner
from fairr_jax.page.drafts import DraftFile
from fairr_jax.runtime.model_folder import SHIPPED_MODEL, load_config
from tests.compat.test_df582f7 import lines
from tests.training.runs import largest_difference, read

RELEASED = Path(__file__).parent / "41aa708"
SLOTS_PARTS = ("fact_selector", "composer")
THEORY = "Ann is red. Red things are big."


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def model(tmp_path):
    """As that release shipped it. The weights of a `slots` part no longer matter."""
    for name in ("rule_selector", "reader"):
        shutil.copytree(SHIPPED_MODEL / name, tmp_path / "model" / name)
    for name in SLOTS_PARTS:
        shutil.copytree(RELEASED / "finished" / name, tmp_path / "model" / name)
    return tmp_path / "model"


@pytest.mark.parametrize("has_reader", [True, False])
def test_a_folder_with_slots_parts_gives_the_answers_that_it_gave(fairr, model, has_reader):
    if not has_reader:
        shutil.rmtree(model / "reader")
    fairr("predict", RELEASED / "rows.jsonl", "--model", model, "--out", out := model / "now.jsonl")
    then, now = lines(RELEASED / "predictions.jsonl"), lines(out)
    assert [(each["answer"], each["proof"], each["engine"]) for each in now] == [
        (each["answer"], each["proof"], "exact") for each in then
    ]
    assert len(now) == 5


def test_beside_a_users_module_a_slots_part_is_the_shipped_network(model, reasoner):
    stored = Reasoner.load(model)
    own = SimpleNamespace(compose=reasoner.composer.compose, trained_for=["refuse"])
    mixed = Reasoner(stored.rule_selector, stored.fact_selector, own).prove(THEORY, "Ann is big.")
    by_paper = stored.prove(THEORY, "Ann is big.", search="paper")
    assert [(each.answer, each.engine) for each in (mixed, by_paper)] == [("True", "networks")] * 2


def test_a_folder_with_slots_parts_is_scored_and_fine_tuned(fairr, model, tmp_path):
    data = RELEASED.with_name("df582f7") / "theories.jsonl"
    assert fairr("eval", data, "--model", model, "--out", tmp_path).status == 0
    assert read(tmp_path / "report.json")["proof_accuracy"] == 100
    # An earlier fine-tune has copies of them, which a later one may train over.
    options = "--module", "composer", "--steps", 0
    for out, init in ((tmp_path / "new", model), (model, "shipped")):
        (model / "composer/run.json").unlink(missing_ok=True)
        (model / "composer/summary.json").unlink(missing_ok=True)
        outcome = fairr("train", "finetune", "--init", init, "--out", out, *options)
        assert outcome.status == 0, outcome.err
        assert largest_difference(out / "composer", SHIPPED_MODEL / "composer") == 0


@pytest.mark.parametrize("state", ["unfinished", "finished"])
def test_a_run_goes_on_without_its_slots_parts(fairr, tmp_path, state):
    run = shutil.copytree(RELEASED / state, tmp_path / "run")
    before = [contents(run / name) for name in SLOTS_PARTS]
    outcome = fairr("train", RELEASED / "mine.yaml", "--out", run)
    assert outcome.status == 0, outcome.err
    assert outcome.err.count("its run has the slots layout, which is gone") == 2
    assert [contents(run / name) for name in SLOTS_PARTS] == before
    assert read(run / "reader/summary.json")["resumed_from_step"] == 1
    assert load_config(run / "reader", "reader").trained_on["steps"] == 60
    assert Reasoner.load(run, reader="small").prove(THEORY, "Ann is big.").answer == "True"


def test_a_run_of_a_later_format_is_refused(fairr, tmp_path):
    run = shutil.copytree(RELEASED / "finished", tmp_path / "run")
    (run / "reader/run.json").write_text(json.dumps({"format_version": 3}))
    outcome = fairr("train", RELEASED / "mine.yaml", "--out", run)
    assert outcome.status == 2 and "format version 3; this release reads 1 to 2" in outcome.err


def test_a_fine_tuned_pretrained_reader_opens_and_reads(monkeypatch, tmp_path):
    monkeypatch.chdir(RELEASED)  # where its pretrained network is
    monkeypatch.setenv("FAIRR_CACHE_DIR", str(tmp_path))
    reasoner = Reasoner.load(reader="english/reader")
    assert reasoner.reader.config.layout == "paper"
    (reading,) = reasoner.read("Ann is red.")
    assert reading.text == "Ann is red." and reading.warning  # two steps taught it nothing


def test_a_question_file_passes(fairr):
    outcome = fairr("test", RELEASED / "socrates.txt", RELEASED / "socrates.questions.json")
    assert outcome.status == 0, outcome.out


def test_a_draft_opens_whole(tmp_path):
    path = Path(shutil.copy(RELEASED / "draft.json", tmp_path))
    assert DraftFile(path).read() == read(RELEASED / "draft.json") | {"version": 2}

import pytest

from fairr_jax.runtime.model_folder import MODULES
from fairr_jax.training.config import load_train_config
from fairr_jax.training.run_folder import RunFolder
from tests.training.theories import record, write_lines


@pytest.mark.parametrize("preset", ["smoke", "small", "finetune", "base", "paper", "paper-stop"])
def test_a_bare_field_changes_every_module_and_a_named_one_only_its_own(preset):
    config = load_train_config(preset, ["batch=12", "rule_selector.optimizer.learning_rate=3e-3"])
    assert [getattr(config, module).batch for module in MODULES] == [12] * 3
    assert config.rule_selector.optimizer.learning_rate == 0.003
    assert config.fact_selector.optimizer == load_train_config(preset).fact_selector.optimizer


def test_paper_stop_differs_from_paper_only_in_its_selectors_examples():
    changes = [f"{module}.examples=paper_exhaustive" for module in MODULES[:2]]
    assert load_train_config("paper-stop") == load_train_config("paper", changes)
    assert load_train_config("paper-stop") != load_train_config("paper")


def test_a_remote_folder_keeps_its_address():
    assert str(RunFolder("gs://bucket/run", "composer", {}).path) == "gs://bucket/run/composer"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--set", "composer.bacth=4"], "composer.bacth"),
        (["--set", "bacth=4"], "bacth"),
        (["--set", "batch=many"], "valid integer"),
        (["--set", "batch"], "expected KEY=VALUE"),
        (["--set", "shapes=[[64,8],[32,16]]"], "must hold all the others"),
        (["--set", "steps=null"], "give steps or epochs"),
        (["--set", "generated=0"], "rule_selector, fact_selector, composer: nothing to train on"),
        (["--set", "composer.shapes=[[64,0]]"], "target length above 0"),
        (["--set", "composer.layout=paper"], "needs `pretrained`"),
        (["--set", "composer.network.pointer=false"], "pointer"),
        (["--set", "composer.layout=slots"], "the slots layout is gone"),
        (["--set", "slots=false"], "with `slots` off"),
        (["--data", "absent.jsonl"], "absent.jsonl: No such file"),
        (["--data", "theories.jsonl:0"], "a weight must be above zero"),
        (["--data", "long.jsonl"], "composer: long.jsonl, line 1: an example needs the shape"),
        (["--data", "new.jsonl"], "new.jsonl, line 1: this composer only copies words"),
        (["--init", "."], "not a whole model folder"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(
    fairr, tmp_path, monkeypatch, arguments, complaint
):
    monkeypatch.chdir(tmp_path)
    write_lines(tmp_path / "theories.jsonl", [record()])
    step = {"rule": "Red things are big.", "facts": ["Ann is red."]}
    write_lines(tmp_path / "long.jsonl", [step | {"conclusion": "Ann is big " * 9}])
    write_lines(tmp_path / "new.jsonl", [step | {"conclusion": "Ann is huge."}])
    outcome = fairr("train", "smoke", "--out", "run", *arguments)
    assert outcome.status == 2 and complaint in outcome.err
    assert not (tmp_path / "run").exists()


def test_a_model_that_no_run_made_is_not_overwritten(fairr, tmp_path):
    (tmp_path / "composer").mkdir()
    (tmp_path / "composer/model.safetensors").write_text("precious")
    outcome = fairr("train", "smoke", "--out", tmp_path)
    assert outcome.status == 2 and "holds a model already" in outcome.err

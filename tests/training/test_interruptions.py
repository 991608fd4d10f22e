"""A `smoke` run that is killed, stopped or damaged ends as an unbroken one does."""

import shutil
import signal
import time

import pytest

from fairr_jax import InputError, Reasoner
from fairr_jax.models.arrays import fingerprint
from fairr_jax.runtime.model_folder import MODULES, load_weights
from tests.training.runs import finished, read

RULES = ("train", "smoke", "--module", "rule_selector")


@pytest.fixture(scope="module")
def unbroken(spawn, tmp_path_factory):
    out = tmp_path_factory.mktemp("unbroken")
    finished(spawn(["train", "smoke", "--out", out]))
    return out


@pytest.fixture
def copy(unbroken, tmp_path):
    return shutil.copytree(unbroken, tmp_path / "run")


def result(out, module="rule_selector"):
    return read(out / module / "summary.json")["parameters_sha256"]


def send_when(process, number, folder, pattern):
    while not any(folder.glob(pattern)):
        assert process.poll() is None, process.communicate()[1]
        time.sleep(0.002)
    process.send_signal(number)


def test_smoke_leaves_a_described_model_that_proves(unbroken):
    for module in MODULES:
        summary, config = (read(unbroken / module / f"{n}.json") for n in ("summary", "config"))
        assert (summary["steps"], summary["resumed_from_step"]) == (40, 0)
        assert summary["parameters_sha256"] == fingerprint(load_weights(unbroken / module)[1])
        assert (config["trained_on"]["steps"], config["trained_on"]["data"]) == (
            40,
            {"generated": 1},
        )
        assert b"dev/right" in next((unbroken / module / "logs").iterdir()).read_bytes()
    assert Reasoner.load(unbroken, checkpoint="best").default_search == "full"


def test_a_run_in_a_relative_folder_survives_kills_and_a_sigterm(unbroken, spawn, tmp_path):
    command, out = ["train", "smoke", "--out", "runs/a"], tmp_path / "runs/a"
    process = spawn(command, cwd=tmp_path)
    send_when(process, signal.SIGKILL, out, "rule_selector/checkpoints/20*")  # while it saves
    finished(process, -signal.SIGKILL)
    process = spawn(command, cwd=tmp_path)
    send_when(process, signal.SIGTERM, out, "fact_selector/logs/*")
    errors = finished(process, 128 + signal.SIGTERM)
    assert "the same command resumes" in errors and "Traceback" not in errors
    with pytest.raises(InputError, match="its run has not ended"):
        load_weights(out / "fact_selector")
    saved, _ = load_weights(out / "fact_selector", "latest")
    finished(spawn(command, cwd=tmp_path))
    assert read(out / "fact_selector/summary.json")["resumed_from_step"] == saved > 0
    assert [result(out, m) for m in MODULES] == [result(unbroken, m) for m in MODULES]


def flip_a_byte(checkpoint):
    largest = max(checkpoint.rglob("d/*"), key=lambda path: path.stat().st_size)
    content = bytearray(largest.read_bytes())
    content[len(content) // 2] ^= 1
    largest.write_bytes(content)


def empty_every_file(checkpoint):
    for path in checkpoint.rglob("*"):
        if path.is_file():
            path.write_bytes(b"")


def test_damaged_checkpoints_are_named_and_the_one_before_is_used(unbroken, copy, spawn):
    checkpoints = copy / "rule_selector/checkpoints"
    empty_every_file(checkpoints / "40")
    assert load_weights(copy / "rule_selector", "latest")[0] == 30
    flip_a_byte(checkpoints / "30")
    errors = finished(spawn([*RULES, "--out", copy]))
    assert f"{checkpoints / '40'} is damaged" in errors
    assert f"{checkpoints / '30'} is damaged" in errors
    assert read(copy / "rule_selector/summary.json")["resumed_from_step"] == 20
    assert result(copy) == result(unbroken)
    assert load_weights(copy / "rule_selector", "latest")[0] == 40


def test_a_run_opens_at_its_best_latest_or_a_named_step(unbroken):
    part = unbroken / "composer"
    assert load_weights(part, "best")[0] == read(part / "summary.json")["best"]["step"]
    assert fingerprint(load_weights(part, "latest")[1]) == result(unbroken, "composer")
    assert fingerprint(load_weights(part, "30")[1]) != result(unbroken, "composer")
    assert Reasoner.load(unbroken, checkpoint=30).composer.config.trained_on["steps"] == 30
    with pytest.raises(InputError, match="no checkpoint at step 7; it has 20, 30, 40"):
        load_weights(part, 7)
    with pytest.raises(InputError, match="use best, latest or a step"):
        load_weights(part, "newest")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (("--set", "seed=1"), "seed was 0 and is now 1"),
        (("--steps", 50), "steps was 40 and is now 50"),
        (("--set", "composer.optimizer.learning_rate=0.5"), "composer: "),
    ],
)
def test_resuming_under_another_config_is_refused(copy, fairr, change, complaint):
    before = {path: path.stat().st_mtime_ns for path in copy.rglob("*")}
    outcome = fairr("train", "smoke", "--out", copy, *change)
    assert outcome.status == 2 and "different config" in outcome.err and complaint in outcome.err
    assert before == {path: path.stat().st_mtime_ns for path in copy.rglob("*")}


def test_training_one_module_from_a_model_leaves_a_whole_model(unbroken, fairr, tmp_path):
    for module in MODULES[:2]:  # the second takes the place of the copy that the first left
        options = ("--init", unbroken, "--module", module, "--steps", 0)
        assert fairr("train", "smoke", "--out", tmp_path, *options).status == 0
    for module in MODULES:
        assert fingerprint(load_weights(tmp_path / module)[1]) == result(unbroken, module)
    in_place = ("--init", tmp_path, "--module", "composer", "--out", tmp_path)
    assert "holds a model already" in fairr("train", "smoke", *in_place).err


def test_init_carries_weights_abilities_and_history(unbroken, fairr, tmp_path):
    plain = (
        "--set",
        "mixture.refusals=0",
        "--set",
        "forget=[restate]",
        "--set",
        "network.width=48",
    )
    outcome = fairr("train", "smoke", "--out", tmp_path, "--init", unbroken, "--steps", 0, *plain)
    assert outcome.status == 0 and "--init decides width" in outcome.err
    assert [result(tmp_path, m) for m in MODULES] == [result(unbroken, m) for m in MODULES]
    config = read(tmp_path / "composer/config.json")
    assert (config["trained_for"], config["trained_on"]["after"]["steps"]) == (["refuse"], 40)

from fairr_jax.evaluation.loading import load_system
from tests.training.runs import finished, read


def test_a_baseline_trains_on_a_file_and_is_scored(spawn, tmp_path):
    data, run = tmp_path / "d2.jsonl", tmp_path / "run"
    options = ["--module", "all", "--data", data, "--set", "generated=0", "--steps", "2"]
    finished(
        spawn(
            [
                "generate",
                "--style",
                "proofwriter",
                "--depth",
                "2",
                "--theories",
                "2",
                "--out",
                data,
            ],
            ["train", "smoke", "--out", run, *options],
            ["eval", data, "--model", run / "all", "--out", tmp_path],
        )
    )
    report = read(tmp_path / "report.json")
    assert {fault["culprit"] for fault in report["faults"]} == {"baseline"}
    system = load_system(run / "all")
    assert (system.training_data, system.deepest_training_proof) == ("d2.jsonl", "2")

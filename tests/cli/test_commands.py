import json

import pytest

RECORD = {
    "id": "a",
    "triples": {"triple1": {"text": "Ann is red."}},
    "rules": {"rule1": {"text": "Red things are big."}},
    "questions": {"Q1": {"question": "Ann is big."}},
}
ANSWER = {
    "answer": "True",
    "proof": "((triple1) -> rule1)",
    "steps": [
        {"rule": "Red things are big.", "facts": ["Ann is red."], "conclusion": "Ann is big."}
    ],
    "inferences": ["Ann is big."],
    "warnings": [],
    "doubts": [],
    "checked": True,
    "engine": "networks",
    "assumptions": [],
    "value": None,
    "follow_ups": [],
    "matches": [],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "theory.txt").write_text("Ann is red. Red things are big.")
    (tmp_path / "empty.txt").write_text("\n")
    (tmp_path / "data.jsonl").write_text(json.dumps(RECORD))
    (tmp_path / "broken.jsonl").write_text(json.dumps(RECORD) + '\n{"id": ')
    (tmp_path / "out.jsonl").write_text("earlier")
    return tmp_path


def test_prove_prints_one_json_object(fairr):
    outcome = fairr("prove", "theory.txt", "Ann is big.", "--json")
    assert (outcome.status, json.loads(outcome.out)) == (0, ANSWER | {"engine": "exact"})


def test_predict_answers_every_question(fairr, folder):
    lines = [json.dumps(RECORD | {"id": n}) for n in range(33)]
    (folder / "many.jsonl").write_text("\n".join(lines))
    assert fairr("predict", "many.jsonl", "--out", "out.jsonl").status == 0
    written = [json.loads(line) for line in (folder / "out.jsonl").read_text().splitlines()]
    assert written == [{"id": n, "question": "Q1", **ANSWER} for n in range(33)]


def test_rows_that_share_a_theory_give_its_warning_once(fairr, folder):
    row = {"theory": "Colours\n\nAnn is red.", "question": "Is Ann red?"}
    (folder / "rows.jsonl").write_text("\n".join(json.dumps(row | {"id": n}) for n in range(3)))
    run = fairr("predict", "rows.jsonl", "--out", "out.jsonl")
    assert run.err.count("taken as a title") == 1


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("prove missing.txt Ann", "missing.txt"),
        ("prove empty.txt Ann", "empty"),
        ("prove theory.txt Ann --model nowhere", "no such model folder"),
        ("prove theory.txt Ann --model .", "rule_selector"),
        ("predict broken.jsonl --out out.jsonl", "line 2"),
        ("predict data.jsonl --out data.jsonl", "overwrite"),
        ("predict data.jsonl --out out.jsonl --model nowhere", "no such model folder"),
        ("generate --depth 99 --out out.jsonl", "limits"),
        ("train huge --out run", "no such preset"),
        ("train smoke --out run --set composer.bach=4", "bach"),
    ],
)
def test_bad_input_exits_2_and_changes_nothing(command, cause, fairr, folder):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    outcome = fairr(*command.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before

"""The two measurements of deciding, on a policy of our own."""

import json

import ceiling
import pytest
import replay

from fairr_jax import InputError, Reasoner
from tests.llm.mock_model import CASE, MEANINGS, POLICY, QUESTION

LABELS = {
    "Q1": {"question": QUESTION, "answer": True},
    "Q2": {"question": "How much?", "answer": True, "value": {"number": 50, "unit": "EUR"}},
}
ROW = {"id": "pass", "theory": POLICY, "case": f"{CASE} My rent is £500.", "questions": LABELS}


@pytest.fixture
def data(tmp_path):
    (path := tmp_path / "rows.jsonl").write_text(json.dumps(ROW) + "\n")
    return path


def test_replay_asks_what_the_product_asks_in_three_passes(
    model, data, tmp_path, monkeypatch, capsys
):
    model.meanings["How much?"] = "I's pass: is ?"
    for label in LABELS.values():
        Reasoner.load(reader="llm:replay").decide(POLICY, label["question"], ROW["case"])
    monkeypatch.setenv("FAIRR_KEEP_NOTHING", "1")
    (replies := tmp_path / "replies").mkdir()
    asked = []
    for number in range(3):
        list(replay.one_pass([ROW], client := replay.Replay(replies)))
        asked += client.pending.values()
        lines = (json.dumps({"id": n, "reply": model.reply(r)}) for n, r in client.pending.items())
        replay.main(data, tmp_path)
        assert all(name in (tmp_path / "pending.md").read_text() for name in client.pending)
        (replies / f"{number}.jsonl").write_text("\n".join(lines))
    assert len(asked) == len(model.requests) == 5
    assert all(request in asked for request in model.requests)
    replay.main(data, tmp_path)
    assert not (tmp_path / "pending.md").exists()
    assert "1 of 2 right" in capsys.readouterr().out  # pounds are no euros


def test_the_ceiling_keeps_its_meanings_by_position(data, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(ceiling, "LABELS", tmp_path / "labels.jsonl")
    meanings = {
        "policy": list(MEANINGS.values())[:2],
        "case": ["I: is a resident", "I's age: is 71 years", "I's rent: is £500"],
        "questions": ["I: can have a pass", "I's pass: is ?"],
    }
    (written := tmp_path / "meanings.json").write_text(json.dumps({"pass": meanings}))
    ceiling.pack(data, written)
    assert "resident" not in ceiling.LABELS.read_text()
    ceiling.score(data)
    assert "1 of 2 right" in capsys.readouterr().out
    data.write_text(json.dumps(ROW | {"case": "Another."}))
    with pytest.raises(InputError, match="rows that were labelled"):
        ceiling.score(data)

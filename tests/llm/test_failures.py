"""Each failure ends in a retry or a clear error, and what was already read is kept."""

import json

import pytest

from fairr_jax import InputError, Reasoner
from fairr_jax.llm import client, reading
from tests.llm.mock_model import CASE, MEANINGS, POLICY, QUESTION, completion, data_of

FIRST, SECOND = list(MEANINGS)[:2]
MISHAPS = {
    "Error code: 429": (429, '{"error": {"message": "slow down"}}'),
    "Error code: 500": (500, '{"error": {"message": "oops"}}'),
    r"a refusal \(I would rather not\)": (200, completion(None, refusal="I would rather not")),
    "by a content filter": (200, completion(None, "content_filter")),
    "cut off": (200, completion('{"meanings": [{"id": 0, "mea', "length")),
    "not the JSON that was asked for": (200, completion("Certainly! Here you are.")),
    "it was empty": (200, "{}"),
}


def read(text=POLICY):
    return Reasoner.load(reader="llm:mock").read(text)


def meant(*meanings):
    rows = [{"id": number, "meaning": each} for number, each in enumerate(meanings)]
    return json.dumps({"meanings": rows})


@pytest.mark.parametrize("mishap", MISHAPS.values())
def test_one_failure_is_retried(model, mishap):
    model.mishaps = [mishap]
    assert [bool(each.meaning) for each in read()] == [True, True]
    assert len(model.requests) == 2


@pytest.mark.parametrize(("cause", "mishap"), MISHAPS.items())
def test_a_lasting_failure_is_named(model, cause, mishap):
    model.mishaps = [mishap] * 9
    with pytest.raises(InputError, match=f"llm:mock.*{cause}"):
        read()
    assert len(model.requests) <= 1 + client.TRIES


def test_a_timeout_is_retried_and_then_named(model, monkeypatch):
    monkeypatch.setattr(client, "SECONDS", 0.3)
    monkeypatch.setattr(client, "TRIES", 1)
    model.mishaps = ["silence"] * 2
    with pytest.raises(InputError, match=r"llm:mock at http://127.0.0.1.*timed out"):
        read()


@pytest.mark.parametrize("mishap", [(200, "<html>"), (404, '{"error": {"message": "no model"}}')])
def test_a_server_that_is_no_chat_model_is_named(model, mishap):
    model.mishaps = [mishap]
    with pytest.raises(InputError, match=r"llm:mock at http://127\.0\.0\.1"):
        read()


def test_a_code_fence_round_the_reply_does_not_matter(model):
    model.mishaps = [(200, completion(f"```json\n{meant('Al: is big')}\n```"))]
    assert [each.meaning for each in read("Al is big.")] == [("Al is big.",)]
    assert len(model.requests) == 1


def test_a_second_run_asks_only_for_the_rest(model, monkeypatch, fairr, tmp_path):
    monkeypatch.setattr(reading, "_AT_ONCE", 1)
    (policy := tmp_path / "policy.txt").write_text(POLICY)
    model.mishaps = [None, *[MISHAPS["Error code: 500"]] * (1 + client.TRIES)]
    failed = fairr("read", policy, "--reader", "llm:mock")
    assert failed.status != 0 and "Error code: 500" in failed.err
    model.requests.clear()
    assert fairr("read", policy, "--reader", "llm:mock").status == 0
    (data,) = map(data_of, model.requests)
    assert data["write"] == [1] and "can have a pass" in data["document"][0]["meaning"]


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (meant(MEANINGS[FIRST]), "id 1 has no meaning"),
        (meant(MEANINGS[FIRST], "no meaning at all"), "for id 1"),
        (meant(MEANINGS[FIRST], "X's fee for Y: is £1"), "more than one variable"),
        (meant(MEANINGS[FIRST], "X's fee: is {£1 per day * X's stay}"), "the plain amount"),
        (meant("all of * => X: can have a pass", MEANINGS[SECOND]), "id 0 has a hole"),
    ],
)
def test_the_model_is_told_what_was_wrong(model, reply, fault):
    model.mishaps = [(200, completion(reply))]
    assert [bool(each.meaning) for each in read()] == [True, True]
    assert fault in model.requests[1]["messages"][-1]["content"]


def test_an_item_needs_a_hole_to_fill(model):
    model.mishaps = [(200, completion(meant("X: can join", "X: sings")))]
    read("You can join if you:\n\n- sing")
    assert "id 0, needs a hole" in model.requests[1]["messages"][-1]["content"]


def test_one_meaning_that_stays_faulty_loses_no_other(model):
    model.meanings[SECOND] = "this is no meaning"
    first, second = read()
    assert first.meaning and not second.meaning and "left out" in second.warning


@pytest.mark.parametrize("values", [[], ["71"], ["elderly"]])
def test_a_value_in_the_wrong_form_is_asked_for_again(model, values):
    model.findings["My age is ?."] = {"finding": "meets", "quotes": ["71"], "values": values}
    assert Reasoner.load(reader="llm:mock").decide(POLICY, QUESTION, CASE).answer == "Unknown"
    assert any("one plain value" in each["messages"][-1]["content"] for each in model.requests)


def test_a_document_past_the_limit_is_not_sent(model, monkeypatch):
    monkeypatch.setattr(reading, "MAX_LINES", 1)
    with pytest.raises(InputError, match="1 sentences at most"):
        read()
    assert model.requests == []

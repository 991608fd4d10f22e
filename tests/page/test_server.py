import io
import json
import mimetypes
import socket
from types import SimpleNamespace

import pytest

from fairr_jax.cli.serve import _EXAMPLE, _EXAMPLE_QUESTION
from fairr_jax.documents.sentence import Sentence
from fairr_jax.documents.sentences import split_sentences
from fairr_jax.page import server
from fairr_jax.page.abandoning import Abandoned, WatchfulReasoner, has_hung_up
from fairr_jax.page.listening import listen
from fairr_jax.page.opening import editable_text
from fairr_jax.page.progress import Progress
from fairr_jax.reasoning.reasoner import Reasoner
from tests.reasoning.scripted import Scripted

QUESTION = {"theory": "Ann is red. Red things are big.", "statement": "Ann is big."}


@pytest.fixture
def client(make_app):
    return make_app().test_client()


@pytest.fixture
def serve(fairr, monkeypatch, tmp_path):
    """Runs the command up to where it would wait, and gives a client of its application."""
    monkeypatch.setattr("platformdirs.user_state_path", lambda name: tmp_path)
    apps = []

    def serving(app, listener):
        apps.append(app)
        return SimpleNamespace(host="", port=0, serve_forever=lambda: None)

    def run(*arguments):
        assert fairr("serve", *arguments, "--port", 0).status == 0
        return apps[-1].test_client()

    monkeypatch.setattr(server, "serving", serving)
    return run


@pytest.mark.parametrize("path", ["/", "/start", "/static/page.js"])
def test_only_local_host_names_are_served(client, path):
    def status(host):
        with client.get(path, headers={"Host": host}) as response:
            return response.status_code

    assert [status("127.0.0.1:8765"), status("localhost:8765")] == [200, 200]
    assert [status("example.test"), status("localhost.example.test:8765")] == [400, 400]


@pytest.mark.parametrize(
    ("path", "sent", "status", "message"),
    [
        ("/prove", {"json": QUESTION | {"theory": "a" * 200_000}}, 413, "limit of 200,000 bytes"),
        ("/prove", {"data": QUESTION}, 415, "application/json"),
        ("/prove", {"json": [1]}, 400, "a JSON object"),
        ("/prove", {"json": {"statement": "A."}}, 400, "theory: Field required"),
        ("/prove", {"data": "[" * 100_000, "content_type": "application/json"}, 400, "too deeply"),
        ("/prove", {"json": QUESTION | {"theory": "\n\nAnn <!-- is"}}, 400, "line 3"),
        ("/prove", {"json": QUESTION | {"reader": "a/folder"}}, 400, "use small, other"),
        ("/prove", {"json": QUESTION | {"logic": "fuzzy"}}, 400, "no such logic"),
        ("/open/theory", {"data": "A.", "content_type": "text/plain"}, 415, "octet-stream"),
        ("/draft/draft", {"json": {"version": 3}}, 400, "version"),
        ("/draft/another", {"json": {}}, 409, "another theory"),
        ("/save/another", {"json": {}}, 409, "another theory"),
        ("/save/draft", {"json": {"theory": "A.", "over": "0"}}, 409, "rules.md has changed"),
        ("/table", {"json": QUESTION | {"name": "a.ods", "content": ""}}, 400, "a.ods: a table"),
        (
            "/open/theory?name=a.csv",
            {"data": "a,b", "content_type": "application/octet-stream"},
            400,
            "goes in with Table",
        ),
    ],
)
def test_bad_requests_are_refused_with_their_cause(client, path, sent, status, message):
    response = client.post(path, **sent)
    assert response.status_code == status
    assert message in response.json["error"]


def test_a_guessed_title_is_among_the_warnings(client):
    reply = client.post("/read", json={"theory": "Colours\nAnn is big."})
    assert "taken as a title" in reply.json["notes"][0]


def test_a_draft_that_cannot_be_read_is_set_aside(client, tmp_path):
    (tmp_path / "draft.json").write_text("{my rules")
    assert client.get("/start").json["draft"] is None
    assert (tmp_path / "draft.unread").read_text() == "{my rules"


def test_the_port_is_on_loopback_and_a_busy_one_is_refused(fairr):
    with listen(0) as listener:
        host, port = listener.getsockname()
        outcome = fairr("serve", "--port", port)
    assert (host, outcome.status) == ("127.0.0.1", 2)
    assert f"cannot use port {port}" in outcome.err


def test_the_commands_options_and_files_reach_the_page(serve, tmp_path, monkeypatch):
    text = "# Mine\nAnn is red.  # why\n"
    questions = [{"question": "Is Ann red?", "expected": "True"}]
    (listed := tmp_path / "q.json").write_text(json.dumps({"version": 1, "questions": questions}))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    monkeypatch.setattr("fairr_jax.paper.composer.network.NetworkComposer.compose", None)
    options = "--logic", "closed", "--no-check", "--engine", "exact", "--reader", "small"
    client = serve("-", listed, *options)
    start = client.get("/start").json
    assert (start["values"]["theory"], start["values"]["questions"]) == (text, questions)
    assert start["readers"] == ["auto", "small", "english"]
    reply = client.post("/prove", json=QUESTION | {"statement": "Ann is blue."}).json
    assert (reply["answer"], reply["checked"]) == ("False", False)


@pytest.mark.parametrize(
    ("name", "content"),
    [("t.txt", "# Rules\nRed things are big.\n"), ("t.yaml", "rules:\n- Red things are big.\n")],
)
def test_a_fact_typed_below_a_files_rules_is_a_fact(serve, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    client = serve(tmp_path / name)
    theory = client.get("/start").json["values"]["theory"]
    assert ("# Rules" in theory) == client.get("/start").json["saves"] == (name == "t.txt")
    reply = client.post("/prove", json=QUESTION | {"theory": f"{theory}Ann is red."}).json
    assert (reply["answer"], reply["doubts"]) == ("True", [])
    (tmp_path / name).write_text(content.replace("big", "round"))
    assert "Red things are round." in client.get("/start").json["values"]["theory"]


def test_the_example_needs_no_download(make_app):
    client = make_app(selector=(selector := Scripted())).test_client()
    asked = {"theory": _EXAMPLE, "statement": _EXAMPLE_QUESTION, "logic": "classical"}
    reply = client.post("/prove", json=asked).json
    assert (reply["answer"], reply["doubts"], reply["failure"]) == ("True", [], None)
    assert (client.post("/holes", json=asked).json["holes"], selector.asked) == ([], [])


@pytest.mark.parametrize("indent", [None, 2])
def test_a_case_in_json_is_fields_however_it_is_spaced(client, indent):
    case = json.dumps({"Colour": "red"}, indent=indent)
    asked = {"theory": "Red things are big.", "statement": "Am I big?", "case": case}
    assert client.post("/prove", json=asked).json["case"] == {"Colour": "red"}


def test_a_logic_that_the_options_forbid_is_not_offered(make_app):
    assert make_app(engine="networks").test_client().get("/start").json["logics"] == ["forward"]


def test_a_script_has_its_type_whatever_the_system_says(make_app):
    mimetypes.add_type("text/plain", ".js")
    with make_app().test_client().get("/static/page.js") as response:
        assert response.mimetype == "text/javascript"


def with_reader(reasoner, read):
    modules = reasoner.rule_selector, reasoner.fact_selector, reasoner.composer
    return Reasoner(*modules, SimpleNamespace(read=read))


def test_a_files_kind_is_kept_where_it_changes_the_reading(reasoner):
    def read(queries):
        told = (query.kind == "rule" and "Zorbs" in query.sentence for query in queries)
        return ["X: is a zorb => X: flies" if is_rule else "Ann: is red" for is_rule in told]

    sentences = [Sentence("Zorbs fly", "rule"), Sentence("Ann is red", "fact")]
    text = editable_text(sentences, with_reader(reasoner, read))
    found = [(each.text, each.kind) for each in split_sentences(text)]
    assert found == [("Zorbs fly", "rule"), ("Ann is red", None)]


def test_a_long_reading_is_abandoned_part_way(reasoner):
    seen = []
    shared = with_reader(
        reasoner, lambda queries: seen.extend(queries) or ["A: is b"] * len(queries)
    )
    with pytest.raises(Abandoned):
        WatchfulReasoner(shared, lambda: bool(seen), Progress()).read(
            [f"A is b{n}." for n in range(500)]
        )
    assert 0 < len(seen) < 500


def test_a_quiet_connection_is_told_from_a_closed_one():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        assert not has_hung_up(ours)
        theirs.close()
        assert has_hung_up(ours)

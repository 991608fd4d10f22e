import shutil
import threading

import pytest

from fairr_jax import Theory
from fairr_jax.language.sentences import Sentence, split_sentences
from fairr_jax.page.answers import editable_text
from fairr_jax.page.server import MAX_REQUEST_BYTES, create_app, listen, serving

THEORY = "# 🐦 Colours\nAnn is red. Bob is blue.\nRed things\nare big.\n"
QUESTION = {"theory": THEORY, "statement": "Ann is big."}


@pytest.fixture(scope="module")
def app(reasoner):
    return create_app(reasoner, THEORY, "Is Ann big?")


@pytest.mark.parametrize("path", ["/", "/start", "/static/page.js"])
def test_only_local_host_names_are_served(app, path):
    def status(host):
        with app.test_client().get(path, headers={"Host": host}) as response:
            return response.status_code

    assert [status("127.0.0.1:8765"), status("localhost:8765")] == [200, 200]
    assert [status("example.test"), status("localhost.example.test:8765")] == [400, 400]


@pytest.mark.parametrize(
    ("sent", "status", "message"),
    [
        ({"json": QUESTION | {"theory": "a" * MAX_REQUEST_BYTES}}, 413, "limit of 200,000 bytes"),
        ({"data": QUESTION}, 415, "application/json"),
        ({"json": [1]}, 400, 'needs a "theory"'),
        ({"data": "[" * 100_000, "content_type": "application/json"}, 400, "nested too deeply"),
        ({"json": QUESTION | {"theory": "\n\nAnn <!-- is"}}, 400, "line 3"),
    ],
)
def test_bad_requests_are_refused_with_their_cause(app, sent, status, message):
    response = app.test_client().post("/prove", **sent)
    assert response.status_code == status
    assert message in response.json["error"]


def test_a_guessed_title_is_among_the_warnings(app):
    reply = app.test_client().post("/prove", json=QUESTION | {"theory": "Colours\nAnn is big."})
    assert "taken as a title" in reply.json["warnings"][0]


def test_the_port_is_on_loopback_and_a_busy_one_is_refused(fairr):
    with listen(0) as listener:
        host, port = listener.getsockname()
        outcome = fairr("serve", "--port", port)
    assert (host, outcome.status) == ("127.0.0.1", 2)
    assert f"cannot use port {port}" in outcome.err


def test_a_file_keeps_its_kinds_in_the_editor():
    sentences = [Sentence("A is b", "rule"), Sentence("c is d"), Sentence("E is f.", "fact")]
    assert split_sentences(editable_text(sentences)) == sentences
    assert split_sentences(editable_text(Theory({"f": "E is f."}))) == sentences[2:]


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs the playwright package")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on the PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def page(browser, app):
    """Also checks that nothing outside was asked for, and that no script failed or spoke."""
    with listen(0) as listener:
        server = serving(app, listener)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address, requested, faults = f"http://127.0.0.1:{server.port}/", [], []
        page = browser.new_page()
        page.set_default_timeout(120_000)
        page.on("request", lambda request: requested.append(request.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(address)
        page.wait_for_selector("#answer.True")
        yield page
        page.close()
        server.shutdown()
    assert not faults
    assert all(url.startswith(address) for url in requested)


def ask(page, theory, statement):
    page.fill("#theory", theory)
    page.fill("#statement", statement)
    page.click("#ask")
    page.wait_for_selector("#result:not(.stale)")


def test_the_proof_is_drawn_and_its_sentences_are_lit(page):
    assert page.locator("#marks .given").all_text_contents() == ["Ann is red."]
    assert page.locator("#marks .rule").all_text_contents() == ["Red things\nare big."]
    assert page.locator("#picture svg rect.conclusion").count() == 1
    page.fill("#theory", "Ann is blue.")
    assert page.locator("#marks mark").count() == 0


def test_an_unknown_is_settled_by_adding_the_missing_fact(page):
    ask(page, THEORY, "Is Bob big?")
    assert page.text_content("#answer") == "Unknown"
    page.click("#why")
    page.click("#missing button:text('Bob is red.')")
    page.wait_for_selector("#answer.True")
    assert page.locator("#marks .given").all_text_contents() == ["Bob is red."]


def test_text_stays_text_on_the_page(page):
    hostile = "<script>alert(1)</script> or <img src=x>"
    ask(page, f"Ann is red.\n{hostile}.", "<img src=x> is red.")
    assert page.locator("body script, body img").count() == 0
    assert hostile in page.text_content("#warnings")
    assert page.text_content("#marks .doubted") == f"{hostile}."
    assert "<img src=x> is red." in page.text_content("#picture")
    ask(page, "# Nothing", "Ann is red.")
    assert page.text_content("#error") == "the theory is empty"

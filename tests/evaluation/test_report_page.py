"""`report.html` in a browser."""

import errno
import shutil

import pytest

from fairr_jax import InputError
from fairr_jax.evaluation import run
from fairr_jax.evaluation.reporting import report
from fairr_jax.evaluation.subsets import read_subset
from tests.evaluation.oracle import raw_of, write_lines
from tests.evaluation.read_oracle import Denies, TemplateReader, reading_system

HOSTILE = "<img src=x onerror=alert(1)></script>"
COLOURS = raw_of(
    "Anne is red. Bob is cold.",
    "Red things are big. Big things are kind. Cold things are round.",
    {"Anne is big.": True, "Anne is kind.": True, "Bob is round.": True},
)
THEORIES = 70  # with three errors each, which is more than have traces


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("report")
    raws = (COLOURS | {"id": f"T{n}" if n else HOSTILE} for n in range(THEORIES))
    data = write_lines(out / "data.jsonl", raws)
    reader = TemplateReader({"Cold things are round.": "X: is round => X: is cold"})
    system = reading_system(composer=Denies(), reader=reader)
    run.evaluate_model(system, data, read_subset(data), out, module_scores=False)
    return out


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs the playwright package")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on the PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def page(browser, folder):
    """Also checks that it is one file, and that no script failed or spoke."""
    page, address, faults = browser.new_page(), (folder / "report.html").as_uri(), []
    page.set_default_timeout(120_000)
    page.on("request", lambda request: request.url == address or faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.goto(address)
    yield page
    page.close()
    assert not faults


def shown(page):
    return page.locator(".error:visible > summary b").all_text_contents()


def test_every_error_is_there_and_the_filters_combine(page):
    assert len(shown(page)) == 3 * THEORIES
    assert page.locator("summary:text('Trace')").count() == 200
    page.select_option("[name=depth]", "1")
    assert shown(page) == ["Anne is big.", "Bob is round."] * THEORIES
    page.select_option("[name=culprit]", "reader")
    assert shown(page) == ["Bob is round."] * THEORIES
    page.fill("[name=text]", "t69")
    assert (shown(page), page.locator(".theory:visible").count()) == (["Bob is round."], 1)
    assert page.text_content("[name=shown]") == "1 of 210 shown"
    page.fill("[name=text]", HOSTILE)
    assert page.locator(".theory:visible h3").all_text_contents() == [f"Theory {HOSTILE}"]


def test_the_two_proofs_stand_side_by_side_in_sentences(page):
    gold, given = (page.locator(f".error {side}").first for side in (".gold", ".given"))
    steps = [" ".join(side.locator("li").inner_text().split()) for side in (gold, given)]
    rest = "big. From Anne is red. by Red things are big."
    assert steps == [f"Anne is {rest}", f"Anne is not {rest}"]
    left, right = gold.bounding_box(), given.bounding_box()
    assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"]
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_another_systems_proof_is_put_into_sentences(tmp_path, monkeypatch):
    monkeypatch.setattr(report, "draw", lambda panels: b"")
    data = write_lines(tmp_path / "d.jsonl", [COLOURS])
    given = {"id": "T", "question": "Q1", "answer": "True", "proof": "((triple2) -> rule9)"}
    predictions = write_lines(tmp_path / "p.jsonl", [given])
    run.evaluate_predictions(predictions, data, read_subset(data), tmp_path)
    side = (tmp_path / "report.html").read_text().split("Predicted: True")[1].split("</div>")[0]
    assert "Bob is cold." in side and "rule9: no such sentence" in side


def test_a_full_disk_leaves_the_old_report_whole(folder, monkeypatch):
    def no_room(values):
        yield b"half"
        raise OSError(errno.ENOSPC, "No space left on device")

    def files():
        kept = (path for path in folder.iterdir() if path.suffix != ".sqlite")
        return {path.name: path.read_bytes() for path in kept}

    before, data = files(), folder / "data.jsonl"
    monkeypatch.setattr(report, "draw", lambda panels: b"")
    monkeypatch.setattr(report, "_lines", no_room)
    with pytest.raises(InputError, match=r"errors\.jsonl: cannot write here: No space"):
        run.evaluate_model(reading_system(), data, read_subset(data, 1), folder)
    assert files() == before

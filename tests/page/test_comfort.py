"""The page stays legible, responsive and truthful, in a browser."""

import threading

import pytest
from huggingface_hub.errors import LocalEntryNotFoundError

from fairr_jax.models.hub import weight_files
from fairr_jax.page import server
from fairr_jax.reading.reader.auto import AutoReader


def said(sentence, meaning):
    return f"{sentence} [means: {meaning}]"


# Sixty sentences, and a proof of ten steps that each take two facts.
LONG = "\n".join(
    [said(f"Ann is q{n}.", f"Ann: is q{n}") for n in range(49)]
    + [said("Ann is p0.", "Ann: is p0")]
    + [
        said(
            f"If someone is p{n} and also happens to be q{n} then they are p{n + 1}.",
            f"X: is p{n} & X: is q{n} => X: is p{n + 1}",
        )
        for n in range(10)
    ]
)


@pytest.mark.parametrize("size", [(1280, 720), (375, 667)])
def test_a_long_proof_comes_into_sight_whole_and_at_full_size(visit, size):
    page = visit(LONG, "", size=size, engine="exact")
    page.fill("#statement", said("Ann is p10.", "Ann: is p10"))
    page.evaluate("scrollTo(0, 0)")
    page.locator("#marks > div").last.evaluate("line => line.scrollIntoView({block: 'end'})")
    page.evaluate("theory.focus({preventScroll: true})")
    page.keyboard.press("Control+Enter")
    page.rest()
    answer = page.locator("#answer.True").bounding_box()
    assert 40 < answer["y"] < size[1] / 2
    assert len(page.texts("#steps li")) == 10
    page.click("#show-picture")
    picture = page.locator("#picture svg")
    box = picture.bounding_box()
    assert box["width"] == float(picture.get_attribute("width"))
    assert box["x"] + box["width"] <= size[0] == page.evaluate("document.body.scrollWidth")
    assert page.locator("#picture rect.conclusion").count() == 10


def test_an_error_goes_with_the_next_success(visit):
    page = visit()
    page.write("# Nothing")
    assert page.text_content("#theory-error") == "the theory is empty"
    assert not page.is_visible("#answer")
    page.write("Bob is red.")
    page.route("**/why", lambda route: route.abort(), times=1)
    page.press("#why")
    assert "No reply" in page.text_content("#error")
    page.press("#why")
    assert page.is_visible("#missing") and not any(page.texts(".error"))


def test_a_double_click_adds_the_missing_fact_once(visit):
    page = visit(statement="Is Bob big?")
    page.press("#why")
    assert "Red things are big. line 3" in page.text_content("#missing")
    page.dblclick("#missing button:text('Bob is red.')")
    page.rest()
    assert page.input_value("#theory").count("Bob is red.") == 1
    assert page.text_content("#answer") == "True"
    assert page.texts("#marks .used.fact") == ["Bob is red."]


def test_a_search_that_the_budget_cut_is_marked(visit):
    page = visit(budget=0)
    assert page.text_content("#answer") == "Unknown"
    assert "cut short" in page.text_content("#standing")
    assert "budget of 0" in page.text_content("#caveats .doubt")
    assert "cut short" in page.text_content("#contradictions")


def test_the_page_shows_that_it_is_busy_and_abandoned_work_blocks_nothing(visit, monkeypatch):
    started, finished = threading.Event(), threading.Event()

    def endless(view, statement):
        started.set()
        while not finished.wait(0.01):
            view._reasoner.read("Ann is red.")
        return {}

    monkeypatch.setattr(server.TheoryView, "why", endless)
    page = visit(statement="Is Bob big?")
    assert not page.is_visible("#busy")
    try:
        page.click("#why")
        page.wait_for_selector("#doing:text('Trying facts')")
        assert started.wait(120)
        page.ask("Is Ann big?")
    finally:
        finished.set()
    assert page.text_content("#answer") == "True" and not page.is_visible("#busy")


def test_the_keyboard_keeps_its_place(visit):
    page = visit(statement="Is Bob big?")
    for pressed, then in ("#keep", "#keep"), ("#why", "#outcome :focus"):
        page.press_key(pressed)
        assert page.locator(then).evaluate("control => control === document.activeElement")
    page.write("Bob is red. Red things are big.")
    page.press_key("#questions .accept")
    assert page.text_content("#tally") == "all as expected"
    assert page.locator("#questions :focus").count() == 1


HIDDEN_BY_PROGRESS = """() => {
  const box = busy.getBoundingClientRect();
  return [...document.querySelectorAll("button, select, input")].filter(control => {
    const own = control.getBoundingClientRect();
    return own.left < box.right && box.left < own.right
      && own.top < box.bottom && box.top < own.bottom;
  }).map(control => control.id);
}"""


class Slow:
    """Reads its first batch at once, and the others when it is let."""

    def __init__(self):
        self.may_go_on, self.has_begun = threading.Event(), False

    def read(self, queries):
        assert not self.has_begun or self.may_go_on.wait(120)
        self.has_begun = True
        return ["Ann: is big" for _ in queries]


def test_progress_is_shown_and_so_is_the_cause_of_a_failed_download(visit, reasoner, monkeypatch):
    may_fail, slow, tries = threading.Event(), Slow(), []

    def download(name, file, tqdm_class, **others):
        tries.append(file)
        with tqdm_class(total=900_000_000, initial=0, disable=True) as bar:
            bar.update(300_000_000)
        assert may_fail.wait(120)
        raise LocalEntryNotFoundError("no copy") from ConnectionError("Connection reset by peer")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    fetching = AutoReader(reasoner.reader.small, lambda: weight_files("org/large"), 0.5)
    text = "Ann is big.\n" + "Whoever, however late, applies (in writing) will be heard.\n" * 19
    page = visit(text, readers={"slow": slow, "fetching": fetching})
    try:
        page.select_option("#reader", "slow")
        page.wait_for_selector("#doing:text('Reading sentences: 8 of 20')")
        slow.may_go_on.set()
        page.select_option("#reader", "fetching")
        page.wait_for_selector("#doing:text('Downloading org/large, once: 300 of 900 MB')")
        assert page.evaluate("progress.position") == pytest.approx(1 / 3)
        assert page.evaluate(HIDDEN_BY_PROGRESS) == []
    finally:
        may_fail.set()
        slow.may_go_on.set()
    page.rest()
    failure = page.inner_text("#failure")
    assert "org/large" in failure and "Cause: Connection reset by peer" in failure
    assert (page.text_content("#answer"), len(page.texts("#flaws li"))) == ("True", 19)
    with page.expect_response("**/read"):
        page.click("#retry")
    page.rest()
    assert tries.count("model.safetensors") == 2
    page.choose("#reader", "other")
    assert not page.is_visible("#failure")

"""`report.html` in a browser."""

import errno
import shutil
from contextlib import contextmanager

import pytest

from fairr_jax import InputError, Reasoner
from fairr_jax.evaluation import run
from fairr_jax.evaluation.entrants import Entrant
from fairr_jax.evaluation.reporting import report
from fairr_jax.evaluation.subsets import read_subset
from tests.evaluation.oracle import Oracle, raw_of, write_lines
from tests.evaluation.read_oracle import Denies, TemplateReader, reading_system
from tests.reasoning.given import given
from tests.reasoning.scripted import Scripted

HOSTILE = "<img src=x onerror=alert(1)></script>"
COLOURS = raw_of(
    "Anne is red. Bob is cold.",
    "Red things are big. Big things are kind. Cold things are round.",
    {"Anne is big.": True, "Anne is kind.": True, "Bob is round.": True},
)
THEORIES, TRACES = 3, 7  # a theory has three errors
UNREAD = "Zebras are quite another matter."
POLICY = f"""# The grant <b>&</b> its size

1. {given("X: lives in Wales & X: owns a home => X: can get the grant")}
2. {given("X: can get the grant => X's grant: is {2 * X's rent}")}

<!-- kept from the old form -->
{UNREAD}
"""
CAN, HOW_MUCH = given("I: can get the grant"), "How much is my grant? [means: I's grant: is ?]"
WHOLE = "I live in Cardiff. I own a home. My rent is £100."
CASES = [
    {"id": "right", "case": WHOLE, "question": CAN, "answer": True},
    {"id": "sum", "case": WHOLE, "question": HOW_MUCH, "value": "£250"},
    {"id": "open", "case": {"Town": "Cardiff", "Note": HOSTILE}, "question": CAN, "answer": False},
    {"id": "asks", "case": WHOLE, "question": CAN, "answer": "Unknown", "follow_up": "Any pets?"},
    {"id": "rightly open", "case": "I live in Cardiff.", "question": CAN, "answer": "Unknown"},
]
CLASH = ["Tom is red.", "Tom is not big.", "Red things are big.", UNREAD]
THEORY_ROWS = [
    {"id": "clash", "theory": CLASH, "question": UNREAD, "answer": "Contradiction"},
    {"id": "clash", "theory": CLASH, "question": "Who is big?", "answer": True},
]
PHONE = {"width": 360, "height": 700}


@pytest.fixture(scope="module", autouse=True)
def no_plots_and_few_traces():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(report, "draw", lambda panels: b"")
        patch.setattr("fairr_jax.evaluation.reporting.page.TRACES_SHOWN", TRACES)
        yield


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
def cases_folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("cases")
    rows = [*({"theory": POLICY} | row for row in CASES), *THEORY_ROWS]
    data = write_lines(out / "cases.jsonl", rows)
    reader = TemplateReader({UNREAD: "(", "Who is big?": "which ( X: is big )"})
    selector = Scripted([("Cardiff", "in Wales", "meets")])
    reasoner = Reasoner(Oracle(), Oracle(), Oracle(), reader, selector)
    system = Entrant(reasoner, "Scripted", "full", engine="exact")
    run.evaluate_model(system, data, read_subset(data), out, module_scores=False)
    return out


@pytest.fixture(scope="module")
def tab():
    """One for all the tests, since a new one costs more than a test does."""
    api = pytest.importorskip("playwright.sync_api", reason="needs the playwright package")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on the PATH")
    with api.sync_playwright() as playwright:
        tab = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu"]
        ).new_page()
        tab.set_default_timeout(120_000)
        yield tab


@contextmanager
def opened(tab, folder):
    """Also checks that it is one file, and that no script failed or spoke."""
    address, faults = (folder / "report.html").as_uri(), []
    listeners = {
        "request": lambda request: request.url.startswith(address) or faults.append(request.url),
        "pageerror": lambda error: faults.append(error),
        "dialog": lambda dialog: (faults.append(dialog.message), dialog.dismiss()),
    }
    tab.set_viewport_size({"width": 1100, "height": 700})
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.goto(address)
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults


@pytest.fixture
def page(tab, folder):
    with opened(tab, folder) as page:
        yield page


@pytest.fixture
def cases(tab, cases_folder):
    with opened(tab, cases_folder) as page:
        yield page


def shown(page):
    return page.locator(".error:not([hidden]) > summary b").all_text_contents()


def shown_ids(page):
    notes = page.locator(".error:visible > summary small").all_text_contents()
    return [note.split()[-2] for note in notes]


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")


def words(locator):
    return " ".join(locator.inner_text().split())


def test_every_error_is_there_and_the_filters_combine(page):
    assert len(shown(page)) == 3 * THEORIES
    assert page.locator("summary:text('Trace')").count() == TRACES
    page.select_option("[name=depth]", "1")
    assert shown(page) == ["Anne is big.", "Bob is round."] * THEORIES
    page.select_option("[name=culprit]", "reader")
    assert shown(page) == ["Bob is round."] * THEORIES
    page.fill("[name=text]", "t2")
    assert (shown(page), page.locator(".theory:visible").count()) == (["Bob is round."], 1)
    assert page.text_content("[name=shown]") == "1 of 9 shown"
    page.fill("[name=text]", HOSTILE)
    assert page.locator(".theory:visible h3").all_text_contents() == [f"Theory {HOSTILE}"]
    page.click("#clear")
    assert len(shown(page)) == 3 * THEORIES


def test_the_tables_lead_to_their_errors_and_back_leads_to_the_table(cases):
    everything = shown_ids(cases)
    assert everything == ["sum", "open", "asks", "clash", "clash"]
    cases.click("#faults a:text('wrong value')")
    assert (shown_ids(cases), cases.input_value("[name=kind]")) == (["sum"], "wrong value")
    assert abs(cases.locator("#filters").bounding_box()["y"]) < 1
    cases.go_back()
    cases.wait_for_selector("#clear", state="hidden")
    assert shown_ids(cases) == everything
    cases.click("#cases a:text('False')")
    assert shown_ids(cases) == ["open"]
    cases.click("#accuracy a:text('Unknown')")
    assert shown_ids(cases) == ["asks"]


def test_filters_survive_back_and_a_reload(cases):
    def state():
        chosen = [cases.input_value(f"[name={name}]") for name in ("kind", "text")]
        return chosen, shown_ids(cases)

    cases.select_option("[name=kind]", "follows from the readings")
    cases.fill("[name=text]", "Town: cardiff")
    wanted = ["follows from the readings", "Town: cardiff"], ["open"]
    assert state() == wanted
    cases.goto("about:blank")
    cases.go_back()
    assert state() == wanted
    cases.reload()
    assert state() == wanted
    cases.evaluate("location.hash = 'kind=gone'")
    cases.wait_for_selector("#clear", state="hidden")
    assert len(shown_ids(cases)) == 5


def test_the_search_covers_the_theory_and_says_where(cases):
    cases.fill("[name=text]", "the OLD  form")
    assert shown_ids(cases) == ["sum", "open", "asks"]
    assert cases.locator(".has-text:visible").count() == 1
    assert "kept from the old form" in cases.text_content(".hit")
    cases.fill("[name=text]", "if something is red")  # how a sentence was read
    assert shown_ids(cases) == ["clash", "clash"]
    cases.fill("[name=text]", "any pets")
    assert (shown_ids(cases), cases.locator(".hit, .has-text:visible").count()) == (["asks"], 0)


def test_a_theory_is_shown_once_as_written_with_what_was_set_aside_marked(cases):
    unfold(cases)
    assert cases.locator(".written").all_inner_texts() == [POLICY]
    policy, listed = cases.locator(".theory").all()
    assert words(policy.locator(".sentences > summary")) == "Its 3 sentences, 1 set aside"
    assert policy.locator(".written mark").all_inner_texts() == [UNREAD]
    assert "# The grant <b>&</b> its size" in policy.locator(".outside").first.inner_text()
    assert listed.locator(".sentence > div:first-of-type").all_inner_texts() == CLASH
    assert "was left out" in words(listed.locator(".sentence:has(mark)"))


def test_cases_values_and_follow_ups_are_shown(cases):
    unfold(cases)
    assert "Value 1 0.00" in words(cases.locator("#cases"))
    assert "With a follow-up question (%) 100.00" in words(cases.locator("#follow-ups"))
    wrong_sum, open_, asks, *_ = map(words, cases.locator(".error").all())
    assert "Answer: 200 GBP. Label: 250 GBP." in wrong_sum and f"Case {WHOLE}" in wrong_sum
    assert "I live in Wales. From I live in Cardiff. by a match of wording (0.99)" in wrong_sum
    assert f"Case Town: Cardiff Note: {HOSTILE}" in open_
    assert "Depends on Do you own a home?" in open_
    assert "It depends on Any pets?" in asks


def test_no_answer_looks_better_than_it_is(cases):
    *_, unread, who = cases.locator(".error > summary").all_inner_texts()
    assert "Answer: Not understood." in unread
    assert "Answer: Contradiction for Tom." in who


def test_nothing_points_to_another_file(folder, cases_folder):
    """One has more errors than traces, and the other has warnings."""
    text = "".join((each / "report.html").read_text("utf-8") for each in (folder, cases_folder))
    assert "have their traces" in text and "answers have warnings" in text
    pointers = "predictions.jsonl", "errors.jsonl", "accuracy.png", "fairr prove"
    assert [each for each in pointers if each in text] == []


def test_the_warnings_are_in_the_page(cases):
    unfold(cases)
    first = words(cases.locator("#warnings li").first)
    assert first.startswith(f'"{UNREAD}" was left out') and first.endswith(" answers")


@pytest.mark.parametrize("name", ["page", "cases"])
def test_tables_and_plots_read_at_phone_width(request, name):
    page = request.getfixturevalue(name)
    page.set_viewport_size(PHONE)
    unfold(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    cells = page.locator("th:visible, td:visible, td small, .plot span").evaluate_all(
        """(all) => all.map((each) =>
            [each.getBoundingClientRect().right, parseFloat(getComputedStyle(each).fontSize)])"""
    )
    assert max(right for right, _ in cells) <= PHONE["width"]
    assert min(size for _, size in cells) >= 12
    assert page.locator(".track").first.bounding_box()["width"] > 200


def test_a_plot_puts_each_figure_in_its_place(cases):
    """Two of seven answers are right, and some interval starts at 0."""
    plot = cases.locator(".plot").first
    track, dot = (plot.locator(each).last.bounding_box() for each in (".track", ".dot"))
    assert plot.locator(".scale span").all_inner_texts() == ["0", "50", "100"]
    place = (dot["x"] + dot["width"] / 2 - track["x"]) / track["width"]
    assert place == pytest.approx(2 / 7, abs=0.01)


def test_the_two_proofs_stand_side_by_side_in_sentences(page):
    gold, given = (page.locator(f".error {side}").first for side in (".gold", ".given"))
    steps = [" ".join(side.locator("li").inner_text().split()) for side in (gold, given)]
    rest = "big. From Anne is red. by Red things are big."
    assert steps == [f"Anne is {rest}", f"Anne is not {rest}"]
    left, right = gold.bounding_box(), given.bounding_box()
    assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"]


def test_another_systems_proof_is_put_into_sentences(tmp_path):
    data = write_lines(tmp_path / "d.jsonl", [COLOURS])
    wrong = {"id": "T", "question": "Q1", "answer": "True", "proof": "((triple2) -> rule9)"}
    predictions = write_lines(tmp_path / "p.jsonl", [wrong])
    run.evaluate_predictions(predictions, data, read_subset(data), tmp_path)
    side = (tmp_path / "report.html").read_text().split("Predicted: True")[1].split("</div>")[0]
    assert "Bob is cold." in side and "rule9: no such sentence" in side


def test_another_systems_values_and_doubts_may_be_anything(tmp_path):
    data = write_lines(tmp_path / "d.jsonl", [{"theory": POLICY} | row for row in CASES[1:3]])
    odd = {"value": [7], "doubts": ["Hm\u202e", {"cause": 1}], "follow_ups": [None]}
    rows = [
        {"id": "sum", "question": "Q1", "answer": "True", "value": {"number": 9, "unit": "GBP"}},
        {"id": "open", "question": "Q1", "answer": "Unknown"} | odd,
    ]
    predictions = write_lines(tmp_path / "p.jsonl", rows)
    run.evaluate_predictions(predictions, data, read_subset(data), tmp_path)
    text = (tmp_path / "report.html").read_text(encoding="utf-8")
    wanted = "Answer: 9 GBP. Label: 250 GBP.", "Answer: Unknown, with [7].", "Hm\\u202e", "old form"
    assert [each for each in wanted if each not in text] == []


def test_a_full_disk_leaves_the_old_report_whole(folder, monkeypatch):
    def no_room(values):
        yield b"half"
        raise OSError(errno.ENOSPC, "No space left on device")

    def files():
        kept = (path for path in folder.iterdir() if path.suffix != ".sqlite")
        return {path.name: path.read_bytes() for path in kept}

    before, data = files(), folder / "data.jsonl"
    monkeypatch.setattr(report, "_lines", no_room)
    with pytest.raises(InputError, match=r"errors\.jsonl: cannot write here: No space"):
        run.evaluate_model(reading_system(), data, read_subset(data, 1), folder)
    assert files() == before

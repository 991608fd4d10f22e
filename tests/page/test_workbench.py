"""What the page can do, in a browser."""

import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from fairr_jax.page.drafts import DraftInMemory

COLOURS = "Ann is red.\nBob is not big.\nRed things are big.\n"
WHO = "Who is big? [means: which ( X: is big )]"


def test_each_sentence_has_its_reading_beside_it_and_the_proofs_are_lit(visit):
    page = visit()
    assert page.texts("#marks .used.fact") == ["Ann is red."]
    assert page.texts("#marks .used.rule") == ["Red things", "are big."]
    page.write("Ann is red.\n\n\nIt is red? [means: Ann: is red]\n\nRed things are big.")
    first, left_out, rule = page.texts("#readings li")
    assert (first, rule) == ("Ann is red.", "If something is red then it is big.")
    assert "it is a question" in left_out and left_out in page.text_content("#flaws")
    notes, marks = (page.locator(each).all() for each in ("#readings li", "#marks mark"))
    assert len(notes) == 3
    for note, mark in zip(notes, marks, strict=True):
        beside, written = note.bounding_box(), mark.bounding_box()
        assert abs(beside["y"] - written["y"]) < 8 and beside["x"] > written["x"] + written["width"]
    assert not page.is_visible("#help")
    page.click("#show-help")
    assert "[means:" in page.inner_text("#help") and page.is_visible("#help")


def test_a_reading_can_be_corrected_in_place(visit):
    page = visit(statement="Is Bob big?")
    page.click("#readings li:has-text('Bob is blue.')")
    page.press("#current button")
    page.keyboard.insert_text("Bob: is red")
    page.rest()
    assert "Bob is blue. [means: Bob: is red]\n" in page.input_value("#theory")
    assert page.text_content("#answer") == "True"


def test_work_survives_a_reload_a_restart_and_a_changed_file(visit):
    page = visit()
    page.write(COLOURS)
    page.press("#keep")
    with page.expect_response(
        lambda reply: "closed" in (reply.request.post_data or "") and "/draft" in reply.url
    ):
        page.choose("#logic", "closed")
    page = visit("Bob is blue.")  # another port, for which the browser has stored nothing
    assert (page.input_value("#theory"), page.input_value("#logic")) == (COLOURS, "closed")
    assert page.texts("#questions .question") == ["Is Ann big?"]
    assert "The file has changed since" in page.text_content("#notice")
    page.press("#notice .reload")
    assert page.input_value("#theory") == "Bob is blue."
    page.route("**/draft/*", lambda route: route.abort())
    page.fill("#theory", "Bob is red.")
    page.reload()
    page.rest()
    page.unroute("**/draft/*")
    assert page.input_value("#theory") == "Bob is red."


def test_with_nothing_kept_edits_outlast_a_reload_and_reach_no_storage(visit, monkeypatch):
    monkeypatch.setenv("FAIRR_KEEP_NOTHING", "1")
    page = visit(draft=DraftInMemory)
    with page.expect_response(
        lambda reply: "secret" in (reply.request.post_data or "") and "/draft" in reply.url
    ):
        page.write("Bob is secret.")
    page.reload()
    page.rest()
    assert (page.input_value("#theory"), page.evaluate("localStorage.length")) == (
        "Bob is secret.",
        0,
    )


@pytest.mark.parametrize(("is_default", "logic"), [(True, "closed"), (False, "classical")])
def test_a_drafts_logic_gives_way_to_an_option_and_not_to_a_new_default(
    visit, tmp_path, is_default, logic
):
    shutil.copy(Path(__file__).parents[1] / "compat/41aa708/draft.json", tmp_path)
    page = visit("Bob is blue.", start={"logic": "classical", "is_default_logic": is_default})
    assert page.input_value("#theory") == "Ann is red. Red things are big."
    assert (page.input_value("#logic"), page.texts("#questions .question")) == (
        logic,
        ["Is Bob big?"],
    )


def test_a_second_tab_follows_the_first(visit):
    page = visit()
    with page.context.new_page() as other:
        other.goto(page.url)
        other.fill("#theory", "Bob is blue.")
        page.wait_for_selector("#answer.Unknown")
    assert page.input_value("#theory") == "Bob is blue."


def test_a_theory_is_opened_and_saved_and_a_bad_file_loses_nothing(visit, tmp_path):
    page = visit(COLOURS)
    (bad := tmp_path / "bad.json").write_text('{"facts": [')
    page.open("theory", bad)
    assert page.text_content("#notice").startswith("bad.json, line 1: broken JSON")
    assert page.input_value("#theory") == COLOURS
    (good := tmp_path / "club.md").write_text("# Zoë\n\n* Ann is **big**.\n", encoding="utf-8")
    page.open("theory", good)
    saved = page.save("#save-theory", tmp_path)
    assert (saved.name, saved.read_text(encoding="utf-8")) == ("club.txt", good.read_text("utf-8"))
    page.press("#notice .undo")
    assert page.input_value("#theory") == COLOURS


def test_the_logic_and_the_reader_are_switched(visit):
    page = visit(COLOURS, "Is Bob red?")
    assert page.text_content("#answer") == "Unknown"
    assert "Classical logic would answer False" in page.text_content("#caveats .doubt")
    page.choose("#logic", "classical")
    assert (page.text_content("#answer"), page.texts("#caveats li")) == ("False", [])
    page.choose("#reader", "other")
    assert ["Ann is big." in each for each in page.texts("#readings li")] == [True] * 3
    assert page.text_content("#summary").startswith("3 sentences")


def test_the_list_shows_what_an_edit_changes_and_the_command_agrees(visit, fairr, tmp_path):
    page = visit(COLOURS)
    page.press("#keep")
    page.ask(WHO)
    page.press("#keep")
    assert page.text_content("#tally") == "all as expected"
    page.write(f"{COLOURS}Carl is red.")
    assert page.texts("#questions .changed .now") == ["now Ann, Carl"]
    files = [page.save(f"#save-{what}", tmp_path) for what in ("theory", "questions")]
    outcome = fairr("test", *files)
    assert (outcome.status, outcome.out.splitlines()[-1]) == (1, "1 changed, 1 as expected.")
    page.press("#questions .accept")
    assert page.text_content("#tally") == "all as expected"
    page.choose("#questions li:first-child select", "False")
    assert page.texts("#questions .changed .now") == ["now True"]
    page.dblclick("#questions li:first-child .remove")
    page.rest()
    assert page.texts("#questions .question") == [WHO]
    files[1].write_text(json.dumps(json.loads(files[1].read_text()) | {"logic": "closed"}))
    page.open("questions", files[1])
    assert (page.text_content("#tally"), page.input_value("#logic")) == ("1 of 2 changed", "closed")


def test_matches_assumptions_and_suppositions_are_shown(visit):
    page = visit(
        "Ann is red. Bob is blue.\n"
        "Red things are big unless blue. [means: X: is red => X: is big unless X: is blue]\n"
        "Blue things are big.\n"
        "Carl is either. [means: Carl: is green | Carl: is blue]\n"
        "Green things are big.",
        WHO,
    )
    assert page.texts("#matches button") == ["Ann", "Bob"]
    assert "Ann is blue" in page.text_content("#caveats .assumed")
    assert "Ann is blue" in page.text_content("#steps .as")
    page.click("#matches :text('Bob')")
    assert page.texts("#steps b") == ["Bob is big."]
    page.choose("#logic", "classical")
    page.ask("Is Carl big?")
    supposed = page.texts("#steps li:has(.supposing) b")
    assert supposed[0].startswith("Suppose") and supposed[-1].startswith("Contradiction")
    assert page.texts("#steps li:not(:has(.supposing)) b") == ["Carl is big."]


def test_a_contradiction_away_from_the_question_is_pointed_out(visit):
    page = visit(f"{COLOURS}Bob is red.")
    assert page.text_content("#answer") == "True"
    assert page.texts("#contradictions .source") == ["line 2", "line 3", "line 4"]
    assert len(page.texts("#marks .clash")) == 3
    page.press("#contradictions .statement")
    assert page.text_content("#answer") == "Contradiction"
    assert page.texts("#steps b") == ["Bob is big.", "Bob is not big."]
    page.write(COLOURS)
    assert not page.is_visible("#contradictions")


def test_a_proof_cites_lines_and_is_copied_and_saved(visit, tmp_path):
    page = visit()
    page.click("#steps :text('line 3')")
    selected = "theory.value.slice(theory.selectionStart, theory.selectionEnd)"
    assert page.evaluate(selected) == "Red things\nare big."
    text = (
        "Is Ann big? — True\n  1. Ann is big.\n"
        "       from Ann is red. (line 2)\n       by Red things are big. (line 3)\n"
    )
    page.click("#copy-proof")
    page.wait_for_selector("#copied:has-text('Copied')")
    assert page.evaluate("navigator.clipboard.readText()") == text
    assert page.save("#save-proof", tmp_path).read_text(encoding="utf-8") == text
    page.click("#show-picture")
    assert {"given · line 2", "rule · line 3"} < set(page.texts("#picture text"))
    saved = ElementTree.parse(page.save("#save-proof", tmp_path))
    assert "given · line 2" in saved.getroot().itertext()


def test_text_stays_text_on_the_page(visit):
    hostile = "<script>alert(1)</script> <img src=x> is red."
    page = visit(f"{hostile} [means: Ann: is red]\n{hostile}", f"{hostile} [means: Ann: is red]")
    page.press("#keep")
    page.click("#show-picture")
    assert page.locator("body script, body img").count() == 0
    for place in ("#marks", "#steps", "#picture", "#questions", "#asked"):
        assert "<script>alert(1)</script>" in page.text_content(place)

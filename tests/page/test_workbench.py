"""What the page can do, in a browser."""

import json
from xml.etree import ElementTree

COLOURS = "Ann is red.\nBob is not big.\nRed things are big.\n"
SELECTED = "theory.value.slice(theory.selectionStart, theory.selectionEnd)"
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
    assert "try cases" in page.inner_text("#purpose") and not page.is_visible("#help")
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


def test_the_logic_and_the_reader_are_switched(visit):
    page = visit(COLOURS, "Is Bob red?")
    assert page.text_content("#answer") == "Unknown"
    assert "Classical logic would answer False" in page.text_content("#caveats .doubt")
    page.choose("#logic", "classical")
    assert (page.text_content("#answer"), page.texts("#caveats li")) == ("False", [])
    page.choose("#reader", "other")
    assert ["Ann is big." in each for each in page.texts("#readings li")] == [True] * 3
    assert page.text_content("#summary").startswith("3 sentences")


def test_the_list_shows_what_an_edit_changes_and_the_command_agrees(visit, fairr, policy, tmp_path):
    page = visit(COLOURS)
    page.press("#keep")
    page.ask(WHO)
    page.press("#keep")
    assert page.text_content("#tally") == "all as expected"
    page.write(f"{COLOURS}Carl is red.")
    assert page.texts("#questions .changed .now") == ["now Ann, Carl"]
    page.click("#save-theory")
    page.wait_for_selector("#file-state:text-is('saved')")
    files = policy, page.save("#save-questions", tmp_path)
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
    sides = ["The proof", "Bob is big.", "The proof of its opposite", "Bob is not big."]
    assert page.texts("#steps :is(h3, b)") == sides
    page.write(COLOURS)
    assert not page.is_visible("#contradictions")


def test_a_proof_cites_lines_and_is_copied_and_saved(visit, tmp_path):
    page = visit()
    page.click("#steps :text('line 3')")
    assert page.evaluate(SELECTED) == "Red things\nare big."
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


def test_no_answer_looks_better_than_it_is(visit):
    page = visit(f"{COLOURS}Bob is red.\nBig things are heavy.", WHO)
    page.press("#keep")
    assert page.texts("#matches button") == ["Ann", "Bob (Contradiction)"]
    assert page.texts("#questions option:checked") == ["expects Ann"]
    page.ask("Is Bob heavy?")
    page.click("#copy-proof")
    page.wait_for_selector("#copied:has-text('Copied')")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("Is Bob heavy? — True") and "contradiction" in copied
    assert '"Bob is big." and its opposite' in page.text_content("#caveats .doubt")
    page.ask(WHO)
    page.write(f"{COLOURS}Ann is not big.")
    assert page.get_attribute("#answer", "class") == page.text_content("#answer") == "Contradiction"
    assert page.texts("#questions .changed .now") == ["now Contradiction"]
    page.ask("What, if anything, might one make of all this?")
    assert page.text_content("#answer") == "Not understood"
    assert "Checked" not in page.text_content("#standing")
    assert not (page.is_visible("#keep") or page.is_visible("#why"))


def test_a_bad_correction_spoils_only_its_sentence_and_its_link_selects_that(visit):
    page = visit("Ann is red. Bob is blue. [means: Bob: =>]\nRed things are big.")
    assert (page.text_content("#answer"), len(page.texts("#readings li"))) == ("True", 3)
    assert page.text_content("#flaws").startswith("line 1 Was left out: in its correction")
    page.click("#flaws button")
    assert page.evaluate(SELECTED) == "Bob is blue."
    page.write("Ann is red.\nBob is blue. [means: Bob: is\nRed things are big.")
    assert page.text_content("#answer") == "True"
    assert page.text_content("#flaws") == "line 2 Was left out: its correction is never closed."
    page.write("Ann is red.\nBob <!-- is")
    page.click("#theory-error button:text('line 2')")
    assert page.evaluate("theory.selectionStart") == len("Ann is red.\n")


def test_holes_are_shown_beside_the_text_and_go_when_mended(visit):
    child = "Under 16, a child ticket. [means: X: is under 16 years old => X: gets a child ticket]"
    adult = "Over 16, an adult one. [means: X: is over 16 years old => X: gets an adult ticket]"
    dead = "Despite section 9, cats go free. [means: X: is a cat => X: goes free]"
    page = visit(f"1. {child}\n2. {adult}\n3. {dead}\n", "")
    gap, reference = page.texts("#holes li")
    assert gap.startswith("Gap: Nothing covers 16 years") and gap.endswith("line 1, line 2")
    assert "For example: Someone is 16 years old." in gap and "clause 9" in reference
    assert page.texts("#readings .hole") == ["Gap: ", "Gap: ", "Dead reference: "]
    assert (len(page.texts("#marks .holed")), page.texts("#summary b")) == (3, ["2 holes"])
    page.write(f"1. {child}\n2. {adult.replace('is over', 'is at least')}\n")
    assert page.texts("#holes li, #readings .hole") == []

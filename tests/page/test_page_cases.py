"""Cases on the page, in a browser."""

import csv
import json

from fairr_jax.documents.kept_file import Ruling, kept_path, read_kept
from tests.reasoning.scripted import SCRIPTED, Scripted

POLICY = """\
1. Pensioners in Wales get the grant. \
[means: X: lives in Wales & X: is at least 66 years old => X: can get the grant]
2. It is twice the rent. [means: X: can get the grant => X's grant: is {2 * X's rent}]
3. Cats go free. [means: X: is a cat => X: goes free]
"""
CAN = "Can I get the grant? [means: I: can get the grant]"
HOW_MUCH = "How much is my grant? [means: I's grant: is ?]"
DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "people.csv"));
  casing.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def describe(page, case):
    page.fill("#case", case)
    page.rest()


def test_follow_ups_lead_to_a_value_and_the_case_is_stored_only_once_kept(
    visit, fairr, policy, tmp_path
):
    page = visit(POLICY, "")
    describe(page, "I keep 🐝 bees. I am 70 years old.")
    page.ask(HOW_MUCH)
    assert page.text_content("#answer") == "Not settled"
    page.press_key("#follow-ups li:has-text('Wales') .yes")
    assert page.locator("#outcome :focus").count() == 1
    page.fill("#follow-ups input", "£100")
    page.press_key("#follow-ups input")
    assert page.text_content("#answer") == "200 GBP"
    lit = ["I am 70 years old.", "I live in Wales.", "My rent is £100."]
    assert page.texts("#case-marks mark") == lit
    assert page.texts("#marks .used") == [
        "Pensioners in Wales get the grant.",
        "It is twice the rent.",
    ]
    assert {"the case", "line 1", "line 2"} <= set(page.texts("#steps .source"))
    with page.kept("closed"):
        page.choose("#logic", "closed")
    stored = (tmp_path / "draft.json").read_text() + page.evaluate("JSON.stringify(localStorage)")
    assert "closed" in stored and "bees" not in stored and "my grant" not in stored
    with page.kept("bees"):
        page.press("#keep")
    listed = page.save("#save-questions", tmp_path)
    assert json.loads(listed.read_text())["questions"][0]["value"] == {"number": 200, "unit": "GBP"}
    assert fairr("test", policy, listed, *SCRIPTED).out == "0 changed, 1 as expected.\n"
    page.reload()
    page.rest()
    assert page.input_value("#case") == ""
    page.write(POLICY.replace("2 *", "3 *"))
    assert page.texts("#questions .changed .now") == ["now 300 GBP"]
    page.press("#questions .question")
    assert (page.text_content("#answer"), page.texts("#case-marks mark")) == ("300 GBP", lit)


def test_a_guessed_match_is_denied_or_confirmed_and_that_is_kept(visit, fairr, policy):
    page = visit(POLICY, "", selector=Scripted([("Cardiff", "Wales", "meets")]))
    describe(page, case := "My home is in Cardiff. I am 70 years old.")
    page.ask(CAN)
    assert page.text_content("#answer") == "Yes" and "guessed" in page.text_content("#standing")
    page.press("#guesses li:has-text('Cardiff') .deny")
    assert page.text_content("#answer") == "Not settled"
    denied = Ruling(("My home is in Cardiff.",), "I live in Wales.", "open")
    assert read_kept(kept_path(policy)) == ([], [denied])
    page.click("#rulings summary")
    page.press("#rulings .forget")
    assert page.text_content("#answer") == "Yes"
    page.press("#guesses li:has-text('Cardiff') .confirm")
    assert "Confirmed" in page.text_content("#guesses")
    assert "guessed" not in page.text_content("#standing")
    assert fairr("decide", policy, CAN, "--facts", case, *SCRIPTED).out.startswith("Yes")


def test_a_dropped_table_is_decided_and_follows_the_policy(visit, tmp_path):
    page = visit(POLICY, CAN)
    page.evaluate(DROP, "Name,Years\n<b>Ann</b>,70\n=Bob,50\nCarl\n")
    page.wait_for_selector("#rows li")
    describe(page, "I live in Wales.")
    page.click("#columns summary")
    page.fill("#column-list li:has(b:text-is('Years')) input", "I am ? years old.")
    page.keyboard.press("Enter")
    page.rest()
    shown = ["Row 2: <b>Ann</b> True", "Row 3: =Bob False", "Row 4: Carl Not decided"]
    assert page.texts("#rows summary") == shown
    page.click("#rows summary")
    assert page.texts("#marks .used") == ["Pensioners in Wales get the grant."]
    page.write(POLICY.replace("66", "40"))
    written = page.save("#save-table", tmp_path)
    rows = [
        (row["Name"], row["answer"]) for row in csv.DictReader(written.read_text().splitlines())
    ]
    assert rows == [("<b>Ann</b>", "True"), ("'=Bob", "True"), ("Carl", "")]
    page.evaluate(DROP, "Name,Years\n")
    page.wait_for_selector("#table-error:has-text('people.csv: the table has only a header')")
    page.press("#close-table")
    assert page.text_content("#answer") == "Not settled"

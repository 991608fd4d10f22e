"""The page edits the file, and loses no work."""

import json
import shutil
from pathlib import Path

import pytest

from fairr_jax.errors import InputError
from fairr_jax.page.drafts import DraftInMemory
from fairr_jax.page.files import TextFile
from tests.page.conftest import Workplace

COLOURS = "Ann is red.\nBob is not big.\nRed things are big.\n"
RELEASED = Path(__file__).parents[1] / "compat/41aa708/draft.json"


def saved(page):
    page.wait_for_selector("#file-state:text-is('saved')")
    page.rest()


def reloaded(page):
    page.reload()
    page.rest()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"a\nb", b"a\nnew\nb"),
        (b"\xef\xbb\xbfa\r\nb\r\n", b"\xef\xbb\xbfa\r\nnew\r\nb\r\n"),
        (b"a\r\nb\nc\n", b"a\r\nnew\nb\nc\n"),
    ],
)
def test_a_file_keeps_its_mark_and_its_line_ends(policy, old, new):
    policy.write_bytes(old)
    present = (file := TextFile(policy)).now()
    file.save(present["value"].replace("b", "new\nb"), present["fingerprint"])
    assert policy.read_bytes() == new


def test_a_save_that_fails_leaves_the_file_whole(policy, monkeypatch):
    def no_room(descriptor):
        raise OSError(28, "No space left on device")

    policy.write_text(COLOURS)
    monkeypatch.setattr("os.fsync", no_room)
    with pytest.raises(InputError, match="No space left"):
        TextFile(policy).save("Ann is blue.", TextFile(policy).now()["fingerprint"])
    assert (policy.read_text(), list(policy.parent.iterdir())) == (COLOURS, [policy])


def test_save_writes_the_markdown_and_an_outside_change_is_never_overwritten_unasked(visit, policy):
    markdown = "# Zoë\r\n\r\n<!-- why -->\r\n* Ann is **big**.  \r\n"
    page = visit(markdown)
    page.write(page.input_value("#theory") + "* Bob is red.\n")
    assert page.text_content("#file-state") == "not saved"
    page.keyboard.press("Control+s")
    saved(page)
    assert policy.read_bytes() == f"{markdown}* Bob is red.\r\n".encode()
    policy.write_text(COLOURS)
    page.told("was loaded")
    assert page.input_value("#theory") == COLOURS
    page.write("Ann is blue.")
    policy.write_text("Ann is green.")
    page.told("and so has your copy")
    reloaded(page)
    page.click("#save-theory")
    page.told("Not saved")
    assert (policy.read_text(), page.input_value("#theory")) == ("Ann is green.", "Ann is blue.")
    page.click("#notice .overwrite")
    saved(page)
    assert policy.read_text() == "Ann is blue." and "Ann is green." in page.text_content("#shelved")
    page.write("Ann is round.")
    reloaded(page)
    policy.write_text("Ann is kind.")
    page.click("#notice .reload")
    page.told("Loaded the file")
    assert page.input_value("#theory") == "Ann is kind."
    assert "Ann is round." in page.text_content("#shelved")


def test_opening_loses_nothing_and_splices_nothing(visit, policy, tmp_path):
    page = visit(COLOURS)
    page.press_key("#theory")
    page.keyboard.insert_text("Carl is red. ")
    mine = page.input_value("#theory")
    (bad := tmp_path / "bad.json").write_text('{"facts": [')
    page.open("theory", bad)
    assert page.text_content("#notice").startswith("bad.json, line 1: broken JSON")
    assert page.input_value("#theory") == mine != COLOURS
    (good := tmp_path / "club.md").write_text(text := "# Zoë\n\n* Ann is **big**.\n", "utf-8")
    page.open("theory", good)
    page.press("#notice .undo")
    assert (page.input_value("#theory"), page.text_content("#file-name")) == (mine, "rules.md")
    page.open("theory", good)
    page.focus("#theory")
    page.keyboard.press("Control+z")
    assert page.input_value("#theory") == text
    reloaded(page)
    copy = page.save("#save-theory", tmp_path / "downloads")
    assert (copy.name, copy.read_text("utf-8"), policy.read_text()) == ("club.md", text, COLOURS)
    page.click("#shelf summary")
    page.press("#shelved li:has-text('Carl is red.') .restore")
    assert (page.input_value("#theory"), page.text_content("#file-name")) == (mine, "rules.md")


def test_work_survives_a_reload_a_restart_and_a_changed_file(visit):
    page = visit()
    page.write(COLOURS)
    page.press("#keep")
    with page.kept("closed"):
        page.choose("#logic", "closed")
    page = visit("Bob is blue.")  # another port, for which the browser has stored nothing
    assert (page.input_value("#theory"), page.input_value("#logic")) == (COLOURS, "closed")
    assert page.texts("#questions .question") == ["Is Ann big?"]
    assert "The file has changed since" in page.text_content("#notice")
    page.route("**/draft/*", lambda route: route.abort())
    page.fill("#theory", "Bob is red.")
    reloaded(page)
    assert page.input_value("#theory") == "Bob is red."


def test_with_nothing_kept_edits_outlast_a_reload_and_reach_no_storage(visit, monkeypatch):
    monkeypatch.setenv("FAIRR_KEEP_NOTHING", "1")
    page = visit(draft=DraftInMemory)
    with page.kept("secret"):
        page.write("Bob is secret.")
    reloaded(page)
    assert page.input_value("#theory") == "Bob is secret."
    assert page.evaluate("localStorage.length") == 0


@pytest.mark.parametrize(
    ("is_default", "logic", "is_in_browser"), [(True, "closed", True), (False, "classical", False)]
)
def test_the_last_releases_draft_opens_and_its_logic_gives_way_only_to_an_option(
    visit, tmp_path, is_default, logic, is_in_browser
):
    if not is_in_browser:
        shutil.copy(RELEASED, tmp_path)
    page = visit("Bob is blue.", start={"logic": "classical", "is_default_logic": is_default})
    if is_in_browser:
        page.evaluate("text => localStorage.setItem('draft draft', text)", RELEASED.read_text())
        with page.kept("Is Bob big?"):
            reloaded(page)
        assert json.loads((tmp_path / "draft.json").read_text())["version"] == 2
    assert page.input_value("#theory") == "Ann is red. Red things are big."
    assert page.input_value("#logic") == logic
    assert page.texts("#questions .question") == ["Is Bob big?"]


def test_a_second_browser_follows_the_first_and_overwrites_nothing(visit, tmp_path):
    page = visit()
    with page.context.new_page() as tab:
        tab.goto(page.url.replace("127.0.0.1", "localhost"))  # which has a storage of its own
        (other := Workplace(tab)).rest()
        other.write("Bob is blue.")
        page.wait_for_selector("#answer.Unknown")
        assert page.input_value("#theory") == "Bob is blue."
        other.route("**/now/*", lambda route: route.abort())
        other.wait_for_event("requestfailed")
        with page.kept("newer"):
            page.write("Ann is newer.")
        other.write("Bob is older.")
        other.told("Another window")
        assert other.input_value("#theory") == "Ann is newer."
    page.wait_for_selector("#shelved:has-text('Bob is older.')", state="attached")
    changes = json.loads((tmp_path / "draft.json").read_text())["changes"]
    assert page.input_value("#theory") == changes["theory"]["value"] == "Ann is newer."

import json
import os
import shutil
import stat
import time
from pathlib import Path

import pytest

from fairr_jax.io.keeping import DAY_SECONDS
from fairr_jax.page import drafts
from fairr_jax.page.drafts import fingerprint, open_draft

RELEASED = Path(__file__).parents[1] / "compat/41aa708/draft.json"
STORED = json.loads(RELEASED.read_text())
DRAFT = STORED | {"version": 2}


@pytest.fixture
def warnings(monkeypatch):
    monkeypatch.setattr(drafts._log, "warning", lambda text, *parts: said.append(text % parts))
    said = []
    return said


@pytest.fixture
def left(tmp_path, monkeypatch):
    """A draft as the last release left it, under a umask of 0."""
    monkeypatch.setattr("platformdirs.user_state_path", lambda name: tmp_path / name)
    (folder := tmp_path / "fairr-jax" / "drafts").mkdir(parents=True)
    path = Path(shutil.copy(RELEASED, folder / f"{fingerprint(None)}.json"))
    for each, mode in (path, 0o666), (folder, 0o777), (folder.parent, 0o777):
        each.chmod(mode)
    return path


def test_the_last_releases_draft_opens_and_is_private_from_then_on(left):
    assert open_draft(None).read() == DRAFT
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (left, *left.parents[:2])]
    assert modes == [0o600, 0o700, 0o700]


def test_where_others_can_write_a_draft_opens_but_edits_stay_off_the_disk(left, tmp_path, warnings):
    tmp_path.chmod(0o777)
    draft = open_draft(None)
    assert draft.read() == DRAFT
    draft.write(DRAFT | {"changes": {}})
    assert (draft.read()["changes"], json.loads(left.read_text())) == ({}, STORED)
    assert (len(warnings), draft.is_also_in_browser) == (1, True)


def test_a_link_in_a_drafts_place_is_not_followed(left, tmp_path, warnings):
    left.symlink_to(target := left.rename(tmp_path / "target"))
    draft = open_draft(None)
    assert draft.read() is None
    draft.write(DRAFT | {"changes": {}})
    assert (json.loads(target.read_text()), stat.S_IMODE(target.stat().st_mode)) == (STORED, 0o666)


def test_only_other_drafts_unopened_for_a_year_go_and_each_is_named(left, warnings):
    old, recent = (Path(shutil.copy(left, left.with_stem(digit * 16))) for digit in "01")
    for path, days in (left, 999), (old, 366), (recent, 364):
        os.utime(path, (time.time() - days * DAY_SECONDS,) * 2)
    assert open_draft(None).read() == DRAFT
    open_draft(Path("another.txt"))
    assert set(left.parent.iterdir()) == {left, recent}
    assert [str(old) in warning for warning in warnings] == [True]

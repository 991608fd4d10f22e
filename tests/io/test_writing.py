"""An output keeps what it was, and a full disk leaves the old file whole."""

import os
import stat
import subprocess
import sys

import pytest

from fairr_jax import InputError
from fairr_jax.io.writing import writing

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs links, pipes and modes")


def write(path):
    with writing(path) as file:
        file.write("new")


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
def test_a_link_stays_a_link_and_its_file_keeps_its_mode(tmp_path, mode):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_text("old")
    target.chmod(mode)
    link.symlink_to("target")
    write(link)
    assert link.is_symlink()
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode)) == ("new", mode)


def test_a_circle_of_links_is_refused(tmp_path):
    (tmp_path / "link").symlink_to("link")
    with pytest.raises(InputError, match="cannot write here"):
        write(tmp_path / "link")


def test_a_named_pipe_is_written_into(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write(pipe)
        assert (reader.read(), pipe.is_fifo()) == ("new", True)


WITH_LITTLE_ROOM = """
import resource, sys
from fairr_jax.cli.main import main
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
main(["generate", "--theories", "2", "--out", sys.argv[1]])
"""


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz"])
def test_no_room_gives_one_line_and_leaves_the_old_file(tmp_path, monkeypatch, name):
    monkeypatch.setenv("FAIRR_KEEP_NOTHING", "1")  # or the cache warns of the lack of room too
    (tmp_path / name).write_text("old")
    command = [sys.executable, "-B", "-c", WITH_LITTLE_ROOM, name]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    (line,) = run.stderr.splitlines()
    assert run.returncode == 2
    assert f"{name}: cannot write here" in line
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]

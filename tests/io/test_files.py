import gzip
import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairr_jax import InputError
from fairr_jax.io import json_files
from fairr_jax.io import reading as files
from fairr_jax.io.writing import writing

json_values = st.recursive(
    st.none() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


def test_bad_bytes_are_located_far_into_a_file(tmp_path):
    path = tmp_path / "latin.txt"
    path.write_bytes(b"Ann is red.\n" * 5000 + "Zoë is big.\nBob is big.\n".encode("latin-1"))
    with pytest.raises(InputError, match=r"latin.txt, line 5001: not UTF-8"):
        files.read_text(path)


@given(st.lists(st.fixed_dictionaries({"a": json_values}), max_size=30), st.booleans())
def test_json_streams_through_a_small_window(tmp_path_factory, values, as_array):
    path = tmp_path_factory.getbasetemp() / "values.json"
    lines = [json.dumps(value) for value in values]
    path.write_text("[" + ",\n".join(lines) + "]" if as_array else "\n".join(lines))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_files, "MAX_LINE_CHARACTERS", max(map(len, lines), default=1))
        found = list(json_files.json_lines(path))
    assert found == [(f"{path}, line {n}", value) for n, value in enumerate(values, 1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a": 1}\n\n{"a": 1, "a": 2}', 'line 3: .*"a" appears twice'),
        ('{"a": 1}\n{"a": \n', "line 2: broken JSON"),
        ('[{"a": 1}\n{"a": 2}]', "line 2: .*expected a comma"),
        ('[{"a": 1},', "broken JSON"),
        ('[{"a": 1}]\n[{"a": 2}]', "line 2: .*more follows"),
        ('{"a":' * 150 + "1" + "}" * 150, "limit is 100 levels"),
    ],
    ids=range(6),
)
def test_broken_json_names_its_line(tmp_path, text, message):
    (tmp_path / "data.json").write_text(text)
    with pytest.raises(InputError, match=message):
        list(json_files.json_lines(tmp_path / "data.json"))


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "out.txt").write_text("old")
    with pytest.raises(KeyError), writing(tmp_path / "out.txt") as file:
        file.write("new")
        raise KeyError
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def endless(text):
    """Ten gigabytes, in members of a megabyte each."""
    return gzip.compress(text * (1_000_000 // len(text))) * 10_000


HUGE = {
    "sentence.txt": lambda: b"Ann is " + b"very " * 2_000_000 + b"red.",
    "shorter.txt": lambda: b"Ann is " + b"very " * 1_000_000 + b"red.",
    "sentence.md": lambda: b"Ann is " + b"very " * 2_000_000 + b"red.",
    "deep.json": lambda: b"[" * 1_000_000,
    "deep.yaml": lambda: b"[" * 1_000_000,
    "deep-block.yaml": lambda: b"- " * 400_000 + b"Ann is red.",
    "deep.md": lambda: b"".join(b"  " * n + b"- Ann is red.\n" for n in range(1_000)),
    "endless.txt.gz": lambda: endless(b"Ann is red. "),
    "sentence.jsonl": lambda: b'{"theory": "' + b"very " * 2_000_000 + b'", "question": "Q"}',
    "deep.jsonl": lambda: b'{"a":' * 1_000_000,
    "blank.jsonl.gz": lambda: endless(b"\n"),
    "rows.jsonl.gz": lambda: endless(b'{"theory": "Ann is red.", "question": "Ann is red."}\n'),
    "line.csv.gz": lambda: endless(b"a"),
    "blank.csv.gz": lambda: gzip.compress(b"theory,question\n") + endless(b"\n"),
}
UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
from fairr_jax.cli.main import main
for path in sys.argv[1:]:
    is_data = ".jsonl" in path or ".csv" in path
    try:
        main(["predict", path, "--out", "out"] if is_data else ["prove", path, "Ann is red."])
    except SystemExit as stop:
        assert stop.code == 2, path
assert "jax" not in sys.modules
"""


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
def test_huge_input_is_refused_under_a_memory_cap_before_jax_loads(tmp_path):
    for name, content in HUGE.items():
        (tmp_path / name).write_bytes(content())
    command = [sys.executable, "-c", UNDER_A_CAP, *HUGE]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    for name, message in zip(HUGE, run.stderr.splitlines(), strict=True):
        assert name in message and "limit" in message
    assert not (tmp_path / "out").exists()

import contextlib
import gzip
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairr_jax import InputError, Theory
from fairr_jax.documents.sentence import Sentence
from fairr_jax.documents.theory_file import read_theory

SORTED = [("Zoë is red.", "fact"), ("Red things are big.", "rule")]
JSON = '{"title": "Colours", "rules": "Red things are big.", "Facts": ["Zoe\\u0308 is red."]}'
MARKDOWN = """---
title: Colours
---
# Who is big

<!-- Bob is red. -->
## Facts
Zoë is **red**.
---
## Rules
1. [Red](red.html) things
   are `big`.
"""


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_theory(tmp_path / name)

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.txt", "Facts:\r\nZoë is red.\r\nRules:\r\nRed things are big.".encode("utf-8-sig")),
        ("t.TXT.GZ", gzip.compress("Fact: Zoë is red.\nRule: Red things are big.".encode())),
        ("t.md", MARKDOWN),
        ("t.md", "## Facts\n```\nZoë is red.\n```\n## Rules\n> Red things are big."),
        ("t.JSON", JSON),
        ("t.yml", "---\nfacts:\n- Zoë is red.  # today\nrules: >\n  Red things\n  are big.\n---\n"),
    ],
    ids=range(6),
)
def test_every_format_gives_the_same_theory(read, name, content):
    assert [(each.text, each.kind) for each in read(name, content)] == SORTED


@pytest.mark.parametrize("text", [JSON, "Facts: Zoë is red.\nRules: Red things are big."])
def test_standard_input_is_text_or_json(monkeypatch, text):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode()), "ascii"))
    assert [(each.text, each.kind) for each in read_theory(Path("-"))] == SORTED


def test_a_plain_list_leaves_the_sorting_to_the_reasoner(read):
    assert read("t.json", '["Ann is red", "Bob is big"]') == [
        Sentence("Ann is red"),
        Sentence("Bob is big"),
    ]


def test_keys_are_kept_as_typed(read):
    theory = read(
        "t.yaml", "facts:\n  no: Ann is red.\nrules:\n  1.10: {text: Red things are big.}"
    )
    assert theory == Theory({"no": "Ann is red."}, {"1.10": "Red things are big."})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.txt", "Ann is red.".encode("utf-16"), "t.txt, line 1: not UTF-8"),
        ("t.txt", "Ann is red.".encode("utf-16-le"), "t.txt, line 1: .*UTF-8"),
        ("t.txt.gz", "Ann is red.", "t.txt.gz: Not a gzipped file"),
        ("t.csv", "theory,question", "fairr predict"),
        ("t.md", "# T\n\n- Ann is red.\n- Bob is " + "x" * 1000, "t.md, line 4: .*limit"),
        ("t.json", "", "t.json: the theory is empty"),
        ("t.json", '{"facts": [\n"Ann is red.",\n]}', r"t.json, line \d: broken JSON"),
        ("t.json", '{"facts": ["A is b."], "facts": []}', '"facts" appears twice'),
        ("t.json", '{"facts": ["Ann is red.", 3]}', 'item 2 of "facts": expected a sentence'),
        ("t.json", '{"facts": {"f": "A is b."}, "rules": ["A is b."]}', '"rules" does not fit'),
        ("t.yaml", "facts: [Ann is red.]\nrlues: []", 't.yaml, line 2: unknown key "rlues"'),
        ("t.yaml", "facts: [A is b.]\nfacts: [C is d.]", 'line 2: the key "facts" appears twice'),
        ("t.yaml", "facts:\n- Ann is red.\n- Note: Bob is big.", "line 3: .*colon needs quotes"),
        ("t.yaml", "facts:\n- Zoë is in room #5", "line 2: put this text in quotes"),
        ("t.yaml", "facts: &all [Ann is red.]\nrules: *all", "line 1: put this text in quotes"),
        ("t.yaml", "- Ann is red.\n---\n- Bob is big.", "line 3: a second YAML document"),
        ("t.yaml", "facts:\n- Ann is red.\n\t- Bob", "line 3: broken YAML"),
        ("t.yaml", "facts: [Red, big things are kind.]", "line 1: put this text in quotes"),
    ],
    ids=range(18),
)
def test_errors_name_the_file_the_place_and_the_cause(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


marks = [*'{}[]":,-#>|&*!?\n \t1', "facts", '"rules"', "text", "Ann is red.", "null", "---", "```"]
near_files = st.lists(st.sampled_from(marks), max_size=25).map("".join)


@pytest.mark.parametrize("name", ["t.txt", "t.md", "t.json", "t.yaml", "t.txt.gz"])
@given(content=st.binary() | (st.text() | near_files).map(str.encode))
def test_any_file_is_a_theory_or_our_own_error(tmp_path_factory, name, content):
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(content)
    with contextlib.suppress(InputError):
        assert read_theory(path)

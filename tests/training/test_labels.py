import json

import pytest

from fairr_jax.errors import InputError
from train.labels import pack, unpack

ROWS = [
    {"id": "a", "theory": "# Boats\n\nMembers may row if they:\n\n* carry £5.50"},
    {"id": "b", "theory": "Geese don't bark.\nPip flew.", "questions": {"1": {"question": "Hi."}}},
]
LABELLED = """# Boats

Members may row if they: [means: X: is a member & all of * => X: can row]

* carry £5.50 [means: X: carries £5.50]

=====

Geese don't bark. [means: X: is a goose => not X: barks]

Pip flew. [means: Pip: flew]

Hi. [means: skip other]
"""


def packed(folder, labelled=LABELLED):
    source, data, labels = folder / "in.md", folder / "data.jsonl", folder / "labels.jsonl"
    source.write_text(labelled, "utf-8")
    data.write_text("\n".join(map(json.dumps, ROWS)))
    pack(source, data, labels)
    return data, labels


def test_labels_come_back_whole_from_a_file_without_the_words(tmp_path):
    data, labels = packed(tmp_path)
    unpack(data, tmp_path / "out.md", labels)
    assert (tmp_path / "out.md").read_text("utf-8") == LABELLED
    stored = labels.read_text("utf-8").lower()
    assert not [
        word for word in "member row carr 5.50 goose bark pip flew".split() if word in stored
    ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Pip: flew", "Pip: swam", '"swam" is not a word'),
        (" [means: Pip: flew]", "", "one meaning each"),
        ("Pip flew", "Pip sang", "no such document"),
    ],
)
def test_labels_that_do_not_fit_are_refused(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=cause):
        packed(tmp_path, LABELLED.replace(old, new))


def test_changed_data_is_refused(tmp_path):
    data, labels = packed(tmp_path)
    data.write_text(data.read_text().replace("Pip", "Pam"))
    with pytest.raises(InputError, match="labelled as b"):
        unpack(data, tmp_path / "out.md", labels)

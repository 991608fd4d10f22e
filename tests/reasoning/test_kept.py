"""Readings that are kept beside a policy, and rulings on matches."""

import pytest

from fairr_jax import InputError, Reasoner
from fairr_jax.documents.kept_file import Ruling, kept_path
from fairr_jax.reading.keeping import add_ruling
from fairr_jax.reading.reader.protocol import Read
from tests.reasoning.given import given
from tests.reasoning.scripted import SCRIPTED, NoReader, Scripted

POLICY = "You can borrow a bike if you:\n\n- live in town, and\n- own a helmet\n\nAnn is tall.\n"
WHOLE = "X: lives in town & X: owns a helmet => X: can borrow a bike"
MEANINGS = {
    "You can": "all of * => X: can borrow a bike",
    "You may": "all of * => X: can borrow a bike",
    "live in": "X: lives in town",
    "own a": "X: owns a helmet",
    "Ann is t": Read("Ann: is tall", 0.1),
    "Ann is s": "Ann: is short",
}
CAN = given("I: can borrow a bike")


class Reader:
    trained_for = ("context",)

    def __init__(self, meanings=MEANINGS):
        self.meanings, self.asked = meanings, []

    def read(self, queries):
        self.asked += [query.sentence for query in queries]
        return [
            next(m for start, m in self.meanings.items() if query.sentence.startswith(start))
            for query in queries
        ]


def reasoner(reader=None, script=()):
    return Reasoner.load(reader=reader or NoReader(), entailment_selector=Scripted(script))


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def policy(tmp_path):
    (path := tmp_path / "bikes.md").write_text(POLICY)
    reasoner(Reader()).keep(path)
    return path


def test_no_reader_runs_and_the_readings_are_the_same(policy, fairr):
    kept, fresh = reasoner().read(policy), reasoner(Reader()).read(POLICY)
    assert [(r.formula, r.warning) for r in kept] == [(r.formula, r.warning) for r in fresh]
    assert kept[0].formula == WHOLE and "unsure" in kept[1].warning
    outcome = fairr("decide", policy, CAN, "--facts", "I live in town. I own a helmet.", *SCRIPTED)
    assert outcome.out.startswith("Yes")


def test_a_list_that_was_read_whole_is_kept_whole(tmp_path):
    (path := tmp_path / "bikes.md").write_text(POLICY)
    whole = Reader(MEANINGS | {"You can": WHOLE})
    whole.trained_for = ()
    reasoner(whole).keep(path)
    assert reasoner().read(path)[0].formula == WHOLE


@pytest.mark.parametrize(
    ("old", "new", "read_again"),
    [
        ("Ann is tall", "Ann is short", ["Ann is short."]),
        (
            "You can",
            "You may",
            ["You may borrow a bike if you:", "live in town, and", "own a helmet"],
        ),
        (", and", ", or", ["You can borrow a bike if you:", "live in town, or"]),
    ],
)
def test_what_has_changed_is_read_again_and_named(policy, old, new, read_again):
    edit(policy, old, new)
    reasoner(reader := Reader()).read(policy)
    assert reader.asked == read_again
    with pytest.raises(InputError, match=f'"{read_again[0]}" is new or has changed'):
        reasoner(Reader()).prove(policy, CAN, strict=True)


def test_writing_again_keeps_a_persons_edits(policy, fairr):
    path = kept_path(policy)
    edit(path, "X: owns a helmet", "X: owns a lock")
    edit(path, "  doubt: the reader was unsure of that\n", "  note: checked  # by the office\n")
    edit(policy, "Ann is tall", "Ann is short")
    reasoner(Reader()).keep(policy)
    assert "english: That one owns a lock." in path.read_text()
    assert "# by the office" in path.read_text().split("retired:")[1]
    edit(policy, "Ann is short", "Ann is tall")
    outcome = fairr("read", policy, "--keep", *SCRIPTED[:2])
    assert ("owns a lock" in outcome.out, "warning" in outcome.err) == (True, False)


def test_a_sentence_that_no_reader_could_reach_is_tried_again(tmp_path):
    (path := tmp_path / "a.md").write_text("Ann is short.")
    reasoner(Reader({"Ann": Read("", 0, "it is offline")})).keep(path)
    reasoner(Reader()).keep(path)
    assert [(r.formula, r.warning) for r in reasoner().read(path)] == [("Ann: is short", None)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 1", "version: 2", "format version 2"),
        ("  english: Ann", "  englsh: Ann", r'line \d+: unknown field "englsh"'),
        ("Ann: is tall\n", "Ann: is tall & (\n", 'the kept meaning of "Ann is tall."'),
        ("readings:", "matches:\n- finding: perhaps\nreadings:", r"line \d+: a match needs"),
    ],
)
def test_a_broken_file_is_named_and_not_written_over(policy, old, new, message):
    edit(path := kept_path(policy), old, new)
    before = path.read_text()
    with pytest.raises(InputError, match=message):
        reasoner(Reader()).keep(policy)
    assert path.read_text() == before


@pytest.mark.parametrize(
    ("condition", "finding", "answer"),
    [
        ("I own a helmet.", "open", "Unknown"),
        ("I own a helmet.", "fails", "False"),
        ("I do not own a helmet.", "meets", "False"),
        ("I own a kite.", "fails", "True"),
    ],
)
def test_a_ruling_overrules_the_selector(policy, condition, finding, answer):
    clerk, case = reasoner(script=[("hat", "helmet", "meets")]), "I live in town. I have a hat."
    add_ruling(policy, Ruling(("I have a hat.",), condition, "meets"))
    add_ruling(policy, Ruling(("I have a hat.",), condition, finding))
    assert kept_path(policy).read_text().count("finding:") == 1
    assert clerk.decide(policy, CAN, case).answer == answer


def test_a_ruling_holds_in_proving_too(tmp_path):
    theory = given("Ann: owns a hard hat") + "\n\n" + given("X: owns a helmet => X: is safe")
    (path := tmp_path / "a.md").write_text(theory)
    add_ruling(path, Ruling(("Ann owns a hard hat.",), "Ann owns a helmet.", "meets"))
    assert reasoner().prove(path, given("Ann: is safe")).answer == "True"

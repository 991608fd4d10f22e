import csv
import shutil
import subprocess
from itertools import combinations
from xml.etree import ElementTree

import matplotlib.image
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairr_jax import InputError, Result, Step
from fairr_jax.display.graph import MAX_STEPS, STYLES, proof_graph
from fairr_jax.display.layout import lay_out
from fairr_jax.display.pictures import proof_svg
from fairr_jax.display.spreadsheet import write_csv

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = [
    "<script>alert(1)</script>",
    '"];x[label="\\N &amp; \'',
    "[red]Ann[/red] is $\\nope$",
    "=1+1 \x1b[31m\x07 \ud800\uffff",
]
SHOWN = [*HOSTILE[:3], "=1+1 \\x1b[31m\\x07 \\ud800\\uffff"]


def proved(steps, warnings=()):
    last = steps[-1].conclusion
    return Result("True", "", tuple(steps), (), warnings, statement=last, proved=(last,))


def chain(length):
    return proved([Step(f"Rule {n}.", (f"Fact {n}.",), f"Fact {n + 1}.") for n in range(length)])


HOSTILE_RESULT = proved([Step(HOSTILE[0], tuple(HOSTILE[1:3]), HOSTILE[3])], tuple(HOSTILE))


def drawn(svg):
    root = ElementTree.fromstring(svg)
    assert not list(root.iter(f"{SVG}script"))
    return [text.text for text in root.iter(f"{SVG}text")]


def roles(result):
    boxes = ElementTree.fromstring(proof_svg(result)).iterfind(f"{SVG}rect[@class]")
    return sorted(box.get("class") for box in boxes)


def test_facts_rules_and_conclusions_are_told_apart():
    assert roles(chain(2)) == ["conclusion", "conclusion", "given", "rule", "rule"]
    assert len({STYLES[role].rounding for role in ("given", "rule", "conclusion")}) == 3


def test_a_conclusion_used_twice_is_unfolded_once():
    steps = [Step("R1", ("A",), "B"), Step("R2", ("B",), "C"), Step("R3", ("B", "C"), "D")]
    assert roles(proved(steps)) == ["conclusion"] * 3 + ["earlier", "given"] + ["rule"] * 3


def test_unknown_and_contradiction_are_drawn():
    assert roles(Result("Unknown", None, (), (), (), statement="A")) == ["unknown"]
    steps = (Step("R", ("A",), "B"),)
    both = Result("Contradiction", "", steps, (), (), proved=("B",), opposite_proved=("Not B",))
    assert {"A", "B", "Not B"} < set(drawn(proof_svg(both)))


@given(st.lists(st.sets(st.integers(0, 12), min_size=1, max_size=4), min_size=1, max_size=12))
def test_no_box_overlaps_another_or_a_line(premises):
    steps = [
        Step("rule " * (n + 1), tuple(f"F{p}" if p < n else f"G{p}" for p in sorted(each)), f"F{n}")
        for n, each in enumerate(premises)
    ]
    drawing = lay_out(proof_graph(proved(steps)))
    boxes = [(b.x, b.y, b.x + b.width, b.y + b.height) for b in drawing.boxes]
    # Each line's sideways part, with the top of the box that it leads to.
    turns = [(*sorted((line[1][0], line[2][0])), line[1][1], line[3]) for line in drawing.lines]
    assert len(boxes) >= 3 and len(turns) >= 2  # a fact, a rule and a conclusion
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
    for a, b in combinations(turns, 2):
        assert a[3] == b[3] or a[2] != b[2] or a[1] < b[0] or b[1] < a[0]
    assert not any(box[1] <= turn[2] <= box[3] for box in boxes for turn in turns)
    assert all(box[2] <= drawing.width and box[3] <= drawing.height for box in boxes)


def test_text_stays_text_in_svg_and_in_a_notebook():
    assert set(SHOWN) < set(drawn(proof_svg(HOSTILE_RESULT)))
    html = ElementTree.fromstring(HOSTILE_RESULT._repr_html_())
    assert [child.tag for child in html] == ["p", f"{SVG}svg", "p", "p", "p", "p"]
    assert html[0][0].text == f"{SHOWN[3]} — True"
    assert [note.text for note in html[2:]] == [f"Warning: {text}" for text in SHOWN]


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_text_stays_text_when_graphviz_draws_the_dot_file(tmp_path):
    HOSTILE_RESULT.save_picture(tmp_path / "proof.dot")
    run = subprocess.run(["dot", "-Tsvg", tmp_path / "proof.dot"], capture_output=True, check=True)
    assert set(SHOWN) < set(drawn(run.stdout))
    assert (run.stdout.count(b'class="node"'), run.stdout.count(b'class="edge"')) == (4, 3)


def test_text_stays_text_in_csv(tmp_path):
    write_csv(tmp_path / "out.csv", [HOSTILE, ["@a", " -1", "+1", "Zoë"]])
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.reader(file))
    assert rows == [[*SHOWN[:3], f"'{SHOWN[3]}"], ["'@a", "' -1", "'+1", "Zoë"]]


def test_a_png_has_each_kind_of_box_and_reads_no_formulas(tmp_path):
    HOSTILE_RESULT.save_picture(tmp_path / "proof.PNG")
    pixels = (matplotlib.image.imread(tmp_path / "proof.PNG")[..., :3] * 255).round()
    for role in ("given", "rule", "conclusion"):
        assert (pixels == list(bytes.fromhex(STYLES[role].fill[1:]))).all(-1).sum() > 5000


def test_limits_are_named_and_leave_no_file(tmp_path):
    assert len(roles(chain(MAX_STEPS))) == 2 * MAX_STEPS + 1
    with pytest.raises(InputError, match=f"limit is {MAX_STEPS}"):
        chain(MAX_STEPS + 1).save_picture(tmp_path / "proof.svg")
    with pytest.raises(InputError, match=r"must end in \.svg"):
        chain(1).save_picture(tmp_path / "proof.jpg")
    assert not list(tmp_path.iterdir())
    assert f"limit is {MAX_STEPS}" in chain(MAX_STEPS + 1)._repr_html_()

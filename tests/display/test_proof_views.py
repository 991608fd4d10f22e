from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from fairr_jax import Result, Step
from fairr_jax.answers.reading import Reading
from fairr_jax.display.column import lay_out_column
from fairr_jax.display.graph import proof_graph
from fairr_jax.display.layout import text_width
from fairr_jax.display.numbered import as_lines, numbered_steps

BY_CONTRADICTION = [
    Step(None, (), "Suppose A.", kind="suppose"),
    Step("R", ("Suppose A.",), "B", assumed=("No C.",)),
    Step(None, ("B", "Not B"), "Clash.", kind="contradiction"),
    Step(None, ("Suppose A.", "Clash."), "Not A", kind="discharge"),
    Step("Link\x07", ("Not A",), "D"),
]
READINGS = (Reading("line 1", "R", "rule", ()), Reading("line 2", "Not B", "fact", ()))


def proved(steps):
    last = steps[-1].conclusion
    return Result(
        "True", "", tuple(steps), (), (), proved=(last,), readings=READINGS, statement="S"
    )


def test_steps_cite_their_sources_and_stand_behind_a_bar_while_supposed():
    assert list(as_lines(numbered_steps(proved(BY_CONTRADICTION)))) == [
        "  1. | Suppose A.",
        "  2. | B",
        "     |   from Suppose A. (step 1)",
        "     |   as No C.",
        "     |   by R (line 1)",
        "  3. | Clash.",
        "     |   from B (step 2)",
        "     |   from Not B (line 2)",
        "  4. Not A",
        "       ends Suppose A. (step 1)",
        "       from Clash. (step 3)",
        "  5. D",
        "       from Not A (step 4)",
        "       by Link\\x07 (English or arithmetic)",
    ]


def test_what_is_only_supposed_is_not_drawn_as_a_conclusion():
    boxes = lay_out_column(proof_graph(proved(BY_CONTRADICTION)), 400).boxes
    assert {box.node.text for box in boxes if box.node.role == "conclusion"} == {"Not A", "D"}
    assert "step 2 · if step 1" in {box.node.label for box in boxes}


@given(st.lists(st.sets(st.integers(0, 8), min_size=1, max_size=4), min_size=1, max_size=8))
def test_a_column_keeps_its_width_and_all_its_text_and_nothing_crosses(premises):
    steps = [
        Step("rule " * 9 + "W" * 9 * n, tuple(f"F{p}" if p < n else f"G{p}" for p in each), f"F{n}")
        for n, each in enumerate(premises)
    ]
    drawing = lay_out_column(proof_graph(proved(steps)), 400)
    assert drawing.width == 400 and len(drawing.boxes) >= 3 and drawing.lines
    for first, second in combinations(drawing.boxes, 2):
        assert first.y + first.height < second.y
    for box in drawing.boxes:
        inside = [each for each in drawing.labels if box.y < each.y < box.y + box.height]
        assert "".join(each.text for each in inside[1:]).replace(" ", "") == "".join(
            box.node.text.split()
        )
        assert all(each.x + text_width(each.text, each.size) < box.x + box.width for each in inside)
        for (x, top), (_, bottom) in drawing.lines:
            assert x <= box.x or bottom <= box.y or top >= box.y + box.height

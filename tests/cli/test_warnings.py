"""What is printed beside an answer."""

from dataclasses import replace

from fairr_jax import Result
from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Doubt
from fairr_jax.cli.terminal import warnings_beside


def test_many_unsure_readings_are_counted_and_a_sentence_left_out_is_named():
    unsure = [Reading(f"rule{n}", "", "rule", ("A meaning.",), f"unsure {n}") for n in range(4)]
    readings = (*unsure, Reading("rule9", "", "rule", (), "left out"))
    warnings = tuple(each.warning for each in readings)
    result = Result("Unknown", None, (), (), warnings, readings=readings)
    first, count = warnings_beside(replace(result, doubts=(Doubt("unsure 0"),)))
    assert first == "left out"
    assert count.startswith("3 more sentences may be misread")
    doubted = replace(result, doubts=(Doubt("unsure 0"), Doubt("unsure 1")))
    assert warnings_beside(doubted) == ["unsure 2", "unsure 3", "left out"]

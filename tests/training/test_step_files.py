import pytest

from fairr_jax import InputError
from fairr_jax.training.examples.step_files import StepFile, is_step_file
from tests.training.theories import record, write_lines

RAIN = {"rule": "No umbrella, wet hair.", "facts": ["Ann left hers."], "conclusion": "Ann is wet."}
LUNCH = {"rule": "No lunch, no peace.", "facts": ["Bob skipped it."], "conclusion": "Bob sulks."}


def examples(tmp_path, module, *lines):
    file = StepFile(write_lines(tmp_path / "steps.jsonl", lines))
    return [example for _, example in getattr(file, module)()]


def test_steps_are_told_from_theories(tmp_path):
    assert is_step_file(write_lines(tmp_path / "a.jsonl", [RAIN]))
    assert not is_step_file(write_lines(tmp_path / "b.jsonl", [record()]))


def test_other_lines_lend_facts_and_rules_to_choose_from(tmp_path):
    choice, stop, *_ = examples(tmp_path, "rule_selector", RAIN, LUNCH)
    assert set(choice.query.rules) == {RAIN["rule"], LUNCH["rule"]}
    assert [choice.query.rules[n] for n in choice.best] == [RAIN["rule"]]
    assert (stop.best, stop.query.facts[-1]) == ((), RAIN["conclusion"])
    facts, _ = examples(tmp_path, "fact_selector", RAIN, LUNCH)
    assert len(facts.query.facts) == 2
    assert [facts.query.facts[n] for n in facts.chosen] == RAIN["facts"]


def test_a_line_may_give_its_own_setting(tmp_path):
    line = RAIN | {"statement": "Ann is cold.", "other_facts": ["Cy has one."], "other_rules": []}
    first, *others = examples(tmp_path, "rule_selector", line, LUNCH)
    assert (first.query.statement, first.query.rules) == ("Ann is cold.", (RAIN["rule"],))
    assert set(first.query.facts) == {"Ann left hers.", "Cy has one."}
    assert len(others) == 2  # no stop of its own, as the statement is still open


def test_refusals_and_wordings_are_for_the_composer_alone(tmp_path):
    lines = RAIN | {"conclusion": None}, {"sentence": "Red, Ann.", "meaning": ["Ann is red."]}
    refusal, *wordings = examples(tmp_path, "composer", *lines)
    assert refusal.sentences == ()
    assert [(e.query.kind, *e.sentences) for e in wordings] == [
        (None, "Ann is red."),
        ("fact", "Ann is red."),
    ]
    assert examples(tmp_path, "fact_selector", *lines) == []


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (RAIN | {"facts": []}, "facts"),
        (RAIN | {"facts": "Ann left hers."}, "facts"),
        (RAIN | {"conclusion": "..."}, "has no words"),
        (RAIN | {"conclusoin": "x"}, "conclusoin"),
        (RAIN | {"format_version": 2}, "format_version"),
        ({"rule": "r", "facts": ["f"]}, "conclusion: Field required"),
        ({"sentence": "s", "meaning": ["If a then b.", "Ann is red."]}, "not both"),
        (7, "expected a JSON object"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, complaint):
    with pytest.raises(InputError, match=f"line 2: .*{complaint}"):
        examples(tmp_path, "composer", RAIN, line)

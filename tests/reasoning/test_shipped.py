"""The shipped networks, end to end."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from fairr_jax import InputError, Reasoner, Step, Theory
from fairr_jax.data.files.records import parse_record
from fairr_jax.data.generate import generate_records
from fairr_jax.runtime.model_folder import MODULES, SHIPPED_MODEL

ENGLISH = Path(__file__).parents[1] / "english"
SOCRATES = "All men are mortal. Socrates is a man."


def test_socrates(reasoner):
    result = reasoner.prove(SOCRATES, "Is Socrates mortal?")
    assert (result.answer, result.proof, result.warnings) == ("True", "((triple1) -> rule1)", ())
    assert result.steps == (
        Step("All men are mortal.", ("Socrates is a man.",), "Socrates is mortal."),
    )


def test_the_weights_are_small():
    def size(*parts):
        return sum(
            path.stat().st_size for part in parts for path in (SHIPPED_MODEL / part).iterdir()
        )

    assert size(*MODULES, "reader") < 12_000_000
    assert (SHIPPED_MODEL / "english" / "model.safetensors").stat().st_size < 8_000_000


def test_facts_stated_together_are_drawn_out_in_steps(reasoner):
    result = reasoner.prove("Zoë is tall and kind. Kind people live in New York.", "Zoë is tall.")
    assert (result.proof, result.inferences) == ("triple1", ("Zoë lives in New York.",))
    assert result.steps == (Step(None, ("Zoë is tall and kind.",), "Zoë is tall."),)


def test_sentences_are_sorted_unless_a_heading_does_it(reasoner):
    assert [(r.key, r.kind) for r in reasoner.read(SOCRATES)] == [
        ("rule1", "rule"),
        ("triple1", "fact"),
    ]
    assert [r.kind for r in reasoner.read("Zorbs can fly.")] == ["rule"]
    assert [r.meaning for r in reasoner.read("Facts:\nZorbs can fly.")] == [("Zorbs can fly.",)]


def test_letter_case_does_not_matter(reasoner):
    for change in (str.upper, str.lower, str.title):
        result = reasoner.prove(change(SOCRATES), change("Socrates is mortal."))
        assert (result.answer, result.inferences) == ("True", ("Socrates is mortal.",))


def test_everyday_english(reasoner):
    theories = yaml.safe_load((ENGLISH / "everyday.yaml").read_text(encoding="utf-8"))
    labelled = [
        [
            (statement, answer)
            for answer in ("True", "False", "Unknown")
            for statement in each[answer]
        ]
        for each in theories
    ]
    problems = [
        (t["theory"], [s for s, _ in own]) for t, own in zip(theories, labelled, strict=True)
    ]
    found = [r.answer for own in reasoner.prove_many(problems, logic="forward") for r in own]
    pairs = list(zip(found, (answer for own in labelled for _, answer in own), strict=True))
    wrong = [answer for answer, label in pairs if answer != label]
    # The rest need the english reader or the entailment selector.
    assert set(wrong) <= {"Unknown"}
    assert len(pairs) - len(wrong) >= 200


def test_no_wrong_answer_outside_the_language_comes_without_a_doubt(reasoner):
    cases = yaml.safe_load((ENGLISH / "outside.yaml").read_text(encoding="utf-8"))
    results = [(reasoner.prove(theory, asked), answer) for theory, asked, answer in cases]
    assert len(results) >= 30
    assert [r.statement for r, answer in results if r.answer != answer and not r.doubts] == []


def test_a_warning_quotes_its_sentence_and_strict_makes_it_an_error(reasoner):
    theory = "Most birds can fly. Pingu is a bird."
    (warning,) = reasoner.prove(theory, "Pingu can fly.").warnings
    assert '"Most birds can fly."' in warning
    with pytest.raises(InputError, match="Most birds can fly"):
        reasoner.prove(theory, "Pingu can fly.", strict=True)


@pytest.mark.parametrize(
    ("sentence", "code"),
    [
        ("\x1b[32mSocrates is a man.\x1b[0m", "001B"),
        ("\x1b[32mIf someone is wise and mortal then they are humble.\x1b[0m", "001B"),
        ("Socrates is a man.\x00", "0000"),
        ("Socrates is a\x9b man.", "009B"),
    ],
)
def test_a_control_character_draws_a_warning(reasoner, sentence, code):
    (warning,) = reasoner.prove(Theory({"f": sentence}, {}), "Socrates is a man.").warnings
    assert f"U+{code}" in warning


def test_a_sentence_too_long_for_the_reader_is_left_out_with_a_doubt(reasoner):
    (doubt,) = (
        Reasoner.load(reader=reasoner.reader.small)
        .prove("Ann is " + "red, " * 120 + "and big.", "Ann is big.")
        .doubts
    )
    assert "too long for the reader" in doubt.message


@pytest.mark.parametrize("engine", ["exact", "networks"])
def test_proving_ignores_the_hash_seed_and_imports_nothing_heavy(reasoner, engine):
    (record,) = map(parse_record, generate_records(1, seed=7, depth=5))
    statement = next(each.text for each in record.questions.values() if each.depth == 5)
    text = " ".join(record.theory.sentences.values())
    program = """
import json, sys
sys.modules.update(dict.fromkeys(["fairr_jax.data.triples", "transformers", "matplotlib", "orbax"]))
from fairr_jax import Reasoner
print(json.dumps(Reasoner.load().prove(*sys.argv[1:3], engine=sys.argv[3]).to_dict()))
"""
    printed = subprocess.run(
        [sys.executable, "-c", program, text, statement, engine],
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        check=True,
        capture_output=True,
    ).stdout
    assert json.loads(printed) == reasoner.prove(text, statement, engine=engine).to_dict()

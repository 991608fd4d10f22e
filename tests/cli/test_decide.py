"""`fairr decide` for one case, its interview, and `fairr test` on cases."""

import csv
import io
import json

import pytest

from fairr_jax import InputError, Reasoner
from fairr_jax.answers.explanation import clause_number
from fairr_jax.answers.result import FollowUp
from fairr_jax.documents.case_file import read_case
from fairr_jax.reasoning.deciding.replies import sentences_of_reply
from tests.reasoning.given import given
from tests.reasoning.scripted import SCRIPTED, NoReader, Scripted

POLICY = """\
1. Pensioners in Wales get the grant. \
[means: X: lives in Wales & X: is at least 66 years old => X: can get the grant]
2. Prisoners never do. [means: despite ( 1 ) X: is in prison => not X: can get the grant]
3. It is twice the rent. [means: X: can get the grant => X's grant: is {2 * X's rent}]
"""
CAN = "Can I get the grant? [means: I: can get the grant]"
HOW_MUCH = "How much is my grant? [means: I's grant: is ?]"
OLD = "I live in Wales. I am 70 years old."


@pytest.fixture
def policy(tmp_path):
    (path := tmp_path / "policy.md").write_text(POLICY)
    return path


@pytest.fixture
def decide(fairr, policy, monkeypatch):
    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        return fairr("decide", policy, *arguments, *SCRIPTED)

    return run


def section(outcome, title):
    return outcome.out.split(f"\n{title}:\n")[1].split("\n\n")[0]


def test_a_yes_cites_the_clause_and_the_persons_sentences(decide):
    outcome = decide(CAN, "--facts", f"{OLD} I like tea.")
    assert outcome.out.startswith("Yes (True)\n")
    assert section(outcome, "From the policy").startswith("  Clause 1: Pensioners in Wales")
    said = section(outcome, "From the case")
    assert "I am 70 years old." in said and "I live in Wales." in said and "tea" not in said
    assert "prison" in section(outcome, "Assumed")


def test_a_no_names_the_clause_that_failed_or_that_won(decide):
    outcome = decide(CAN, "--facts", "I am 50 years old.")
    assert outcome.out.startswith("No (False)\n")
    assert section(outcome, "What failed").startswith("  Clause 1: ")
    outcome = decide(CAN, "--facts", OLD, "--facts", "I am in prison.")
    assert "Clause 2: Prisoners" in outcome.out and "overrides clause 1: " in outcome.out


def test_json_trace_and_picture(decide, tmp_path):
    picture = tmp_path / "proof.svg"
    options = "--case", "-", "--json", "--trace", "--picture", picture
    result = json.loads(decide(HOW_MUCH, *options, typed=f"{OLD} My rent is £100.").out)
    assert (result["answer"], result["value"]) == ("True", {"number": 200, "unit": "GBP"})
    assert "entailment_selector" in {event["module"] for event in result["trace"]}
    assert "rent" in picture.read_text()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("case.txt", OLD),
        ("case.html", f"<p>{OLD}</p>"),
        ("case.json", json.dumps({"facts": ["I live in Wales.", "I am 70 years old."]})),
        ("case", json.dumps({"facts": ["I live in Wales.", "I am 70 years old."]}, indent=2)),
        ("case.yaml", "- I live in Wales.\n- I am 70 years old.\n"),
    ],
)
def test_a_case_comes_in_any_kind_of_file(decide, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert decide(CAN, "--case", tmp_path / name).out.startswith("Yes")


@pytest.mark.parametrize("text", ['{"Age": 70}', '{ "Age": 70 }', '\n{\n  "Age": 70\n}\n'])
def test_json_is_fields_however_it_is_spaced(tmp_path, text):
    (tmp_path / "case").write_text(text)
    assert read_case(tmp_path / "case") == {"Age": 70}


def test_the_interview_ends_in_the_value(decide):
    outcome = decide(HOW_MUCH, "--ask", "--facts", "I live in Wales.", typed="70\n£100\nspare\n")
    assert (outcome.out.splitlines()[0], outcome.err.count("?")) == ("200 GBP", 2)


@pytest.mark.parametrize(("typed", "asked"), [("don't know\nthe sky is blue\nyes\n", 2), ("", 1)])
def test_no_question_is_put_twice_and_the_inputs_end_ends_it(decide, typed, asked):
    outcome = decide(CAN, "--ask", "--json", typed=typed)
    questions = outcome.err.splitlines()
    assert (outcome.status, len(questions), len(set(questions))) == (0, asked, asked)
    assert len(json.loads(outcome.out)["follow_ups"]) == 2


@pytest.mark.parametrize(
    ("reply", "sentences"),
    [
        ("Y\n", ["I am over 18 years old."]),
        ("no, I am a pupil", ["I am not over 18 years old.", "I am a pupil."]),
        ("no idea", []),
        ("nobody has told me", ["Nobody has told me."]),
        ("17", ["I am 17 years old."]),
    ],
)
def test_a_reply_becomes_sentences(reply, sentences):
    asked = FollowUp("Are you over 18?", "I am over 18 years old.", "I am not over 18 years old.")
    assert sentences_of_reply(asked, reply) == sentences


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--cases", "t.csv"], "needs --out"),
        (["--cases", "t.csv", "--out", "o.csv", "--ask"], "leave out --ask"),
        (["--cases", "t.csv", "--out", "t.csv"], "overwrite an input"),
        (["--cases", "t.csv", "--out", "o.ods"], ".csv, .tsv or .xlsx"),
        (["--out", "o.csv"], "leave out --out"),
        (["--case", "-", "--ask"], "standard input"),
        (["--case", "t.csv"], "--cases"),
    ],
)
def test_options_that_clash_are_refused(decide, options, message):
    outcome = decide(CAN, *options)
    assert (outcome.status, outcome.out, message in outcome.err) == (2, "", True)


def test_a_case_is_text_or_flat_fields():
    reasoner = Reasoner.load(reader=NoReader(), entailment_selector=Scripted())
    for case, message in ((7, "text or a mapping"), ({"pets": ["cat"]}, '"pets" must be text')):
        with pytest.raises(InputError, match=message):
            reasoner.decide(POLICY, CAN, case)


def test_clause_numbers():
    assert [clause_number(each) for each in [(), ("2", "1", "a")]] == ["", "2.1(a)"]


def run_list(fairr, policy, questions, *options):
    (path := policy.with_name("q.json")).write_text(
        json.dumps({"version": 2, "questions": questions})
    )
    return fairr("test", policy, path, *options, *SCRIPTED)


def test_a_list_has_cases_and_values(fairr, policy):
    questions = [
        {"question": HOW_MUCH, "case": f"{OLD} My rent is £100.", "value": "£200"},
        {"question": given("Ann: can get the grant"), "expected": "Unknown"},
        {"question": CAN, "case": {"Colour": "red", "Keen": True}, "expected": "Unknown"},
        {"question": CAN, "case": "I am 50 years old.", "expected": "False"},
    ]
    assert run_list(fairr, policy, questions).out == "0 changed, 4 as expected.\n"
    questions[0]["value"] = {"number": 250, "unit": "GBP"}
    outcome = run_list(fairr, policy, questions)
    assert (outcome.status, "Expected 250 GBP, now 200 GBP." in outcome.out) == (1, True)


def test_a_doubt_fails_only_when_asked(fairr, policy):
    policy.write_text(given("Ann: is red") + "\n\n" + given("X: is red => X: is tall"))
    questions = [{"question": given("Ann: is tall"), "expected": "Unknown"}]
    assert run_list(fairr, policy, questions, "--budget", 0).status == 0
    assert run_list(fairr, policy, questions, "--budget", 0, "--fail-on-doubt").status == 1


@pytest.mark.parametrize(("more", "matches"), [("", None), ("Bob: is big", ["Ann", "Bob"])])
def test_a_contradiction_is_no_match_for_who(fairr, policy, more, matches):
    policy.write_text(
        "\n\n".join(map(given, filter(None, ["Ann: is big", "not Ann: is big", more])))
    )
    asked = {"question": "Who is big? [means: which ( X: is big )]", "expected": "True"}
    assert run_list(fairr, policy, [asked | {"matches": matches}]).status == 1


def test_a_yes_that_rests_on_a_contradiction_says_so_alone_and_in_a_table(decide, policy, tmp_path):
    policy.write_text(
        "Residents belong. [means: X: lives in Wales => X: is a member]\n"
        "Prisoners do not. [means: X: is in prison => not X: is a member]\n"
        "Members vote. [means: X: is a member => X: can vote]\n"
    )
    asked = "Can I vote? [means: I: can vote]", "--facts", "I live in Wales."
    warning = 'The proof rests on a contradiction. It uses "I am a member."'
    outcome = decide(*asked, "--facts", "I am in prison.")
    assert outcome.out.startswith("Yes") and warning in section(outcome, "Contradiction")
    (table := tmp_path / "in.csv").write_text("Name,Jailed\nAnn,yes\nBob,no\n")
    columns = "--column", "Jailed=I am in prison."
    decide(*asked, *columns, "--cases", table, "--out", out := tmp_path / "out.csv")
    ann, bob = csv.DictReader(out.read_text().splitlines())
    assert (ann["answer"], bob["answer"], bob["doubts"]) == ("True", "True", "")
    assert ann["doubts"].startswith(warning)

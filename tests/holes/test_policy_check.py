import json

import pytest

from fairr_jax import Reasoner
from fairr_jax.documents.references import dead_references
from tests.offline import offline_reasoner
from tests.reasoning.given import given

VOTE = "X: is a member => X: can vote"
BAN = "X: is a child => not X: can vote"


class Kinds:
    """Knows only that a dog is no cat, and that who is barred cannot vote."""

    def judge(self, queries):
        denials = {("dog", "cat"), ("barred", "can vote")}
        return [
            "fails"
            if any(a in " ".join(query.sentences) and b in query.condition for a, b in denials)
            else "open"
            for query in queries
        ]


@pytest.fixture(scope="module")
def check():
    reasoner = Reasoner.load(reader="small", entailment_selector=Kinds())

    def holes(*lines):
        written = (line if "[means" in line else given(line) for line in lines)
        return reasoner.check("\n\n".join(written))

    return holes


def table(*bands):
    rows = (
        f"| {' and '.join(band)} | £{n} [means: "
        f"""{" & ".join(f"X's weight: is {each}" for each in band)} => X's fee: is £{n}] |"""
        for n, band in enumerate(bands, 1)
    )
    return "\n".join(["| Weight | Fee |", "| --- | --- |", *rows])


def test_two_rules_that_can_clash_come_with_an_example(check):
    (hole,) = check(VOTE, BAN)
    assert (hole.kind, hole.sentences) == ("conflict", ("rule1", "rule2"))
    assert hole.example == ("Someone is a member.", "Someone is a child.")


def test_a_clash_in_other_words_is_found(check):
    (hole,) = check(VOTE, "X: is a child => X: is barred from voting")
    assert hole.kind == "conflict"


@pytest.mark.parametrize(
    "policy",
    [
        (VOTE, f"despite ( above ) {BAN}"),
        (f"{VOTE} unless X: is a child", BAN),
        (VOTE, BAN, "X: is a member => not X: is a child"),
        (VOTE, "X: can vote only if X: is at least 18 years old"),
        ("X: is a pet dog => X's rent: is $35", "X: is a pet cat => X's rent: is $20"),
        ("X: earns under £9 => X: can vote", "X: earns at least £9 => not X: can vote"),
        ("X: earns under £9 => X: is poor", "X: earns over £90 => X: is rich"),
        (
            "X's mark: is under {the pass mark} => X: can resit",
            "X's mark: is at least {the pass mark} => not X: can resit",
        ),
        ("X: is a member => X's fee: is £5", "otherwise X's fee: is £9"),
        (table(["at most 100 g"], ["over 100 g", "at most 1 kg"], ["over 1 kg"]),),
        (table(["0 g"], ["at least 1 g", "at most 120 g"], ["at least 121 g"]),),
        (
            table(["under 1 kg"], ["over 2 kg"])
            + "\n| else | £9 [means: otherwise X's fee: is £9] |",
        ),
    ],
)
def test_a_sound_policy_passes(check, policy):
    assert check(*policy) == []


@pytest.mark.parametrize(
    ("policy", "kind", "example"),
    [
        ((table(["under 100 g"], ["over 100 g"]),), "gap", "Someone's weight is 100 g."),
        ((table(["at most 100 g"], ["at least 100 g"]),), "overlap", "Someone's weight is 100 g."),
        (
            ("X: is under 18 years old => X: is junior", "X: is over 18 years old => X: is senior"),
            "gap",
            "Someone is 18 years old.",
        ),
    ],
)
def test_thresholds_that_do_not_meet(check, policy, kind, example):
    (hole,) = check(*policy)
    assert (hole.kind, hole.example) == (kind, (example,))


def test_a_gap_is_laid_on_its_neighbours(check):
    bands = ["at most 1 kg"], ["over 1 kg", "at most 2 kg"], ["over 5 kg"]
    (hole,) = check(table(*bands))
    assert (hole.kind, hole.sentences) == ("gap", ("rule2", "rule3"))


@pytest.mark.parametrize(
    ("policy", "sentences"),
    [
        (("X: earns over £9 & X: earns under £5 => X: can vote",), ("rule1",)),
        ((VOTE, "despite ( above ) X: is a member => not X: can vote"), ("rule1", "rule2")),
        (
            ("X: is a guest & X: is staff => X: can vote", "X: is staff => not X: is a guest"),
            ("rule1", "rule2"),
        ),
    ],
)
def test_a_rule_that_can_never_apply(check, policy, sentences):
    (hole,) = check(*policy)
    assert (hole.kind, hole.sentences) == ("never applies", sentences)


def test_a_reference_to_no_clause_and_an_unread_sentence(check):
    holes = check(
        f"1. Subject to section 4, members vote. [means: subject to ( 4 ) {VOTE}]\n"
        "2. Guests wait (see section 1). [means: X: is a guest => X: waits]\n"
        "3. Most guests sing."
    )
    assert [(hole.kind, hole.sentences) for hole in holes] == [
        ("dead reference", ("rule1",)),
        ("unread", ("triple1",)),
    ]


@pytest.mark.parametrize(
    ("text", "dead"),
    [
        ("See sections 1 and 9.", ["9"]),
        ("See clause 2.1(b).", ["2.1(b)"]),
        ("See clause 2.1 of this policy.", []),
        ("See section 75 of the Act.", []),
    ],
)
def test_references_in_the_text(text, dead):
    assert list(dead_references(text, [("1",), ("2", "1", "a")])) == dead


def test_the_command_exits_1_for_a_hole(fairr, tmp_path):
    policy = tmp_path / "policy.md"
    policy.write_text("Members can vote.")
    assert fairr("check", policy).status == 0
    policy.write_text("Members can vote. Members cannot vote.")
    outcome = fairr("check", policy, "--json")
    assert outcome.status == 1
    assert [hole["kind"] for hole in json.loads(outcome.out)["holes"]] == ["conflict"]


def test_a_plain_policy_is_checked_with_no_selector():
    class Absent:
        def judge(self, queries):
            raise AssertionError("the selector would be downloaded")

    holes = offline_reasoner(Absent()).check("Red things are big. Blue things are not big.")
    assert [hole.kind for hole in holes] == ["conflict"]


def test_a_policy_with_no_numbers_has_no_clause_to_point_to(check):
    holes = check("Guests wait (see section 4). [means: X: is a guest => X: waits]")
    assert [hole.kind for hole in holes] == ["dead reference"]


@pytest.mark.parametrize(("subject", "kinds"), [("Y", []), ("X", ["conflict"])])
def test_only_what_is_said_of_the_same_thing_excludes_a_condition(check, subject, kinds):
    rules = "Y: is a pet cat => Y: can stay", f"{subject}: is a pet dog => not Y: can stay"
    assert [hole.kind for hole in check(*rules)] == kinds

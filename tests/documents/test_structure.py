"""Lead-ins, tables, headings and clauses."""

import pytest

from fairr_jax import InputError
from fairr_jax.documents.sentences import split_sentences


def split(text):
    return split_sentences(text, lambda _: None)


def wholes(text):
    return [sentence.whole() for sentence in split(text)]


def pieces(text):
    return [piece for sentence in split(text) for piece in sentence.walk()]


@pytest.mark.parametrize(
    "text",
    [
        "You qualify if:\n- you rent; or\n- you work.",
        "You qualify if\n\n* you rent; or\n\n* you work.",
        "3. You qualify if:\n- you rent; or\n- you work.",
        "3. You qualify if:\n\n   1. you rent; or\n   2. you work.",
        "2.1 You qualify if:\n2.1.1 you rent; or\n2.1.2 you work.",
        "(1) You qualify if—\n(a) you rent; or\n(b) you work.",
        "You qualify if:\n- (i) you rent; or\n- (ii) you work.",
        "You qualify if:\na. you\n   rent; or\nb. you work.",
        "**3. Aid.** You qualify if:\r\n\r\n•\tyou rent; or\r\n•\tyou work.",
        "> You qualify if:\n> - you rent; or\n> - you work.",
        "You qualify if:\n- you rent; or\n# - you sing; or\n- ~~you fly; or~~\n- you work.",
    ],
)
def test_a_lead_in_holds_its_list(text):
    lead, after = split(text + "\n\nAnn rents.")
    assert lead.text.rstrip(":—") == "You qualify if"
    assert [(item.text, item.is_listed) for item in lead.items] == [
        ("you rent; or", True),
        ("you work.", True),
    ]
    assert (after.text, after.is_listed) == ("Ann rents.", False)


@pytest.mark.parametrize(
    "text",
    [
        "It is free if:\n- you serve and\n  - you fly, and\n  - you show ID, or\n- you are six.",
        "It is free if:\n(a) you serve and\n(i) you fly, and\n"
        "(ii) you show ID, or\n(b) you are six.",
    ],
)
def test_lists_nest(text):
    assert wholes(text) == [
        "It is free if: * you serve and (* you fly, and * you show ID, or) * you are six."
    ]


def test_an_item_s_other_sentences_follow_the_list():
    lead, aside, after = split("You must:\n- pay. Cards are fine.\n- sign\nAnn pays.")
    assert lead.whole() == "You must: * pay. * sign"
    assert [(s.text, s.is_listed) for s in (aside, after)] == [
        ("Cards are fine.", False),
        ("Ann pays.", False),
    ]


@pytest.mark.parametrize(
    ("lead", "items"),
    [
        ("You are exempt if any of the following apply.", 2),
        ("You are exempt if you meet a description below.", 2),
        ("You must pay by the following working day.", 0),
        ("You are exempt if you are 17 or below.", 0),
    ],
)
def test_a_whole_sentence_leads_into_a_list_that_it_points_at(lead, items):
    assert len(split(f"{lead}\n\n- You rent.\n- You work.")[0].items) == items


def test_a_list_may_count_from_one_below_a_numbered_clause():
    text = "2.1 You qualify if:\n1. you rent; and\n2. you work.\n\n3. Fees are due in May."
    assert wholes(text) == ["You qualify if: * you rent; and * you work.", "Fees are due in May."]


def test_a_lead_in_needs_no_blank_line_after_a_list():
    text = "1. Bob is in C.\nYou pay:\n1. rent\n2. tax"
    assert wholes(text) == ["Bob is in C.", "You pay: * rent * tax"]


def test_blocks_are_paragraphs_lists_and_tables():
    found = split("A is b. C is d.\n\n- E is f.\n- G is h.\n\n|x|\n|-|\n|1|\n|2|\n\nI is j.")
    blocks = [sentence.block for sentence in found]
    assert [blocks.index(block) for block in blocks] == [0, 0, 2, 2, 4, 4, 6]
    assert [s.is_listed + s.is_row for s in found] == [0, 0, 1, 1, 2, 2, 0]


def test_a_label_is_the_heading_of_its_list_only():
    found = split("## Pets\nMy notes:\n- Rex is a dog.\n\nDogs bark.")
    assert [(s.text, s.heading) for s in found] == [
        ("Rex is a dog.", "Pets: My notes"),
        ("Dogs bark.", "Pets"),
    ]


def test_a_table_loses_no_cell():
    text = """Fees are as follows:
| Plan | **Fee** | |
|:--|--:|---|
| A \\| B | <£5 | new |
| C | | |
| D | `x|y` | 1 | extra |
E | -$50
"""
    assert wholes(text) == [
        "Fees are as follows:",
        "Plan: A | B; Fee: <£5; new",
        "Plan: C",
        "Plan: D; Fee: x|y; 1; extra",
        "Plan: E; Fee: -$50",
    ]
    assert wholes("| a | b |\n|---|---|") == ["a; b"]


LONG = "the tenant has paid " + "each and every sum " * 8 + "in full"


@pytest.mark.parametrize(
    ("text", "lead", "clauses"),
    [
        (f"4. It ends if (a) {LONG}; or (b) {LONG}.", "It ends if", [("4", "a"), ("4", "b")]),
        (f"It ends if: {LONG}; or {LONG}.", "It ends if:", [(), ()]),
    ],
    ids=["enumerators", "semicolons"],
)
def test_a_long_sentence_is_cut_into_a_list(text, lead, clauses):
    (sentence,) = split(text)
    assert sentence.text == lead
    assert [item.text for item in sentence.items] == [f"{LONG}; or", f"{LONG}."]
    assert [text[slice(*item.span)] for item in sentence.items] == [f"{LONG}; or", f"{LONG}."]
    assert [item.clause for item in sentence.items] == clauses


@pytest.mark.parametrize(
    "text",
    ["It ends if (a) you pay; or (b) you go.", f"It ends if: {LONG}; or {LONG}. [means: it: ends]"],
    ids=["short", "corrected"],
)
def test_other_sentences_stay_whole(text):
    assert [(s.text, s.items) for s in split(text)] == [(text, ())]


@pytest.mark.parametrize(
    ("text", "heading", "clause"),
    [
        ("## 3. Pay\nAnn is paid.", "Pay", "3"),
        ("## 2. Pay\n2.1 Ann is paid.", "Pay", "2.1"),
        ("## Article 1. Pay\n(1) It is so if:\n- (a) Ann is paid.", "Pay", "1.1.a"),
        ("# Pay\n## Article 1.\nAnn is paid.", "Pay", "1"),
        ("# Part 2: Staff\n## Section 4 - Pay\nAnn is paid.", "Pay", "4"),
        ("Section 4\n\nAnn is paid.", "", "4"),
        ("## Pay\n6. Bob is paid.\n6. Ann is paid.", "Pay", "7"),
        ("## 1. Leave\n## Pay\nAnn is paid.", "Pay", ""),
        ("**5.** Ann is paid.", "", "5"),
        ("**3. Changing your mind.** Bob is paid.\n\nAnn is paid.", "Changing your mind", "3"),
        ("1. **Definitions.** Ann is paid.", "Definitions", "1"),
        ("1. Scope\nBob is paid.\n\n2. Basic Pay\nAnn is paid.", "Basic Pay", "2"),
        ("1. Bob is paid.\n\nAnn is paid.", "", ""),
        ("Rule 2: Ann is paid.", "", "2"),
        ("## 30 Day Returns\nAnn is paid.", "30 Day Returns", ""),
        ("Pay\n===\nAnn is paid.", "Pay", ""),
        ("## Pay\n### Ann is paid.", "Pay", ""),
    ],
)
def test_a_sentence_knows_its_heading_and_clause(text, heading, clause):
    said = []
    *_, last = list(split_sentences(text, said.append)[-1].walk())
    assert (last.text, last.heading, ".".join(last.clause)) == ("Ann is paid.", heading, clause)
    assert not said


@pytest.mark.parametrize(
    "rule", ["No pets.", "Contractors never get access.", "Guests must sign in.", "Dogs bark."]
)
def test_a_rule_in_bold_is_no_title(rule):
    assert wholes(f"1. **{rule}** Ann is here.") == [rule, "Ann is here."]


def test_a_correction_follows_any_piece_untouched():
    meaning = "[means: X: a*b*c | {d_e_} < #1 ~~f~~ // &lt;]"
    text = (
        f"You win if: {meaning}\n- you **run** {meaning}, or\n- you fly\n  {meaning}\n\n"
        f"| A | B |\n|-|-|\n| 1 | 2 {meaning} |\n\nAnn runs. ~~Al runs.~~ {meaning}"
    )
    assert [each.text for each in pieces(text)] == [
        f"You win if: {meaning}",
        f"you run, or {meaning}",
        f"you fly {meaning}",
        f"A: 1; B: 2 {meaning}",
        "Ann runs.",
    ]


def test_spans_are_in_the_source():
    text = (
        "---\na: b\n---\n**1. Aid.** **Ann** is [red](a.html). You win if: [means: a: b]\n"
        "  - (a) you `run`\n\n| A | B |\n|-|-|\n| 1 | *2* [means: a: b] |\n> Al\n> is &lt;5."
    )
    assert [text[slice(*each.span)] for each in pieces(text)] == [
        "**Ann** is [red](a.html).",
        "You win if:",
        "you `run`",
        "1 | *2*",
        "Al\n> is &lt;5.",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ann is red.\n\n## Pay [means: a: b]", "line 3: a correction must follow"),
        ("Ann is red. [means: a:\nb]\n[means: a: b]", "line 3: .*its only one"),
        ("".join(f"{'  ' * n}- if:\n" for n in range(200)), "line 101: nested too deeply"),
    ],
    ids=range(3),
)
def test_errors_name_their_line(text, message):
    with pytest.raises(InputError, match=message):
        split(text)


@pytest.mark.parametrize("first", ["No.", "Ask Dr.", "It is in team A.", "See art."])
def test_a_correction_ends_the_sentence_before_it(first):
    sentences = [f"{first} [means: skip other]", "5 people can come. [means: skip other]"]
    assert [each.text for each in split(" ".join(sentences))] == sentences


def test_a_lists_label_does_not_hide_the_heading_above_it():
    items = split("## What is not covered?\n\nJust a few things:\n- earrings\n- gift cards")
    assert [each.heading for each in items] == ["What is not covered? Just a few things"] * 2

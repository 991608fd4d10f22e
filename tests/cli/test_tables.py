"""Cases as fields: a mapping, and `--cases` on tables as people save them."""

import csv
from datetime import date
from functools import partial
from pathlib import Path
from random import Random

import openpyxl
import pytest

from eval.table_speed import HEADER, staff
from fairr_jax import Reasoner
from fairr_jax.entailment.protocol import Verdict
from fairr_jax.language.values import parse_value
from fairr_jax.reasoning.deciding.verdict import Clerk
from fairr_jax.reasoning.tables.columns import Column
from fairr_jax.reasoning.tables.table import in_first_person
from tests.reasoning.given import given
from tests.reasoning.scripted import NoReader, Scripted, Staff

EXAMPLES = Path(__file__).parents[2] / "examples"
LEAVE = EXAMPLES / "leave-policy.md"
PAID = "Is my leave paid at full salary? [means: I's leave: is paid at full salary]"
MODULES = "--reader", "tests.reasoning.scripted:NoReader"
MODULES += "--selector", "tests.reasoning.scripted:Staff"
NAMES = ["Name", "Contract", "Expecting a child", "Start date", "Due date", "Brightwell"]
GRACE = ["Grace", "permanent", "Y", "2023-02-13", "2025-10-02", "N"]
AMARA = ["Amara", "permanent", "Y", "2025-01-06", "2025-10-02", "N"]


def reasoner_with(selector):
    return Reasoner.load(reader=NoReader(), entailment_selector=selector)


def rows_in(path, separator=","):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file, delimiter=separator))


def text_of(*rows, separator=","):
    return "".join(separator.join(row) + "\r\n" for row in rows)


@pytest.fixture
def decide(fairr, tmp_path):
    def run(table, *options, out="out.csv"):
        if not isinstance(table, Path):
            content, table = table, tmp_path / "in.csv"
            table.write_bytes(content if isinstance(content, bytes) else content.encode())
        files = "--cases", table, "--out", tmp_path / out
        return fairr("decide", LEAVE, PAID, *files, *options, *MODULES), tmp_path / out

    return run


def test_the_staff_table_gets_its_thirty_answers_and_a_second_run_the_same_file(decide):
    outcome, out = decide(EXAMPLES / "staff.csv")
    header, *rows = rows_in(out)
    assert header[7:] == ["answer", "value", "because", "follow_ups", "doubts"]
    assert [row[:7] for row in (header, *rows)] == rows_in(EXAMPLES / "staff.csv")
    assert len(rows) == 30 and [row[7] for row in rows] == [row[6] for row in rows]
    assert "Start date: 2024-11-18." in rows[5][9] and "Clause 3: " in rows[5][9]
    matched, unmatched = outcome.err.split("No column speaks of")
    assert "Start date to Due date -> I have at least 12 months" in matched
    assert "My partner is expecting" in unmatched
    assert decide(out, out="again.csv")[1].read_bytes() == out.read_bytes()


def test_work_grows_with_the_outcomes_and_not_the_rows(monkeypatch):
    solved, decide = [], Clerk.decide
    monkeypatch.setattr(Clerk, "decide", lambda *a, **k: solved.append(1) or decide(*a, **k))
    rows, selector = list(staff(600, Random(1))), Staff()
    decisions = reasoner_with(selector).decide_table(
        LEAVE, PAID, HEADER.split(","), rows, columns={"Expected": ""}
    )
    assert [each.result.answer for each in decisions] == [str(row[-1]) for row in rows]
    assert len(solved) <= 12 and len(selector.asked) < 100


def test_fields_give_a_proof_that_quotes_them():
    fields = dict(zip(NAMES, GRACE, strict=True)) | {"Start date": date(2023, 2, 13), "Pet": None}
    result = reasoner_with(Staff()).decide(LEAVE, PAID, fields)
    quoted = {fact for step in result.steps for fact in step.facts}
    assert result.answer == "True"
    assert {"Contract: permanent.", "Start date: 2023-02-13."} <= quoted


def test_a_bad_row_has_its_cause_and_loses_no_other(decide):
    rows = [
        [*AMARA[:3], "2025-02-30", *AMARA[4:]],
        ['"Al', *GRACE[1:]],
        [*GRACE, "spare"],
        [*AMARA[:5], ""],
        [*AMARA[:3], "soon", *AMARA[4:]],
        GRACE,
    ]
    _, *rows = rows_in(decide(text_of(NAMES, *rows))[1])
    assert [row[6] for row in rows] == ["Unknown", "", "", "Unknown", "Unknown", "True"]
    causes = ["not in the calendar", "quotation mark", "7 cells", "", '"soon" is no date', ""]
    assert [cause in row[10] for cause, row in zip(causes, rows, strict=True)] == [True] * 6
    assert (rows[2][11], rows[3][9]) == ("spare", "Did you transfer from Brightwell Ltd?")


@pytest.mark.parametrize(("separator", "encoding"), [(";", "cp1252"), ("\t", "utf-16")])
def test_a_table_as_excel_saves_it(decide, separator, encoding):
    rows = [["Staff list", ""], [""], NAMES, ["Zoë", *GRACE[1:]], [""] * 6, AMARA]
    _, out = decide(text_of(*rows, separator=separator).encode(encoding), out="out.tsv")
    title, _, _, zoe, empty, amara = rows_in(out, "\t")
    assert (title[0], zoe[0], zoe[6], amara[6], empty) == (
        "Staff list",
        "Zoë",
        "True",
        "False",
        [""] * 6,
    )


def test_a_workbook_keeps_its_cells_and_text_is_never_a_formula(decide, tmp_path):
    book = openpyxl.Workbook()
    book.active.append([*NAMES, "value"])
    book.active.append([*GRACE[:3], date(2023, 2, 13), date(2025, 10, 2), "N", 7])
    book.create_sheet("Notes")["A1"] = "=1+1"
    book.save(tmp_path / "in.xlsx")
    book = openpyxl.load_workbook(decide(tmp_path / "in.xlsx", out="out.xlsx")[1])
    row = [cell.value for cell in book.active[2]]
    assert (row[3].year, row[6], row[7], book["Notes"]["A1"].value) == (2023, 7, "True", "=1+1")
    table = text_of(NAMES, ["=1+1", *GRACE[1:]], ["-5", *GRACE[1:]])
    cell = openpyxl.load_workbook(decide(table, out="new.xlsx")[1]).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert [row[0] for row in rows_in(decide(table)[1])] == ["Name", "'=1+1", "-5"]


def test_a_column_can_be_worded_or_ignored(decide):
    table = text_of(
        ["A", "B", "C", "D", "Brightwell"],
        ["1", "yes", "2023-02-13", "2025-10-02", "N"],
        ["0", "yes", "2023-02-13", "2025-10-02", "N"],
        ["1", "yes", "2025-02-13", "2025-10-02", "N"],
    )
    service = "I have ? of continuous service by the due date or the date of placement"
    options = [
        *("--column", "a=I have a permanent or fixed-term contract with the Company"),
        *("--column", f"C to D={service}", "--column", "Brightwell="),
        *("--facts", "I am expecting or adopting a child."),
    ]
    assert [row[5] for row in rows_in(decide(table, *options)[1])[1:]] == [
        "True",
        "False",
        "Unknown",
    ]
    for option, message in {"Z=": 'no column "Z"', "B=I like tea": "settles none"}.items():
        outcome, _ = decide(table, "--column", option)
        assert (outcome.status, message in outcome.err) == (2, True)


def test_a_blank_raises_an_exception_and_values_are_computed():
    rules = "X: lives in Wales => X's grant: is {2 * X's rent} unless X: is in prison"
    script = [("Home: Wales", "Wales", "meets"), ("Rent", "rent", "meets")]
    script += [("Jailed: Y", "prison", "meets"), ("Jailed: N", "prison", "fails")]
    rows = [["Wales", "100", "N"], ["Wales", "150.50", "N"], ["Wales", "100", ""]]
    decisions = reasoner_with(Scripted(script)).decide_table(
        given(rules), "How much? [means: I's grant: is ?]", ["Home", "Rent (£)", "Jailed"], rows
    )
    first, second, blank = (each.result for each in decisions)
    assert (first.value, second.value["number"]) == ({"number": 200, "unit": "GBP"}, 301)
    assert (blank.answer, blank.follow_ups) == ("Unknown", ("Are you in prison?",))


def test_a_date_that_reads_two_ways_is_a_doubt_where_it_matters():
    rows = [
        [*GRACE[:3], "01/11/2024", "02/03/2025", "N"],
        [*GRACE[:3], "01/11/2020", "02/03/2025", "N"],
    ]
    near, far = (
        each.result for each in reasoner_with(Staff()).decide_table(LEAVE, PAID, NAMES, rows)
    )
    assert (near.answer, far.answer, far.doubts) == ("Unknown", "True", ())
    assert "may be" in near.doubts[0].message


def test_two_columns_that_fit_alike_and_a_point_of_two_meanings_are_doubts():
    policy, asked = given("X: earns over £900 => X: pays tax"), given("I: pays tax")
    decide = partial(reasoner_with(Scripted([("(£)", "earn", "meets")])).decide, policy, asked)
    result = decide({"Gross (£)": 1000, "Net (£)": 800})
    assert "another field may be meant" in result.doubts[0].message
    result = decide({"Gross (£)": "32.000"})
    assert (result.answer, "thousands" in result.doubts[0].message) == ("Unknown", True)


def test_a_row_of_units_counts():
    assert Column("Weight", ["lb", "44"]).bound("44").value == parse_value("44 lb")


@pytest.mark.parametrize(
    ("header", "cells", "meant"),
    [
        ("Start", ["01/02/2024", "25/02/2024"], "1 February 2024"),
        ("Start", ["01/02/2024", "02/25/2024"], "2 January 2024"),
        ("Start (dd/mm/yyyy)", ["01.02.24"], "1 February 2024"),
        ("Start", ["6-Jan-25"], "6 January 2025"),
        ("Start", ["2025-01-06 00:00:00"], "6 January 2025"),
        ("Salary (£k)", ["32"], "£32,000"),
        ("monthly_pay_gbp", ["1500"], "£1,500 a month"),
        ("Rent (€)", ["1.200", "950,50"], "€1,200"),
        ("Weight (kg)", ["44 lb"], "44 lb"),
        ("Years of service", ["3"], "3 years"),
        ("Hours per week", ["16"], "16 hours a week"),
        ("Birth year", ["1990"], "1990"),
        ("Start date", ["45663"], "6 January 2025"),
        ("Pay to date", ["45663"], "45663"),
        ("Rent", ["１ 250,5"], "1250.5"),
        ("Balance", ["(12.50)"], "-12.5"),
    ],
)
def test_a_cell_is_read_with_its_header_and_its_column(header, cells, meant):
    column = Column(header, cells)
    assert column.bound(column.cells[0]).value == parse_value(meant)


@pytest.mark.parametrize(
    ("question", "asked"),
    [
        ("Is their leave paid?", "Is my leave paid?"),
        ("How much do they get?", "How much do I get?"),
        ("Do they have to pay me?", "Do they have to pay me?"),
    ],
)
def test_a_question_about_each_row_is_about_its_person(question, asked):
    assert in_first_person(question) == asked


@pytest.mark.parametrize(("header", "answer"), [("Transferred", "True"), ("TUPE", "Unknown")])
def test_a_weak_match_is_kept_only_for_a_column_that_names_the_condition(header, answer):
    class Hesitant:
        least_match = 0.7

        def judge(self, queries):
            return [Verdict("meets", 0.6)] * len(queries)

    rules, question = given("X: transferred from Acme => X: is paid"), given("I: is paid")
    (row,) = reasoner_with(Hesitant()).decide_table(rules, question, [header], [["Y"]])
    assert row.result.answer == answer
    assert bool(row.result.doubts) == (answer == "True")


@pytest.mark.parametrize(
    ("header", "shown"),
    [("DUE DATE", "Due date"), ("due date", "Due date"), ("DOB", "DOB"), ("Left UK", "Left UK")],
)
def test_the_case_of_a_header_is_not_the_selectors_concern(header, shown):
    assert Column(header, []).for_selector("soon") == f"{shown}: soon."

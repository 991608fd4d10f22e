"""Data sets as they are published: each layout gives what the clean file gives."""

import json

import pyarrow
import pyarrow.parquet
import pytest

from fairr_jax import InputError
from fairr_jax.data.files.places import answers_to
from fairr_jax.data.files.records import read_records
from fairr_jax.documents.theory_file import read_theory
from fairr_jax.io import json_files
from fairr_jax.io.fields import Fields

RED, BLUE = ["Ann is red.", "Red things are big."], ["Zoë is blue."]
CASES = [(RED, "Ann is big.", "True"), (RED, "Ann is kind.", "Unknown")]
CASES += [(BLUE, "Zoë is not blue.", "False")]
NLI = {"True": "entailment", "False": "Contradiction", "Unknown": "neutral"}
LONG = "Ann is " + "very " * 300 + "red."


def rows(names="theory question answer", theory=" ".join, question=str, label=str):
    cells = ((theory(t), question(q), label(a)) for t, q, a in CASES)
    return [dict(zip(names.split(), row, strict=True)) for row in cells]


def lines(values):
    return "\n".join(map(json.dumps, values))


def table(values, separator=","):
    cells = [values[0], *(row.values() for row in values)]
    quoted = ([f'''"{cell.replace('"', '""')}"''' for cell in row] for row in cells)
    return "\n".join(map(separator.join, quoted))


def grouped(name="questions", wrap=list):
    asked = [[{"text": q, "label": a} for t, q, a in CASES if t == each] for each in (RED, BLUE)]
    return [{"context": t, name: wrap(each)} for t, each in zip((RED, BLUE), asked, strict=True)]


def keyed(values):
    return {f"k{number}": value for number, value in enumerate(values)}


ROWS = rows()
LAYOUTS = {
    "folio.jsonl": lines(rows("premises conclusion label", theory=list)),
    "nli.jsonl": lines(rows("premise hypothesis label", label=NLI.get)),
    "nli.csv": table(rows("Premise Hypothesis gold_label", label=NLI.get)),
    "listed.csv": table(rows(theory=json.dumps)),
    "ruletaker.jsonl": lines(grouped()),
    "keyed.jsonl": lines(grouped(wrap=keyed)),
    "items.json": json.dumps({"version": 1, "tags": ["a"], "about": {"by": "us"}, "items": ROWS}),
    "questions.json": json.dumps({"questions": ROWS}, indent=1),
    "by-id.json": json.dumps({"version": 1, **keyed(ROWS)}),
    "deeper.json": json.dumps({"data": keyed(grouped())}),
    "lead-in.jsonl": lines(rows(question="True or false: {}".format)),
    "choices.jsonl": lines(rows(question="True, false, or unknown? {}".format)),
    "tag.jsonl": lines(rows(question="{} True or false?".format)),
    "yes.jsonl": lines(rows(label=lambda a: {"True": "Yes", "False": "no"}.get(a, a))),
    "ones.jsonl": lines(rows(label=lambda a: {"True": 1, "False": 0.0}.get(a, a))),
    "rows.parquet": rows("premises conclusion label", theory=list),
    "nested.parquet": grouped(),
}
RENAMED = ["theory=Story", "question=claim", "label=ok"]
WITH_FIELDS = {
    "own.jsonl": (lines(row | {"question": "?"} for row in rows("story claim ok")), RENAMED),
    "own.tsv": (table(rows("story claim ok"), "\t"), RENAMED),
    "asks.jsonl": (lines(grouped("asks")), ["questions=asks"]),
    "splits.json": (json.dumps({"context": "x", "a": ROWS[:1], "dev": ROWS}), ["rows=dev"]),
}


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        if isinstance(content, list):
            pyarrow.parquet.write_table(pyarrow.Table.from_pylist(content), tmp_path / name)
        else:
            (tmp_path / name).write_text(content, encoding="utf-8")
        return tmp_path / name

    return save


def cases_in(path, fields=(), **options):
    return [
        ([sentence.text for sentence in record.theory], question.text, question.answer)
        for record in read_records(path, fields=Fields.parse(fields), **options)
        for question in record.questions.values()
    ]


@pytest.mark.parametrize("name", [*LAYOUTS, *WITH_FIELDS])
def test_each_layout_gives_the_cases_of_the_clean_file(saved, name):
    content, fields = WITH_FIELDS.get(name) or (LAYOUTS[name], ())
    assert cases_in(saved(name, content), fields) == CASES


def test_predict_and_eval_answer_a_layout_as_the_clean_file(fairr, saved, tmp_path):
    fields = [word for each in RENAMED for word in ("--field", each)]
    odd = saved("odd.csv", table(rows("story claim ok", label=lambda label: "no label of ours")))
    outputs = []
    for data, options in ((saved("clean.jsonl", lines(ROWS)), []), (odd, fields)):
        assert fairr("predict", data, "--out", tmp_path / "out", *options).status == 0
        outputs.append((tmp_path / "out").read_text())
    labelled = saved("own.parquet", rows("story claim ok"))
    assert fairr("eval", labelled, "--out", tmp_path, "--no-module-scores", *fields).status == 0
    assert outputs == [(tmp_path / "predictions.jsonl").read_text()] * 2


def test_rows_by_id_take_their_keys(saved):
    assert [r.id for r in read_records(saved("d.json", LAYOUTS["by-id.json"]))] == [*keyed(ROWS)]


@pytest.mark.parametrize("wrap", [list, keyed])
def test_wrapped_rows_stream(saved, monkeypatch, wrap):
    monkeypatch.setattr(json_files, "MAX_LINE_CHARACTERS", 150)
    assert cases_in(saved("d.json", json.dumps({"data": wrap(ROWS * 20)}))) == CASES * 20


@pytest.mark.parametrize(
    ("labels", "field", "answers"),
    [
        ("contradiction neutral", "answer", "False Unknown"),
        ("contradiction true", "label", "Contradiction True"),
        ("contradiction self_contradiction", "label", "False Contradiction"),
        ("Contradiction", "answer", "Contradiction"),
    ],
)
def test_the_other_labels_say_what_contradiction_means(saved, labels, field, answers):
    values = ({"theory": RED, "question": RED[0], field: each} for each in labels.split())
    assert [case[2] for case in cases_in(saved("d.jsonl", lines(values)))] == answers.split()


def labelled(*labels):
    return lines({"theory": RED, "question": RED[0], "label": each} for each in labels)


REFUSED = {
    "fields.jsonl": (lines(rows("story claim ok")), '"story", "claim", "ok". Name it with --field'),
    "fields.csv": (table(rows("theory claim ok")), '"theory", "claim", "ok".*--field question='),
    "story.jsonl": (lines([{"story": RED, "questions": ROWS[:0]}]), 'are "story", "questions"'),
    "two.jsonl": (lines([{"premise": "A", "premises": "B"}]), "could be the theory; choose"),
    "splits.json": (json.dumps({"train": ROWS, "dev": ROWS}), '"train", "dev"; choose with'),
    "stray.json": (json.dumps(keyed([{"theroy": "A"}, *ROWS])), 'the fields are "theroy"'),
    "late.json": (json.dumps({"items": [*ROWS, "text"]}), "row 4: expected a JSON object"),
    "more.json": (lines([{"items": ROWS}] * 2), "line 2: .*more follows"),
    "classes.jsonl": (labelled(0, 1, 2), "line 1: the labels include 2"),
    "alone.jsonl": (labelled("contradiction"), 'what "contradiction" means'),
    "mixed.jsonl": (labelled("contradiction", "neutral", True), 'what "contradiction" means'),
    "options.jsonl": (lines([ROWS[0] | {"options": ["True", "False"], "answer": 1}]), "option 1"),
    "python.csv": (table(rows(theory=repr)), "line 2: .* a list that is not JSON"),
    "sheet.xlsx": ("PK", "is a spreadsheet"),
    "tabs.txt": (table(ROWS, "\t"), "tab-separated text, not JSON; give it the ending .tsv"),
    "header.csv": ("theory,question\n", "only a header"),
    "text.parquet": ("theory,question\n", "broken Parquet"),
    "long.json": (json.dumps([*ROWS, ROWS[0] | {"question": LONG}]), "row 4: .*limit is 1,000"),
    "long.parquet": ([{"theory": [*RED, LONG], "question": "A"}], "row 1: in item 3 of"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_has_the_right_cause(saved, name):
    content, message = REFUSED[name]
    with pytest.raises(InputError, match=message):
        cases_in(saved(name, content))


@pytest.mark.parametrize(
    ("fields", "message"),
    [(["story"], "write ROLE=NAME"), (["theory=tale"], 'no field "tale"'), (["id=n"], 'field "n"')],
)
def test_a_field_that_is_not_there_is_refused(saved, fields, message):
    with pytest.raises(InputError, match=message):
        cases_in(saved("d.jsonl", lines(ROWS)), fields)


@pytest.mark.parametrize(("name", "cause"), [("t.xlsx", "spreadsheet"), ("t.txt", "tab-separated")])
def test_a_table_is_not_taken_for_a_theory(saved, name, cause):
    with pytest.raises(InputError, match=cause):
        read_theory(saved(name, table(ROWS, "\t")))


def test_a_model_that_refuses_a_sentence_is_told_its_row(saved):
    def prove_many(problems):
        for theory, _ in list(problems)[::-1]:
            if theory[0].text in BLUE:
                raise InputError("too long for the model")
            yield []

    with pytest.raises(InputError, match=r"d.jsonl, line 3: too long for the model"):
        list(answers_to(read_records(saved("d.jsonl", lines(ROWS))), prove_many))

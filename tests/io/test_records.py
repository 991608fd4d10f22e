import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairr_jax import InputError, Theory
from fairr_jax.data.files.records import Question, Record, read_records
from fairr_jax.documents.sentence import Sentence

RED, BLUE = "Ann is red. Red, big things are kind.", "Zoë is blue."
ROWS = [
    {"id": "a", "theory": RED, "question": "Ann is red.", "answer": True},
    {"id": "a", "theory": RED, "question": "Ann is kind.", "answer": "Unknown"},
    {"id": "b", "theory": BLUE, "question": "Zoë is not blue.", "answer": False},
]
EXPECTED = [
    Record(
        "a",
        (Sentence("Ann is red."), Sentence("Red, big things are kind.")),
        {"Q1": Question("Ann is red.", "True"), "Q2": Question("Ann is kind.", "Unknown")},
    ),
    Record("b", (Sentence(BLUE),), {"Q1": Question("Zoë is not blue.", "False")}),
]
META = {
    "id": "AttNeg-OWA-D1-7",
    "triples": {"triple1": {"text": " Ann\u00a0is red."}},
    "rules": {},
    "questions": {"Q4": {"question": "Ann is big.", "QDep": 1, "proofs": "[@0: CWA. Example]"}},
}
PROMPT = "Based on the above information, is the following statement true, false, or unknown? "


def lines(*values):
    return "\n".join(map(json.dumps, values))


def logic_lm(row, letter):
    options = ["A) False", "B) True", "C) Unknown"]
    question = PROMPT + row["question"]
    fields = {"context": row["theory"], "question": question, "options": options}
    return {"id": row["id"], **fields, "answer": letter}


def table(separator):
    rows = (f'{r["id"]}|"{r["theory"]}"|{r["question"]}|{str(r["answer"]).upper()}' for r in ROWS)
    return "\r\n".join(["ID|Theory |Question|Answer", *rows]).replace("|", separator)


@pytest.fixture
def read(tmp_path):
    def read(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode("utf-8-sig"))
        return list(read_records(path))

    return read


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("flat.jsonl", lines(*ROWS)),
        ("flat.json", json.dumps(ROWS)),
        ("dev.json", json.dumps(list(map(logic_lm, ROWS, "BCA")), indent=2)),
        ("flat.csv", table(",")),
        ("flat.CSV", "My questions\n\n" + table("; ") + "\n;;;\n"),
        ("flat.tsv", table("\t")),
    ],
    ids=range(6),
)
def test_every_layout_of_rows_gives_the_same_records(read, name, text):
    assert read(name, text) == EXPECTED


def test_the_meta_format_keeps_its_keys(read):
    questions = {"Q4": Question("Ann is big.", None, 1)}
    expected = Record(META["id"], Theory({"triple1": "Ann is red."}), questions, META)
    assert read("meta.jsonl", lines(META)) == [expected]


@given(
    st.lists(
        st.tuples(st.sampled_from([None, 1, 2, "a"]), st.sampled_from([RED, BLUE])), min_size=1
    )
)
def test_rows_keep_their_order_under_distinct_names(tmp_path_factory, pairs):
    path = tmp_path_factory.getbasetemp() / "rows.jsonl"
    rows = [{"id": i, "theory": t, "question": f"Is {n} red?"} for n, (i, t) in enumerate(pairs)]
    path.write_text(lines(*rows))
    found = {
        (record.id, key): (" ".join(s.text for s in record.theory), question.text)
        for record in read_records(path)
        for key, question in record.questions.items()
    }
    assert list(found.values()) == [(row["theory"], row["question"]) for row in rows]


def test_a_long_run_of_rows_about_one_theory_streams(read):
    records = read("long.jsonl", lines(*[ROWS[2]] * 1500))
    assert len(records) == 2
    assert [key for r in records for key in r.questions] == [f"Q{n + 1}" for n in range(1500)]


@pytest.mark.parametrize(
    ("name", "record"),
    [
        ("meta.jsonl", META | {"id": "AttNeg-CWA-D1-7"}),
        ("meta.jsonl", META | {"id": "AttNeg-D1-7"}),
        ("CWA/depth-1/meta-dev.jsonl", META | {"id": "7"}),
        ("dev.json", logic_lm(ROWS[0], "A") | {"id": "ProofWriter_RelNeg-CWA-D5-1_Q1"}),
        ("cwa-dev.jsonl", ROWS[0]),
    ],
)
def test_closed_world_data_is_refused_by_name(read, name, record):
    with pytest.raises(InputError, match=r"line 1: this is closed-world \(CWA\)"):
        read(name, lines(record))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("d.jsonl", "\n", "d.jsonl: the file is empty"),
        ("d.jsonl", lines(META, META), 'line 2: .* already has a question "Q4"'),
        ("d.jsonl", lines(META, ROWS[0]), "line 2: the file mixes"),
        ("d.jsonl", lines(META | {"rules": []}), 'line 1: "rules" must be'),
        ("d.jsonl", lines(ROWS[0], ROWS[0] | {"answer": 2}), 'line 2: the answer .* not "2"'),
        ("d.jsonl", lines(ROWS[0] | {"theory": " "}), "line 1: in the theory: .*empty"),
        ("d.json", lines(logic_lm(ROWS[0], "D")), 'not "D"'),
        ("d.csv", "text,label\nAnn is red.,True", "line 1: expected a header"),
        ("d.csv", f"theory,question\n{BLUE},{BLUE}\n{RED},{BLUE}", "line 3: 3 cells under 2"),
        ("d.csv", f'theory,question\n"{BLUE},{BLUE}\n', "line 2: broken CSV"),
        ("d.csv", f"theory,question,Question\n{BLUE},a,b", '"question" appears twice'),
    ],
    ids=range(11),
)
def test_errors_name_the_line_and_the_cause(read, name, text, message):
    with pytest.raises(InputError, match=message):
        read(name, text)


FIELDS = [*META, *ROWS[0], "context", "options", "text", "mappings", "sentences", "QDep"]
values = st.recursive(
    st.none() | st.integers() | st.text(max_size=5) | st.just(BLUE),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(FIELDS), inner),
    max_leaves=4,
)
changes = st.dictionaries(st.sampled_from(FIELDS), values, max_size=2)
damaged = st.builds(lambda a, b: lines(a | b), st.sampled_from([META, ROWS[0]]), changes)


@pytest.mark.parametrize("name", ["any.jsonl", "any.csv"])
@given(text=st.text() | damaged | st.text(',"\n\r a.').map("theory,question\n".__add__))
def test_any_file_gives_records_or_our_own_error(tmp_path_factory, name, text):
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(text.encode())
    with contextlib.suppress(InputError):
        assert list(read_records(path))

"""The entailment selector, over a tiny random classifier."""

import re
import runpy
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import constants

from fairr_jax.entailment.pairs import entailment_corpus, read_judged_pairs
from fairr_jax.entailment.protocol import FINDINGS, EntailmentQuery
from fairr_jax.errors import InputError, Unreachable, blaming
from fairr_jax.models.pretrained import read_config, read_tokenizer, torch_config
from fairr_jax.reasoning.loading import load_reader, load_selector
from fairr_jax.training.exchange import export_parts
from tests.models import tiny
from tests.training.runs import largest_difference, read
from tests.training.theories import write_lines

PART = "entailment_selector"
LABELS = {"ENTAILMENT": "meets", "contradiction": "fails", "Neutral": "open"}
PAIRS = "ann is red.\tann is red.\tmeets\n\tann is not red.\tfails\n\tbob is big.\topen\n"
QUERIES = [
    EntailmentQuery(("Ann is red.", *["bob is big."] * (n % 7)), f"cy is {word}.")
    for n, word in enumerate(dict.fromkeys(tiny.TEXT.split()))
]


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRR_CACHE_DIR", str(tmp_path / "cache"))


def padded_logits(model):
    import torch

    tokenizer = tiny.tokenizer()
    tokenizer.enable_padding(pad_id=1)
    texts = [f"<s>{' '.join(q.sentences)}</s></s>{q.condition}</s>" for q in QUERIES]
    ids = torch.tensor([each.ids for each in tokenizer.encode_batch(texts)])
    return model.eval()(ids, ids != 1).logits.detach()


@pytest.fixture(scope="module")
def classifier(tmp_path_factory):
    torch = pytest.importorskip("torch")
    from transformers import RobertaConfig, RobertaForSequenceClassification

    folder = tiny.write_folder(tmp_path_factory.mktemp("classifier"), tiny.ROBERTA)
    options = {"id2label": dict(enumerate(LABELS)), "initializer_range": 0.3}
    torch.manual_seed(0)
    model = RobertaForSequenceClassification(RobertaConfig(**torch_config(tiny.ROBERTA), **options))
    model.classifier.out_proj.bias.data -= padded_logits(model).mean(0)  # so that every label wins
    model.half().float().save_pretrained(folder)  # as a head is stored
    return folder


@pytest.fixture(scope="module")
def train(fairr, classifier, tmp_path_factory):
    data = tmp_path_factory.mktemp("pairs") / "pairs.tsv"
    data.write_text(PAIRS)
    settings = ["shapes=[[24,0]]", "batch=3", "corpus=0", "optimizer.learning_rate=0.01"]

    def run(out, steps, *more, pretrained=classifier):
        options = [f"--set={each}" for each in (*settings, f"pretrained={pretrained}")]
        options += ["--data", f"{data}:2", "--dev", data, "--steps", steps]
        outcome = fairr("train", "entailment", "--out", out, *options, *more)
        assert outcome.status == 0, outcome.err
        return out

    return run


@pytest.fixture(scope="module")
def untrained(train, tmp_path_factory):
    return train(tmp_path_factory.mktemp("untrained"), 0)


@pytest.fixture(scope="module")
def trained(train, tmp_path_factory):
    return train(tmp_path_factory.mktemp("trained"), 30)


def assert_as_in_pytorch(selector, folder):
    from transformers import AutoModelForSequenceClassification

    model = AutoModelForSequenceClassification.from_pretrained(folder)
    scores, numbers = padded_logits(model).softmax(1).max(1)
    labels = [model.config.id2label[number] for number in numbers.tolist()]
    verdicts = selector.judge(QUERIES)
    assert [each.finding for each in verdicts] == [LABELS.get(label, label) for label in labels]
    np.testing.assert_allclose([each.score for each in verdicts], scores, atol=1e-4)


def test_with_no_steps_it_is_the_pretrained_classifier(untrained, classifier):
    selector = load_selector(untrained)
    assert_as_in_pytorch(selector, classifier)
    assert len({verdict.finding for verdict in selector.judge(QUERIES)}) > 1


def test_a_verdict_does_not_depend_on_what_shares_its_row(untrained):
    selector = load_selector(untrained / PART)
    together = list(selector.judge(QUERIES))
    selector.forget()
    for query, packed in zip(QUERIES, together, strict=True):
        (alone,) = selector.judge([query])
        assert (alone.finding, alone.score) == (packed.finding, pytest.approx(packed.score, 1e-4))


def test_a_sentence_with_no_full_stop_does_not_run_into_the_next(untrained):
    encode = load_selector(untrained).layout.encode
    bare, ended = (
        encode(EntailmentQuery((s, "Can I?"), "I can.")) for s in ("I do not", "I do not.")
    )
    assert bare.ids.tolist() == ended.ids.tolist()


def test_equal_queries_are_computed_once(untrained, monkeypatch):
    selector, started = load_selector(untrained), []
    start = selector.programs.start
    monkeypatch.setattr(selector.programs, "start", lambda b: started.extend(b) or start(b))
    verdicts = [*selector.judge(QUERIES[:1] * 3), *selector.judge(QUERIES[:1])]
    assert len(set(verdicts)) == 1 and [batch["mask"].max() for batch in started] == [1]


def test_a_query_is_read_whole_or_refused(untrained):
    selector = load_selector(untrained)
    longest, too_long = (EntailmentQuery(("~" * n,), "~") for n in (123, 124))
    assert selector.fits(longest) and not selector.fits(too_long)
    assert selector.judge([longest])[0].finding in FINDINGS
    with pytest.raises(InputError, match="129 tokens is too long; the entailment selector reads"):
        selector.judge([too_long])


def test_training_teaches_the_pairs(untrained, trained, tmp_path):
    (tmp_path / "pairs.tsv").write_text(PAIRS)
    examples = [pair.example for pair in read_judged_pairs(tmp_path / "pairs.tsv")]
    before, after = (
        [each.finding for each in load_selector(model).judge([e.query for e in examples])]
        for model in (untrained, trained)
    )
    assert before != after == ["meets", "fails", "open"]
    assert read(trained / PART / "summary.json")["last"]["loss"] < 0.2


def test_a_trained_part_is_exported_and_continued(train, trained, tmp_path):
    export_parts({PART: trained / PART}, tmp_path / "hf")
    assert_as_in_pytorch(load_selector(trained), tmp_path / "hf" / PART)
    for number, init in enumerate((trained, trained / PART)):
        again = train(tmp_path / str(number), 0, "--init", init)
        assert largest_difference(again / PART, trained / PART) == 0


@pytest.mark.parametrize("rank", [0, 2])
def test_a_plain_roberta_gets_a_new_head(train, tmp_path, rank):
    plain = tiny.write_folder(tmp_path / "plain", tiny.ROBERTA)
    model = train(tmp_path / "model", 0, f"--set=network.adapter_rank={rank}", pretrained=plain)
    assert len({verdict.score for verdict in load_selector(model).judge(QUERIES[:2])}) == 2


def test_offline_only_a_query_is_refused_and_as_unreachable(untrained, tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "empty"))
    config = (untrained / PART / "config.json").read_text()
    (tmp_path / "config.json").write_text(re.sub(r'"name": ".*"', '"name": "org/model"', config))
    selector = load_selector(tmp_path)
    assert selector.sure == 0.9
    for fetch in (
        lambda: selector.judge(QUERIES),
        lambda: read_config("org/model", "roberta"),
        lambda: read_tokenizer("org/model"),
        lambda: load_reader("english").programs,
    ):
        with pytest.raises(Unreachable, match="no copy here"), blaming("somewhere"):
            fetch()


def test_a_file_repeats_premises_and_counts_groups(tmp_path):
    (tmp_path / "pairs.tsv").write_text("\nA.\tB.\tmeets\r\n\tC.\topen\n\n\nD.\tE.\tfails\n")
    pairs = read_judged_pairs(tmp_path / "pairs.tsv")
    assert [(p.group, p.example.query, p.example.finding) for p in pairs] == [
        (0, EntailmentQuery(("A.",), "B."), "meets"),
        (0, EntailmentQuery(("A.",), "C."), "open"),
        (1, EntailmentQuery(("D.",), "E."), "fails"),
    ]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("A.\tB.\n", "line 1: expected a premise, a condition and a finding"),
        ("A.\t\topen\n", "line 1: expected a premise"),
        (
            "A.\tB.\topen\n\tC.\tyes\n",
            "line 2: the finding must be meets, fails or open, not 'yes'",
        ),
        ("A.\tB.\topen\n\n\tC.\topen\n", "line 3: the first line of a group needs a premise"),
        ("\n", "has no pairs"),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_written(fairr, tmp_path, text, complaint):
    (data := tmp_path / "pairs.tsv").write_text(text)
    outcome = fairr("train", "entailment", "--out", tmp_path / "run", "--data", data)
    assert outcome.status == 2 and complaint in " ".join(outcome.err.split())
    assert not (tmp_path / "run").exists()


def test_questions_become_statements_only_where_that_is_clean(tmp_path):
    rows = [
        {"case": "My son\tis six.", "condition": "Are you a dad?", "answer": True},
        {"case": "We rent.", "condition": "Do you own your home?", "answer": False},
        {"case": "We rent.", "condition": "Has the roof leaked?", "answer": "Unknown"},
        {"case": "We rent.", "condition": "Do you or your wife work?", "answer": "Unknown"},
    ]
    script = runpy.run_path(Path(__file__).parents[2] / "train" / "pairs_from_conditions.py")
    script["main"](write_lines(tmp_path / "rows.jsonl", rows), tmp_path / "pairs.tsv")
    examples = [pair.example for pair in read_judged_pairs(tmp_path / "pairs.tsv")]
    assert [(*each.query.sentences, each.query.condition, each.finding) for each in examples] == [
        ("My son is six.", "I am a dad.", "meets"),
        ("We rent.", "I own my home.", "fails"),
        ("We rent.", "I am a dad.", "open"),
    ]


def test_some_of_the_corpus_is_held_out_with_every_finding():
    held_out, rest = entailment_corpus(held_out=True), entailment_corpus()
    assert {pair.example.finding for pair in held_out} == set(FINDINGS)
    assert 0.02 < len(held_out) / len(rest) < 0.1

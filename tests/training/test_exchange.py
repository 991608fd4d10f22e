import shutil

import numpy as np
import pytest
import safetensors.numpy

from fairr_jax import Reasoner
from fairr_jax.models.arrays import fingerprint
from fairr_jax.models.weights import fill
from fairr_jax.paper.rule_selector.protocol import RuleQuery
from fairr_jax.reasoning.loading import load_layout
from fairr_jax.runtime.model_folder import MODULES, SHIPPED_MODEL, load_config, load_weights
from tests.models import tiny
from tests.training.runs import read


@pytest.fixture(scope="module")
def model(fairr, tiny_paper, tmp_path_factory):
    out = tmp_path_factory.mktemp("model")
    outcome = fairr("train", tiny_paper, "--out", out, "--steps", 0)
    assert outcome.status == 0, outcome.err
    return out


@pytest.fixture(scope="module")
def exported(fairr, model, tmp_path_factory):
    out = tmp_path_factory.mktemp("exported")
    assert fairr("export", model, "--out", out).status == 0
    return out


@pytest.fixture
def torch():
    return pytest.importorskip("torch", reason="needs PyTorch")


def network_of(model, module):
    return fill(load_config(model / module, module).build, load_weights(model / module)[1], module)


def same_weights(part, other):
    return fingerprint(load_weights(part)[1]) == fingerprint(load_weights(other)[1])


def test_a_round_trip_loses_nothing(fairr, model, exported, tmp_path):
    assert fairr("import", exported, "--out", tmp_path).status == 0
    for module in MODULES:
        assert same_weights(model / module, tmp_path / module)
        assert read(model / module / "config.json") == read(tmp_path / module / "config.json")


def test_pytorch_loads_an_export_and_agrees(torch, model, exported):
    from transformers import AutoModelForSeq2SeqLM, AutoModelForTokenClassification, AutoTokenizer

    selector, folder = network_of(model, "rule_selector"), exported / "rule_selector"
    inputs = AutoTokenizer.from_pretrained(folder)("<s>a</s>b</s>c</s>", return_tensors="pt")
    layout = load_layout(model / "rule_selector", load_config(model / "rule_selector", MODULES[0]))
    ids = layout.encode(RuleQuery("a", ("b",), ("c",))).ids[None]
    assert inputs["input_ids"].tolist() == ids.tolist()
    theirs = AutoModelForTokenClassification.from_pretrained(folder)(**inputs).logits
    np.testing.assert_allclose(selector(ids, ids >= 0), theirs.detach(), atol=1e-4)
    ids, mask = tiny.padded_batch(400, 1)
    composer = AutoModelForSeq2SeqLM.from_pretrained(exported / "composer")
    theirs = composer(*(torch.tensor(each).long() for each in (ids, mask, ids))).logits
    ours = network_of(model, "composer")(ids, mask, ids)
    np.testing.assert_allclose(ours, theirs.detach(), atol=1e-4)


def test_the_authors_lightning_checkpoints_make_a_model(torch, fairr, model, exported, tmp_path):
    for module in MODULES:
        tensors = safetensors.numpy.load_file(exported / module / "model.safetensors")
        if module == "composer":
            tensors["encoder.embed_tokens.weight"] = tensors["shared.weight"]
            tensors = {f"reasoner.{key}": value for key, value in tensors.items()}
        else:
            tensors["roberta.pooler.dense.bias"] = np.zeros(32, np.float32)
            tensors["roberta.embeddings.position_ids"] = np.arange(130)[None]
            tensors = {k.replace("roberta.", "text_encoder."): v for k, v in tensors.items()}
        stored = {
            "epoch": 3,
            "state_dict": {key: torch.tensor(value) for key, value in tensors.items()},
            "hyper_parameters": {"hf_name": str(exported / module), "learning_rate": 1e-5},
        }
        torch.save(stored, tmp_path / "last.ckpt")
        outcome = fairr("import", tmp_path / "last.ckpt", "--module", module, "--out", tmp_path)
        assert outcome.status == 0, outcome.err
        assert same_weights(model / module, tmp_path / module)
    assert Reasoner.load(tmp_path).default_search == "paper"


def test_a_checkpoint_that_holds_other_objects_is_refused(torch, fairr, tmp_path):
    torch.save({"state_dict": {}, "hyper_parameters": {"folder": tmp_path}}, tmp_path / "a.ckpt")
    outcome = fairr("import", tmp_path / "a.ckpt", "--module", "composer", "--out", tmp_path / "m")
    assert outcome.status == 2 and "only tensors and plain values" in outcome.err
    assert not (tmp_path / "m").exists()


def test_a_model_may_mix_layouts_but_word_level_parts_stay_home(fairr, model, tmp_path):
    mixed = shutil.copytree(SHIPPED_MODEL, tmp_path / "mixed", ignore=lambda *_: ["composer"])
    shutil.copytree(model / "composer", mixed / "composer")
    assert Reasoner.load(mixed, checkpoint="best").default_search == "paper"
    outcome = fairr("export", mixed, "--out", tmp_path / "out")
    assert (
        outcome.status == 2 and "rule_selector, fact_selector: transformers has no" in outcome.err
    )
    assert not (tmp_path / "out").exists()


def test_a_shipped_model_is_exported_by_its_name(fairr, monkeypatch, tmp_path):
    asked = []
    monkeypatch.setattr("fairr_jax.training.exchange.export_model", lambda *a: asked.append(a[0]))
    assert fairr("export", "base", "--out", tmp_path / "hf").status == 0
    assert asked == [SHIPPED_MODEL / "base"]


def test_what_cannot_be_imported_says_why(fairr, model, exported, tiny_paper, tmp_path):
    selector = ("--module", "rule_selector", "--out", tmp_path / "out")
    for arguments, complaint in [
        ((exported, "--out", model), "already has a rule_selector"),
        ((exported / "composer", "--out", tmp_path), "say which with --module"),
        ((tmp_path / "typo", "--out", tmp_path), "no such folder"),
        ((exported / "fact_selector", *selector), "holds a fact_selector"),
        ((tiny_paper.parent / "roberta", *selector), "has no classifier"),
    ]:
        outcome = fairr("import", *arguments)
        assert outcome.status == 2 and complaint in outcome.err
    assert not any(tmp_path.iterdir())

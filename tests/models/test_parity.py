"""Our networks against transformers' own, on real weights and on tiny ones."""

from random import Random

import jax
import numpy as np
import pytest
from flax import nnx

from fairr_jax.models import load_roberta, load_t5, pretrained
from fairr_jax.models.torch_names import to_torch
from fairr_jax.models.weights import named_arrays
from fairr_jax.paper.composer.protocol import ComposeQuery, ComposerExample
from fairr_jax.paper.composer.subwords import ComposerSubwords
from fairr_jax.paper.fact_selector.protocol import FactQuery
from fairr_jax.paper.fact_selector.subwords import FactSubwords
from fairr_jax.paper.rule_selector.protocol import RuleQuery
from fairr_jax.paper.rule_selector.subwords import RuleSubwords
from tests.models import tiny
from tests.training.test_lowering import LARGE

torch = pytest.importorskip("torch", reason="compares with PyTorch, and downloads its models")
transformers = pytest.importorskip("transformers")
TEXTS = [
    "translate English to German: The bald eagle chases the cat, and the cat does not mind.",
    "translate English to French: Ann is red.",
    "summarize: " + "The squirrel visits the cow. " * 24,  # beyond T5's furthest position bucket
]


def tokenized(name):
    batch = transformers.AutoTokenizer.from_pretrained(name)(TEXTS, padding=True)
    return np.array(batch["input_ids"]), np.array(batch["attention_mask"])


def test_roberta_base_matches_pytorch_on_a_padded_batch():
    name = "FacebookAI/roberta-base"
    ids, mask = tokenized(name)
    with torch.no_grad():
        theirs = transformers.RobertaModel.from_pretrained(name)(*map(torch.tensor, (ids, mask)))
    ours = load_roberta(name)(ids, mask)
    difference = abs(np.asarray(ours) - theirs.last_hidden_state.numpy()).max()
    print(f"{name}: largest difference {difference:.1e}")
    assert difference < 1e-3


@pytest.mark.parametrize("name", ["google-t5/t5-small", "google/flan-t5-small"])
def test_t5_matches_pytorch_in_logits_and_greedy_output(name):
    ids, mask = tokenized(name)
    reference = transformers.T5ForConditionalGeneration.from_pretrained(name)
    inputs = {"input_ids": torch.tensor(ids), "attention_mask": torch.tensor(mask)}
    with torch.no_grad():
        written = reference.generate(**inputs, max_new_tokens=14, do_sample=False, num_beams=1)
        theirs = reference(**inputs, decoder_input_ids=written).logits.numpy()
    model = load_t5(name)
    ours = nnx.jit(lambda model: model(ids, mask, written.numpy()))(model)
    difference = abs(np.asarray(ours) - theirs).max()
    print(f"{name}: largest difference {difference:.1e}")
    assert difference < 1e-3
    decoded = nnx.jit(lambda model: model.generate(ids, mask, max_length=14))(model)
    assert decoded.ids_BT[:, : written.shape[1] - 1].tolist() == written[:, 1:].tolist()


@pytest.mark.parametrize("config", [tiny.ROBERTA, tiny.T5_V1_0, tiny.T5_V1_1], ids=lambda c: c.kind)
def test_gradients_match_pytorch(config, tmp_path):
    folder, is_t5 = tiny.write_folder(tmp_path, config), config.kind == "t5"
    ids, mask = tiny.padded_batch(config.vocabulary, config.pad_id)
    if is_t5:
        reference = transformers.T5ForConditionalGeneration.from_pretrained(folder)
        inputs = ids, mask, ids[:, :5]
    else:
        reference = transformers.RobertaModel.from_pretrained(folder, add_pooling_layer=False)
        inputs = ids, mask
    output = reference(*(torch.tensor(each).long() for each in inputs))[0]
    weights = np.random.default_rng(0).normal(size=output.shape).astype(np.float32)
    weights *= mask[:, : weights.shape[1], None]
    (output * torch.tensor(weights)).sum().backward()
    graph, params = nnx.split(load_t5(folder) if is_t5 else load_roberta(folder))
    grads = jax.jit(jax.grad(lambda p: (nnx.merge(graph, p)(*inputs) * weights).sum()))(params)
    ours = to_torch(config, named_arrays(nnx.merge(graph, grads)))
    theirs = dict(reference.named_parameters(remove_duplicate=False))
    assert {name for name in theirs if name not in ours} <= {
        *("encoder.embed_tokens.weight", "decoder.embed_tokens.weight", "lm_head.weight")
    }
    for name, gradient in ours.items():
        np.testing.assert_allclose(gradient, theirs[name].grad, rtol=1e-3, atol=1e-4, err_msg=name)


def test_the_sizes_in_the_lowering_test_are_the_real_ones():
    for name, config in LARGE.items():
        assert pretrained.read_config(name, config.kind) == config


def test_the_layouts_give_the_ids_of_the_authors_strings():
    roberta, t5 = "FacebookAI/roberta-base", "google-t5/t5-small"

    def theirs(name, text):
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        return tokenizer(text, add_special_tokens=False)["input_ids"]

    facts, rule = ("Ann is red.", "Bob is kind."), "Red things are big."
    query = RuleQuery("Ann is big.", facts, (rule, rule))
    assert RuleSubwords(pretrained.read_tokenizer(roberta)).encode(query).ids.tolist() == theirs(
        roberta,
        "<s>ann is big.</s>ann is red. bob is kind.</s>"
        "red things are big.</s>red things are big.</s>",
    )
    query = FactQuery("Ann is big.", rule, facts)
    assert FactSubwords(pretrained.read_tokenizer(roberta)).encode(query).ids.tolist() == theirs(
        roberta, "<s>ann is big.</s>red things are big.</s>ann is red.</s>bob is kind.</s>"
    )
    layout = ComposerSubwords(pretrained.read_tokenizer(t5))
    example = ComposerExample(ComposeQuery(rule, facts), ("Ann is big.",))
    arrays = layout.training_arrays(example, Random(0))
    assert arrays["ids"].tolist() == theirs(t5, "ann is red. bob is kind.red things are big.</s>")
    assert [0, *arrays["target"]] == theirs(t5, "<pad>ann is big.</s>")
    assert layout.decode(example.query, arrays["target"].tolist()) == ("ann is big.",)
    with pytest.raises(ValueError, match="lacks a character"):
        layout.training_arrays(ComposerExample(example.query, ("安 is big.",)), Random(0))

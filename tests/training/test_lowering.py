"""The `paper` steps lower for TPU and CUDA at full size, with no such device and no weights."""

from random import Random

import jax
import numpy as np
import pytest
from flax import nnx

from fairr_jax.models.configs import RobertaConfig, T5Config
from fairr_jax.paper.composer.protocol import ComposeQuery, ComposerExample
from fairr_jax.paper.fact_selector.protocol import FactExample, FactQuery
from fairr_jax.paper.rule_selector.protocol import RuleExample, RuleQuery
from fairr_jax.reasoning.loading import paper_layout
from fairr_jax.runtime.layout import collate
from fairr_jax.runtime.model_folder import MODULES, PartConfig
from fairr_jax.runtime.programs import forward
from fairr_jax.training.config import load_train_config
from fairr_jax.training.losses import LOSSES
from fairr_jax.training.optimizers import build_optimizer
from fairr_jax.training.step import TrainState, make_update, shard, split_batch
from tests.models import tiny

LARGE = {
    "FacebookAI/roberta-large": RobertaConfig(width=1024, layers=24, heads=16, feed_forward=4096),
    "google-t5/t5-large": T5Config(
        width=1024, encoder_layers=24, decoder_layers=24, heads=16, feed_forward=4096
    ),
}
MILLIONS = {"rule_selector": 354, "fact_selector": 354, "composer": 738}
EXAMPLES = {
    "rule_selector": RuleExample(RuleQuery("s", ("f",), ("r",)), (0,)),
    "fact_selector": FactExample(FactQuery("s", "r", ("f",)), (0,)),
    "composer": ComposerExample(ComposeQuery("r", ("f",)), ("c",)),
}
LEAN = {"dtype": "bfloat16", "remat": True}


def lower(function, *arguments):
    """Left to themselves, those devices would not multiply float32 in float32."""
    exported = jax.export.export(jax.jit(function), platforms=["tpu", "cuda"])(*arguments)
    assert exported.platforms == ("tpu", "cuda")
    text = exported.mlir_module()
    products = [line for line in text.splitlines() if "stablehlo.dot_general" in line]
    assert products
    assert all("precision = [HIGHEST, HIGHEST]" in line for line in products)
    return text


@pytest.mark.parametrize(
    ("module", "execution"), [*((module, {}) for module in MODULES), ("composer", LEAN)]
)
def test_the_train_and_inference_steps_lower(module, execution):
    config = getattr(load_train_config("paper"), module)
    ids, target = config.shapes[-1]
    described = PartConfig(
        module=module,
        network=LARGE[config.pretrained].model_copy(update=execution),
        layout="paper",
        max_input=ids,
        max_output=target,
    )
    network = nnx.eval_shape(lambda: described.build(nnx.Rngs(0)))
    graph, params = nnx.split(network)
    assert round(sum(leaf.size for leaf in jax.tree.leaves(params)) / 1e6) == MILLIONS[module]
    layout, lengths = paper_layout(module, tiny.tokenizer()), {"ids": ids, "target": target}
    rows = [layout.training_arrays(EXAMPLES[module], Random(0))] * config.batch
    batch = collate(rows, lengths, layout.pad_id)

    optimizer = build_optimizer(config.optimizer, 1000)
    state = TrainState(params, jax.eval_shape(optimizer.init, params))
    leaves, structure = jax.tree.flatten(state)
    update = make_update(graph, LOSSES[module], optimizer, config)

    def train_step(leaves, batch, key):
        state = jax.tree.unflatten(structure, leaves)
        return jax.tree.leaves(update(state, batch, jax.random.wrap_key_data(key)))

    text = lower(train_step, leaves, shard(batch, split_batch(config)), np.zeros(2, np.uint32))
    assert "all_reduce" in text and ("bf16" in text) == bool(execution)

    weights, arrangement = jax.tree.flatten(params)

    def inference_step(weights, batch):
        merged = nnx.merge(graph, jax.tree.unflatten(arrangement, weights))
        return jax.tree.leaves(forward(described, merged, batch))

    lower(inference_step, weights, batch)

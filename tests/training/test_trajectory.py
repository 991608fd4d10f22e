"""From the same weights, on the same batches, training follows PyTorch's losses."""

import jax
import numpy as np
import pytest
from flax import nnx

from fairr_jax.runtime.hosts import Host
from fairr_jax.runtime.layout import IGNORED
from fairr_jax.runtime.model_folder import MODULES, save_part
from fairr_jax.training.batches import Batches
from fairr_jax.training.config import load_train_config
from fairr_jax.training.examples.datasets import open_data
from fairr_jax.training.examples.sources import load_sources
from fairr_jax.training.exchange import export_model
from fairr_jax.training.losses import LOSSES, count_targets
from fairr_jax.training.optimizers import build_optimizer
from fairr_jax.training.start import starting_point
from fairr_jax.training.step import TrainState, make_update, replicate, shard, split_batch
from tests.training.theories import record, write_lines

STEPS, RATE = 20, 0.003
ADAMW = f"""optimizer={{name: adamw, learning_rate: {RATE}, betas: [0.9, 0.98], epsilon: 1.0e-6,
weight_decay: 0.01, warmup: 0, decay: 1, clip_norm: 1}}"""


def our_losses(module, config, start, batches):
    graph, params = nnx.split(start.network())
    optimizer = build_optimizer(config.optimizer, STEPS)
    update = make_update(graph, LOSSES[module], optimizer, config)
    state = replicate(TrainState(params, jax.jit(optimizer.init)(params)))
    for batch in batches:
        state, totals = update(state, shard(batch, split_batch(config)), jax.random.key(0))
        count = config.batch if module == "rule_selector" else int(count_targets(batch))
        yield float(totals.loss) / count


def their_losses(torch, module, folder, batches):
    from transformers import AutoModelForSeq2SeqLM, AutoModelForTokenClassification

    kind = AutoModelForSeq2SeqLM if module == "composer" else AutoModelForTokenClassification
    model, functional = kind.from_pretrained(folder).eval(), torch.nn.functional
    groups = [
        {"params": [p], "weight_decay": 0 if n.endswith(".bias") or "norm" in n.lower() else 0.01}
        for n, p in model.named_parameters()
    ]
    optimizer = torch.optim.AdamW(groups, RATE, (0.9, 0.98), 1e-6)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: 1 - step / STEPS)
    for arrays in batches:
        batch = {name: torch.tensor(array).long() for name, array in arrays.items()}
        inputs = {"input_ids": batch["ids"], "attention_mask": batch["mask"]}
        if module == "composer":
            labels = batch["target"].masked_fill(batch["target"] == IGNORED, -100)
            loss = model(**inputs, labels=labels).loss
        else:
            scores, chosen = model(**inputs).logits[..., 0], batch["chosen"]
            scored = chosen != IGNORED
            loss = (
                functional.cross_entropy(scores.masked_fill(~scored, -1e9), chosen.argmax(1))
                if module == "rule_selector"
                else functional.binary_cross_entropy_with_logits(
                    scores[scored], chosen[scored].float()
                )
            )
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        schedule.step()
        yield loss.item()


@pytest.mark.parametrize("module", MODULES)
def test_twenty_adamw_steps_follow_pytorch(module, tiny_paper, tmp_path):
    torch = pytest.importorskip("torch", reason="compares with PyTorch")
    config = load_train_config(str(tiny_paper), [f"steps={STEPS}", ADAMW]).of(module)
    data, _ = open_data([str(write_lines(tmp_path / "data.jsonl", [record()]))], (), None)
    sources = load_sources(module, config, data)
    start = starting_point(module, config, sources, 0, None)
    stream = Batches(config, start.layout, [each.source for each in sources], 0, Host(0, 1))
    batches = [stream[step] for step in range(STEPS)]
    save_part(tmp_path / module, start.config, start.layout, start.weights)
    export_model(tmp_path, tmp_path / "hf", [module])
    theirs = list(their_losses(torch, module, tmp_path / "hf" / module, batches))
    ours = list(our_losses(module, config, start, batches))
    np.testing.assert_allclose(ours, theirs, atol=1e-3)
    assert np.mean(ours[-5:]) < 0.9 * np.mean(ours[:5])

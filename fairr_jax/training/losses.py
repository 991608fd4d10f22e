"""Each module's loss on one batch, as sums, so that devices and microbatches simply add up."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import optax

from fairr_jax.models.attention import HIDDEN
from fairr_jax.models.classifier import Classifier
from fairr_jax.models.selector import Selector
from fairr_jax.models.t5 import T5
from fairr_jax.runtime.layout import IGNORED

Batch = Mapping[str, jax.Array]
_SIDE_WEIGHT = 0.5
_CHOICE_WEIGHT = 3.0  # one choice per example stands against hundreds of side targets
_STOP_WEIGHT, _PREFERENCE_WEIGHT = 0.15, 0.05


class Totals(NamedTuple):
    loss: jax.Array
    right: jax.Array  # examples whose whole output is right


Loss = Callable[[Any, Batch, jax.Array | None], Totals]


def count_targets(batch: Batch) -> jax.Array:
    """The tokens that a text-to-text batch writes, or the positions that a selector's scores."""
    return (batch["target" if "target" in batch else "chosen"] != IGNORED).sum()


def _real(batch: Batch) -> jax.Array:
    """The last dev batch is filled up with empty rows."""
    return batch["mask"].any(1)


def _binary(logits: jax.Array, targets: jax.Array) -> jax.Array:
    return (optax.sigmoid_binary_cross_entropy(logits, targets == 1) * (targets != IGNORED)).sum()


def _side_loss(outputs: jax.Array, batch: Batch) -> jax.Array | float:
    """A stored head may have more outputs than there are targets."""
    if "side" not in batch:
        return 0.0
    return _SIDE_WEIGHT * _binary(outputs[..., 1 : 1 + batch["side"].shape[-1]], batch["side"])


def rule_loss(network: Selector, batch: Batch, key: jax.Array | None) -> Totals:
    """Softmax over stop and the rules; where several are right, their probabilities add."""
    outputs = network(batch["ids"], batch["mask"], batch.get("words"), key=key)
    scores, chosen = outputs[..., 0], batch["chosen"]
    offered = jnp.where(chosen != IGNORED, scores, HIDDEN)
    losses = jax.nn.logsumexp(offered, 1) - jax.nn.logsumexp(scores, 1, where=chosen == 1)
    margins, loss = scores - scores[:, :1], losses.sum(where=_real(batch))
    if "best" in batch:
        # Under the paper's search an early stop loses the answer, and a late one loses nothing.
        loss = (losses * jnp.where(chosen[:, 0] == 1, _STOP_WEIGHT, 1)).sum(where=_real(batch))
        loss += _PREFERENCE_WEIGHT * _preference_loss(scores, batch)
        margins += math.log(_STOP_WEIGHT)
    if "worthwhile" in batch:
        loss = _CHOICE_WEIGHT * loss + _binary(margins, batch["worthwhile"])
    right = jnp.take_along_axis(chosen, offered.argmax(1, keepdims=True), 1) == 1
    return Totals(loss + _side_loss(outputs, batch), right.sum())


def _preference_loss(scores: jax.Array, batch: Batch) -> jax.Array:
    """Softmax among the rules that are right, for the best of them."""
    right, best = (jnp.where(batch[name] == 1, scores, HIDDEN) for name in ("chosen", "best"))
    losses = jax.nn.logsumexp(right, 1) - jax.nn.logsumexp(best, 1)
    return losses.sum(where=(batch["best"] == 1).any(1))


def fact_loss(network: Selector, batch: Batch, key: jax.Array | None) -> Totals:
    outputs = network(batch["ids"], batch["mask"], batch.get("words"), key=key)
    scores, chosen = outputs[..., 0], batch["chosen"]
    right = (((scores > 0) == (chosen == 1)) | (chosen == IGNORED)).all(1) & _real(batch)
    return Totals(_binary(scores, chosen) + _side_loss(outputs, batch), right.sum())


def finding_loss(network: Classifier, batch: Batch, key: jax.Array | None) -> Totals:
    logits, finding = network(batch["ids"], batch["mask"], key=key), batch["chosen"][:, 0]
    losses = optax.softmax_cross_entropy_with_integer_labels(logits, jnp.maximum(finding, 0))
    return Totals(losses.sum(where=_real(batch)), (logits.argmax(1) == finding).sum())


def text_loss(network: T5, batch: Batch, key: jax.Array | None) -> Totals:
    counted, pad = batch["target"] != IGNORED, network.config.pad_id
    target = jnp.where(counted, batch["target"], pad)
    previous = jnp.pad(target[:, :-1], ((0, 0), (1, 0)), constant_values=pad)
    inputs, candidates = (batch["ids"], batch["mask"], previous), batch.get("candidates")
    logits = network(*inputs, batch.get("words"), key=key, candidates_BC=candidates)
    if candidates is not None:
        target = (candidates[:, None] == target[..., None]).argmax(-1)
    losses = optax.softmax_cross_entropy_with_integer_labels(logits, target)
    right = ((logits.argmax(-1) == target) | ~counted).all(1) & _real(batch)
    return Totals((losses * counted).sum(), right.sum())


LOSSES: Mapping[str, Loss] = {
    "rule_selector": rule_loss,
    "fact_selector": fact_loss,
    "composer": text_loss,
    "reader": text_loss,
    "entailment_selector": finding_loss,
    "iter": text_loss,
    "all": text_loss,
}

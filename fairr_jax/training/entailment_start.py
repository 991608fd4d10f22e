"""The entailment selector's first weights, from a pretrained RoBERTa."""

import logging
from functools import partial

from flax import nnx

from fairr_jax.entailment.protocol import FINDINGS
from fairr_jax.models import pretrained
from fairr_jax.models.adapters import new_adapter
from fairr_jax.models.arrays import Weights
from fairr_jax.models.classifier import Classifier
from fairr_jax.models.configs import Pretrained, RobertaConfig
from fairr_jax.models.selector import new_head, selector_weights
from fairr_jax.models.weights import named_arrays, named_shapes

log = logging.getLogger(__name__)
_FINDING_OF = {"contradiction": "fails", "neutral": "open", "entailment": "meets"}


def first_weights(network: RobertaConfig, base: Pretrained, seed: int) -> Weights:
    """If `base` is a classifier of entailment, they give its very outputs."""
    if network.adapter_rank:  # only what is frozen may be rounded
        base = base.model_copy(update={"dtype": network.dtype})
    adapter = new_adapter(named_shapes(partial(Classifier, network)), seed)
    head = _trained_head(base)
    if not head:
        log.warning(
            "%s has no head with the labels %s, so a new one is trained",
            *(base.name, ", ".join(_FINDING_OF)),
        )
        head = named_arrays(new_head(network.width, len(FINDINGS), nnx.Rngs(seed)))
    frozen = pretrained.frozen_classifier(network, base, {})
    return frozen | adapter | selector_weights({}, head)


def _trained_head(base: Pretrained) -> Weights:
    """With its outputs in the order of `FINDINGS`."""
    labels = [_FINDING_OF.get(name.lower(), name.lower()) for name in pretrained.read_labels(base)]
    if sorted(labels) != sorted(FINDINGS):
        return {}
    order = [labels.index(finding) for finding in FINDINGS]
    head = pretrained.read_linear(base, "classifier.out_proj")
    return {name: array[..., order] for name, array in head.items()}

"""The entailment selector: RoBERTa with the head of transformers' sequence classifier."""

import jax
import jax.numpy as jnp
from flax import nnx

from fairr_jax.models.attention import dropout
from fairr_jax.models.configs import RobertaConfig
from fairr_jax.models.dense import Dense
from fairr_jax.models.roberta import Roberta
from fairr_jax.models.selector import new_head

_FINDINGS = 3


class Classifier(nnx.Module):
    """Gives logits [B, 3], from each row's first token."""

    def __init__(self, config: RobertaConfig, rngs: nnx.Rngs) -> None:
        self.encoder = Roberta(config, rngs)
        self.pooler = Dense(config, config.width, config.width, rngs=rngs)
        self.head = new_head(config.width, _FINDINGS, rngs)

    def __call__(
        self, ids_BN: jax.Array, mask_BN: jax.Array, *, key: jax.Array | None = None
    ) -> jax.Array:
        return self._logits(self.encoder(ids_BN, mask_BN, key=key)[:, 0], key)

    def scores_at(self, ids_BN: jax.Array, mask_BN: jax.Array, places_BT: jax.Array) -> jax.Array:
        """[B, N, 3], with the logits of the inputs that start at these places."""
        logits = self._logits(self.encoder.at(ids_BN, mask_BN, places_BT), None)
        rows = jnp.arange(len(places_BT))[:, None]
        return jnp.zeros((*ids_BN.shape, logits.shape[-1])).at[rows, places_BT].set(logits)

    def _logits(self, hidden: jax.Array, key: jax.Array | None) -> jax.Array:
        rate, site = self.encoder.config.dropout, self.encoder.config.layers
        pooled = jnp.tanh(self.pooler(dropout(hidden, rate, key, site + 1)).astype(jnp.float32))
        return self.head(dropout(pooled, rate, key, site + 2))

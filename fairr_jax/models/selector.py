"""The rule selector and the fact selector: RoBERTa, dropout, and one linear unit per token."""

import jax
import jax.numpy as jnp
from flax import nnx

from fairr_jax.models.arrays import Weights
from fairr_jax.models.attention import dropout
from fairr_jax.models.configs import RobertaConfig
from fairr_jax.models.products import precisely
from fairr_jax.models.roberta import Roberta


def new_head(width: int, outputs: int, rngs: nnx.Rngs) -> nnx.Linear:
    return nnx.Linear(width, outputs, kernel_init=nnx.initializers.xavier_normal(), rngs=rngs)


def selector_weights(encoder: Weights, head: Weights) -> Weights:
    parts = {"encoder": encoder, "head": head}
    return {f"{part}.{name}": array for part in parts for name, array in parts[part].items()}


class Selector(nnx.Module):
    """Gives [B, N, 1 + side_outputs]: each token's score, then outputs that only training reads."""

    def __init__(self, config: RobertaConfig, side_outputs: int, rngs: nnx.Rngs) -> None:
        self.encoder = Roberta(config, rngs)
        self.head = new_head(config.width, 1 + side_outputs, rngs)

    @precisely()
    def __call__(
        self,
        ids_BN: jax.Array,
        mask_BN: jax.Array,
        words_BN5: jax.Array | None = None,
        *,
        key: jax.Array | None = None,
    ) -> jax.Array:
        config = self.encoder.config
        hidden = self.encoder(ids_BN, mask_BN, words_BN5, key=key).astype(jnp.float32)
        return self.head(dropout(hidden, config.dropout, key, config.layers + 1))

    def scores_at(self, ids_BN: jax.Array, mask_BN: jax.Array, places_BT: jax.Array) -> jax.Array:
        """[B, N], with the scores at these places and zero elsewhere."""
        scores_BT = self.head(self.encoder.at(ids_BN, mask_BN, places_BT).astype(jnp.float32))
        rows = jnp.arange(len(places_BT))[:, None]
        return jnp.zeros(ids_BN.shape).at[rows, places_BT].set(scores_BT[..., 0])

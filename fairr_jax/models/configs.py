"""The networks' configs. They need no Flax, so that a stored model can be opened without it."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, StringConstraints, model_validator

from fairr_jax.settings import Settings

HeadPatterns = Annotated[str, StringConstraints(pattern="^[lrswpeg]*$")]
"""One letter per head, naming where it may look. Empty means ordinary attention.

l, r: its own sentence to the left or right, nearer first. s: its own sentence.
w: the same word elsewhere. p: the same word, after the same words, in another sentence.
e: words that the input mentions first before it mentions this one. g: everything.
"""


ADAPTER_SCALE = 2.0


class Execution(Settings):
    """How a network is run. None of it changes the parameters, which stay in float32."""

    dtype: Literal["float32", "bfloat16"] = "float32"
    remat: bool = False  # recompute each layer in the backward pass, to save memory
    unroll: bool = False  # compile each layer separately: slower to start, faster on a CPU
    fused_attention: bool = False  # cuDNN's on a GPU in bfloat16, wherever no dropout is asked for

    def portable(self) -> Self:
        """The same network, without the choices that suited one machine."""
        return self.model_copy(update=Execution().model_dump())


class Pretrained(Settings):
    """The network under an adapter. A stored `dtype` is the one that it was trained in."""

    name: str
    revision: str | None = None
    dtype: Literal["float32", "bfloat16"] = "float32"


class RobertaConfig(Execution):
    """The defaults are roberta-base's."""

    kind: Literal["roberta"] = "roberta"
    vocabulary: PositiveInt = 50265
    width: PositiveInt = 768
    layers: PositiveInt = 12
    heads: PositiveInt = 12
    feed_forward: PositiveInt = 3072
    positions: PositiveInt = 514
    pad_id: int = 1
    norm_epsilon: float = 1e-5
    dropout: float = Field(0.1, ge=0, lt=1)
    attention_dropout: float = Field(0.1, ge=0, lt=1)
    head_patterns: HeadPatterns = ""
    adapter_rank: NonNegativeInt = 0  # above 0, only a low-rank change to each matrix is trained

    @model_validator(mode="after")
    def _heads_fit(self) -> Self:
        if self.width % self.heads:
            raise ValueError(f"{self.heads} heads do not divide a width of {self.width}")
        if len(self.head_patterns) not in (0, self.heads):
            raise ValueError(f"head_patterns needs one letter for each of {self.heads} heads")
        return self


class T5Config(Execution):
    """The defaults are t5-small's. v1.1 has `gated` on and `tied_output` off."""

    kind: Literal["t5"] = "t5"
    vocabulary: PositiveInt = 32128
    width: PositiveInt = 512
    encoder_layers: PositiveInt = 6
    decoder_layers: PositiveInt = 6
    heads: PositiveInt = 8
    head_width: PositiveInt = 64
    feed_forward: PositiveInt = 2048
    gated: bool = False
    tied_output: bool = True
    distance_buckets: PositiveInt = 32
    max_distance: PositiveInt = 128
    pad_id: int = 0
    end_id: int = 1
    norm_epsilon: float = 1e-6
    dropout: float = Field(0.1, ge=0, lt=1)
    head_patterns: HeadPatterns = ""
    adapter_rank: NonNegativeInt = 0  # above 0, only a low-rank change to each matrix is trained
    pointer: bool = False  # output id `vocabulary + n` copies input token n

    @model_validator(mode="after")
    def _heads_fit(self) -> Self:
        if len(self.head_patterns) not in (0, self.heads):
            raise ValueError(f"head_patterns needs one letter for each of {self.heads} heads")
        return self

"""Model-written sentences with their meanings, which the readers learn from."""

from functools import cache
from pathlib import Path

from fairr_jax.io.meaning_files import Pair, read_pairs

HELD_OUT_EVERY = 20  # groups; sentences of one group share their phrases


@cache
def corpus(*, held_out: bool = False) -> list[Pair]:
    files = sorted(Path(__file__).parent.glob("*.tsv"))
    pairs = (pair for file in files for pair in read_pairs(file))
    return [pair for pair in pairs if (pair.group % HELD_OUT_EVERY == 0) == held_out]

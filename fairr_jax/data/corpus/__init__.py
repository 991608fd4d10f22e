"""Model-written sentences with their meanings, which the readers learn from."""

from functools import cache
from pathlib import Path

from fairr_jax.reading.meaning_files import Pair, read_pairs

HELD_OUT_EVERY = 20  # groups; sentences of one group share their phrases


def corpus(*, held_out: bool = False) -> list[Pair]:
    """Single sentences."""
    return _pairs("*.tsv", held_out)


def corpus_documents(*, held_out: bool = False) -> list[Pair]:
    """The pieces of whole documents, which only a reader that sees context can learn."""
    return _pairs("documents/*.md", held_out)


@cache
def _pairs(pattern: str, held_out: bool) -> list[Pair]:
    files = sorted(Path(__file__).parent.glob(pattern))
    pairs = (pair for file in files for pair in read_pairs(file))
    return [pair for pair in pairs if (pair.group % HELD_OUT_EVERY == 0) == held_out]

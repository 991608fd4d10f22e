"""What the entailment selector learns from: the corpus, and users' files of pairs."""

from collections.abc import Iterable, Sequence

from fairr_jax.entailment.pairs import JudgedPair, entailment_corpus, read_judged_pairs
from fairr_jax.errors import InputError
from fairr_jax.training.batches import Finite
from fairr_jax.training.config import ModuleConfig
from fairr_jax.training.examples.datasets import Dataset
from fairr_jax.training.examples.sources import JUDGED, TrainingSource


def entailment_sources(config: ModuleConfig, data: Sequence[Dataset]) -> list[TrainingSource]:
    sources = [_source("corpus", config.corpus, entailment_corpus())]
    sources += [_source(d.name, d.weight * config.file_weight, _pairs_of(d)) for d in data]
    return [TrainingSource(source, [JUDGED]) for source in sources if source.weight]


def held_out_pairs(dev: Sequence[Dataset]) -> list[Finite]:
    own = [_source(dataset.name, 1, _pairs_of(dataset)) for dataset in dev]
    return own or [_source("corpus", 1, entailment_corpus(held_out=True))]


def _pairs_of(dataset: Dataset) -> list[JudgedPair]:
    if not (pairs := list(read_judged_pairs(dataset.path)) if dataset.path else []):
        raise InputError(f"{dataset}: has no pairs of a premise and a condition")
    return pairs


def _source(name: str, weight: float, pairs: Iterable[JudgedPair]) -> Finite:
    return Finite(name, weight, [(pair.place, pair.example) for pair in pairs])

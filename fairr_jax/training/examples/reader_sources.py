"""What a reader learns from: the corpus, the generator, and users' files."""

import logging
from collections.abc import Callable, Sequence
from random import Random

from fairr_jax.data.corpus import corpus
from fairr_jax.data.forms import forms_of
from fairr_jax.data.paraphrases import paraphrases_in
from fairr_jax.errors import InputError, blaming
from fairr_jax.io.meaning_files import Pair
from fairr_jax.reading.reader.examples import ReaderSampler, reader_example
from fairr_jax.reading.reader.paraphrases import Paraphrased
from fairr_jax.reading.reader.protocol import ReaderExample
from fairr_jax.runtime.layout import Layout
from fairr_jax.training.batches import Endless, Finite, Source
from fairr_jax.training.config import ModuleConfig
from fairr_jax.training.examples.datasets import Dataset

log = logging.getLogger(__name__)
ToNotation = Callable[[Sequence[str]], str]  # for plain English sentences
_VIEWS = 4  # of each sentence of a file: with and without its kind, and with words hidden


def reader_sources(
    config: ModuleConfig, data: Sequence[Dataset], to_notation: ToNotation
) -> list[Source]:
    sampler = _sampler(config)
    sources: list[Source] = [
        Endless("corpus", config.corpus, sampler.from_corpus),
        Endless("generated", config.generated, sampler.generated),
    ]
    for dataset in data:
        if source := _paraphrased(config, dataset) or listed_pairs(config, dataset, to_notation):
            sources.append(source)
        else:
            log.info("%s has no examples for the reader", dataset)
    return [source for source in sources if source.weight]


def listed_pairs(config: ModuleConfig, dataset: Dataset, to_notation: ToNotation) -> Finite | None:
    pairs = list(dataset.pairs)
    for place, sentence, meaning in dataset.step_file.wordings() if dataset.step_file else ():
        with blaming(place):
            written = meaning if isinstance(meaning, str) else to_notation(meaning)
        pairs.append(Pair(place, 0, sentence, written))
    rng, views = Random(0), _VIEWS if config.layout == "words" else 1
    examples = [(p.place, reader_example(p.sentence, p.meaning, rng)) for p in pairs * views]
    return Finite(dataset.name, dataset.weight * config.file_weight, examples) if pairs else None


def held_out_corpus(config: ModuleConfig, layout: Layout) -> Finite:
    """Less the few sentences that are too long, or whose meaning has a word that they lack."""
    rng, sampler, examples = Random(0), _sampler(config), []
    for pair in corpus(held_out=True):
        example = sampler.example(pair.sentence, pair.meaning, rng)
        example = ReaderExample(example.query, example.meaning)
        try:
            arrays = layout.training_arrays(example, rng)
        except InputError:
            continue
        longest_input, longest_target = config.shapes[-1]
        if len(arrays["ids"]) <= longest_input and len(arrays["target"]) <= longest_target:
            examples.append((pair.place, example))
    return Finite("corpus", 1, examples)


def _sampler(config: ModuleConfig) -> ReaderSampler:
    return ReaderSampler(everyday=config.mixture.everyday, progressive=config.layout == "words")


def _paraphrased(config: ModuleConfig, dataset: Dataset) -> Endless | None:
    records = () if dataset.pairs or dataset.step_file else dataset.records()
    written = [
        sentence
        for record, _ in records
        if "mappings" in record.raw and (forms := forms_of(record))
        for sentence in paraphrases_in(record, forms)
    ]
    if not written:
        return None
    sample = Paraphrased(written).sample
    return Endless(dataset.name, dataset.weight * config.file_weight, lambda rng, _: sample(rng))

"""What a reader learns from: the corpus, the generator, and users' files."""

import logging
from collections.abc import Callable, Sequence
from random import Random

from fairr_jax.data.corpus import corpus, corpus_documents
from fairr_jax.data.forms import forms_of
from fairr_jax.data.paraphrases import paraphrases_in
from fairr_jax.errors import InputError, blaming
from fairr_jax.io.reading import file_type
from fairr_jax.reading.meaning_files import Pair
from fairr_jax.reading.reader.protocol import ReaderExample
from fairr_jax.runtime.layout import Layout
from fairr_jax.training.batches import Endless, Finite, Source
from fairr_jax.training.config import ModuleConfig
from fairr_jax.training.examples.datasets import Dataset
from fairr_jax.training.examples.reader_examples import ReaderSampler, reader_example
from fairr_jax.training.examples.reader_paraphrases import Paraphrased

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
        drawn = _paraphrased(config, dataset) or _documents(config, dataset)
        if source := drawn or listed_pairs(config, dataset, to_notation):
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
    examples = [
        (p.place, reader_example(p.sentence, p.meaning, rng, p.context)) for p in pairs * views
    ]
    return Finite(dataset.name, dataset.weight * config.file_weight, examples) if pairs else None


def held_out_corpus(config: ModuleConfig, layout: Layout) -> Finite:
    """Less the few sentences that are too long, or whose meaning has a word that they lack."""
    rng, examples = Random(0), []
    documents = corpus_documents(held_out=True) if config.layout == "paper" else []
    for pair in documents or corpus(held_out=True):
        example = reader_example(pair.sentence, pair.meaning, rng, pair.context)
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
    return ReaderSampler(everyday=config.mixture.everyday, sees_context=config.layout == "paper")


def _documents(config: ModuleConfig, dataset: Dataset) -> Endless | None:
    """Drawn like the corpus, so a piece that is too long or needs a far word is passed over."""
    if not (dataset.pairs and dataset.path and file_type(dataset.path) == ".md"):
        return None

    def draw(rng: Random, growth: float) -> ReaderExample:
        pair = rng.choice(dataset.pairs)
        return reader_example(pair.sentence, pair.meaning, rng, pair.context)

    return Endless(dataset.name, dataset.weight * config.file_weight, draw)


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

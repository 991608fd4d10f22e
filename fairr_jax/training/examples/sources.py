"""A module's examples: the generator's and the datasets', with what each source teaches."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from fairr_jax.data.english.everyday import SentenceWithMeaning
from fairr_jax.data.english.templates import plain_fact
from fairr_jax.data.forms import forms_of
from fairr_jax.data.paraphrases import Paraphrases, paraphrases_in
from fairr_jax.data.triples import World
from fairr_jax.errors import InputError, blaming
from fairr_jax.language.content_words import FUNCTION_WORDS
from fairr_jax.language.words import split_words
from fairr_jax.paper.baselines.examples import examples_of
from fairr_jax.paper.baselines.notation import BaselineExample
from fairr_jax.paper.composer.protocol import ComposerExample, RestateQuery
from fairr_jax.paper.composer.restating_examples import restate_example
from fairr_jax.runtime.model_folder import BASELINES, Ability, ModuleName
from fairr_jax.training.batches import Endless, Finite, Source
from fairr_jax.training.config import ModuleConfig
from fairr_jax.training.examples.datasets import Dataset
from fairr_jax.training.examples.paper_steps import PaperSteps
from fairr_jax.training.examples.sampler import Sampler
from fairr_jax.training.examples.theory_steps import EXACT, STAGES, proof_depth

log = logging.getLogger(__name__)
WRITTEN = "sentences with their meanings"
JUDGED = "pairs with their findings"
_STEP_FILE = "a file of steps"


@dataclass(frozen=True)
class TrainingSource:
    """A source and its description. `common_words` deserve embeddings of their own."""

    source: Source
    origins: Sequence[str]  # where the steps come from
    teaches: frozenset[Ability] = frozenset()
    deepest_proof: int | None = None
    common_words: Sequence[str] = ()

    @property
    def is_derived(self) -> bool:
        """Whether we worked out any of the steps, rather than read them."""
        return not {STAGES, WRITTEN, JUDGED, _STEP_FILE}.issuperset(self.origins)


def load_sources(
    module: ModuleName, config: ModuleConfig, data: Sequence[Dataset]
) -> list[TrainingSource]:
    sources = []
    if config.generated:
        source = Endless("generated", config.generated, getattr(Sampler(config.mixture), module))
        sources.append(TrainingSource(source, [EXACT], _sampler_teaches(module, config)))
    for dataset in (dataset for dataset in data if not dataset.pairs):
        searched = config.examples == "search" and not dataset.step_file
        each = (searched and _sampled(module, config, dataset)) or listed(module, config, dataset)
        if isinstance(each.source, Finite) and not each.source.examples:
            log.info("%s has no examples for the %s", dataset, module)
        else:
            sources.append(each)
    return sources


def listed(module: ModuleName, config: ModuleConfig, dataset: Dataset) -> TrainingSource:
    """The steps that a dataset states, or that its questions' proofs take."""
    name, weight = dataset.name, dataset.weight * config.file_weight
    if module in BASELINES:
        return _listed_for_baseline(module, dataset, weight)
    if dataset.step_file:
        examples = [
            (place, example)
            for place, example in getattr(dataset.step_file, module)()
            if not (isinstance(example.query, RestateQuery) and "restate" in config.forget)
        ]
        composed = (example for _, example in examples if isinstance(example, ComposerExample))
        teaches = frozenset(filter(None, map(_ability_behind, composed)))
        return TrainingSource(Finite(name, weight, examples), [_STEP_FILE], teaches)
    exhaustive, theories = config.examples != "paper", dataset.theories
    examples = [
        (place, example)
        for place, theory in theories
        for example in getattr(PaperSteps(theory, exhaustive=exhaustive), module)()
    ]
    origins = sorted({theory.origin for _, theory in theories})
    depths = (proof_depth(goal.proof or ()) for _, theory in theories for goal in theory.goals)
    log.info("%s: %d %s examples from %s", dataset, len(examples), module, " and ".join(origins))
    return TrainingSource(
        Finite(name, weight, examples), origins, deepest_proof=max(depths, default=0)
    )


def _listed_for_baseline(module: ModuleName, dataset: Dataset, weight: float) -> TrainingSource:
    if dataset.step_file:
        raise InputError(f"{dataset}: the baselines need whole theories, not a file of steps")
    examples, deepest = list[tuple[str, BaselineExample]](), 0
    for record, _ in dataset.records():
        with blaming(dataset):
            examples += [(f"{dataset}, theory {record.id}", e) for e in examples_of(record, module)]
        deepest = max(deepest, forms.world.depth if (forms := forms_of(record)) else 0)
    return TrainingSource(Finite(dataset.name, weight, examples), [EXACT], deepest_proof=deepest)


def _ability_behind(example: ComposerExample) -> Ability | None:
    if isinstance(example.query, RestateQuery):
        return "restate"
    return None if example.sentences else "refuse"


def _sampler_teaches(module: ModuleName, config: ModuleConfig) -> frozenset[Ability]:
    if module != "composer":
        return frozenset(() if module in BASELINES else {"exhaust"})
    shares: dict[Ability, float] = {
        "refuse": config.mixture.refusals,
        "restate": config.mixture.restating,
    }
    return frozenset(ability for ability, share in shares.items() if share)


def _sampled(module: ModuleName, config: ModuleConfig, dataset: Dataset) -> TrainingSource | None:
    """Endless searches over a dataset's logical forms; None if some theory has none."""
    worlds, written, idle = [], list[SentenceWithMeaning](), 0
    for record, _ in dataset.records():
        forms = forms_of(record)
        if forms is None:
            return None
        if forms.world.facts and forms.world.rules:
            worlds.append(forms.world)
        else:
            idle += 1
        if "mappings" in record.raw:
            written += paraphrases_in(record, forms)
    if not worlds:
        raise InputError(f"{dataset}: no theory has both a fact and a rule")
    if idle:
        log.info("%s: left out %d theories that lack facts or rules", dataset, idle)
    name, weight = dataset.name, dataset.weight * config.file_weight
    restates = module == "composer" and "restate" not in config.forget
    if written and restates and not config.mixture.restating:
        log.warning("%s: with mixture.restating at 0, its paraphrases are not learned", dataset)
    if not (written and module == "composer" and config.mixture.restating):
        source = Endless(name, weight, getattr(Sampler(config.mixture, worlds), module))
        deepest = max(world.depth for world in worlds)
        words = () if config.anonymous_words else _words_of(worlds)
        return TrainingSource(source, [EXACT], _sampler_teaches(module, config), deepest, words)
    paraphrases = Paraphrases(written)
    log.info(
        "%s: left out %d of %d paraphrases, which do not name all that they mean",
        *(dataset, paraphrases.left_out, paraphrases.left_out + len(paraphrases.usable)),
    )
    source = Endless(name, weight, lambda rng, _: restate_example(paraphrases.sample(rng), rng))
    return TrainingSource(source, [EXACT], frozenset({"restate"}), None, paraphrases.common_words)


def _words_of(worlds: Sequence[World]) -> list[str]:
    literals = {literal for world in worlds for literal in world.literals}
    sentences = {plain_fact(literal.bind("it")) for literal in literals}
    sentences |= {plain_fact(literal.bind("it").opposite()) for literal in literals}
    return sorted({word for text in sentences for word in split_words(text)} - FUNCTION_WORDS)

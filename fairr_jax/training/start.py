"""The network, tokenizer and description that a run starts from."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from flax import nnx

from fairr_jax.errors import InputError
from fairr_jax.models import pretrained
from fairr_jax.models.adapters import new_adapter
from fairr_jax.models.arrays import Weights, check_fit
from fairr_jax.models.configs import Execution, Pretrained, RobertaConfig
from fairr_jax.models.pretrained import Architecture
from fairr_jax.models.selector import new_head, selector_weights
from fairr_jax.models.weights import fill, named_arrays, named_shapes
from fairr_jax.paper.baselines.loading import load_baseline_layout
from fairr_jax.paper.baselines.subwords import BaselineSubwords
from fairr_jax.paper.baselines.words import BaselineWords
from fairr_jax.paper.composer.words import ComposerWords
from fairr_jax.paper.fact_selector.words import FactWords
from fairr_jax.paper.rule_selector.words import RuleWords
from fairr_jax.paper.selector_words import VOCABULARY, WordList
from fairr_jax.reading.reader.documents import DocumentSubwords
from fairr_jax.reading.reader.subwords import ReaderSubwords
from fairr_jax.reading.reader.words import ReaderWords
from fairr_jax.reasoning.loading import load_layout, paper_layout
from fairr_jax.runtime import model_folder
from fairr_jax.runtime.layout import Layout
from fairr_jax.runtime.model_folder import (
    BASELINES,
    ENTAILMENT,
    SELECTORS,
    Ability,
    ModuleName,
    PartConfig,
)
from fairr_jax.training.config import ModuleConfig
from fairr_jax.training.entailment_start import first_weights
from fairr_jax.training.examples.reader_examples import common_words
from fairr_jax.training.examples.sources import TrainingSource
from fairr_jax.training.examples.theory_steps import EXACT

log = logging.getLogger(__name__)
_NOT_SIZES = {*Execution.model_fields, "dropout", "attention_dropout"}


@dataclass(frozen=True)
class Start:
    """The weights wait on the host until their module's turn; without any, they are random."""

    config: PartConfig
    layout: Layout
    weights: Weights | None
    seed: int

    def network(self) -> nnx.Module:
        if self.weights is None:
            return self.config.build(nnx.Rngs(self.seed))
        return fill(self.config.build, self.weights, self.config.module)

    def resumed(self, config: PartConfig, layout: Layout) -> "Start":
        """As the run described it when it began. A checkpoint replaces all that is not frozen."""
        execution = self.config.network.model_dump(include=set(Execution.model_fields))
        network = config.network.model_copy(update=execution)
        weights = self.weights if config.pretrained or network == self.config.network else None
        return Start(config.model_copy(update={"network": network}), layout, weights, self.seed)


def starting_point(
    module: ModuleName,
    config: ModuleConfig,
    sources: Sequence[TrainingSource],
    seed: int,
    init: Path | None,
) -> Start:
    """`init` is the folder of the part to continue."""
    kind, earlier, weights = "roberta" if module in (*SELECTORS, ENTAILMENT) else "t5", None, None
    if config.network.kind != kind:
        raise InputError(f"network.kind must be {kind}")
    if module == ENTAILMENT and config.layout != "paper":
        raise InputError("the entailment selector needs layout: paper")
    if init:
        earlier, weights = model_folder.load_part(init, module)
        network, layout = _continued(config, earlier), stored_layout(init, earlier)
        if isinstance(layout, ReaderSubwords) and config.steps != 0:
            layout = DocumentSubwords(layout.tokenizer)  # one that saw no context now learns to
        if earlier.pretrained:
            weights |= model_folder.frozen_part(
                module, network, _under_adapter(earlier.pretrained, network), {}
            )
    elif config.layout == "paper":
        network, layout, weights = _pretrained(module, config, seed)
    else:
        network, layout = config.network, _word_layout(module, config, sources)
    longest_input, longest_output = config.shapes[-1]
    if config.layout == "paper" and isinstance(network, RobertaConfig):
        if longest_input > (limit := network.positions - network.pad_id - 1):
            raise InputError(f"a shape of {longest_input} tokens is over the network's {limit}")
        if module == ENTAILMENT:  # it was pretrained on inputs of any length, and has no windows
            longest_input = limit
    elif kind == "t5" and not longest_output:
        raise InputError("a T5's shapes need a target length above 0")
    base = None
    if network.adapter_rank and not (
        base := earlier.pretrained if earlier else _named_base(config)
    ):
        raise InputError("an adapter needs `pretrained`, and no random_weights")
    described = PartConfig(
        pretrained=base and _under_adapter(base, network),
        module=module,
        network=network,
        layout=config.layout,
        side_outputs=earlier.side_outputs if earlier else getattr(layout, "side_outputs", 0),
        max_input=max(longest_input, earlier.max_input if earlier else 0),
        max_output=max(longest_output, earlier.max_output if earlier else 0),
        trained_for=_abilities(module, config, sources, earlier),
        trained_on=_history(config, sources, earlier),
    )
    if earlier:
        described = described.model_copy(update={"sure": earlier.sure})
    if weights:
        check_fit(named_shapes(described.build), weights, str(init or config.pretrained))
    return Start(described, layout, weights, seed)


def _named_base(config: ModuleConfig) -> Pretrained | None:
    if not (name := config.pretrained) or config.random_weights:
        return None
    # The adapter will be opened from other working directories.
    name = str(Path(name).resolve()) if Path(name).is_dir() else name
    return Pretrained(name=name, revision=config.revision)


def _under_adapter(base: Pretrained, network: Architecture) -> Pretrained:
    return base.model_copy(update={"dtype": network.dtype})


def stored_layout(folder: Path, config: PartConfig) -> Layout:
    return (load_baseline_layout if config.module in BASELINES else load_layout)(folder, config)


def _continued(config: ModuleConfig, earlier: PartConfig) -> Architecture:
    """The earlier network's sizes, run the way that the new config asks."""
    if earlier.layout != config.layout:
        raise InputError(
            f"--init has the {earlier.layout} layout and the config has the {config.layout} layout"
        )
    given = config.network.model_dump(exclude_unset=True)
    sizes = {name: value for name, value in given.items() if name not in _NOT_SIZES}
    if ignored := [
        name for name, value in sizes.items() if getattr(earlier.network, name) != value
    ]:
        log.info("%s: --init decides %s", earlier.module, ", ".join(ignored))
    return earlier.network.model_copy(update={name: given[name] for name in given.keys() - sizes})


def _pretrained(
    module: ModuleName, config: ModuleConfig, seed: int
) -> tuple[Architecture, Layout, Weights | None]:
    if not (name := config.pretrained):
        raise InputError("the paper layout needs `pretrained`, or --init")
    theirs = pretrained.read_config(name, config.network.kind, config.revision)
    network = theirs.parse(
        theirs.model_dump() | config.network.model_dump(exclude_unset=True), name
    )
    if network.head_patterns or getattr(network, "pointer", False):
        raise InputError("head_patterns and pointer belong to the words layout")
    tokenizer = pretrained.read_tokenizer(name, config.revision)
    layout = (
        BaselineSubwords(tokenizer)
        if module in BASELINES
        else paper_layout(module, tokenizer, side_targets=config.side_targets)
    )
    if config.random_weights:
        return network, layout, None
    if module == ENTAILMENT and isinstance(network, RobertaConfig):
        base = Pretrained(name=name, revision=config.revision)
        return network, layout, first_weights(network, base, seed)
    is_selector = isinstance(network, RobertaConfig)
    outputs = 1 + getattr(layout, "side_outputs", 0)
    head = named_arrays(new_head(network.width, outputs, nnx.Rngs(seed))) if is_selector else {}
    if not network.adapter_rank:
        tensors = pretrained.read_tensors(name, config.revision)
        network, weights = pretrained.convert(network, tensors, name)
        return network, layout, selector_weights(weights, head) if is_selector else weights
    base = Pretrained(name=name, revision=config.revision, dtype=network.dtype)
    part = PartConfig(module=module, network=network, layout="paper", max_input=1)
    adapter = new_adapter(named_shapes(part.build), seed) | selector_weights({}, head)
    return network, layout, pretrained.frozen_weights(network, base, {}) | adapter


def _word_layout(
    module: ModuleName, config: ModuleConfig, sources: Sequence[TrainingSource]
) -> Layout:
    network = config.network
    if config.pretrained:
        raise InputError("`pretrained` needs layout: paper")
    if not (network.head_patterns and getattr(network, "pointer", True)):
        raise InputError("the words layout needs network.head_patterns, and a T5's pointer")
    if module == "reader":
        return ReaderWords.new(common_words(), network.vocabulary)
    if module in BASELINES:
        if not config.anonymous_words:
            raise InputError("a baseline with the words layout cannot have `slots` off")
        return BaselineWords(network.vocabulary)
    common = [word for each in sources for word in each.common_words]
    if not (config.anonymous_words or common) and config.steps != 0:
        raise InputError("with `slots` off, the words come from --data theories with logical forms")
    if module == "composer":
        return ComposerWords.with_extra_words(
            common, network.vocabulary, as_many_as_fit=config.anonymous_words
        )
    if network.vocabulary < VOCABULARY:
        raise InputError(f"the words layout needs a network.vocabulary of {VOCABULARY}")
    listed = None if config.anonymous_words else WordList(common, network.vocabulary)
    return RuleWords(listed) if module == "rule_selector" else FactWords(listed)


def _abilities(
    module: ModuleName,
    config: ModuleConfig,
    sources: Sequence[TrainingSource],
    earlier: PartConfig | None,
) -> tuple[Ability, ...]:
    taught = {ability for each in sources for ability in each.teaches}
    if config.layout == "paper" and "restate" in taught:
        raise InputError("a composer with the paper layout cannot learn to restate sentences")
    carried = set(earlier.trained_for if earlier else ()) - set(config.forget)
    if earlier and config.steps == 0:
        taught = set()
    elif fading := carried - taught - {"keep_to_topics"}:
        log.warning(
            "%s: no data here rehearses %s, which may fade; mix in generated data, or `forget` it",
            *(module, " or ".join(sorted(fading))),
        )
    claimed = taught | carried
    if module == "fact_selector" and config.layout == "paper" and config.steps != 0:
        # Only the exact reasoner's steps are known to be about one subject each.
        is_exact = all(list(each.origins) == [EXACT] for each in sources)
        if is_exact and (earlier is None or "keep_to_topics" in earlier.trained_for):
            claimed.add("keep_to_topics")
        else:
            claimed.discard("keep_to_topics")
    claimed -= set(config.forget)
    return tuple(ability for ability in get_args(Ability) if ability in claimed)


def _history(
    config: ModuleConfig, sources: Sequence[TrainingSource], earlier: PartConfig | None
) -> dict[str, Any]:
    used = sources if config.steps != 0 else ()
    depths = [each.deepest_proof for each in used]
    history = {
        "steps": 0,
        "data": {each.source.name: each.source.weight for each in used},
        "examples": config.examples,
        "mixture": config.mixture.model_dump(),
        "steps_from": {each.source.name: list(each.origins) for each in used},
        "derived_steps": any(each.is_derived for each in used),
    }
    if earlier:
        history["after"] = earlier.trained_on
    elif config.pretrained and not config.random_weights:
        history["pretrained"] = config.pretrained
    known = [depth for depth in depths if depth is not None]
    return history | {"deepest_proof": max(known) if known and known == depths else None}

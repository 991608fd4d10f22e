"""Our side of the benchmark: the product's own driver, networks and training step."""

from collections.abc import Callable, Sequence
from tempfile import TemporaryDirectory
from typing import Any, cast

import jax
import numpy as np
from flax import nnx

from fairr_jax.models.weights import filled, outline
from fairr_jax.modules.composer.protocol import ComposeQuery
from fairr_jax.modules.fact_selector.protocol import FactQuery
from fairr_jax.modules.loading import wrap
from fairr_jax.modules.rule_selector.protocol import RuleQuery, RuleScores
from fairr_jax.reasoning.options import SearchName
from fairr_jax.reasoning.reasoner import Reasoner
from fairr_jax.runtime.layout import Arrays
from fairr_jax.runtime.model_folder import MODULES
from fairr_jax.runtime.network import Awaited
from fairr_jax.training.config import load_train_config
from fairr_jax.training.losses import rule_loss
from fairr_jax.training.optimizers import build_optimizer
from fairr_jax.training.start import starting_point
from fairr_jax.training.step import TrainState, make_update, replicate, shard, split_batch
from race.decisions import Decisions
from race.side import MATRIX_SIZE, Problems, Setup

_SURE = 20.0  # the logit of a recorded decision


class _Following:
    """Waits for a network's answers, and gives the recorded ones in their place."""

    def __init__(self, network: Any, decisions: Decisions) -> None:
        self.network, self.decisions, self.fits = network, decisions, network.fits

    def score_rules(self, queries: Sequence[RuleQuery]) -> Sequence[RuleScores]:
        def scores(query: RuleQuery) -> RuleScores:
            return RuleScores(0, _logits(self.decisions.rules(query), query.rules))

        return _after(self.network.score_rules(queries), scores, queries)

    def score_facts(self, queries: Sequence[FactQuery]) -> Sequence[list[float]]:
        def scores(query: FactQuery) -> list[float]:
            return _logits(self.decisions.facts(query), query.facts)

        return _after(self.network.score_facts(queries), scores, queries)

    def compose(self, queries: Sequence[ComposeQuery]) -> Sequence[str | None]:
        return _after(self.network.compose(queries), self.decisions.conclusion, queries)


def _logits(chosen: Sequence[int], among: Sequence[str]) -> list[float]:
    return [_SURE if n in chosen else -_SURE for n in range(len(among))]


def _after(
    work: Sequence[Any], decide: Callable[[Any], Any], queries: Sequence[Any]
) -> Awaited[Any]:
    return Awaited(len(queries), lambda: [decide(q) for q, _ in zip(queries, work, strict=True)])


class Ours:
    def __init__(self, setup: Setup) -> None:
        self._empty_cache = TemporaryDirectory()
        jax.config.update("jax_compilation_cache_dir", self._empty_cache.name)
        self._compiling: list[float] = []
        jax.monitoring.register_event_duration_secs_listener(self._note)
        run = load_train_config("paper")
        self._recipe, self.networks = run.rule_selector, []
        for module in MODULES:
            name = setup.t5 if module == "composer" else setup.roberta
            shapes = run.of(module).shapes
            recipe = run.of(module).model_copy(update={"pretrained": name, "shapes": shapes[:1]})
            start = starting_point(module, recipe, (), run.seed, None)
            changes: dict[str, Any] = {"max_input": shapes[-1][0]}
            if module == "composer":  # it never ends, so every row gets the longest one's steps
                endless = start.config.network.model_copy(update={"end_id": -1})
                changes |= {"network": endless, "max_output": setup.longest_conclusion}
            config = start.config.model_copy(update=changes)
            self.networks.append(wrap(config, start.layout, start.weights or {}))
        rules, facts, composer = (_Following(each, setup.decisions) for each in self.networks)
        self._reasoner = Reasoner(rules, facts, composer)
        self._matrix = jax.random.uniform(jax.random.key(0), (MATRIX_SIZE, MATRIX_SIZE))
        self._roberta = self._bare(1, lambda network, b: network.encoder(b["ids"], b["mask"]))
        self._t5 = self._bare(2, lambda network, b: network(b["ids"], b["mask"], b["decoder_ids"]))
        self._update: Callable[[Arrays], float] | None = None

    def answer(self, problems: Problems, search: str) -> list[str]:
        for network in self.networks:
            network.forget()
        results = self._reasoner.prove_many(problems, search=cast(SearchName, search))
        return [result.answer for of_theory in results for result in of_theory]

    def roberta(self, batch: Arrays) -> np.ndarray:
        return self._roberta(batch)

    def t5(self, batch: Arrays) -> np.ndarray:
        return self._t5(batch)

    def multiply(self) -> None:
        (self._matrix @ self._matrix).block_until_ready()

    def train(self, batch: Arrays) -> float:
        self._update = self._update or self._trainer(len(batch["ids"]))
        return self._update(batch)

    def compile_seconds(self) -> float:
        return sum(self._compiling)

    def _note(self, event: str, duration_secs: float, **_: str | int) -> None:
        # Traces nest, so only lowering and compiling can be added up.
        if event.endswith(("jaxpr_to_mlir_module_duration", "backend_compile_duration")):
            self._compiling.append(duration_secs)

    def _bare(
        self, number: int, call: Callable[[Any, Arrays], Any]
    ) -> Callable[[Arrays], np.ndarray]:
        programs = self.networks[number].programs
        shapes = outline(programs.config.build)
        jitted = jax.jit(lambda weights, batch: call(filled(shapes, weights), batch))
        return lambda batch: np.asarray(jitted(programs.weights, batch))

    def _trainer(self, size: int) -> Callable[[Arrays], float]:
        programs, recipe = (
            self.networks[0].programs,
            self._recipe.model_copy(update={"batch": size}),
        )
        weights = jax.tree.map(jax.numpy.copy, programs.weights)
        graph, params = nnx.split(filled(outline(programs.config.build), weights))
        optimizer = build_optimizer(recipe.optimizer, 1000)
        update = make_update(graph, rule_loss, optimizer, recipe)
        state = replicate(TrainState(params, optimizer.init(params)))

        def step(batch: Arrays) -> float:
            nonlocal state
            state, totals = update(state, shard(batch, split_batch(recipe)), jax.random.key(0))
            return float(jax.block_until_ready((state, totals))[1].loss) / size

        return step

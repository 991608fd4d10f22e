"""Our side of the benchmark: the product's own driver, networks and training step."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import jax
import numpy as np
from flax import nnx

from fairr_jax.answers.options import SearchName
from fairr_jax.entailment.protocol import EntailmentQuery, Verdict
from fairr_jax.reading.reader.network import NetworkReader
from fairr_jax.reading.reader.protocol import ReadQuery
from fairr_jax.reasoning.loading import load_layout, wrap
from fairr_jax.reasoning.reasoner import Reasoner
from fairr_jax.runtime.layout import Arrays, Layout
from fairr_jax.runtime.model_folder import (
    ENTAILMENT,
    MODULES,
    ModuleName,
    PartConfig,
    in_precision,
    load_part,
    without_adapter,
)
from fairr_jax.training.config import load_train_config
from fairr_jax.training.losses import rule_loss
from fairr_jax.training.memory import reuse_memory
from fairr_jax.training.optimizers import build_optimizer
from fairr_jax.training.start import starting_point
from fairr_jax.training.step import TrainState, make_update, replicate, shard, split_batch
from race.side import MATRIX_SIZE, Answer, Problems, Setup


class Ours:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._empty_cache = setup, TemporaryDirectory()
        jax.config.update("jax_compilation_cache_dir", self._empty_cache.name)
        self._compiling: list[float] = []
        jax.monitoring.register_event_duration_secs_listener(self._note)
        settings = [f"pretrained={setup.roberta}", f"composer.pretrained={setup.t5}"]
        settings += [f"network.dtype={setup.precision}", "shapes=[[8,8]]"]
        self._run = load_train_config("paper", settings)
        self._update: Callable[[Arrays], float] | None = None

    def answer(self, problems: Problems, search: str) -> list[Answer]:
        for network in self._networks:
            network.forget()
        results = Reasoner(*self._networks).prove_many(problems, search=cast(SearchName, search))
        return [Answer(each.answer, len(each.inferences)) for found in results for each in found]

    def read(self, sentences: Sequence[str]) -> list[str]:
        self._reader.forget()
        return [each.formula for each in self._reader.read([*map(ReadQuery, sentences)])]

    def judge(self, queries: Sequence[EntailmentQuery]) -> list[Verdict]:
        self._selector.forget()
        return list(self._selector.judge(queries))

    def roberta(self, batch: Arrays) -> np.ndarray:
        return self._roberta(batch)

    def t5(self, batch: Arrays) -> np.ndarray:
        return self._t5(batch)

    def multiply(self) -> None:
        jax.numpy.matmul(self._matrix, self._matrix, precision="highest").block_until_ready()

    def train(self, batch: Arrays) -> float:
        self._update = self._update or self._trainer(len(batch["ids"]))
        return self._update(batch)

    def compile_seconds(self) -> float:
        return sum(self._compiling)

    def _note(self, event: str, duration_secs: float, **_: str | int) -> None:
        # Traces nest, so only lowering and compiling can be added up.
        if event.endswith(("jaxpr_to_mlir_module_duration", "backend_compile_duration")):
            self._compiling.append(duration_secs)

    def _network(self, folder: Path, module: ModuleName) -> Any:
        config, layout, weights = self._part(folder, module)
        return wrap(config, lambda: layout, weights)

    def _part(self, folder: Path, module: ModuleName) -> tuple[PartConfig, Layout, Any]:
        config, weights = load_part(folder, module)
        return in_precision(config, self._setup.precision), load_layout(folder, config), weights

    @cached_property
    def _networks(self) -> list[Any]:
        return [self._network(self._setup.model / name, name) for name in MODULES]

    @cached_property
    def _selector(self) -> Any:
        return self._network(self._setup.selector, ENTAILMENT)

    @cached_property
    def _matrix(self) -> jax.Array:
        return jax.random.uniform(jax.random.key(0), (MATRIX_SIZE, MATRIX_SIZE))

    @cached_property
    def _reader(self) -> NetworkReader:
        """With no identity, so that it keeps no readings between runs."""
        config, layout, weights = self._part(self._setup.reader, "reader")
        plain, merged = without_adapter(config, weights)
        return NetworkReader(plain, layout, merged, "reader")

    @cached_property
    def _roberta(self) -> Callable[[Arrays], np.ndarray]:
        return self._bare("fact_selector", lambda network, b: network.encoder(b["ids"], b["mask"]))

    @cached_property
    def _t5(self) -> Callable[[Arrays], np.ndarray]:
        return self._bare("composer", lambda t5, b: t5(b["ids"], b["mask"], b["decoder_ids"]))

    def _pretrained(self, module: ModuleName) -> nnx.Module:
        return starting_point(module, self._run.of(module), (), self._run.seed, None).network()

    def _bare(
        self, module: ModuleName, call: Callable[[Any, Arrays], Any]
    ) -> Callable[[Arrays], np.ndarray]:
        graph, weights = nnx.split(self._pretrained(module))
        jitted = jax.jit(lambda weights, batch: call(nnx.merge(graph, weights), batch))
        return lambda batch: np.asarray(jitted(weights, batch), np.float32)

    def _trainer(self, size: int) -> Callable[[Arrays], float]:
        reuse_memory()
        recipe = self._run.rule_selector.model_copy(update={"batch": size})
        unrolled = recipe.network.model_copy(update={"unroll": jax.default_backend() == "cpu"})
        recipe = recipe.model_copy(update={"network": unrolled})
        start = starting_point("rule_selector", recipe, (), self._run.seed, None)
        graph, params = nnx.split(start.network())
        optimizer = build_optimizer(recipe.optimizer, 1000)
        update = make_update(graph, rule_loss, optimizer, recipe)
        state = replicate(TrainState(params, optimizer.init(params)))

        def step(batch: Arrays) -> float:
            nonlocal state
            state, totals = update(state, shard(batch, split_batch(recipe)), jax.random.key(0))
            return float(jax.block_until_ready((state, totals))[1].loss) / size

        return step

"""A network as one compiled program for each shape of batch.

JAX's persistent cache saves compiling a program, but not importing Flax and tracing the network,
which take most of a short run. So the traced programs are stored in that cache's folder too.
"""

import json
import logging
import os
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, cached_property, partial
from importlib.metadata import version
from itertools import cycle
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jax
import numpy as np

from fairr_jax import models
from fairr_jax.models.arrangement import Arrangement, is_quicker_turned
from fairr_jax.models.arrays import Weights, check_fit, fingerprint
from fairr_jax.models.configs import T5Config
from fairr_jax.models.products import precisely
from fairr_jax.runtime.kept_programs import kept_program, programs_folder
from fairr_jax.runtime.layout import Arrays
from fairr_jax.runtime.model_folder import ENTAILMENT, PartConfig

if TYPE_CHECKING:
    from fairr_jax.models.classifier import Classifier
    from fairr_jax.models.selector import Selector
    from fairr_jax.models.t5 import T5

log = logging.getLogger(__name__)
# For a small network on a CPU, compiling is most of a run. These options more than halve it.
_QUICKLY = {
    "xla_cpu_use_fusion_emitters": False,
    "xla_cpu_parallel_codegen_split_count": 1,
    "xla_backend_optimization_level": 1,
}


def forward(config: PartConfig, network: Any, batch: Arrays) -> tuple[jax.Array, ...]:
    """A selector's scores, or a T5's written ids and its confidence, for each row."""
    inputs = batch["ids"], batch["mask"], batch.get("words")
    if isinstance(config.network, T5Config):
        return tuple(network.generate(*inputs, max_length=config.max_output))
    # A loop over layers has no last one apart.
    if config.module == ENTAILMENT or ("scored" in batch and config.network.unroll):
        return (network.scores_at(batch["ids"], batch["mask"], batch["scored"]),)
    return (network(*inputs)[..., 0],)


@cache
def _workers() -> ThreadPoolExecutor:
    """A small network keeps one core busy at most, so a CPU runs several batches side by side."""
    return ThreadPoolExecutor(max(2 * jax.local_device_count(), min(os.cpu_count() or 1, 4)))


@cache
def _background() -> ThreadPoolExecutor:
    """One thread, so that what is needed later does not hold up what is needed now."""
    return ThreadPoolExecutor(1)


class Programs:
    def __init__(self, config: PartConfig, weights: Weights, source: str) -> None:
        """It empties `weights`."""
        self._arrangement = _arrangement_of(config)
        if self._arrangement.stacks:
            unrolled = config.network.model_copy(update={"unroll": True})
            config = config.model_copy(update={"network": unrolled})
        self.config = config
        self._identity = config.model_dump_json(exclude={"trained_on", "trained_for", "sure"})
        check_fit(json.loads(_stored([self._identity], self._shapes)), weights, source)
        # One at a time, so that a large network is never held twice.
        self.weights = {n: self._arrangement.place(n, weights.pop(n)) for n in list(weights)}
        self._copies = {0: self.weights}
        self._compiled: dict[Hashable, Future[jax.stages.Compiled]] = {}

    def fingerprint(self) -> str:
        return fingerprint(self._arrangement.as_stored(jax.device_get(self.weights)))

    def start(self, batches: Sequence[Arrays]) -> list[Future[list[np.ndarray]]]:
        """Returns while the devices work. They take the batches in turn."""
        turns = list(zip(batches, cycle(range(jax.local_device_count()))))
        programs = [self._compile("forward", device, b) for b, device in turns]
        return [
            _workers().submit(_run, program, self._copies[device], batch)
            for program, (batch, device) in zip(programs, turns, strict=True)
        ]

    def prepare(self, batch: Arrays) -> None:
        """Compiles for this shape in the background, while other networks are at work."""
        self._compile("forward", 0, batch, compiler=_background)

    def pooled(self, function: str, *example: Any) -> Callable[[Any, Arrays], Any]:
        """One of `t5_pool`, which uses its pool up. It compiles while the caller goes on."""
        program = self._compile(function, 0, *example)
        return lambda pool, arrays: program.result()(self.weights, pool, arrays)

    def _compile(
        self,
        function: str,
        device: int,
        *arguments: Any,
        compiler: Callable[[], ThreadPoolExecutor] = _workers,
    ) -> Future[jax.stages.Compiled]:
        if device not in self._copies:
            self._copies[device] = jax.device_put(self.weights, jax.local_devices()[device])
        shape = tuple(size for array in jax.tree.leaves(arguments) for size in array.shape)
        if (key := (function, device, shape)) not in self._compiled:
            reused = () if function == "forward" else 1
            program = jax.jit(self._program(function, shape, arguments), donate_argnums=reused)
            lowered = program.lower(self._copies[device], *arguments)
            self._compiled[key] = compiler().submit(self._compiled_from, lowered)
        return self._compiled[key]

    def _compiled_from(self, lowered: jax.stages.Lowered) -> jax.stages.Compiled:
        if self.config.layout == "words" and jax.default_backend() == "cpu":
            return _compiled_with(lowered, _QUICKLY)
        return lowered.compile()

    @precisely()
    def _apply(self, function: str, weights: dict[str, Any], *arguments: Any) -> Any:
        from fairr_jax.models import t5_pool
        from fairr_jax.models.weights import filled

        stored = self._arrangement.as_stored(weights)
        whole = {n: jax.numpy.stack(a) if isinstance(a, list) else a for n, a in stored.items()}
        network = filled(self._outline, whole)
        network.set_attributes(kernel_first=self._arrangement.is_turned, raise_if_not_found=False)
        if function == "forward":
            return forward(self.config, network, *arguments)
        return getattr(t5_pool, function)(network, *arguments)

    @cached_property
    def _outline(self) -> "Selector | Classifier | T5":
        from fairr_jax.models.weights import outline

        return outline(self.config.build)

    def _shapes(self) -> bytes:
        from fairr_jax.models.weights import shapes_of

        return json.dumps(shapes_of(self._outline)).encode()

    def _program(
        self, function: str, shape: tuple[int, ...], arguments: Sequence[Any]
    ) -> Callable[..., Any]:
        program = partial(self._apply, function)
        if not programs_folder():
            return program

        def trace() -> bytes:
            return bytes(jax.export.export(jax.jit(program))(self.weights, *arguments).serialize())

        stored = _stored([self._identity, function, shape], trace)
        return jax.export.deserialize(bytearray(stored)).call


def _compiled_with(lowered: jax.stages.Lowered, options: dict[str, Any]) -> jax.stages.Compiled:
    """XLA's options come and go, even within a minor release of JAX. The others still count."""
    try:
        return lowered.compile(options)
    except jax.errors.JaxRuntimeError as error:
        if not (refused := next((name for name in options if name in str(error)), None)):
            raise
    log.debug("this release of JAX has no compiler option %s", refused)
    return _compiled_with(lowered, {name: options[name] for name in options if name != refused})


def _arrangement_of(config: PartConfig) -> Arrangement:
    is_cpu = jax.default_backend() == "cpu"
    if config.layout != "paper" or not (is_cpu or config.module == "reader"):
        return Arrangement()
    stacks = ("encoder.layers.",) if config.network.kind == "roberta" else ("encoder.", "decoder.")
    return Arrangement(stacks, is_quicker_turned(config.network.dtype))


def _run(program: Future[jax.stages.Compiled], weights: Any, batch: Arrays) -> list[np.ndarray]:
    return [np.array(output) for output in program.result()(weights, batch)]


@cache
def _code() -> list[str]:
    """All the code that decides what a trace gives."""
    files = [*sorted(Path(models.__file__).parent.glob("*.py")), Path(__file__)]
    return [version("jax"), version("flax"), *(file.read_text("utf-8") for file in files)]


def _stored(identity: list[Any], make: Callable[[], bytes]) -> bytes:
    if not (folder := programs_folder()):
        return make()
    options = itemgetter("jax_default_matmul_precision", "jax_enable_x64")(jax.config.values)
    described = json.dumps([identity, jax.default_backend(), options, _code()])
    return kept_program(folder, described, make)

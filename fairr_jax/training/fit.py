"""The one training loop. It knows a network only by its loss and its batches."""

import logging
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import jax
import numpy as np
import rich.console
import rich.progress
from etils import epath
from flax import nnx
from tensorboardX import SummaryWriter

from fairr_jax.models.adapters import is_adapted
from fairr_jax.models.arrays import Weights
from fairr_jax.models.checkpoint_files import DevScore, Progress, read_parameters
from fairr_jax.models.weights import named_arrays
from fairr_jax.runtime.hosts import gather
from fairr_jax.training.batches import Batches, Finite
from fairr_jax.training.checkpoints import Checkpoints
from fairr_jax.training.feed import feeding
from fairr_jax.training.losses import Loss
from fairr_jax.training.optimizers import build_optimizer
from fairr_jax.training.step import (
    TrainState,
    make_score,
    make_update,
    replicate,
    shard,
    split_batch,
)

log = logging.getLogger(__name__)


class TrainingStopped(Exception):
    """A run that ended early. `status` is the exit status that goes with the cause."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Fitted(NamedTuple):
    weights: Weights
    weights_step: int
    steps: int
    resumed_from_step: int
    progress: Progress


@dataclass
class Job:
    """One network's training. Making it checks the data; `run` does the work."""

    name: str
    folder: epath.Path
    make_network: Callable[[], nnx.Module]
    loss: Loss
    batches: Batches
    dev_sources: Sequence[Finite] = ()
    adapted: bool = False  # only the adapter is trained and saved

    def __post_init__(self) -> None:
        self.config, self._split = self.batches.config, split_batch(self.batches.config)
        every = self.config.dev_every
        self._dev_every = self.batches.steps_in(1) if every == "epoch" else every
        self._dev, self._dev_size = self.batches.dev(self.dev_sources)

    def run(self) -> Fitted:
        """Trains on from the latest checkpoint, if there is one."""
        graph, params, *rest = nnx.split(self.make_network(), self._is_trained, ...)
        self._frozen = replicate(rest.pop())
        optimizer = build_optimizer(self.config.optimizer, self.batches.steps)
        self._update = make_update(graph, self.loss, optimizer, self.config)
        self._score = make_score(graph, self.loss)
        with _noting_signals() as signals, Checkpoints(self.folder / "checkpoints") as checkpoints:
            first = self._begin(checkpoints, params, jax.jit(optimizer.init))
            del params
            try:
                self._loop(checkpoints, signals)
            except FloatingPointError as error:
                raise TrainingStopped(
                    f"{self.name}: {error} at step {self._step}, so the run has stopped; "
                    "earlier checkpoints are kept. A lower learning rate may help",
                    1,
                ) from None
        step, weights = self._step, named_arrays(self._state.params)
        del self._state, self._frozen  # the next job needs the device's memory
        if self.config.keep == "best":
            step, weights = read_parameters(self.folder / "checkpoints", "best")
        return Fitted(weights, step, self._step, first, self._progress)

    def _is_trained(self, path: tuple[Any, ...], _: Any) -> bool:
        return not self.adapted or is_adapted(".".join(map(str, path)))

    def _begin(self, checkpoints: Checkpoints, params: Any, init: Callable[[Any], Any]) -> int:
        key = jax.random.key_data(jax.random.key(self.batches.seed))
        self._step, self._progress = 0, Progress(random_key=tuple(key.tolist()))
        if resumed := checkpoints.restore(TrainState(params, jax.eval_shape(init, params))):
            self._step, state, stored = resumed
            self._progress = Progress(
                **dict(self._progress) | stored.model_dump(exclude_unset=True)
            )
            log.info("%s: resuming from step %d", self.name, self._step)
        else:
            state = TrainState(params, init(params))
        self._state = replicate(state)
        return self._step

    def _loop(self, checkpoints: Checkpoints, signals: Sequence[int]) -> None:
        config, last, leader = self.config, self.batches.steps, self.batches.host.index == 0
        console = rich.console.Console(stderr=True)
        key = jax.random.wrap_key_data(jax.numpy.array(self._progress.random_key, np.uint32))
        board = SummaryWriter(
            str(self.folder / "logs") if leader else None,
            purge_step=self._step + 1,
            write_to_disk=leader,
        )
        bar = rich.progress.Progress(console=console, transient=True, disable=not leader)
        with board, bar, feeding(self.batches, self._step) as batches:
            task = bar.add_task(self.name, total=last, completed=self._step)
            if self._step == 0:
                self._evaluate(board)  # what the training is to be compared with
            batch = next(batches, {})
            while self._step < last and self._progress.waited != config.patience:
                step = self._step = self._step + 1
                began, step_key = time.perf_counter(), jax.random.fold_in(key, step)
                self._state, totals = self._update(
                    self._state, shard(batch, self._split), step_key, self._frozen
                )
                batch = next(batches, {})  # while the devices work
                loss, right = np.array(jax.device_get(totals)) / config.batch
                if not np.isfinite(loss):
                    raise FloatingPointError("the loss is not finite")
                board.add_scalar("train/loss", loss, step)
                board.add_scalar("train/right", right, step)
                board.add_scalar("train/seconds", time.perf_counter() - began, step)
                bar.advance(task)
                scored = step % self._dev_every == 0 or step == last
                if scored:
                    self._note(self._evaluate(board))
                # One host's signal stops them all, at the same step.
                caught = max(gather(max(signals, default=0)))
                notable = scored and self._progress.waited in (0, config.patience)
                if caught or notable or step % config.checkpoint_every == 0 or step == last:
                    checkpoints.save(step, self._state, self._progress)
                if caught:
                    raise TrainingStopped(
                        f"{self.name}: saved step {step} on {signal.Signals(caught).name}; "
                        "the same command resumes",
                        128 + caught,
                    )
        if self._step < last:
            log.info(
                "%s: stopped early, after %d dev scores without gain", self.name, config.patience
            )

    def _evaluate(self, board: SummaryWriter) -> DevScore:
        totals = [
            self._score(self._state.params, shard(rows, self._split), self._frozen)
            for rows in self._dev
        ]
        loss, right = (np.sum(jax.device_get(totals), 0) / self._dev_size).tolist()
        if not np.isfinite(loss):
            raise FloatingPointError("the dev loss is not finite")
        board.add_scalar("dev/loss", loss, self._step)
        board.add_scalar("dev/right", right, self._step)
        log.info(
            "%s step %d: dev loss %.4f, %.2f%% right", self.name, self._step, loss, 100 * right
        )
        return DevScore(step=self._step, right=right, loss=loss)

    def _note(self, score: DevScore) -> None:
        best = self._progress.best
        gain = best is None or score.rank > best.rank
        changes = {"best": score, "waited": 0} if gain else {"waited": self._progress.waited + 1}
        self._progress = self._progress.model_copy(update={"last": score, **changes})


@contextmanager
def _noting_signals() -> Iterator[list[int]]:
    """SIGTERM and Ctrl-C wait for the end of the step. A second one acts as usual."""
    caught: list[int] = []

    def note(number: int, _: object) -> None:
        caught.append(number)
        signal.signal(number, usual[number])

    usual = {int(number): signal.signal(number, note) for number in (signal.SIGTERM, signal.SIGINT)}
    try:
        yield caught
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)

"""Saving and resuming a run, under `checkpoints/<step>/`."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

import jax
import numpy as np
from etils import epath
from orbax.checkpoint import v1 as ocp

from fairr_jax.errors import InputError
from fairr_jax.models.arrays import check_fit
from fairr_jax.models.checkpoint_files import Progress, checksums, read_first_whole, saved_steps
from fairr_jax.runtime.hosts import gather
from fairr_jax.training.step import TrainState

_KEPT = 3


@dataclass
class _LatestAndBest:
    """Orbax's preservation policy. A step beyond the current one is a damaged one's."""

    current: int = 0
    best: int | None = None

    def should_preserve(self, checkpoints: Sequence[Any], *, context: Any) -> list[bool]:
        latest = sorted(each.step for each in checkpoints if each.step <= self.current)[-_KEPT:]
        return [each.step in (*latest, self.best) for each in checkpoints]


class Checkpoints(AbstractContextManager["Checkpoints"]):
    def __init__(self, folder: epath.Path) -> None:
        self.folder, self._keep = folder, _LatestAndBest()
        self._orbax = ocp.training.Checkpointer(
            folder, preservation_policy=self._keep, cleanup_tmp_directories=True
        )

    def __exit__(self, *_: object) -> None:
        self._orbax.close()

    def save(self, step: int, state: TrainState, progress: Progress) -> None:
        """Returns once the state is copied, and writes in the background."""
        arrays = {name: np.array(leaf) for name, leaf in _named(state).items()}
        if not all(np.isfinite(array).all() for array in arrays.values()):
            raise FloatingPointError("the parameters are not finite")
        self._orbax.wait()
        self._keep.current, self._keep.best = step, progress.best.step if progress.best else None
        described = progress.model_copy(update={"checksums": checksums(arrays)})
        self._orbax.save_async(
            step,
            arrays,
            force=True,
            overwrite=True,
            custom_metadata=described.model_dump(mode="json"),
        )

    def restore(self, shapes: TrainState) -> tuple[int, TrainState, Progress] | None:
        """The latest undamaged checkpoint, if the run has begun."""
        steps = saved_steps(self.folder)
        if any(seen != steps for seen in gather(steps)):
            raise InputError(
                f"{self.folder}: the hosts see different checkpoints; share one folder"
            )
        if not steps:
            return None
        step, arrays, progress = read_first_whole(self.folder, steps)
        if len(set(gather(step))) > 1:
            raise InputError(f"{self.folder}: some host could not read the latest checkpoint")
        wanted = {name: leaf.shape for name, leaf in _named(shapes).items()}
        check_fit(wanted, arrays, str(self.folder / str(step)))
        state = jax.tree.unflatten(jax.tree.structure(shapes), [arrays[name] for name in wanted])
        return step, state, progress


def _named(state: TrainState) -> dict[str, Any]:
    leaves = jax.tree.leaves_with_path(state)
    return {jax.tree_util.keystr(path, simple=True, separator="."): leaf for path, leaf in leaves}

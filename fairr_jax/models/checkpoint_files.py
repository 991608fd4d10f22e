"""Reading a run's `checkpoints/<step>/`. Importing this loads orbax, which is slow."""

import contextlib
import logging
import re
import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from etils import epath
from orbax.checkpoint import v1 as ocp
from pydantic import Field

from fairr_jax.errors import InputError
from fairr_jax.models.arrays import Weights
from fairr_jax.settings import Settings

log = logging.getLogger(__name__)
_COMMITTED = "commit_success.txt"  # orbax writes it last
# How tensorstore, which has a connection of its own, says that a store did not serve it.
_OUTAGE = re.compile(
    r"\b(UNAVAILABLE|DEADLINE_EXCEEDED|ABORTED|INTERNAL|RESOURCE_EXHAUSTED|UNAUTHENTICATED"
    r"|PERMISSION_DENIED):"
)
_Read = TypeVar("_Read")


class DevScore(Settings):
    step: int
    right: float  # the share of examples whose whole output is right
    loss: float

    @property
    def rank(self) -> tuple[float, float]:
        return self.right, -self.loss


class Progress(Settings):
    """What a checkpoint holds beside its arrays. Its step is also its position in the data."""

    format_version: Literal[1] = 1
    random_key: tuple[int, ...] = ()
    last: DevScore | None = None
    best: DevScore | None = None
    waited: int = 0  # dev scores since the best one
    checksums: dict[str, int] = Field(default_factory=dict)


class Checkpoint(NamedTuple):
    step: int
    arrays: Weights
    progress: Progress


def absolute(folder: epath.PathLike) -> epath.Path:
    """As orbax needs it. Resolving a remote path would make it a local one."""
    path = epath.Path(folder)
    if str(path).startswith("gs://"):
        from fsspec.config import conf

        # Other hosts write there too, and gcsfs would keep a folder's first listing for ever.
        conf.setdefault("gcs", {}).setdefault("use_listings_cache", False)
    return path if path.is_absolute() else path.resolve()


def checksums(arrays: Mapping[str, np.ndarray]) -> dict[str, int]:
    """Orbax notices a missing file, but not every changed byte."""
    return {name: zlib.crc32(np.ascontiguousarray(array).data) for name, array in arrays.items()}


def saved_steps(folder: epath.Path) -> list[int]:
    """Newest first. A save that was cut short has another name; in a bucket, it lacks a marker."""
    names = [path.name for path in folder.iterdir()] if folder.is_dir() else []
    steps = sorted((int(name) for name in names if name.isdecimal()), reverse=True)
    can_rename = "://" not in str(folder)
    return [step for step in steps if can_rename or (folder / str(step) / _COMMITTED).exists()]


def read_first_whole(folder: epath.Path, steps: Iterable[int], prefix: str = "") -> Checkpoint:
    """The arrays whose names start with `prefix`, from the first of `steps` that is undamaged."""
    for step in steps:
        if found := _unless_damaged(partial(_read, prefix=prefix), folder / str(step)):
            return found
    raise InputError(f"{folder}: no checkpoint that was asked for is undamaged")


def read_parameters(checkpoints: epath.PathLike, which: str | int) -> tuple[int, Weights]:
    """The step and the parameters of "best", "latest" or a step."""
    folder = absolute(checkpoints)
    steps = saved_steps(folder)
    if which == "best":
        steps.sort(key=lambda step: _rank(folder / str(step)), reverse=True)
    elif which != "latest":
        if int(which) not in steps:
            kept = ", ".join(map(str, reversed(steps))) or "none"
            raise InputError(f"{folder}: no checkpoint at step {which}; it has {kept}")
        steps = steps[steps.index(int(which)) :]
    step, arrays, _ = read_first_whole(folder, steps, "params.")
    return step, {n.removeprefix("params.").removesuffix(".value"): a for n, a in arrays.items()}


def _read(path: epath.Path, prefix: str) -> Checkpoint:
    shapes, progress = _describe(path)
    wanted = {name: np.empty(s.shape, s.dtype) for name, s in shapes if name.startswith(prefix)}
    context = ocp.Context()
    context.pytree.loading.partial_load = True
    with context:
        arrays = ocp.load(path, wanted)
    for name, found in checksums(arrays).items():
        if progress.checksums.get(name, found) != found:
            raise ValueError(f"{name} has changed since it was saved")
    return Checkpoint(int(path.name), arrays, progress)


def _describe(path: epath.Path) -> tuple[Iterable[tuple[str, Any]], Progress]:
    stored = ocp.metadata(path)
    if stored.metadata is None:
        raise ValueError("its list of arrays cannot be read")
    return stored.metadata.items(), Progress.model_validate(stored.custom_metadata or {})


def _rank(path: epath.Path) -> tuple[float, ...]:
    """Checkpoints that were not scored come after those that were."""
    if not (described := _unless_damaged(_describe, path)):
        return ()
    score = described[1].last
    return score.rank if score and score.step == int(path.name) else (-1,)


def _unless_damaged(read: Callable[[epath.Path], _Read], path: epath.Path) -> _Read | None:
    """Damage is a failure that repeats while the store answers. A run that took an outage for it
    would go back a step, and write over a whole checkpoint.
    """
    with contextlib.suppress(Exception):  # orbax and tensorstore raise many kinds
        return read(path)
    try:
        _touch_files(path)  # orbax hides some of the store's errors
    except Exception as error:
        raise _out_of_reach(path, error) from None
    try:
        return read(path)
    except Exception as error:
        if _is_outage(error):
            raise _out_of_reach(path, error) from None
        log.warning("%s is damaged, and is passed over: %s", path, _reason(error))
        return None


def _touch_files(path: epath.Path) -> None:
    if path.is_dir():
        for inner in path.iterdir():
            _touch_files(inner)
    else:
        with path.open("rb") as file:
            file.read(1)


def _is_outage(error: BaseException | None) -> bool:
    if error is None:
        return False
    is_own = isinstance(error, ConnectionError | TimeoutError) or _OUTAGE.search(str(error))
    return bool(is_own) or _is_outage(error.__cause__ or error.__context__)


def _out_of_reach(path: epath.Path, error: Exception) -> InputError:
    return InputError(f"{path}: cannot be read just now; try again: {_reason(error)}")


def _reason(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:120]

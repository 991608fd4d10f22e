"""What `--data` names: a file of theories, of steps or of meanings, or a TFDS dataset."""

import hashlib
import logging
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from types import ModuleType

from fairr_jax.data.files.records import Record, is_closed_world, read_records
from fairr_jax.data.files.stage_files import StageRows, stage_file_beside, stages_by_theory
from fairr_jax.errors import InputError, blaming
from fairr_jax.io.json_files import json_lines
from fairr_jax.reading.meaning_files import Pair, is_meaning_file, read_pairs
from fairr_jax.training.examples.open_world import as_open_world
from fairr_jax.training.examples.step_files import StepFile, is_step_file
from fairr_jax.training.examples.theory_steps import TheorySteps, steps_of

log = logging.getLogger(__name__)
_TFDS_PREFIX = "proofwriter/"


@dataclass
class Dataset:
    """Read once, and shared by the modules."""

    name: str
    weight: float
    path: Path | None  # None for a TFDS dataset
    archive: Path | None = None
    split: str = "train"

    @cached_property
    def identity(self) -> str:
        """What must stay the same when a run resumes: a file's content, wherever it lies."""
        if self.path is None:
            return f"{self.name}:{self.weight}"
        digest = hashlib.sha256()
        for path in filter(None, (self.path, stage_file_beside(self.path))):
            try:
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
            except OSError as error:
                raise InputError(f"{path}: {error.strerror}") from None
        return f"sha256 {digest.hexdigest()[:16]}:{self.weight}"

    @cached_property
    def pairs(self) -> list[Pair]:
        """The sentences and meanings of a file that is for a reader alone."""
        return list(read_pairs(self.path)) if self.path and is_meaning_file(self.path) else []

    @cached_property
    def step_file(self) -> StepFile | None:
        return (
            StepFile(self.path)
            if self.path and not self.pairs and is_step_file(self.path)
            else None
        )

    @cached_property
    def has_wordings(self) -> bool:
        """Whether it says what written sentences mean, as ParaRules does too."""
        if self.step_file:
            return any(self.step_file.wordings())
        return bool(self.pairs) or any("mappings" in r.raw for r, _ in islice(self.records(), 1))

    @property
    def has_steps(self) -> bool:
        return self.step_file.has_steps if self.step_file else not self.pairs

    @cached_property
    def theories(self) -> list[tuple[str, TheorySteps]]:
        """Each theory's steps, after its place."""
        found = []
        for record, stages in self.records():
            with blaming(self):
                found.append((f"{self}, theory {record.id}", steps_of(record, stages)))
        if left_out := sum(theory.left_out for _, theory in found):
            log.warning(
                "%s: left out %d questions and inferences that its stages do not support",
                *(self, left_out),
            )
        return found

    def records(self) -> Iterator[tuple[Record, StageRows]]:
        """All in the open world. Closed-world stages hold facts that rest on a failed "not"."""
        for record, stages in self._as_written():
            if is_closed_world(record.id, self.path or Path(self.name)):
                yield as_open_world(record), ()
            else:
                yield record, stages

    def _as_written(self) -> Iterator[tuple[Record, StageRows]]:
        if self.path is None:
            variant = self.name.removeprefix(_TFDS_PREFIX)
            yield from _tfds().read_split(variant, self.split, self.archive)
            return
        beside = stage_file_beside(self.path)
        stages = stages_by_theory(json_lines(beside)) if beside else {}
        for record in read_records(self.path, closed=True):
            yield record, stages.get(str(record.id), ())

    def __str__(self) -> str:
        return str(self.path or f"{self.name} ({self.split})")


def open_data(
    data: Sequence[str], dev: Sequence[str], archive: str | None
) -> tuple[list[Dataset], list[Dataset]]:
    """Training and dev data. Without `dev`, a TFDS dataset brings its own dev split."""
    copy = Path(archive) if archive else None
    training = [_open(item, copy, "train") for item in data]
    names = [dataset.name for dataset in training]
    for dataset in training:
        if dataset.path and names.count(dataset.name) > 1:
            dataset.name = "/".join(dataset.path.parts[-2:])  # such as depth-3/meta-train.jsonl
    dev = dev or [dataset.name for dataset in training if dataset.path is None]
    return training, [_open(item, copy, "dev") for item in dev]


def _open(item: str, archive: Path | None, split: str) -> Dataset:
    name, weight = _split_weight(item)
    if name.startswith(_TFDS_PREFIX) and name.count("/") == 1 and not Path(name).suffix:
        return Dataset(name, weight, None, archive, split)
    return Dataset(Path(name).name, weight, Path(name))


def _split_weight(item: str) -> tuple[str, float]:
    name, _, suffix = item.rpartition(":")
    try:
        weight = float(suffix)
    except ValueError:
        return item, 1.0
    if name and not 0 < weight < math.inf:
        raise InputError(f"{item}: a weight must be above zero")
    return (name, weight) if name else (item, 1.0)


def _tfds() -> ModuleType:
    try:
        from fairr_jax.data import proofwriter_tfds
    except ImportError as error:
        raise InputError(
            f"TFDS datasets need `pip install 'fairr-jax[data]'` ({error}); "
            "or name the archive's meta files with --data"
        ) from None
    return proofwriter_tfds

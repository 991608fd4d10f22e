"""One module's folder during a run. Its path may be remote, such as `gs://bucket/run`."""

import json
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, cast

import safetensors.numpy
from etils import epath

from fairr_jax.errors import InputError
from fairr_jax.io.json_files import parse_json
from fairr_jax.models.arrays import Weights
from fairr_jax.models.checkpoint_files import absolute, saved_steps
from fairr_jax.runtime.hosts import join
from fairr_jax.runtime.layout import Layout
from fairr_jax.runtime.model_folder import (
    BASELINES,
    MODULES,
    WEIGHTS_FILE,
    ModuleName,
    PartConfig,
    describe_part,
    load_config,
)
from fairr_jax.training.initial_model import NAMED
from fairr_jax.training.start import stored_layout

_FORMAT_VERSION = 1
_MAY_CHANGE = {"microbatch", "network.remat", "network.unroll"}  # they suit a machine's memory
# A run that predates the reader does not record these.
READER_SETTINGS = {"corpus", "revision", "side_targets"}


def predates_reader(out: epath.PathLike) -> bool:
    """Whether `out` holds a run from when a model was three whole-rule networks."""
    paths = (absolute(out) / name / "run.json" for name in (*MODULES, *BASELINES))
    return any(READER_SETTINGS.isdisjoint(_read_settings(path)) for path in paths if path.exists())


def _read_settings(path: epath.Path) -> dict[str, Any]:
    return dict(_flat(parse_json(path.read_text(), str(path))))


class RunFolder:
    def __init__(self, out: epath.PathLike, name: str, settings: Mapping[str, Any]) -> None:
        """`settings` is all that decides the result."""
        self.path = absolute(out) / name
        self._settings = {"format_version": _FORMAT_VERSION, **settings}

    def check(self, init: Path | None = None) -> None:
        """Refuses a folder that holds the work of another run, unless it is a copy of `init`."""
        for folder in (self.path, self.path.parent):
            if folder.exists() and not folder.is_dir():
                raise InputError(f"{folder}: is a file, not a folder")
        stored, has_weights = self.path / "run.json", (self.path / WEIGHTS_FILE).exists()
        if not stored.exists():
            if has_weights and not (init and self._is_copy_of(init)):
                raise InputError(f"{self.path}: holds a model already; choose another --out")
        elif has_weights or saved_steps(self.path / "checkpoints"):
            before, now = _read_settings(stored), dict(_flat(self._settings))
            if READER_SETTINGS.isdisjoint(before) and before.get("init") and now["init"] in NAMED:
                before["init"] = now["init"]  # it has a hash of the weights that shipped then
            changes = [
                f"{key} was {before.get(key)} and is now {now.get(key)}"
                for key in {**before, **now}
                if before.get(key) != now.get(key) and key not in _MAY_CHANGE
            ]
            if changes:
                raise InputError(
                    f"{self.path}: its run has a different config: {'; '.join(changes)}. "
                    "Choose another --out; --init builds on a trained model"
                )

    @property
    def has_only_result(self) -> bool:
        """Whether the run ended and has no checkpoint to go on from."""
        return (self.path / "summary.json").exists() and not saved_steps(self.path / "checkpoints")

    def resumed_part(self) -> tuple[PartConfig, Layout] | None:
        """What any checkpoints are of. A new tokenizer could differ, as the corpus grows."""
        files = [self.path / name for name in ("config.json", "tokenizer.json")]
        if not (saved_steps(self.path / "checkpoints") and all(file.exists() for file in files)):
            return None
        with tempfile.TemporaryDirectory() as scratch:
            for file in files:
                Path(scratch, file.name).write_bytes(file.read_bytes())
            try:
                config = load_config(Path(scratch), cast(ModuleName, self.path.name))
                return config, stored_layout(Path(scratch), config)
            except InputError as error:
                raise InputError(str(error).replace(scratch, str(self.path))) from None

    def begin(self, config: PartConfig, layout: Layout) -> None:
        if join().index == 0 and not (self.path / "run.json").exists():
            (self.path / WEIGHTS_FILE).unlink(missing_ok=True)  # an adopted copy
        self._write_json("run.json", self._settings)
        if not (self.path / WEIGHTS_FILE).exists():
            self._describe(config, layout)

    def adopt(self, config: PartConfig, layout: Layout, weights: Weights) -> None:
        """Takes a part as it is, if the folder has no part and no run of its own."""
        if not any((self.path / name).exists() for name in ("run.json", WEIGHTS_FILE)):
            self._describe(config, layout)
            self._write(WEIGHTS_FILE, safetensors.numpy.save(weights))

    def finish(
        self, config: PartConfig, layout: Layout, weights: Weights, summary: Mapping[str, Any]
    ) -> None:
        self._write(WEIGHTS_FILE, safetensors.numpy.save(weights))
        self._describe(config, layout)
        self._write_json("summary.json", summary)

    def _is_copy_of(self, part: Path) -> bool:
        if part.resolve() == Path(self.path).resolve() or not (part / WEIGHTS_FILE).exists():
            return False
        return (self.path / WEIGHTS_FILE).read_bytes() == (part / WEIGHTS_FILE).read_bytes()

    def _describe(self, config: PartConfig, layout: Layout) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            describe_part(Path(scratch), config, layout)
            for file in Path(scratch).iterdir():
                self._write(file.name, file.read_bytes())

    def _write_json(self, name: str, value: Mapping[str, Any]) -> None:
        self._write(name, (json.dumps(value, indent=2) + "\n").encode())

    def _write(self, name: str, content: bytes) -> None:
        """The first host writes, and the file appears whole or not at all."""
        if join().index:
            return
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            (self.path / f".{name}").write_bytes(content)
            (self.path / f".{name}").replace(self.path / name)
        except OSError as error:
            raise InputError(f"{self.path}: cannot write here: {error.strerror or error}") from None


def _flat(values: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    if not isinstance(values, dict):
        yield prefix.removeprefix("."), values
        return
    for key, value in values.items():
        yield from _flat(value, f"{prefix}.{key}")

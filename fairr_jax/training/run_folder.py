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
from fairr_jax.models.arrays import Weights, fingerprint
from fairr_jax.models.checkpoint_files import absolute, saved_steps
from fairr_jax.runtime.hosts import join
from fairr_jax.runtime.layout import Layout
from fairr_jax.runtime.model_folder import (
    BASELINES,
    MODULES,
    SHIPPED_MODEL,
    WEIGHTS_FILE,
    ModuleName,
    PartConfig,
    describe_part,
    load_config,
    load_weights,
)
from fairr_jax.training.start import stored_layout

_FORMAT_VERSION = 2
_MAY_CHANGE = {"microbatch", "network.remat", "network.unroll", "workers"}  # they suit a machine


def stored_settings(part: epath.Path) -> dict[str, Any]:
    """Those of a part's run, if it has one. The one place where an older format is updated."""
    path = part / "run.json"
    if not path.exists():
        return {}
    stored = parse_json(path.read_text(), str(path))
    version = stored.get("format_version") if isinstance(stored, dict) else None
    if version not in range(1, _FORMAT_VERSION + 1):
        raise InputError(
            f"{path}: format version {version}; this release reads 1 to {_FORMAT_VERSION}"
        )
    if version == _FORMAT_VERSION:
        return dict(stored)
    # These three came with the reader, while the version stayed 1.
    added = {"corpus": 1.0, "revision": None, "side_targets": False}
    changed = {"format_version": _FORMAT_VERSION, "without_reader": "corpus" not in stored}
    return {**added, **stored, **changed}


def is_without_reader(out: epath.PathLike) -> bool:
    """Whether the run in `out` began before a model could have a reader."""
    parts = (absolute(out) / name for name in (*MODULES, *BASELINES))
    return any(stored_settings(part).get("without_reader") for part in parts)


def is_slots_run(out: epath.PathLike, name: ModuleName) -> bool:
    return stored_settings(absolute(out) / name).get("layout") == "slots"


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
            if has_weights and not (init and self._was_adopted(init)):
                raise InputError(f"{self.path}: holds a model already; choose another --out")
        elif has_weights or saved_steps(self.path / "checkpoints"):
            before, now = dict(_flat(stored_settings(self.path))), dict(_flat(self._settings))
            if init and before.get("init") != now["init"] and before.get("init") == _hash_of(init):
                before["init"] = now["init"]  # the same weights, now under a name
            if before.get("revision") is None:  # its preset may have been pinned since
                before["revision"] = now.get("revision")
            before = {key: 0.0 for key in now if key.startswith("mixture.")} | before  # new shares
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

    def _was_adopted(self, part: Path) -> bool:
        if part.resolve() == Path(self.path).resolve() or not (part / WEIGHTS_FILE).exists():
            return False
        if part.parent == SHIPPED_MODEL and self._has_slots_layout():
            return True  # such a part is what was shipped then
        return (self.path / WEIGHTS_FILE).read_bytes() == (part / WEIGHTS_FILE).read_bytes()

    def _has_slots_layout(self) -> bool:
        path = self.path / "config.json"
        stored = parse_json(path.read_text(), str(path)) if path.exists() else None
        return isinstance(stored, dict) and stored.get("layout") == "slots"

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


def _hash_of(part: Path) -> str | None:
    return fingerprint(load_weights(part)[1]) if (part / WEIGHTS_FILE).exists() else None


def _flat(values: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    if not isinstance(values, dict):
        yield prefix.removeprefix("."), values
        return
    for key, value in values.items():
        yield from _flat(value, f"{prefix}.{key}")

"""Files that appear whole or not at all."""

import gzip
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from fairr_jax.errors import InputError
from fairr_jax.io.reading import is_gzip


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that becomes `path` only if the block succeeds."""
    try:
        if path.is_dir():
            raise InputError(f"{path}: is a folder, not a file")
        scratch = path.with_name(f".{os.getpid()}.{path.name}")
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch.touch()
    except OSError as error:
        raise InputError(f"{path}: cannot write here: {error.strerror}") from None
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[TextIO]:
    """Text that appears whole or not at all, gzipped if its name ends in `.gz`."""
    opener = gzip.open if is_gzip(path) else open
    with replacing(path) as scratch, opener(scratch, "wt", encoding="utf-8") as file:
        yield file


def write_json(path: Path, value: Any) -> None:
    with writing(path) as file:
        file.write(json.dumps(value, indent=2) + "\n")

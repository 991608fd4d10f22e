"""Files that appear whole or not at all."""

import errno
import gzip
import json
import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from fairr_jax.errors import InputError
from fairr_jax.io.reading import is_gzip

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_OPEN_ALREADY = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


def check_local(path: Path) -> None:
    """To `Path`, `gs://bucket` is a folder named `gs:`."""
    if re.fullmatch(r"[a-z][a-z0-9+]+:", path.parts[0] if path.parts[1:] else ""):
        remote = str(path).replace(":/", "://", 1)
        raise InputError(
            f"{remote}: only `fairr train` writes to a bucket; write to a local path, and copy that"
        )


def check_apart(inputs: Iterable[Path | None], outputs: Iterable[Path | None]) -> None:
    read = {path.resolve() for path in inputs if path}
    for path in outputs:
        if path and path.resolve() in read:
            raise InputError(f"{path}: the output would overwrite an input")


@contextmanager
def needing_room(name: object) -> Iterator[None]:
    """A full disk becomes one line. Any other `OSError` may be no fault of this output."""
    try:
        yield
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        raise InputError(f"{name}: cannot write here: {error.strerror}") from None


@contextmanager
def _blaming_output(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot write here: {error.strerror}") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path whose content goes to `path` only if the block succeeds.

    A link stays a link, a file keeps its mode, and a pipe or a device is written into.
    """
    check_local(path)
    with _blaming_output(path):
        mode = path.stat().st_mode if path.exists() or _is_loop(path) else None
    if mode and stat.S_ISDIR(mode):
        raise InputError(f"{path}: is a folder, not a file")
    is_stream = mode and (not stat.S_ISREG(mode) or str(path).startswith(_OPEN_ALREADY))
    with _poured(path) if is_stream else _renamed(path, mode) as scratch, needing_room(path):
        yield scratch


def _is_loop(path: Path) -> bool:
    return Path(os.path.realpath(path)).is_symlink()


@contextmanager
def _renamed(path: Path, mode: int | None) -> Iterator[Path]:
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{os.getpid()}.{path.name}")
    with _blaming_output(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch.touch(0o600 if mode else 0o666)  # a private file's content stays so throughout
    try:
        yield scratch
        with _blaming_output(path):
            if mode:
                scratch.chmod(stat.S_IMODE(mode))
            scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def _poured(path: Path) -> Iterator[Path]:
    with _blaming_output(path):
        temporary = tempfile.TemporaryDirectory()
    with temporary as folder:
        yield (scratch := Path(folder, path.name))
        with _blaming_output(path), scratch.open("rb") as source, path.open("ab") as sink:
            shutil.copyfileobj(source, sink)


def withdraw(path: Path) -> None:
    """Deletes a plain file, or the one that a link leads to."""
    if path.is_file():
        with _blaming_output(path):
            path.resolve().unlink()


@contextmanager
def writing(path: Path) -> Iterator[TextIO]:
    """Text that appears whole or not at all, gzipped if its name ends in `.gz`."""
    opener = gzip.open if is_gzip(path) else open
    with replacing(path) as scratch, opener(scratch, "wt", encoding="utf-8") as file:
        yield file


def json_text(value: Any) -> str:
    return json.dumps(value, indent=2) + "\n"


def write_json(path: Path, value: Any) -> None:
    with writing(path) as file:
        file.write(json_text(value))

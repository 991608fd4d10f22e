"""JAX's persistent cache, with what it lacks: a size limit for any folder, and healing."""

import contextlib
import logging
import os
import re
import sys
import warnings
from collections.abc import Iterator
from glob import escape
from pathlib import Path
from typing import Any

import platformdirs

from fairr_jax.io.pruning import prune

log = logging.getLogger(__name__)
_MOST_BYTES = 300_000_000
_FAILURE = re.compile(r"Error (\w+) persistent compilation cache entry for '(.+?)': (.*)")


@contextlib.contextmanager
def keeping_compiled_code() -> Iterator[None]:
    """In the user's cache folder, unless JAX's variables say otherwise."""
    usual = platformdirs.user_cache_dir("fairr-jax")
    folder = os.environ.setdefault("JAX_COMPILATION_CACHE_DIR", usual)
    seconds = os.environ.setdefault("JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS", "0.1")
    if jax := sys.modules.get("jax"):  # a script has imported it, and it reads them only then
        jax.config.update("jax_compilation_cache_dir", folder)
        jax.config.update("jax_persistent_cache_min_compile_time_secs", float(seconds))
    # JAX's own limit fails on entries that were written without one. Other folders are not ours.
    if folder == usual:
        prune(Path(folder).glob("*-cache"), _MOST_BYTES)
    show, unwritable = warnings.showwarning, set[str]()

    def mend(message: Warning | str, *others: Any, **more: Any) -> None:
        if not (failure := _FAILURE.match(str(message))):
            show(message, *others, **more)
        elif failure[1] == "reading":
            _discard(Path(folder), failure[2])
        elif not unwritable:
            unwritable.add(folder)
            log.warning("the cache in %s cannot be used: %s", folder, failure[3])

    warnings.showwarning = mend
    try:
        yield
    finally:
        warnings.showwarning = show


def _discard(folder: Path, program: str) -> None:
    """JAX compiles anew, but would never write over the damaged entry. It gives only its name."""
    for entry in folder.glob(f"{escape(program)}-*cache"):
        with contextlib.suppress(OSError):
            entry.unlink()

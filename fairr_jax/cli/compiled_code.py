"""JAX's persistent cache, with what it lacks: a size limit for any folder, and healing."""

import contextlib
import os
import re
import sys
import warnings
from collections.abc import Iterator
from glob import escape
from pathlib import Path
from typing import Any

from fairr_jax.io.keeping import usual_cache, warn_unusable
from fairr_jax.io.pruning import prune
from fairr_jax.runtime.kept_programs import may_hold_code, trusted_jax_cache

_MOST_BYTES = 300_000_000
_FAILURE = re.compile(r"Error (\w+) persistent compilation cache entry for '(.+?)': (.*)")


@contextlib.contextmanager
def keeping_compiled_code() -> Iterator[None]:
    """In the user's cache folder, unless JAX's variables say otherwise."""
    folder = os.environ.setdefault("JAX_COMPILATION_CACHE_DIR", str(usual_cache()))
    seconds = os.environ.setdefault("JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS", "0.1")
    if "jax" in sys.modules:  # a script has imported it, and it reads them only then
        import jax

        jax.config.update("jax_compilation_cache_dir", folder)
        jax.config.update("jax_persistent_cache_min_compile_time_secs", float(seconds))
        is_used = trusted_jax_cache() is not None
    elif not (is_used := _is_wanted(folder) and may_hold_code(folder)):
        os.environ["JAX_ENABLE_COMPILATION_CACHE"] = "false"
    # JAX's own limit fails on entries that were written without one. Other folders are not ours.
    if is_used and Path(folder) == usual_cache():
        prune(Path(folder).glob("*-cache"), _MOST_BYTES)
    show, unwritable = warnings.showwarning, set[str]()

    def mend(message: Warning | str, *others: Any, **more: Any) -> None:
        if not (failure := _FAILURE.match(str(message))):
            show(message, *others, **more)
        elif failure[1] == "reading":
            _discard(Path(folder), failure[2])
        elif not unwritable:
            unwritable.add(folder)
            warn_unusable(Path(folder), failure[3])

    warnings.showwarning = mend
    try:
        yield
    finally:
        warnings.showwarning = show


def _is_wanted(folder: str) -> bool:
    """As JAX will read its variables."""
    switch = os.environ.get("JAX_ENABLE_COMPILATION_CACHE", "true").lower()
    return bool(folder) and switch not in ("n", "no", "f", "false", "off", "0")


def _discard(folder: Path, program: str) -> None:
    """JAX compiles anew, but would never write over the damaged entry. It gives only its name."""
    for entry in folder.glob(f"{escape(program)}-*cache"):
        with contextlib.suppress(OSError):
            entry.unlink()

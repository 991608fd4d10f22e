"""Code between runs: JAX's compiled programs, and our traced ones beside them.

Whoever can write to their folder can run code as this user. JAX loads only where it is used here,
because every command asks `may_hold_code` before it starts.
"""

import contextlib
import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from fairr_jax.io import keeping
from fairr_jax.io.private import check_file, make_trusted, tighten, writing_private
from fairr_jax.io.pruning import prune

_MOST_BYTES = 100_000_000
_FILES = "*" + "[0-9a-f]" * 64


def may_hold_code(place: str) -> bool:
    """A bucket's writers cannot be seen from here: naming one is trusting them."""
    if keeping.keeps_nothing():
        return False
    place = place.removeprefix("file://")
    return "://" in place or _is_trusted(Path(place).absolute())


def trusted_jax_cache() -> str | None:
    """Where JAX keeps compiled code. It turns JAX's cache off if that place may not hold any."""
    import jax
    from jax.experimental.compilation_cache import compilation_cache

    options = jax.config.values
    place = options["jax_enable_compilation_cache"] and options["jax_compilation_cache_dir"]
    if place and not may_hold_code(str(place)):
        jax.config.update("jax_enable_compilation_cache", False)
        compilation_cache.reset_cache()  # JAX may have opened it already
        return None
    return str(place) if place else None


def programs_folder() -> Path | None:
    """None unless JAX keeps a cache on this machine."""
    place = trusted_jax_cache()
    if not place or "://" in place:
        return None
    return keeping.cache_part("fairr-programs", within=Path(place))


def kept_program(folder: Path, description: str, make: Callable[[], bytes]) -> bytes:
    """A file that is missing or damaged is made again; a folder that is read-only stays so."""
    path = folder / hashlib.sha256(description.encode()).hexdigest()
    with contextlib.suppress(OSError):
        check_file(path)
        checksum, _, content = path.read_bytes().partition(b"\n")
        if checksum == _checksum(content):
            return content
    content = make()
    with contextlib.suppress(OSError), writing_private(path) as file:
        file.write(_checksum(content) + b"\n" + content)
    prune(folder.glob(_FILES), _MOST_BYTES)
    return content


@cache
def _is_trusted(folder: Path) -> bool:
    with keeping.optional(folder):
        make_trusted(folder)
        for entry in folder.glob("*-cache"):  # JAX writes them with whatever the umask allows
            with contextlib.suppress(FileNotFoundError):
                check_file(entry)
        if folder == keeping.usual_cache():
            tighten(folder)
        return True
    return False


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()

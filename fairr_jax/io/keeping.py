"""Where things are kept between runs, and whether they are."""

import contextlib
import logging
import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import platformdirs

from fairr_jax.io.private import make_private, tighten

log = logging.getLogger(__name__)
DAY_SECONDS = 24 * 60 * 60
DRAFT_FILES = "[0-9a-f]" * 16 + ".*"


def keeps_nothing() -> bool:
    return os.environ.get("FAIRR_KEEP_NOTHING", "").lower() not in ("", "0", "false")


def usual_cache() -> Path:
    return platformdirs.user_cache_path("fairr-jax")


def cache_folder() -> Path:
    return Path(os.environ.get("FAIRR_CACHE_DIR") or usual_cache())


def drafts_folder() -> Path:
    return platformdirs.user_state_path("fairr-jax") / "drafts"


def close_drafts() -> None:
    """Version 0.1 left them open to other accounts."""
    folder = drafts_folder()
    with contextlib.suppress(OSError):
        for path in (folder.parent, folder, *folder.glob(DRAFT_FILES)):
            tighten(path)


def cache_part(name: str, within: Path | None = None) -> Path | None:
    """A private subfolder of the cache, or None if nothing is to be kept or read there."""
    if keeps_nothing():
        return None
    folder = within or cache_folder()
    with optional(folder):
        make_private(folder / name)
        return folder / name
    return None


@contextlib.contextmanager
def optional(folder: Path) -> Iterator[None]:
    """A cache that is full, read-only or unsafe costs time, and nothing else."""
    try:
        yield
    except OSError as error:
        warn_unusable(folder, str(error))


@lru_cache(16)  # so that each is said once
def warn_unusable(folder: Path, cause: str) -> None:
    log.warning("the cache in %s cannot be used: %s", folder, cause)

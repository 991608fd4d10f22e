"""Holding a folder of cached files to a size."""

import contextlib
import os
from collections.abc import Iterable
from pathlib import Path


def prune(files: Iterable[Path], most_bytes: int) -> None:
    """Deletes those that were used longest ago. Another process may be doing the same."""
    about: dict[Path, os.stat_result] = {}
    for file in files:
        with contextlib.suppress(OSError):
            about[file] = file.lstat()
    for file in sorted(about, key=lambda f: -max(about[f].st_atime, about[f].st_mtime)):
        if (most_bytes := most_bytes - about[file].st_size) < 0:
            with contextlib.suppress(OSError):
                file.unlink()

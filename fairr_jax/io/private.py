"""Folders and files that no other account can read or change.

Windows has no owners or modes of this kind. There, a folder inherits its parent's access list,
and a user's own folders are private already.
"""

import contextlib
import os
import stat
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def make_trusted(folder: Path) -> None:
    """Makes what is missing of a path. Raises `OSError` if others can write to the folder, or put
    another in its place. What exists keeps its mode.
    """
    _make_path(folder.absolute())
    _check_writers(folder, folder.stat())


def make_private(folder: Path) -> None:
    """For a subfolder whose name we chose. Raises `OSError` rather than use a doubtful one."""
    if folder.is_symlink():
        raise PermissionError(f"{folder} is a symbolic link")
    make_trusted(folder)
    tighten(folder)


def check_file(path: Path) -> None:
    """Raises `OSError` unless it is a plain file that no other account can change."""
    about = path.lstat()
    _check_owner(path, about)
    if not stat.S_ISREG(about.st_mode):
        raise PermissionError(f"{path} is not a plain file")
    if is_open_to_others(path.parent):
        _check_writers(path, about)


def is_own(path: Path) -> bool:
    """Whether it exists, belongs to this account, and is no link."""
    try:
        about = path.lstat()
    except OSError:
        return False
    is_mine = sys.platform == "win32" or about.st_uid == os.geteuid()
    return is_mine and not stat.S_ISLNK(about.st_mode)


def is_open_to_others(path: Path) -> bool:
    return sys.platform != "win32" and bool(path.stat().st_mode & _OTHERS)


def tighten(path: Path) -> None:
    """Closes a file or folder of our own to others. What a link leads to is left as it is."""
    if is_own(path) and is_open_to_others(path):
        path.chmod(stat.S_IMODE(path.stat().st_mode) & ~_OTHERS)


def touch_private(path: Path) -> None:
    with contextlib.suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)
        path.chmod(0o600)  # a umask can take the owner's rights too
    check_file(path)
    tighten(path)


@contextlib.contextmanager
def writing_private(path: Path) -> Iterator[BinaryIO]:
    """A file that appears whole or not at all. A link in its place is replaced, not followed."""
    descriptor, name = tempfile.mkstemp(prefix=".", suffix=f".{path.name}", dir=path.parent)
    scratch = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            scratch.chmod(0o600)
            yield file
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def _make_path(path: Path) -> None:
    for step in (*reversed(path.parents), path):
        if not os.path.lexists(step):
            with contextlib.suppress(FileExistsError):
                step.mkdir(0o700)
                step.chmod(0o700)
        about = step.lstat()
        _check_owner(step, about)
        if not step.is_dir():  # nor is a link that dangles or loops
            raise NotADirectoryError(f"{step} is not a folder")
        if stat.S_ISLNK(about.st_mode):
            _make_path(step.parent / step.readlink())
        elif not about.st_mode & stat.S_ISVTX:  # in a sticky folder, only its owner moves an entry
            _check_writers(step, about)


def _check_owner(path: Path, about: os.stat_result) -> None:
    if sys.platform != "win32" and about.st_uid not in (0, os.geteuid()):
        raise PermissionError(f"{path} belongs to another account")


def _check_writers(path: Path, about: os.stat_result) -> None:
    if sys.platform == "win32":
        return
    by_group = about.st_mode & stat.S_IWGRP and not _is_personal_group(about.st_gid)
    if by_group or about.st_mode & stat.S_IWOTH:
        raise PermissionError(f"other accounts can write to {path}")


def _is_personal_group(number: int) -> bool:
    """Many systems give each user a group of one, and a umask that lets that group write."""
    import grp
    import pwd

    try:
        group, user = grp.getgrgid(number), pwd.getpwuid(os.geteuid())
    except KeyError:
        return False
    is_alone = group.gr_name == user.pw_name and set(group.gr_mem) <= {user.pw_name}
    return is_alone and number != 0  # containers put any account in root's group

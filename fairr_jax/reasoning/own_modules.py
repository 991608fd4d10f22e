"""A user's modules, named on the command line as `NAME=import.path:object`."""

import pkgutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from fairr_jax.errors import InputError, blaming

_METHODS = {
    "reader": "read",
    "rule_selector": "score_rules",
    "fact_selector": "score_facts",
    "composer": "compose",
    "entailment_selector": "judge",
}


def module_paths(options: Iterable[str]) -> dict[str, str]:
    paths: dict[str, str] = {}
    for option in options:
        name, _, path = option.partition("=")
        name = name.replace("-", "_")
        if name not in _METHODS or not all(path.partition(":")):
            raise InputError(
                f"--module {option}: write NAME=import.path:object; the names are "
                + ", ".join(_METHODS)
            )
        if paths.setdefault(name, path) != path:
            raise InputError(f"--module {name} is given twice")
    return paths


def import_own(name: str, path: str, option: str | None = None) -> Any:
    """The object itself; or what it makes, if it is a class or a function."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))  # last, so that no file here hides a library
    with blaming((option or f"--module {name}=") + path):
        try:
            module = pkgutil.resolve_name(path)
            if isinstance(module, type) or (callable(module) and not _serves(module, name)):
                module = module()
        except Exception as error:  # the user's code runs here, and may raise anything
            raise InputError(f"{type(error).__name__}: {error}") from None
        if not _serves(module, name):
            raise InputError(f"it has no method {_METHODS[name]}")
    return module


def _serves(module: object, name: str) -> bool:
    return hasattr(module, _METHODS[name])

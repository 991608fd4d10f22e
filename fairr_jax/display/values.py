"""A result's `value` as text."""

from collections.abc import Mapping
from typing import Any


def value_text(value: Mapping[str, Any]) -> str:
    return " ".join(str(part) for part in value.values() if part is not None)

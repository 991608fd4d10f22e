"""How a sentence was understood."""

from dataclasses import dataclass, field
from typing import Any

from fairr_jax.logic.meaning import Meaning
from fairr_jax.logic.theory import SentenceKind


@dataclass(frozen=True)
class Reading:
    """How one written sentence was understood. With no `meaning`, it takes no part.

    `meaning` is plain English, and `formula` is what a reader wrote in the notation.
    """

    key: str
    text: str
    kind: SentenceKind
    meaning: tuple[str, ...]
    warning: str | None = None
    formula: str | None = None
    parsed: Meaning = field(default=(), repr=False)  # with names for its pronouns

    def to_dict(self) -> dict[str, Any]:
        shown = ("key", "text", "kind", "formula", "warning")
        return {name: getattr(self, name) for name in shown} | {"meaning": list(self.meaning)}

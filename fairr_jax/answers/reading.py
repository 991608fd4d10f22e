"""How a sentence was understood."""

from dataclasses import dataclass, field
from typing import Any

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
    confidence: float = field(default=1.0, repr=False)
    clause: tuple[str, ...] = field(default=(), repr=False)  # its number in the document
    span: tuple[int, int] = field(default=(0, 0), repr=False, compare=False)

    @property
    def is_set_aside(self) -> bool:
        """Whether it may say something, and takes no part all the same."""
        return bool(self.warning) and not self.meaning

    def to_dict(self) -> dict[str, Any]:
        shown = ("key", "text", "kind", "formula", "warning")
        return {name: getattr(self, name) for name in shown} | {"meaning": list(self.meaning)}

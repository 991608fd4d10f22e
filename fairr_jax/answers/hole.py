"""What checking a policy comes back with."""

from dataclasses import dataclass
from typing import Any, Literal

HoleKind = Literal["conflict", "overlap", "gap", "never applies", "dead reference", "unread"]


@dataclass(frozen=True)
class Hole:
    """`sentences` are the keys of those that it lies in, and `example` is a case that shows it."""

    kind: HoleKind
    message: str
    sentences: tuple[str, ...]
    example: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        plain = {"kind": self.kind, "message": self.message}
        return plain | {"sentences": list(self.sentences), "example": list(self.example)}

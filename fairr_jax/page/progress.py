"""What the request under way is waiting for, and the last download that failed."""

from dataclasses import dataclass, field
from typing import Any

from fairr_jax.display.escapes import printable
from fairr_jax.errors import Unreachable

_MEGABYTE = 1_000_000


@dataclass
class Progress:
    """One thread writes it and others read it, so each field is replaced whole."""

    step: dict[str, Any] | None = None
    failure: str | None = None
    _failures: dict[str, str] = field(default_factory=dict)  # until the user tries again

    def counting(self, doing: str, done: int, total: int) -> None:
        self.step = {"text": f"{doing}: {done:,} of {total:,}", "done": done, "total": total}

    def downloading(self, model: str, done: int, total: int) -> None:
        whole = f" of {total // _MEGABYTE:,}" if total else ""
        text = f"Downloading {model}, once: {done // _MEGABYTE:,}{whole} MB"
        self.step = {"text": text, "done": done, "total": total}

    def failed(self, error: Unreachable) -> None:
        first: BaseException = error
        while earlier := first.__cause__ or first.__context__:
            first = earlier
        cause = str(first).strip().partition("\n")[0] or type(first).__name__
        said = printable(f"{error}." if first is error else f"{error}. Cause: {cause}")
        self.failure = self._failures.setdefault(str(error), said)

    def has_failed(self, error: Unreachable) -> bool:
        return any(message.endswith(str(error)) for message in self._failures)

    def forget_failures(self) -> None:
        self._failures = {}

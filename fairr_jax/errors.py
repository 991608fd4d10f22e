"""The one error that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Input that cannot be used. The message names the cause; commands print it and exit 2."""


class Unreachable(InputError):
    """A pretrained model that cannot be fetched from the hub, and of which there is no copy."""

    @classmethod
    def of(cls, model: object) -> "Unreachable":
        return cls(f"{model}: cannot be fetched from the hub, and there is no copy here")


@contextmanager
def blaming(place: object) -> Iterator[None]:
    """Puts a place, such as a file, before the message of an `InputError`."""
    try:
        yield
    except InputError as error:
        separator = ", " if str(error).startswith("line ") else ": "
        kind = Unreachable if isinstance(error, Unreachable) else InputError
        raise kind(f"{place}{separator}{error}") from None

"""The one error that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Input that cannot be used. The message names the cause; commands print it and exit 2."""


@contextmanager
def blaming(place: object) -> Iterator[None]:
    """Puts a place, such as a file, before the message of an `InputError`."""
    try:
        yield
    except InputError as error:
        separator = ", " if str(error).startswith("line ") else ": "
        raise InputError(f"{place}{separator}{error}") from None

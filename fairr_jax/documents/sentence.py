"""One sentence of a document, with what surrounds it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from fairr_jax.documents.boundaries import LIST_MARK
from fairr_jax.documents.corrections import without_correction
from fairr_jax.logic.theory import SentenceKind


class Kept(NamedTuple):
    """A meaning from the file beside the document, with any doubt that is still written there."""

    formula: str
    doubt: str | None = None
    is_whole: bool = False  # it is the meaning of a lead-in together with its list


@dataclass(frozen=True)
class Sentence:
    """A sentence, a lead-in with its list, or a table's row as "Header: cell; Header: cell".

    `text` is its own words alone, followed by its `[means: ...]` if it has one.
    """

    text: str
    kind: SentenceKind | None = None  # where a heading or a file says so
    span: tuple[int, int] = field(default=(0, 0), compare=False, repr=False)  # in the source
    heading: str = ""  # the nearest one above, without its number
    clause: tuple[str, ...] = ()  # the numbers that it stands under: ("2", "1", "a") for 2.1(a)
    block: int = field(default=0, compare=False)  # shared within a paragraph, a list or a table
    is_listed: bool = False  # an item of a list, or a row
    is_row: bool = False
    items: tuple["Sentence", ...] = ()  # of the list that it leads into
    kept: Kept | None = None

    def whole(self) -> str:
        """As proofs cite it: "You qualify if: * you rent, or * either: (* a, or * b)".

        Corrections are left out.
        """
        return " ".join([without_correction(self.text)[0], *self._listed()])

    def _listed(self) -> Iterator[str]:
        for item in self.items:
            inner = f" ({' '.join(item._listed())})" if item.items else ""
            yield f"{LIST_MARK} {without_correction(item.text)[0]}{inner}"

    def walk(self) -> Iterator["Sentence"]:
        """Itself and its items at every depth, in the order in which they were written."""
        yield self
        for item in self.items:
            yield from item.walk()

"""One sentence of a document, with what surrounds it."""

from dataclasses import dataclass, field

from fairr_jax.logic.theory import SentenceKind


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

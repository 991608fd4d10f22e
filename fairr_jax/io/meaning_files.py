"""Sentences with their meanings: a tab parts the two, and a blank line ends a group."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from fairr_jax.documents.sentences import tidy
from fairr_jax.errors import InputError, blaming
from fairr_jax.io.reading import file_type, read_lines
from fairr_jax.logic.theory import check_sentence
from fairr_jax.reading.notation import parse_meaning


class Pair(NamedTuple):
    place: str
    group: int
    sentence: str
    meaning: str


def is_meaning_file(path: Path) -> bool:
    """A data set in the same kind of file has a header, and no notation."""
    if file_type(path) not in (".tsv", ".txt"):
        return False
    first = next((line for line in read_lines(path) if line.strip()), "").strip().split("\t")
    return len(first) == 2 and (": " in first[1] or first[1].startswith("skip "))


def read_pairs(path: Path) -> Iterator[Pair]:
    group = 0
    for number, line in enumerate(read_lines(path), 1):
        place, cells = f"{path}, line {number}", list(map(tidy, line.strip().split("\t")))
        if cells == [""]:
            group += 1
            continue
        with blaming(place):
            if len(cells) != 2:
                raise InputError("expected a sentence, a tab and its meaning")
            check_sentence(cells[0])
            parse_meaning(cells[1])
        yield Pair(place, group, *cells)

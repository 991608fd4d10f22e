"""Sentences with their meanings, for a reader to learn from."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from fairr_jax.documents.sentences import split_sentences
from fairr_jax.documents.source import tidy
from fairr_jax.errors import InputError, blaming
from fairr_jax.io.reading import file_type, read_lines, read_text
from fairr_jax.logic.theory import check_sentence
from fairr_jax.reading.notation import parse_meaning
from fairr_jax.reading.pieces import pieces_of
from fairr_jax.reading.reader.protocol import Context

_BETWEEN_DOCUMENTS = re.compile(r"^=====.*$", re.MULTILINE)


class Pair(NamedTuple):
    place: str
    group: int
    sentence: str
    meaning: str
    context: Context = Context()


def is_meaning_file(path: Path) -> bool:
    """A data set in the same kind of file has a header, and no notation."""
    if file_type(path) not in (".tsv", ".txt"):
        return file_type(path) == ".md"
    first = next((line for line in read_lines(path) if line.strip()), "").strip().split("\t")
    return len(first) == 2 and (": " in first[1] or first[1].startswith("skip "))


def read_pairs(path: Path) -> Iterator[Pair]:
    return _from_documents(path) if file_type(path) == ".md" else _from_lines(path)


def _from_lines(path: Path) -> Iterator[Pair]:
    """A tab parts a sentence from its meaning, and a blank line ends a group."""
    group, before = 0, tuple[str, ...]()
    for number, line in enumerate(read_lines(path), 1):
        place, cells = f"{path}, line {number}", list(map(tidy, line.strip().split("\t")))
        if cells == [""]:
            group, before = group + 1, ()
            continue
        with blaming(place):
            if len(cells) != 2:
                raise InputError("expected a sentence, a tab and its meaning")
            check_sentence(cells[0])
            parse_meaning(cells[1])
        yield Pair(place, group, cells[0], cells[1], Context(before=before))
        before = before if cells[0].endswith("?") else (*before[-1:], cells[0])


def _from_documents(path: Path) -> Iterator[Pair]:
    """A line of equals signs parts two documents. Only sentences with a `[means: ...]` count."""
    for group, text in enumerate(filter(str.strip, _BETWEEN_DOCUMENTS.split(read_text(path)))):
        with blaming(place := f"{path}, document {group + 1}"):
            sentences = split_sentences(text, warn=lambda _: None)
            for piece in (each for whole in pieces_of(sentences) for each in whole if each.given):
                parse_meaning(str(piece.given))
                yield Pair(place, group, piece.text, str(piece.given), piece.context)

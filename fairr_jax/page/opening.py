"""Users' files as the editor's text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TypeVar

from fairr_jax.documents.sentence import Sentence
from fairr_jax.documents.theory_file import read_text_of, read_theory
from fairr_jax.errors import InputError
from fairr_jax.logic.theory import Theory

if TYPE_CHECKING:
    from fairr_jax.reasoning.reasoner import Reasoner

T = TypeVar("T")


def read_upload(read: Callable[[Path], T], name: str, content: bytes) -> T:
    """Through the same code as a file on the command line. Only the name's ending is used."""
    ending = re.search(r"(\.[a-zA-Z]{1,8}){0,2}$", name)
    with TemporaryDirectory() as folder:
        path = Path(folder, f"upload{ending[0] if ending else ''}")
        path.write_bytes(content)
        try:
            return read(path)
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from None


def read_source(path: Path) -> str | list[Sentence]:
    """Text as it was written, with its comments; JSON and YAML as their sentences."""
    theory = read_theory(path)
    if isinstance(theory, Theory):
        facts = [Sentence(text, "fact") for text in theory.facts.values()]
        return facts + [Sentence(text, "rule") for text in theory.rules.values()]
    if not any(theory[0].span):  # only a sentence that was cut from the file's text has a place
        return [
            replace(each, text=each.whole(), items=()) if each.items else each for each in theory
        ]
    return read_text_of(path)


def editable_text(source: str | Sequence[Sentence], reasoner: "Reasoner") -> str:
    """A heading would claim whatever is typed below it, so a kind goes on its sentence's own line,
    and only where it changes the reading.
    """
    if isinstance(source, str):
        return source
    told, untold = reasoner.read(source), reasoner.read([Sentence(each.text) for each in source])
    lines = []
    for sentence, first, second in zip(source, told, untold, strict=True):
        matters = sentence.kind and (first.kind, first.meaning) != (second.kind, second.meaning)
        label = f"{str(sentence.kind).title()}: " if matters else ""
        lines.append(f"- {label}{sentence.text}\n")
    return "".join(lines)
